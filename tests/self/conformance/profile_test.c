/* The profile's shape, and the counters that Nsight Compute is not asked for, worked out by hand
 * from the kernels in programs/traffic.cu and spaces.cu. */
#include "shell.h"
#include "sim.h"

#include <jansson.h>

static const json_t *launches;

static Outcome profile_to(const char *program, const char *path) {
    return shell("SIM_PROFILE=%s %s/self/conformance/programs/%s", path, build_dir(), program);
}

static void load_profile_of(const char *program) {
    const char *path = formatted("%s/profile.json", scratch());
    Outcome outcome = profile_to(program, path);
    EXPECT_STATUS(outcome, 0);
    launches = json_object_get(json_load_file(path, 0, NULL), "launches");
    cr_assert_gt(json_array_size(launches), 0);
}

static void load_profile(void) {
    load_profile_of("traffic");
}

TestSuite(profile, .init = load_profile);

static json_int_t count(const json_t *object, const char *counter) {
    const json_t *value = json_object_get(object, counter);
    cr_assert(json_is_integer(value), "no %s", counter);
    return json_integer_value(value);
}

static const json_t *first_launch(const char *kernel) {
    for (size_t i = 0; i < json_array_size(launches); i++) {
        const json_t *launch = json_array_get(launches, i);
        if (strcmp(json_string_value(json_object_get(launch, "kernel")), kernel) == 0)
            return launch;
    }
    cr_assert_fail("no launch of %s", kernel);
    return NULL;
}

static void expect_lines_add_up(const json_t *launch, const char *counter) {
    const json_t *lines = json_object_get(launch, "lines");
    json_int_t sum = 0;
    for (size_t i = 0; i < json_array_size(lines); i++)
        sum += count(json_array_get(lines, i), counter);
    cr_expect_eq(sum, count(launch, counter), "%s", counter);
}

Test(profile, lines_add_up_to_their_launch) {
    for (size_t i = 0; i < json_array_size(launches); i++) {
#define CHECK(counter) expect_lines_add_up(json_array_get(launches, i), #counter);
        SIM_COUNTERS(CHECK)
    }
}

Test(profile, conflicts_belong_to_the_line_that_reads_down_a_column) {
    const json_t *lines = json_object_get(first_launch("transpose<float, 0>"), "lines");
    const json_t *last = json_array_get(lines, json_array_size(lines) - 2); /* before the } */
    cr_expect_eq(count(last, "shared_load_conflicts"), 128LL * 31);
    Outcome source = shell("sed -n %lldp %s", count(last, "line"),
                           json_string_value(json_object_get(last, "file")));
    EXPECT_SAYS(source, "= tile[threadIdx.x][threadIdx.y]");
}

Test(profile, tiles_cut_the_bytes_and_keep_the_flops) {
    const json_int_t n = 48;
    const json_int_t tile = 16;
    const json_t *tiled = first_launch("tiled<false>");
    cr_expect_eq(count(tiled, "flops"), 2 * n * n * n);
    cr_expect_eq(count(tiled, "flop_instructions"), n * n * n / 32);
    cr_expect_eq(count(tiled, "global_load_bytes"), 8 * n * n * n / tile);
    cr_expect_eq(count(tiled, "global_store_bytes"), 4 * n * n);
    cr_expect_eq(count(tiled, "shared_load_bytes"), 8 * n * n * n);
    cr_expect_eq(count(tiled, "barriers"), n * n * 2 * n / tile);
    cr_expect_eq(count(tiled, "divergent_branches"), 0);
}

Test(profile, atomics_count_by_lane_and_divergence_by_warp) {
    cr_expect_eq(count(first_launch("histogram"), "atomics"), 1024);
    cr_expect_eq(count(first_launch("histogram"), "lock_attempts"), 0);
    /* 10000 elements end in the middle of one warp. */
    cr_expect_eq(count(first_launch("grid_stride"), "divergent_branches"), 1);
}

Test(profile, each_kind_of_memory_has_its_counters) {
    load_profile_of("spaces");
    cr_expect_eq(count(first_launch("constants"), "constant_requests"), 1);
    cr_expect_eq(count(first_launch("constants"), "constant_addresses"), 4);
    cr_expect_eq(count(first_launch("constants"), "local_load_bytes"), 0);
    cr_expect_eq(count(first_launch("own_array"), "local_store_bytes"), 32LL * 200 * 4);
    cr_expect_eq(count(first_launch("own_array"), "local_load_bytes"), 32LL * 4);
    cr_expect_eq(count(first_launch("constants"), "local_bytes"), 0);
    cr_expect_eq(count(first_launch("own_array"), "local_bytes"), 800);
    cr_expect_gt(count(first_launch("own_array"), "registers"), 0);
    cr_expect_eq(count(first_launch("two_stages"), "shared_atomics"), 32);
    cr_expect_eq(count(first_launch("two_stages"), "global_atomics"), 1);
}

Test(profile, divergence_shows_in_the_threads_of_an_instruction) {
    load_profile_of("spaces");
    const json_t *together = first_launch("constants"), *alone = first_launch("one_busy_lane");
    cr_expect_eq(count(together, "thread_instructions"), 32 * count(together, "instructions"));
    cr_expect_eq(count(together, "branches"), 0);
    cr_expect_lt(count(alone, "thread_instructions"), count(alone, "instructions") * 11 / 10);
    cr_expect_eq(count(alone, "branches") / 10, 100);
    cr_expect_eq(count(alone, "divergent_branches"), 1);
}

Test(profile, a_file_that_cannot_be_written_is_an_error) {
    Outcome outcome = profile_to("traffic", formatted("%s/absent/profile.json", scratch()));
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, "cannot write the profile");
}
