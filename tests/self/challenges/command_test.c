/* `make bench` on work that is unfinished or wrong, and with bad arguments. */
#include "workbook.h"

static const char SCALE[] = "lab04-vector-calculator/scale.cu";

static Outcome bench_edited(const char *edit) {
    return make("bench SRC=%s LAB=04 TASK=scale", edited_solution(SCALE, edit));
}

Test(command, work_that_is_not_started_is_no_failure) {
    Outcome table = make("bench LAB=04 TASK=fast");
    EXPECT_STATUS(table, 0);
    EXPECT_SAYS(table, "not started");
    EXPECT_SILENT_ON(table, "vector_scale");
}

Test(command, a_marker_in_a_kernel_is_no_failure) {
    const char *name = "lab05-scalar-product/atomic.cu";
    Outcome table = make("bench SRC=%s LAB=05 TASK=atomic",
                         student_file(name, shell("cat solutions/%s", name).output));
    EXPECT_STATUS(table, 0);
    EXPECT_SAYS(table, "not started");
}

Test(command, one_element_unwritten_fails) {
    Outcome table = bench_edited("s/i < n;/i < n - 1;/");
    EXPECT_FAILURE(table);
    EXPECT_SAYS(table, "vector_scale");
    EXPECT_SAYS(table, "1 of the steps failed");
}

/* The first period of 100003 elements is right, and all after it are zeros. */
Test(command, a_wrong_value_in_a_later_period_fails) {
    const char *work = edited_solution(SCALE, "s/factor \\* a\\[i]/i < 100003 ? & : 0/");
    Outcome table = make("bench SRC=%s LAB=04 TASK=scale ARGS=250000", work);
    EXPECT_FAILURE(table);
    EXPECT_SAYS(table, "wrong: its relative error is 1\n");
}

Test(command, a_wrong_value_fails_and_has_no_counts) {
    Outcome table = bench_edited("s/factor \\* a/1.001f * &/");
    EXPECT_FAILURE(table);
    EXPECT_SAYS(table, "wrong: its relative error is 0.001\n");
    Outcome csv = shell("cat %s/build/report/bench/bench.csv", scratch());
    EXPECT_SAYS(csv, ",wrong,0.001");
    EXPECT_SAYS(csv, ",,,,\n");
}

Test(command, a_failed_step_costs_no_other) {
    edited_solution(SCALE, "s/^    CUDA_CHECK_LAUNCH.*/    abort();/");
    student_file("lab04-vector-calculator/fast.cu", "not CUDA\n");
    const char *work = edited_solution("lab04-vector-calculator/elementwise.cu", "s/= 256/= 128/");
    Outcome table = make("bench SRC=%s LAB=04 ARGS=--quick", work);
    EXPECT_FAILURE(table);
    EXPECT_SAYS(table, "fast.cu does not compile");
    EXPECT_SAYS(table, "vector_scale did not finish (Aborted)");
    EXPECT_SAYS(table, "786432      6144     24576"); /* 3 × 65536 floats, coalesced */
    EXPECT_SAYS(table, "2 of the steps failed");
}

Test(command, a_size_can_be_chosen_within_limits) {
    const char *command = "bench SRC=solutions LAB=04 TASK=scale ARGS=";
    Outcome chosen = make("%s1000 REPORT='%s/my reports'", command, scratch());
    EXPECT_STATUS(chosen, 0);
    Outcome csv = shell("cat '%s/my reports/bench/bench.csv'", scratch());
    EXPECT_SAYS(csv, "\"vector_scale\",1000,right");

    Outcome large = make("%s1e9", command);
    EXPECT_FAILURE(large);
    EXPECT_SAYS(large, "its n is at most 268435456");
    Outcome word = make("%sbig", command);
    EXPECT_FAILURE(word);
    EXPECT_SAYS(word, "SIZE");
}

Test(command, a_block_that_the_sample_stops_has_no_time) {
    const char *work = edited_solution(SCALE, "s/<<<blocks, threads>>>/<<<1, 32>>>/");
    Outcome table = make("bench SRC=%s LAB=04 TASK=scale ARGS=268435456", work);
    EXPECT_STATUS(table, 0);
    EXPECT_SAYS(table, "too large to estimate");
}

Test(command, a_tool_gets_one_process_and_one_call) {
    const char *tool = scratch_file("tool.sh", "echo the tool starts; exec \"$@\"\n");
    const char *work = edited_solution(SCALE, "s/^    CUDA_CHECK_LAUNCH.*/&puts(\"called\");/");
    Outcome once = make("bench SRC=%s LAB=04 TASK=scale ARGS=100 UNDER='sh %s'", work, tool);
    EXPECT_STATUS(once, 0);
    EXPECT_SAYS(once, "the tool starts\ncalled\nvector_scale, n = 100: right\n");
}
