/* Every scenario gives exactly the findings that its source marks; see programs/scenarios.h. */
#include "cuda_program.h"

#define LIMITS "SIM_STEP_LIMIT=2000000 SIM_MEMORY_MB=64"

static Outcome run_scenario(const char *program, const char *name) {
    return run_cuda_program(LIMITS, formatted("findings/programs/%s", program), name);
}

/* Both give lines of "LINE KIND", sorted. */
static char *marked(const char *program, const char *name) {
    return shell("grep -no '[/;] %s: [a-z-]*' tests/self/findings/programs/%s.cu | sed 's/:.*://' "
                 "| sort",
                 name, program)
        .output;
}

static char *reported(const char *program, Outcome outcome) {
    return shell("sed -n 's/^.*%s.cu:\\([0-9]*\\): [a-z]*: .* \\[\\([a-z-]*\\)\\]$/\\1 \\2/p' %s | "
                 "sort",
                 program, scratch_file("output", outcome.output))
        .output;
}

static void expect_marked_findings(const char *program) {
    char *names = run_scenario(program, "").output;
    cr_assert(strchr(names, '\n'));
    char *rest = NULL;
    for (char *name = strtok_r(names, "\n", &rest); name; name = strtok_r(NULL, "\n", &rest)) {
        Outcome outcome = run_scenario(program, name);
        char *expected = marked(program, name);
        cr_expect_str_eq(reported(program, outcome), expected, "%s should give:\n%sand gives:\n%s",
                         name, expected, outcome.output);
        bool only_warns = !*expected || strstr(expected, " leak") || strstr(name, "memory_limit");
        cr_expect_eq(outcome.status, !only_warns, "%s ends with %d:\n%s", name, outcome.status,
                     outcome.output);
    }
}

Test(findings, of_memory) {
    expect_marked_findings("memory");
}

Test(findings, of_streams) {
    expect_marked_findings("streams");
}

Test(findings, of_races) {
    expect_marked_findings("races");
}

Test(findings, of_volatile) {
    expect_marked_findings("volatile");
}

Test(findings, of_orders) {
    expect_marked_findings("orders");
}

Test(findings, of_meetings) {
    expect_marked_findings("meetings");
}

Test(findings, of_whole_warps) {
    expect_marked_findings("whole_warps");
}

Test(findings, of_work_put_off) {
    expect_marked_findings("shortcuts");
}

Test(findings, of_progress) {
    expect_marked_findings("progress");
}

Test(findings, of_tensor_cores_and_textures) {
    expect_marked_findings("units");
}

Test(reports, give_the_source_the_thread_the_allocation_and_the_cause) {
    Outcome report = run_scenario("memory", "before_the_start");
    EXPECT_SAYS(report, "| fresh[ME] = cell[ME - 1];");
    EXPECT_SAYS(report, "by thread 0 of block 0, in kernel before_the_start");
    EXPECT_SAYS(report, "at byte -4 of the device allocation, which has 16384 bytes");
    EXPECT_SAYS(report, "| CUDA_CHECK(cudaMalloc(&zeros,");
    EXPECT_SAYS(report, "handouts/findings/out-of-bounds.md");
}

Test(reports, give_the_other_access_of_a_race_and_repeat) {
    Outcome report = run_scenario("races", "written_after_the_fence");
    EXPECT_SAYS(report, "the other is the write by thread 0 of block 1");
    EXPECT_SAYS(report, "missing: a fence before the atomic");
    cr_expect_str_eq(run_scenario("races", "written_after_the_fence").output, report.output);
}

Test(settings, that_are_no_number_are_refused) {
    Outcome refused = run_cuda_program("SIM_MEMORY_MB=lots", "findings/programs/memory", "");
    EXPECT_FAILURE(refused);
    EXPECT_SAYS(refused, "MEMORY_MB must be a positive whole number");
}
