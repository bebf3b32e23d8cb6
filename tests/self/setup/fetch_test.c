/* ensure.sh when something is missing, against mirrors in the test's own folder. */
#include "mocks.h"

static void make_machine_with_mirrors(void) {
    require_fetching();
    make_machine();
    fill_cuda_mirrors();
}

static void expect_nothing_fetched(void) {
    Outcome left = in_workbook("ls -d .deps/*/* .deps/.fetching.* " OUTFILE " 2>/dev/null");
    cr_expect_str_empty(left.output, "left behind:\n%s", left.output);
}

TestSuite(setup_fetch, .init = make_machine_with_mirrors, .timeout = 120);

Test(setup_fetch, announces_and_fetches_the_compiler_once) {
    Outcome outcome = in_workbook(ENSURE "cuda");
    EXPECT_STATUS(outcome, 0);
    EXPECT_SAYS(outcome, "Fetching the CUDA compiler (CUDA 13.0, NVIDIA's wheels): 3.5 MB");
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
    Outcome outcome = in_workbook("rm -r $MOCKS/wheels $MOCKS/apt; " ENSURE "cuda");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "Fetching failed");
    EXPECT_SAYS(outcome, "install NVIDIA's CUDA Toolkit");
    outcome = in_workbook(ENSURE "jansson");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "sudo apt install libjansson-dev");
    expect_nothing_fetched();
}

Test(setup_fetch, a_bad_checksum_installs_nothing) {
    Outcome outcome =
        in_workbook("echo extra >>$MOCKS/wheels/nvcc-1-py3-none-any.whl; " ENSURE "cuda");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "DO NOT MATCH THE HASHES");
    outcome = in_workbook("echo extra >>$MOCKS/conda/linux-64/nvcc-12.4-h0_0.conda; "
                          "CUDA_RELEASE=12.4 " ENSURE "cuda");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "nvcc-12.4-h0_0.conda has the wrong checksum");
    expect_nothing_fetched();
}

Test(setup_fetch, a_run_killed_while_unpacking_is_made_good_by_the_next) {
    /* Dies with the files in place but not yet renamed, and with no chance to clean up. */
    scratch_file("fatal/chmod", "#!/bin/sh\nkill -KILL 0\n");
    Outcome outcome =
        in_workbook("chmod +x $MOCKS/fatal/chmod; PATH=$MOCKS/fatal:$PATH setsid --wait " ENSURE
                    "cuda; ls -d .deps/.fetching.* && ! ls -d .deps/*/*");
    EXPECT_STATUS(outcome, 0);
    outcome = in_workbook(ENSURE "cuda && ! ls -d .deps/.fetching.* && ! ls -d build/*/ensure.*");
    EXPECT_STATUS(outcome, 0);
}

Test(setup_fetch, two_runs_at_once_fetch_once) {
    Outcome outcome = in_workbook(ENSURE "cuda & " ENSURE "cuda && wait $!");
    EXPECT_STATUS(outcome, 0);
    const char *first = strstr(outcome.output, "Fetching the");
    cr_expect(first && !strstr(first + 1, "Fetching the"), "%s", outcome.output);
}

Test(setup_fetch, a_part_fetched_by_another_build_folder_during_the_survey_is_taken) {
    /* gdb is tried after the toolkit was found missing. */
    scratch_file("bin/gdb", "#!/bin/sh\nsh common/setup/fetch.sh .deps/cuda-13.0/toolkit\n");
    Outcome outcome = in_workbook(ENSURE "cuda");
    EXPECT_STATUS(outcome, 0);
    cr_expect_str_empty(outcome.output);
    cr_expect_str_eq(make_variable("NVCC_COMMAND"), ".deps/cuda-13.0/toolkit/bin/nvcc");
}

Test(setup_fetch, a_full_disk_is_named_and_the_next_run_fetches) {
    /* A limit on the size of files fails writes as a full disk does. */
    Outcome outcome = in_workbook("trap '' XFSZ; ulimit -f 64; " ENSURE "cuda");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "toolchain.mk.cache is full");
    expect_nothing_fetched();
    EXPECT_STATUS(in_workbook(ENSURE "cuda"), 0);
}

Test(setup_fetch, a_named_mirror_needs_no_client) {
    Outcome outcome = in_workbook("rm -r $MOCKS/wheels $MOCKS/mock-micromamba.sh; "
                                  "CONDA_FORGE_MIRROR=copy:$MOCKS/conda " ENSURE "cuda");
    EXPECT_STATUS(outcome, 0);
    cr_expect_str_eq(outcome.output, "Fetching the CUDA compiler (CUDA 13.0, from conda-forge): "
                                     "2.5 MB, into .deps/cuda-13.0/toolkit\n");
}

Test(setup_fetch, a_conda_client_is_fetched_only_when_none_works) {
    Outcome outcome = in_workbook("CUDA_RELEASE=12.4 " ENSURE "cuda");
    EXPECT_STATUS(outcome, 0);
    EXPECT_SILENT_ON(outcome, "client");
    outcome =
        in_workbook("rm -r .deps $MOCKS/mock-micromamba.sh; CUDA_RELEASE=12.4 " ENSURE "cuda");
    EXPECT_SAYS(outcome, "micromamba failed");
    EXPECT_SAYS(outcome, "Fetching a conda client (py-rattler, through pip): 1.5 MB");
    cr_expect_str_eq(make_variable("NVCC_COMMAND"), ".deps/cuda-12.4/toolkit/bin/nvcc");
}

Test(setup_fetch, a_damaged_copy_is_reported_rather_than_fetched_for_ever) {
    Outcome outcome =
        in_workbook(ENSURE "cuda && rm .deps/cuda-13.0/toolkit/bin/nvcc && " ENSURE "cuda");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, ".deps/cuda-13.0/toolkit does not work: remove that folder");
}

Test(setup_fetch, arm_gets_cuda_13_and_is_refused_12_4) {
    scratch_file("bin/uname", "#!/bin/sh\necho aarch64\n");
    Outcome outcome = in_workbook("chmod +x $MOCKS/bin/uname; CUDA_RELEASE=12.4 " ENSURE "cuda");
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "CUDA 12.4 cannot be fetched for aarch64");
    expect_nothing_fetched();
    outcome = in_workbook("CONDA_FORGE_MIRROR=copy:$MOCKS/conda " ENSURE "cuda");
    EXPECT_STATUS(outcome, 0);
    EXPECT_SAYS(outcome, "(CUDA 13.0, NVIDIA's wheels): 4.5 MB");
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
