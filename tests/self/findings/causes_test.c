/* A report names the mistake's own cause; see programs/causes.cu. */
#include "cuda_program.h"

static Outcome run(const char *scenario) {
    return run_cuda_program("", "findings/programs/causes", scenario);
}

static void expect_cause(const char *scenario, const char *kind, const char *words) {
    Outcome outcome = run(scenario);
    EXPECT_STATUS(outcome, 1);
    EXPECT_SAYS(outcome, kind);
    EXPECT_SAYS(outcome, words);
}

static void expect_clean(const char *scenario) {
    Outcome names = shell("%s/self/findings/programs/causes", build_dir());
    EXPECT_SAYS(names, formatted("%s\n", scenario));
    Outcome outcome = run(scenario);
    EXPECT_STATUS(outcome, 0);
    cr_expect_str_empty(outcome.output);
}

Test(causes, registers) {
    expect_cause("one_thread_too_many", "[bad-launch]", "cudaErrorLaunchOutOfResources");
    expect_clean("registers_that_just_suffice");
    expect_clean("registers_that_spill");
}

Test(causes, alignment_of_shared_arrays) {
    expect_cause("vectors_after_an_odd_array", "[misaligned]", "__align__(16)");
    expect_clean("vectors_after_an_even_array_or_aligned");
    expect_clean("words_found_within_bytes");
}

Test(causes, a_counter_is_no_lock) {
    expect_cause("counting_without_a_barrier", "[shared-race]", "A __syncthreads() is missing");
}

Test(causes, host_addresses) {
    expect_cause("reference_to_the_host", "[host-pointer]", "by reference");
    expect_cause("pointer_to_the_host", "[host-pointer]", "needs memory from cudaMalloc");
}

Test(causes, unwritten_cells) {
    expect_cause("store_under_a_guard", "[uninitialized-read]", "outside the guard");
    expect_cause("bins_never_cleared", "[uninitialized-read]", "garbage, not zero");
    expect_cause("cleared_by_elements", "only its first 4096 bytes",
                 "cudaMemset(garbage, 0, CELLS)");
    expect_clean("cleared_in_halves");
    expect_cause("tile_of_its_own", "[uninitialized-read]", "Declare it __shared__");
}

Test(causes, pitches) {
    expect_cause("rows_by_width", "[uninitialized-read]", "the padding after a row");
    expect_cause("pitch_in_elements", "[out-of-bounds]", "A pitch counts bytes");
    expect_clean("rows_by_pitch");
}

Test(causes, libraries) {
    expect_cause("product_over_its_factor", "[global-race]", "writes C over B");
    expect_clean("product_between_its_factors");
    expect_cause("triangle_used_as_workspace", "[uninitialized-read]", "cublasSasum reads x");
    expect_clean("triangle_that_was_factored");
    expect_cause("random_count_in_bytes", "[out-of-bounds]", "the output of curandGenerateUniform");
    expect_cause("host_generator_for_the_device", "[device-pointer]", "curandCreateGeneratorHost");
    expect_cause("lacking_generator", "[unsupported]", "lacks Sobol");
}
