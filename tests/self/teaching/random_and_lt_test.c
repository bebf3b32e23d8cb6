#include "cuda_program.h"

Test(programs, random_and_lt) {
    Outcome outcome = run_cuda_program("", "teaching/programs/random_and_lt", "");
    EXPECT_STATUS(outcome, 0);
    cr_expect_str_eq(outcome.output, "all 3 cases hold\n");
}
