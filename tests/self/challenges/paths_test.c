/* The solutions' paths for large matrices, which no grader's case reaches on the simulator. */
#include "workbook.h"

Test(paths, are_right_and_clean) {
    Outcome run = make("run FILE=tests/self/challenges/sources/paths.cu "
                       "NVCCFLAGS='-Isolutions -Ilabs/lab01-cholesky-inverse -Ilabs/lab02-matmul'");
    EXPECT_STATUS(run, 0);
    EXPECT_SAYS(run, "0 paths are wrong");
}
