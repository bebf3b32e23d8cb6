/* The time model, held to the recordings. */
#include "cuda_program.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define FOLDER "tests/self/timing/"

/* The figures are those that handouts/guide/estimates.md promises. */
static void expect_accuracy(const char *card) {
    Outcome table = shell("BUILD_DIR=%s sh " FOLDER "accuracy.sh %s", build_dir(), card);
    const char *summary = strstr(table.output, "# median error ");
    cr_assert(table.status == 0 && summary, "%s", table.output);
    double figures[5]; /* the error; how many are near, of all; how many pairs are right, of all */
    char *rest = (char *)summary;
    for (int i = 0; i < 5; i++) {
        rest = i == 3 ? strchr(rest, ';') : rest;
        figures[i] = strtod(rest + strcspn(rest, "0123456789"), &rest);
    }
    cr_assert(figures[2] >= 70 && figures[4] >= 40, "too few: %s", summary);
    cr_expect(figures[0] <= 15 && figures[1] >= 0.9 * figures[2] && figures[3] >= 0.95 * figures[4],
              "%s", table.output);
}

Test(accuracy, holds_on_an_h100_for_kernels_that_were_not_fitted) {
    expect_accuracy("h100");
}

Test(accuracy, holds_on_an_h200_for_kernels_that_were_not_fitted) {
    expect_accuracy("h200");
}

Test(accuracy, holds_for_copies_and_for_overlap_between_streams) {
    Outcome far = shell("SIM_SAMPLE=yes %s/self/timing/programs/launches --transfers 2>/dev/null | "
                        "awk 'NR == FNR { ns[$1, $2] = $4; next } FNR > 1 { rows++; "
                        "most = $1 == \"streams\" ? 1.1 : $2 <= 2^20 ? 2 : 1.6; "
                        "if ($4 > most * ns[$1, $2] || most * $4 < ns[$1, $2]) print } "
                        "END { print rows }' " FOLDER "recorded/h100-transfers.txt -",
                        build_dir());
    cr_expect_str_eq(far.output, "53\n", "far from the measured time:\n%s", far.output);
}

typedef struct {
    Outcome outcome;
    const json_t *launch, *details;
    double us;
} Profiled;

static Profiled profiled(const char *environment, const char *command) {
    const char *path = formatted("%s/profile.json", scratch());
    Profiled run = {.outcome = shell("SIM_PROFILE=%s %s %s/self/timing/programs/%s", path,
                                     environment, build_dir(), command)};
    cr_assert_eq(run.outcome.status, 0, "%s", run.outcome.output);
    run.launch = json_array_get(json_object_get(json_load_file(path, 0, NULL), "launches"), 0);
    run.details = json_object_get(run.launch, "estimate");
    run.us = json_number_value(json_object_get(run.launch, "estimated_us"));
    return run;
}

static double number_before(Outcome outcome, const char *words) {
    const char *at = strstr(outcome.output, words);
    cr_assert(at, "%s", outcome.output);
    while (at > outcome.output && at[-1] != '\n')
        at--;
    return strtod(at, NULL);
}

Test(estimates, name_what_bounds_a_kernel) {
    static const char *const CASES[][2] = {
        {"nothing/1-block", "launch"},      {"nothing/64K-blocks", "blocks"},
        {"one-warp-64K/axpy", "latency"},   {"strided-2M/read-8", "dram"},
        {"permute-1M/scatter-far", "l2"},   {"lookups-1M/shared-stride-16", "l1"},
        {"multiply-add-1M/double", "fp64"}, {"sines-1M/fast", "special"},
        {"total-1M/threads", "atomics"},    {"sum-1M/idle-lanes", "issue"}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Profiled run = profiled("SIM_SAMPLE=yes", formatted("launches %s", CASES[i][0]));
        const char *bound = json_string_value(json_object_get(run.launch, "bound_by"));
        cr_expect_str_eq(bound, CASES[i][1], "%s is bound by %s", CASES[i][0], bound);
    }
}

Test(estimates, give_registers_and_occupancy) {
    Profiled run = profiled("SIM_SAMPLE=yes", "launches --small copy-16M/48KB-reserved");
    cr_expect_gt(json_integer_value(json_object_get(run.launch, "registers")), 0);
    cr_expect_eq(json_number_value(json_object_get(run.launch, "occupancy")), 0.25);
    cr_expect_str_eq(json_string_value(json_object_get(run.details, "occupancy_limit")),
                     "shared memory");
}

Test(estimates, are_what_events_report_with_a_label) {
    Profiled run = profiled("SIM_CARD=h200", "samples events");
    EXPECT_SAYS(run.outcome, "estimates for an NVIDIA H200");
    cr_expect_gt(run.us, 100);
    cr_expect_float_eq(number_before(run.outcome, " us between"), run.us, 5);
}

Test(estimates, combine_a_warps_atomics_only_where_the_compiler_can) {
    cr_expect_gt(profiled("", "samples keyed-bin").us, 10 * profiled("", "samples fixed-bin").us);
}

Test(estimates, give_a_delay_loop_the_cycles_that_it_waits_for) {
    cr_expect_float_eq(profiled("", "samples delay").us, 1000, 50);
}

Test(estimates, follow_a_long_block_wherever_it_lies) {
    double first = profiled("", "samples first").us;
    cr_expect_float_eq(profiled("", "samples last").us, first, 0.1 * first);
}

Test(samples, agree_with_a_whole_run_if_the_blocks_are_alike) {
    Profiled whole = profiled("", "launches sum-1M/idle-lanes");
    Profiled sample = profiled("SIM_SAMPLE=yes", "launches sum-1M/idle-lanes");
    cr_expect(json_is_false(json_object_get(whole.details, "is_sampled")));
    cr_expect(json_is_true(json_object_get(sample.details, "is_sampled")));
    cr_expect_float_eq(sample.us, whole.us, 1e-6 * whole.us);
}

Test(samples, look_for_the_longest_block_only_where_some_stand_out) {
    double whole = profiled("", "samples power-law").us;
    cr_expect_float_eq(profiled("SIM_SAMPLE=yes", "samples power-law").us, whole, 0.1 * whole);
    Profiled triangle = profiled("SIM_SAMPLE=yes", "samples triangle");
    cr_expect(json_is_true(json_object_get(triangle.details, "is_sampled")));
}

Test(samples, share_out_the_work_that_blocks_draw_from_a_counter) {
    double own = profiled("SIM_SAMPLE=yes", "samples tiles").us;
    cr_expect_float_eq(profiled("SIM_SAMPLE=yes", "samples tickets").us, own, 0.2 * own);
    cr_expect_float_eq(profiled("SIM_SAMPLE=yes", "samples queue").us, own, 0.2 * own);
    cr_expect_float_eq(profiled("", "samples queue").us, own, 0.2 * own);
    cr_expect_gt(profiled("SIM_SAMPLE=yes", "samples list").us, 10 * own);
}

Test(samples, need_little_memory_for_vast_arrays) {
    Profiled run = profiled("SIM_SAMPLE=yes", "samples vast");
    double gbs = 2 * 16 * pow(2, 30) / run.us / 1e3;
    cr_expect(2000 < gbs && gbs < 3200, "%.0f GB/s", gbs);
    cr_expect_lt(number_before(run.outcome, " MiB resident"), 200);
}

Test(samples, see_no_deadlock_where_blocks_wait_for_those_left_out) {
    Profiled run = profiled("SIM_SAMPLE=yes", "samples chain");
    EXPECT_SILENT_ON(run.outcome, "error");
    cr_expect(json_is_true(json_object_get(run.details, "is_sampled")));
}

Test(samples, stop_a_very_long_block_and_say_so) {
    Profiled run = profiled("SIM_SAMPLE=yes", "samples long");
    cr_expect(json_is_true(json_object_get(run.details, "is_lower_bound")));
    cr_expect_gt(run.us, 1e4);
}
