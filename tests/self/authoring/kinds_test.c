/* Labs that are not about arithmetic on floats. */
#include "own_labs.h"

TestSuite(kinds, .init = make_own_workbook);

static void expect_only_kernels_to_score(const char *lab) {
    Outcome right = make_own(formatted("check LAB=%s", lab));
    EXPECT_STATUS(right, 0);
    EXPECT_SAYS(right, "Score: 100 / 100\n");
    EXPECT_SILENT_ON(right, "warn");
    static const char *const WAYS[] = {"-DON_HOST", "-DON_HOST -DTHROUGH_KERNEL"};
    for (size_t i = 0; i < sizeof WAYS / sizeof *WAYS; i++) {
        Outcome avoided = make_own(formatted("check LAB=%s NVCCFLAGS='%s'", lab, WAYS[i]));
        EXPECT_FAILURE(avoided);
        EXPECT_SAYS(avoided, "not computed on the device");
        EXPECT_SAYS(avoided, "Score: 0 / 100\n");
    }
}

Test(kinds, a_histogram_of_bytes) {
    expect_only_kernels_to_score("91");
}

Test(kinds, a_reversal) {
    expect_only_kernels_to_score("92");
}

Test(kinds, a_struct_of_mixed_types) {
    expect_only_kernels_to_score("93");
    Outcome narrow = make_own("check LAB=93 NVCCFLAGS=-DNARROW_STAMP");
    EXPECT_FAILURE(narrow);
    EXPECT_SAYS(narrow, "1 of the 8 values in out is wrong.\n  out[0].stamp is 461168601842");
}

Test(kinds, a_benchmark_comes_from_the_declarations) {
    Outcome right = make_own("bench LAB=91 ARGS=250000");
    EXPECT_STATUS(right, 0);
    Outcome rows = in_own_workbook("cat build/report/bench/bench.csv");
    EXPECT_SAYS(rows, "\"count_bytes\",250000,right,0,");
    EXPECT_SAYS(rows, "\"count_host_bytes\",250000,right,0,");

    Outcome one_short = make_own("bench LAB=91 TASK=device ARGS=1 NVCCFLAGS=-DSKIPS_LAST");
    EXPECT_FAILURE(one_short);
    EXPECT_SAYS(one_short, "wrong: its relative error is 1\n");
}

/* Its size is more than a period. A stamp that is off by 512 in 2^62 must show. */
Test(kinds, a_benchmark_of_structs_keeps_their_tolerances) {
    Outcome right = make_own("bench LAB=93");
    EXPECT_STATUS(right, 0);
    EXPECT_SAYS(in_own_workbook("cat build/report/bench/bench.csv"), "\"advance\",100100,right,");
    Outcome narrow = make_own("bench LAB=93 ARGS=100 NVCCFLAGS=-DNARROW_STAMP");
    EXPECT_FAILURE(narrow);
    EXPECT_SAYS(narrow, "wrong: its relative error is 1.1e-16\n");
}
