/* ensure.sh with what is installed: which toolkit it takes, what it writes, and when it refuses. */
#include "mocks.h"

TestSuite(setup_ensure, .init = make_machine, .timeout = 120);

Test(setup_ensure, is_silent_and_skips_the_survey_when_nothing_changed) {
    install_toolkit("cuda", "13.0");
    Outcome outcome = in_workbook(ENSURE "cuda && rm $MOCKS/nvcc.log && " ENSURE "cuda");
    EXPECT_STATUS(outcome, 0);
    cr_expect_str_empty(outcome.output);
    outcome = in_workbook("test ! -e $MOCKS/nvcc.log && test ! -e .deps");
    EXPECT_STATUS(outcome, 0);
    cr_expect_str_eq(make_variable("NVCC_COMMAND"), formatted("%s/cuda/bin/nvcc", scratch()));
}

Test(setup_ensure, leaves_the_fragment_alone_whichever_needs_are_named) {
    install_toolkit("cuda", "13.0");
    Outcome outcome = in_workbook(ENSURE "cuda && touch -d @5 " OUTFILE " && PATH=$PATH:/x " ENSURE
                                         "&& stat -c %Y " OUTFILE);
    cr_expect_str_eq(outcome.output, "5\n");
}

Test(setup_ensure, rewrites_a_fragment_that_its_last_run_did_not_write) {
    install_toolkit("cuda", "13.0");
    in_workbook(ENSURE "cuda && echo 'NVCC_COMMAND := stale' >" OUTFILE " && " ENSURE "cuda");
    cr_expect_str_eq(make_variable("NVCC_COMMAND"), formatted("%s/cuda/bin/nvcc", scratch()));
}

Test(setup_ensure, takes_the_static_cxx_runtime_of_nvccs_compiler_when_cc_has_none) {
    install_toolkit("cuda", "13.0");
    scratch_file("bin/lone-cc",
                 "#!/bin/sh\ncase $* in *-lstdc++*) exit 1 ;; esac\nexec gcc \"$@\"\n");
    scratch_file("bin/g++-8", "#!/bin/sh\necho \"$MOCKS/own/libstdc++.a\"\n");
    scratch_file("own/own.c", "void __cxa_rethrow(void) {}\n");
    Outcome outcome = in_workbook("chmod +x $MOCKS/bin/*; gcc -c $MOCKS/own/own.c && "
                                  "ar rc $MOCKS/own/libstdc++.a own.o && "
                                  "CC=lone-cc NVCC_CCBIN=g++-8 " ENSURE "cuda");
    EXPECT_STATUS(outcome, 0);
    cr_expect_str_eq(make_variable("CXX_RUNTIME_LIBS"), formatted("%s/own/libstdc++.a", scratch()));
}

Test(setup_ensure, names_libdw_and_wants_a_gnuplot_that_writes_svg) {
    scratch_file("include/elfutils/libdwfl.h", "#include <not installed>\n");
    scratch_file("bin/gnuplot", "#!/bin/sh\necho \"$DRAWING\"\n");
    Outcome outcome = in_workbook("chmod +x $MOCKS/bin/gnuplot; FETCH=no " ENSURE "gnuplot libdw");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "sudo apt install gnuplot-nox");
    EXPECT_SAYS(outcome, "sudo apt install libdw-dev");
    EXPECT_STATUS(in_workbook("DRAWING='<svg></svg>' FETCH=no " ENSURE "gnuplot"), 0);
    cr_expect_str_eq(make_variable("GNUPLOT"), "gnuplot");
}

Test(setup_ensure, notices_an_upgraded_toolkit) {
    install_toolkit("cuda", "12.4");
    in_workbook(ENSURE "cuda");
    cr_expect(strstr(make_variable("TOOLCHAIN_ID"), "nvcc-12.4.1"));
    install_toolkit("cuda", "13.0");
    in_workbook(ENSURE "cuda");
    cr_expect(strstr(make_variable("TOOLCHAIN_ID"), "nvcc-13.0.1"));
}

Test(setup_ensure, prefers_nvcc_then_path_then_cuda_home) {
    install_toolkit("cuda", "13.0");
    install_toolkit("on-path", "12.6");
    install_toolkit("named", "12.8");
    in_workbook("PATH=$MOCKS/on-path/bin:$PATH " ENSURE "cuda");
    cr_expect(strstr(make_variable("TOOLCHAIN_ID"), "nvcc-12.6"));
    in_workbook("PATH=$MOCKS/on-path/bin:$PATH NVCC=$MOCKS/named/bin/nvcc " ENSURE "cuda");
    cr_expect(strstr(make_variable("TOOLCHAIN_ID"), "nvcc-12.8"));
}

/* Puts a script on PATH that runs the nvcc of $MOCKS/behind. */
static void install_script_for_nvcc(const char *release) {
    install_toolkit("behind", release);
    scratch_file("bin/nvcc", "#!/bin/sh\nexec \"$MOCKS/behind/bin/nvcc\" \"$@\"\n");
}

Test(setup_ensure, takes_the_headers_of_the_compiler_behind_a_script) {
    install_toolkit(".", "12.4"); /* strangers, beside the script */
    install_script_for_nvcc("13.0");
    EXPECT_STATUS(in_workbook("FETCH=no " ENSURE "cuda"), 0);
    cr_expect_str_eq(make_variable("NVCC_COMMAND"), formatted("%s/bin/nvcc", scratch()));
    cr_expect_str_eq(make_variable("CUDA_INCLUDE_DIR"), formatted("%s/behind/include", scratch()));
    cr_expect(strstr(make_variable("CUDA_LDFLAGS"), formatted("-L%s/behind/lib ", scratch())));
}

Test(setup_ensure, takes_the_headers_beside_the_script_as_debian_lays_them_out) {
    install_toolkit(".", "12.4");
    install_script_for_nvcc("12.4");
    Outcome outcome = in_workbook("rm -r $MOCKS/behind/include $MOCKS/behind/lib && "
                                  "ln -s ../bin $MOCKS/driver/bin && "
                                  "PATH=$MOCKS/driver/bin:$PATH FETCH=no " ENSURE "cuda");
    EXPECT_STATUS(outcome, 0);
    cr_expect_str_eq(make_variable("CUDA_INCLUDE_DIR"), formatted("%s/include", scratch()));
}

Test(setup_ensure, follows_a_linked_bin_folder) {
    install_toolkit("behind", "13.0");
    Outcome outcome = in_workbook("ln -s behind/bin $MOCKS/tools && "
                                  "PATH=$MOCKS/tools:$PATH FETCH=no " ENSURE "cuda");
    EXPECT_STATUS(outcome, 0);
    cr_expect_str_eq(make_variable("CUDA_INCLUDE_DIR"), formatted("%s/behind/include", scratch()));
}

Test(setup_ensure, notices_an_upgrade_behind_a_script) {
    install_script_for_nvcc("12.4");
    in_workbook(ENSURE "cuda");
    cr_expect(strstr(make_variable("TOOLCHAIN_ID"), "nvcc-12.4.1"));
    install_toolkit("behind", "13.0");
    in_workbook(ENSURE "cuda");
    cr_expect(strstr(make_variable("TOOLCHAIN_ID"), "nvcc-13.0.1"));
}

Test(setup_ensure, quotes_a_toolkit_with_an_awkward_path) {
    install_toolkit("Ann's #1 cuda", "13.0");
    scratch_file("use.mk", "include " OUTFILE "\nall:\n\t@$(NVCC_COMMAND) --version\n"
                           "\t@echo '#include <cub/cub.cuh>' | gcc -E $(CUDA_CPPFLAGS) -\n");
    Outcome outcome =
        in_workbook("CUDA_HOME=\"$MOCKS/Ann's #1 cuda\" " ENSURE "cuda && make -f $MOCKS/use.mk");
    EXPECT_STATUS(outcome, 0);
    EXPECT_SAYS(outcome, "release 13.0");
}

Test(setup_ensure, says_why_it_passed_over_a_toolkit) {
    install_toolkit("cuda", "13.0");
    Outcome outcome = in_workbook("FETCH=no CUDA_RELEASE=12.4 " ENSURE "cuda");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "is CUDA 11.5, not 12 or 13");
    EXPECT_SAYS(outcome, "is CUDA 13.0, and CUDA_RELEASE asks for 12.4");
    outcome = in_workbook("rm $MOCKS/cuda/include/cub/cub.cuh; FETCH=no " ENSURE "cuda");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "comes without cub/cub.cuh");
}

Test(setup_ensure, never_replaces_the_nvcc_that_was_named) {
    install_toolkit("cuda", "13.0");
    Outcome outcome = in_workbook("NVCC=$MOCKS/nowhere " ENSURE "cuda");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "/nowhere is not a usable nvcc");
}

Test(setup_ensure, a_library_from_library_path_is_found_at_run_time) {
    scratch_file("own/jansson.h", "int json_object(void);\n");
    scratch_file("own/own.c", "int json_object(void) { return 7; }\n");
    scratch_file("own/main.c", "#include <jansson.h>\nint main(void) { return json_object(); }\n");
    scratch_file("use.mk", "include " OUTFILE "\nall:\n\t@gcc $(DEPS_CPPFLAGS) $(MOCKS)/own/main.c "
                           "$(DEPS_LDFLAGS) -ljansson\n");
    Outcome outcome = in_workbook(
        "gcc -shared -fPIC $MOCKS/own/own.c -o $MOCKS/own/libjansson.so && "
        "export CPATH=$MOCKS/own LIBRARY_PATH=$MOCKS/own FETCH=no && " ENSURE "jansson && "
        "make -f $MOCKS/use.mk && ./a.out");
    EXPECT_STATUS(outcome, 7);
}

Test(setup_ensure, names_what_to_install_on_a_system_without_apt) {
    const char *without_apt =
        "cp -sn /usr/bin/* $MOCKS/bin; rm -f $MOCKS/bin/apt*; PATH=$MOCKS/bin; ";
    Outcome outcome = in_workbook(formatted("%s" ENSURE "cuda jansson", without_apt));
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "only on Debian, Ubuntu");
    EXPECT_SAYS(outcome, "install NVIDIA's CUDA Toolkit");
    EXPECT_SAYS(outcome, "install Jansson");
}

Test(setup_ensure, rejects_bad_arguments_and_a_missing_compiler) {
    Outcome outcome = in_workbook(ENSURE "fortran");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "Unknown need 'fortran'");
    outcome = in_workbook("FETCH=off " ENSURE "cuda");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "FETCH must be yes or no");
    outcome = in_workbook("CC=no-such-cc " ENSURE "cuda");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "no-such-cc, cannot build a program");
}

Test(setup_real_toolchain, compiles_links_and_runs_cuda, .timeout = 120) {
    scratch_file("count.cu",
                 "#include <cuda/atomic>\n#include <stdio.h>\n"
                 "__global__ void count(int *total) {\n"
                 "    cuda::atomic_ref<int>(*total).fetch_add(rsqrtf(sinpif(*total)));\n"
                 "}\n"
                 "int main(void) { puts(cudaGetErrorName(cudaErrorInvalidValue)); }\n");
    char *makefile = scratch_file(
        "real.mk", "all:\n"
                   "\t$(NVCC_COMMAND) $(CUDA_CPPFLAGS) -arch=sm_80 -c $(NAME).cu -o $(NAME).o\n"
                   "\t$(CC) $(NAME).o $(CUDA_LDFLAGS) -lcudart_static $(CXX_RUNTIME_LIBS) "
                   "-ldl -lrt -pthread -o $(NAME)\n"
                   "\t$(NAME)\n");
    Outcome outcome =
        shell("make -s -f %s/toolchain.mk -f %s NAME=%s/count", build_dir(), makefile, scratch());
    EXPECT_STATUS(outcome, 0);
    EXPECT_SAYS(outcome, "cudaErrorInvalidValue");
}

Test(setup_ensure, ignores_the_version_that_nvidias_containers_export) {
    install_toolkit("cuda", "13.0");
    Outcome outcome = in_workbook("FETCH=no CUDA_VERSION=13.0.2 " ENSURE "cuda");
    EXPECT_STATUS(outcome, 0);
}
