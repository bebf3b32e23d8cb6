/* Choosing a card, reading its file, and keeping what make calibrate measures. */
#include "shell.h"

Test(cards, that_are_unknown_get_a_list_of_the_known_ones) {
    Outcome by_make = shell("make run LAB=04 CARD=h300");
    Outcome by_program = shell("SIM_CARD=h300 %s/self/timing/programs/samples events", build_dir());
    EXPECT_FAILURE(by_make);
    EXPECT_SAYS(by_make, "no card 'h300'; the cards are h100 h200");
    EXPECT_FAILURE(by_program);
    EXPECT_SAYS(by_program, "h300");
    EXPECT_SAYS(by_program, "h200");
}

/* Otherwise a grid that is sized to fill the GPU would be estimated as leaving part of it idle. */
Test(cards, give_the_simulated_device_its_number_of_multiprocessors) {
    Outcome run = shell("SIM_CARD=h100 %s/self/timing/programs/samples fill", build_dir());
    EXPECT_SAYS(run, "132 multiprocessors");
}

/* Each card is the H100's after a sed script. */
Test(cards, are_read_as_editors_save_them_and_their_faults_are_named) {
    static const char *const CASES[][3] = {
        {"windows", "1s/^/\\xef\\xbb\\xbf/; s/$/\\r/", "1978"},
        {"indented", "s/^/ \\t/", "1978"},
        {"lacking", "/^dram_gbs/d", "dram_gbs is missing"},
        {"comma", "s/^clock_mhz .*/clock_mhz 1,978/", "clock_mhz must be a positive number"},
        {"twice", "/^clock_mhz/p", "gives clock_mhz again"},
        {"misspelt", "s/^clock_mhz/clock/", "no figure is called 'clock'"}};
    enum { COUNT = sizeof CASES / sizeof *CASES };
    for (int i = 0; i < COUNT; i++)
        shell("sed '%s' common/cards/h100.txt >%s/%s.txt", CASES[i][1], scratch(), CASES[i][0]);
    const char *reader = scratch_file(
        "reader.c", "#include \"estimate.h\"\n#include <stdio.h>\nvoid timing_forget(void) {}\n"
                    "int main(void) { printf(\"%g\", sim_card()->clock_mhz); }\n");
    Outcome built = shell("sh common/sim/timing/embed.sh %s/*.txt | cc -D_GNU_SOURCE -Icommon "
                          "-Icommon/sim %s common/sim/timing/cards.c common/base/alloc.c -x c - "
                          "-o %s/reader",
                          scratch(), reader, scratch());
    cr_assert_eq(built.status, 0, "%s", built.output);
    for (int i = 0; i < COUNT; i++) {
        Outcome read = shell("SIM_CARD=%s %s/reader", CASES[i][0], scratch());
        EXPECT_SAYS(read, CASES[i][2]);
    }
}

static Outcome save(const char *card, const char *script) {
    const char *program = scratch_file("measure", formatted("#!/bin/sh\n%s\n", script));
    return shell("chmod +x %s && sh common/calibrate/save.sh %s '%s' %s", program, scratch(), card,
                 program);
}

Test(calibration, names_a_card_after_its_gpu_and_keeps_it_if_a_later_run_fails) {
    Outcome saved = save("", "echo title NVIDIA GeForce RTX 4090");
    EXPECT_SAYS(saved, "CARD=rtx-4090");
    Outcome failed = save("rtx-4090", "echo title half; exit 1");
    EXPECT_FAILURE(failed);
    cr_expect_str_eq(shell("cat %s/rtx-4090.txt", scratch()).output,
                     "title NVIDIA GeForce RTX 4090\n");
    Outcome misnamed = save("../up", "echo title any");
    EXPECT_SAYS(misnamed, "only small letters");
}
