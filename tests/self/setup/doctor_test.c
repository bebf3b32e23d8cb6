/* gpu.sh and doctor.sh tell apart the reasons why a GPU or a compiler cannot be used. */
#include "mocks.h"

static void make_machine_with_cuda_13(void) {
    make_machine();
    install_toolkit("cuda", "13.0");
}

/* gpu.sh gives `reason` as its only line, and the doctor gives it too. Returns the doctor's say. */
static Outcome expect_simulator(const char *reason) {
    Outcome outcome = in_workbook(ENSURE "cuda && " GPU);
    EXPECT_STATUS(outcome, 1);
    cr_expect_str_eq(outcome.output, formatted("%s\n", reason));
    outcome = in_workbook(DOCTOR);
    EXPECT_SAYS(outcome, reason);
    EXPECT_SAYS(outcome, "Back end: sim");
    return outcome;
}

TestSuite(setup_doctor, .init = make_machine_with_cuda_13, .timeout = 120);

Test(setup_doctor, a_usable_gpu) {
    install_driver(13000, 90);
    Outcome outcome = in_workbook(ENSURE "cuda && " GPU);
    EXPECT_STATUS(outcome, 0);
    cr_expect_str_eq(outcome.output, "sm_90 Mock Card 80GB\n");
    outcome = in_workbook(DOCTOR);
    EXPECT_SAYS(outcome, "Back end: gpu");
}

Test(setup_doctor, a_driver_of_the_same_major_version_will_do) {
    install_toolkit("cuda", "12.4");
    install_driver(12000, 75);
    cr_expect_str_eq(in_workbook(ENSURE "cuda && " GPU).output, "sm_75 Mock Card 80GB\n");
}

Test(setup_doctor, no_driver) {
    expect_simulator("no GPU: no NVIDIA driver is installed");
}

Test(setup_doctor, a_driver_without_a_card) {
    install_driver(13000, 0);
    expect_simulator("no GPU: the NVIDIA driver finds none");
}

Test(setup_doctor, a_hidden_card_a_stub_and_a_failing_driver) {
    install_driver(13000, 90);
    Outcome outcome = in_workbook(ENSURE "cuda && CUDA_VISIBLE_DEVICES= " GPU);
    EXPECT_STATUS(outcome, 1);
    EXPECT_SAYS(outcome, "finds none with CUDA_VISIBLE_DEVICES=''");
    outcome = in_workbook("MOCK_INIT_ERROR=34 " GPU);
    EXPECT_SAYS(outcome, "no NVIDIA driver is installed");
    outcome = in_workbook("MOCK_INIT_ERROR=803 " GPU);
    EXPECT_SAYS(outcome, "does not start: mock failure");
}

Test(setup_doctor, a_driver_too_old_for_the_toolkit) {
    install_driver(12020, 90);
    Outcome outcome = expect_simulator("the driver is too old for the toolkit: it supports CUDA "
                                       "12.2, and the toolkit is CUDA 13.0");
    EXPECT_SAYS(outcome, "CUDA_RELEASE=12.4");
    EXPECT_SILENT_ON(outcome, "no GPU");
}

Test(setup_doctor, a_card_that_the_toolkit_cannot_compile_for) {
    install_driver(13000, 61);
    Outcome outcome = expect_simulator("CUDA 13.0 cannot compile for the Mock Card 80GB (sm_61)");
    EXPECT_SAYS(outcome, "CUDA_RELEASE=12.4");
}

Test(setup_doctor, a_card_that_cannot_add_doubles_atomically) {
    install_driver(12040, 52);
    Outcome outcome =
        expect_simulator("the Mock Card 80GB (sm_52) is too old: atomicAdd on doubles needs sm_60");
    EXPECT_SILENT_ON(outcome, "CUDA_RELEASE");
}

Test(setup_doctor, a_refused_host_compiler) {
    Outcome outcome = in_workbook("MOCK_HOST=none " DOCTOR);
    EXPECT_SAYS(outcome, "nvcc 13.0.1 refuses the host compiler, gcc ");
    EXPECT_SAYS(outcome, "install g++ 8 or older");
    outcome = in_workbook("MOCK_HOST=g++ NVCC_CCBIN=gcc " DOCTOR);
    EXPECT_STATUS(outcome, 1);
    EXPECT_SAYS(outcome, "nvcc cannot use NVCC_CCBIN=gcc");
}

Test(setup_doctor, an_older_host_compiler_is_used_when_installed) {
    scratch_file("bin/g++-8", "#!/bin/sh\necho 8.5.0\n");
    Outcome outcome =
        in_workbook("chmod +x $MOCKS/bin/g++-8; export MOCK_HOST=g++-8; " ENSURE "cuda && " DOCTOR);
    EXPECT_SAYS(outcome, "g++-8 8.5.0 (nvcc refuses gcc ");
    cr_expect(strstr(make_variable("NVCC_COMMAND"), "nvcc -ccbin g++-8"));
}

Test(setup_doctor, fetches_nothing_and_passes_when_fetching_will_mend_it) {
    require_fetching();
    fill_cuda_mirrors();
    Outcome outcome = in_workbook("rm -r $MOCKS/cuda; " DOCTOR " && test ! -e .deps");
    EXPECT_STATUS(outcome, 0);
    EXPECT_SAYS(outcome, "missing  CUDA compiler");
}
