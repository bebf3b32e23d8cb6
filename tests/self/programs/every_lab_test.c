#include "programs.h"

Test(every_program, has_help_and_refuses_an_unknown_option) {
    for (int lab = 1; lab <= 5; lab++) {
        Outcome help = run_lab(lab, "--help");
        EXPECT_STATUS(help, 0);
        EXPECT_SAYS(help, formatted("Usage: make run LAB=%02d", lab));
        expect_lab_refuses(lab, "--fast", "unknown option \"--fast\"");
    }
}
