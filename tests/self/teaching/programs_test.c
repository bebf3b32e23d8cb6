/* The self-checking programs, and those that the simulator must stop. */
#include "cuda_program.h"

static Outcome run(const char *name, const char *arguments) {
    return run_cuda_program("", formatted("teaching/programs/%s", name), arguments);
}

static void expect_clean(Outcome outcome) {
    EXPECT_STATUS(outcome, 0);
    EXPECT_SAYS(outcome, " cases hold\n");
    EXPECT_SILENT_ON(outcome, "error:");
    EXPECT_SILENT_ON(outcome, "warning:");
}

static Outcome expect_clean_both_ways(const char *name) {
    Outcome optimised = run(name, "");
    Outcome unoptimised = shell("%s/self/teaching/unoptimised/%s", build_dir(), name);
    expect_clean(optimised);
    expect_clean(unoptimised);
    cr_expect_str_eq(optimised.output, unoptimised.output);
    return optimised;
}

Test(programs, language) {
    Outcome outcome = expect_clean_both_ways("language");
    EXPECT_SAYS(outcome, "host: before the device's text\n"
                         "device: -1  3.14 ab  | z 0xff 1099511627776 8 1.000000e-03 007 %   1\n"
                         "host: after it\n");
}

Test(programs, maths) {
    expect_clean_both_ways("maths");
}

Test(programs, matrices) {
    expect_clean_both_ways("matrices");
}

/* One product of 16×16 by 16×8. Rows of A that are four apart share their banks. */
Test(programs, tensor_cores_are_counted) {
    const char *profile = formatted("%s/profile.json", scratch());
    run_cuda_program(formatted("SIM_PROFILE=%s", profile), "teaching/programs/matrices",
                     "inline_instructions");
    Outcome counts = shell("tr -d ' \\n' <%s | sed 's/\"lines.*//'", profile);
    EXPECT_SAYS(counts, "\"flops\":4096,");
    EXPECT_SAYS(counts, "\"shared_load_bytes\":768,");
    EXPECT_SAYS(counts, "\"shared_load_conflicts\":4,");
}

Test(programs, images) {
    expect_clean_both_ways("images");
}

Test(programs, textbook) {
    expect_clean_both_ways("textbook");
}

Test(programs, groups) {
    expect_clean_both_ways("groups");
}

Test(programs, overlap) {
    expect_clean(run("overlap", ""));
}

Test(programs, runtime) {
    expect_clean_both_ways("runtime");
}

Test(programs, thrust) {
    expect_clean(run("thrust", ""));
}

Test(programs, libraries) {
    expect_clean(run("libraries", ""));
}

typedef struct {
    const char *arguments, *kind, *words;
} Stop;

static void expect_stop(const char *program, Stop stop) {
    Outcome outcome = run(program, stop.arguments);
    EXPECT_STATUS(outcome, 1);
    EXPECT_SAYS(outcome, formatted("programs/%s.cu:", program));
    EXPECT_SAYS(outcome, stop.kind);
    EXPECT_SAYS(outcome, stop.words);
    if (strcmp(stop.kind, "[unsupported]") == 0)
        EXPECT_SILENT_ON(outcome, "cases hold");
}

Test(stops, what_is_unsupported_is_named) {
    static const Stop STOPS[] = {
        {"surfaces", "[unsupported]", "the instruction sust.b.1d"},
        {"mipmaps", "[unsupported]", "the instruction tex.level.2d"},
        {"graphs", "[unsupported]", "the function cudaGraphDebugDotPrint "},
        {"driver", "[unsupported]", "the function cuInit "},
    };
    for (size_t i = 0; i < sizeof STOPS / sizeof STOPS[0]; i++)
        expect_stop("limits", STOPS[i]);
}

Test(stops, faults_in_kernels) {
    expect_stop("limits", (Stop){"assertion", "cudaErrorAssert",
                                 "thread: [3,0,0] Assertion `threadIdx.x != 3` failed"});
    expect_stop("limits", (Stop){"endless_recursion", "[out-of-bounds]", "stack"});
    expect_stop("limits", (Stop){"oversized_cooperative_grid", "[bad-launch]", "100000 blocks"});
}

Test(stops, garbage_given_to_thrust) {
    expect_stop("thrust",
                (Stop){"mistake unwritten", "[uninitialized-read]", "thrust::reduce(start"});
}

Test(stops, mistakes_with_libraries) {
    static const Stop STOPS[] = {
        {"mistake host_array", "[host-pointer]", "x of cublasDscal is in host memory"},
        {"mistake short_array", "[out-of-bounds]", "too small for the 40 bytes"},
        {"mistake unwritten_element", "[uninitialized-read]", "cublasDnrm2 reads x"},
        {"mistake device_result", "[device-pointer]", "the result of cublasDnrm2"},
        {"mistake short_workspace", "[out-of-bounds]", "a workspace of 0 bytes"},
        {"mistake missing_routine", "[unsupported]", "the function cublasDrot "},
    };
    for (size_t i = 0; i < sizeof STOPS / sizeof STOPS[0]; i++)
        expect_stop("libraries", STOPS[i]);
}
