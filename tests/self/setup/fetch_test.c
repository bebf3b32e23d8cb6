/* ensure.sh when something is missing, against mirrors in the test's own folder. */
#include "mocks.h"

static void make_machine_with_mirrors(void) {
    require_fetching();
    make_machine();
    fill_conda_mirror();
}

static void expect_nothing_fetched(void) {
    Outcome left = in_workbook("ls -d .deps/*/* .deps/.fetching.* " OUTFILE " 2>/dev/null");
    cr_expect_str_empty(left.output, "left behind:\n%s", left.output);
}

TestSuite(setup_fetch, .init = make_machine_with_mirrors, .timeout = 120);

Test(setup_fetch, announces_and_fetches_the_compiler_once) {
    Outcome outcome = in_workbook(ENSURE "cuda");
    EXPECT_STATUS(outcome, 0);
    EXPECT_SAYS(outcome, "Fetching the CUDA compiler (CUDA 13.0, from conda-forge): 2.5 MB");
    cr_expect_str_eq(make_variable("NVCC_COMMAND"), ".deps/cuda-13.0/toolkit/bin/nvcc");
    cr_expect_str_empty(in_workbook(ENSURE "cuda").output);
    outcome = in_workbook("rm -r .deps && " ENSURE "cuda");
    EXPECT_SAYS(outcome, "Fetching the CUDA compiler");
}

Test(setup_fetch, takes_12_4_for_an_older_driver) {
    install_driver(12020, 90);
    Outcome outcome = in_workbook(ENSURE "cuda && " GPU);
    EXPECT_STATUS(outcome, 0);
    EXPECT_SAYS(outcome, "CUDA 12.4");
}

Test(setup_fetch, takes_12_4_for_a_card_that_cuda_13_dropped) {
    install_driver(13000, 61);
    Outcome outcome = in_workbook(ENSURE "cuda && " GPU);
    EXPECT_SAYS(outcome, "CUDA 12.4");
    EXPECT_SAYS(outcome, "sm_61 Mock Card");
}

Test(setup_fetch, cuda_version_overrules_an_installed_toolkit) {
    install_toolkit("cuda", "13.0");
    in_workbook("CUDA_RELEASE=12.4 " ENSURE "cuda");
    cr_expect_str_eq(make_variable("NVCC_COMMAND"), ".deps/cuda-12.4/toolkit/bin/nvcc");
    Outcome outcome = in_workbook("CUDA_RELEASE=12.7 " ENSURE "cuda");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "may be 12.4 or 13.0");
}

Test(setup_fetch, fetch_no_names_everything_and_touches_nothing) {
    fill_apt_mirror();
    Outcome outcome = in_workbook("FETCH=no " ENSURE "cuda jansson");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "FETCH=no");
    EXPECT_SAYS(outcome, "install NVIDIA's CUDA Toolkit");
    EXPECT_SAYS(outcome, "sudo apt install libjansson-dev");
    cr_expect_eq(in_workbook("test -e .deps").status, 1);
}

Test(setup_fetch, offline_names_what_to_install) {
    fill_apt_mirror();
    Outcome outcome = in_workbook("rm -r $MOCKS/conda $MOCKS/apt; " ENSURE "cuda");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "Fetching failed");
    EXPECT_SAYS(outcome, "install NVIDIA's CUDA Toolkit");
    outcome = in_workbook(ENSURE "jansson");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "sudo apt install libjansson-dev");
    expect_nothing_fetched();
}

Test(setup_fetch, a_bad_checksum_installs_nothing) {
    Outcome outcome = in_workbook("echo extra >>$MOCKS/conda/nvcc-13.0.conda; " ENSURE "cuda");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "nvcc-13.0.conda has the wrong checksum");
    expect_nothing_fetched();
}

Test(setup_fetch, a_run_killed_while_unpacking_is_made_good_by_the_next) {
    /* Dies with the files in place but not yet renamed, and with no chance to clean up. */
    scratch_file("fatal/tar", "#!/bin/sh\n/bin/tar \"$@\"\nkill -KILL $PPID\n");
    Outcome outcome = in_workbook("chmod +x $MOCKS/fatal/tar; PATH=$MOCKS/fatal:$PATH " ENSURE
                                  "cuda; ls -d .deps/.fetching.* && ! ls -d .deps/*/*");
    EXPECT_STATUS(outcome, 0);
    outcome = in_workbook(ENSURE "cuda && ! ls -d .deps/.fetching.*");
    EXPECT_STATUS(outcome, 0);
}

Test(setup_fetch, two_runs_at_once_fetch_once) {
    scratch_file("bin/tar", "#!/bin/sh\nsleep 2\nexec /bin/tar \"$@\"\n");
    Outcome outcome =
        in_workbook("chmod +x $MOCKS/bin/tar; " ENSURE "cuda & " ENSURE "cuda && wait $!");
    EXPECT_STATUS(outcome, 0);
    const char *first = strstr(outcome.output, "Fetching the");
    cr_expect(first && !strstr(first + 1, "Fetching the"), "%s", outcome.output);
}

Test(setup_fetch, a_damaged_copy_is_reported_rather_than_fetched_for_ever) {
    Outcome outcome =
        in_workbook(ENSURE "cuda && rm .deps/cuda-13.0/toolkit/bin/nvcc && " ENSURE "cuda");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, ".deps/cuda-13.0/toolkit does not work: remove that folder");
}

Test(setup_fetch, says_what_to_do_on_arm) {
    scratch_file("bin/uname", "#!/bin/sh\necho aarch64\n");
    Outcome outcome = in_workbook("chmod +x $MOCKS/bin/uname; " ENSURE "cuda");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "arm64-sbsa");
    expect_nothing_fetched();
}

Test(setup_fetch, a_fetched_library_changes_no_flag_and_works_after_a_move) {
    install_toolkit("cuda", "13.0");
    fill_apt_mirror();
    Outcome outcome = in_workbook(ENSURE "cuda && cp " OUTFILE " before && " ENSURE
                                         "jansson && cmp before " OUTFILE);
    EXPECT_STATUS(outcome, 0);
    EXPECT_SAYS(outcome, "Fetching Jansson (3 of the distribution's packages)");

    scratch_file("main.c", "#include <jansson.h>\nint main(void) { return json_object(); }\n");
    scratch_file("use.mk", "include " OUTFILE "\nall:\n\t@gcc $(DEPS_CPPFLAGS) $(MOCKS)/main.c "
                           "$(DEPS_LDFLAGS) -ljansson -o $(MOCKS)/program\n");
    outcome = in_workbook("cd .. && mv 'my workbook' 'moved, $5' && cd moved* && FETCH=no " ENSURE
                          "jansson && make -f $MOCKS/use.mk && cd / && $MOCKS/program");
    EXPECT_STATUS(outcome, 42);
}
