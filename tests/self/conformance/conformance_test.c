/* The simulator against a GPU. Each program gives lines of a name, a tab and a result; recorded/
 * holds the GPU's lines, and differences.txt the simulator's where the two cannot agree. */
#include "cuda_program.h"

#include <cuda_runtime_api.h>
#include <jansson.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define FOLDER "tests/self/conformance/"

static const char *const COUNTERS[] = {"global_load_requests",  "global_load_sectors",
                                       "global_store_requests", "global_store_sectors",
                                       "shared_load_conflicts", "shared_store_conflicts"};

typedef struct {
    const char *name, *result;
} Line;

/* Takes the next line that has a tab out of `text`. */
static bool next_line(char **text, Line *line) {
    for (char *start = NULL; (start = strsep(text, "\n"));) {
        line->name = strsep(&start, "\t");
        line->result = start;
        if (start)
            return true;
    }
    return false;
}

static char *contents(const char *name) {
    Outcome file = shell("cat " FOLDER "%s", name);
    cr_assert_eq(file.status, 0, "%s", file.output);
    return file.output;
}

/* How far an approximate form's results may lie apart. */
typedef struct {
    unsigned exponent_bits, fraction_bits;
    unsigned parts; /* numbers in one result */
    uint64_t units;
    double absolute;
} Tolerance;

/* Reads "~ TYPE UNITS ABSOLUTE:", and returns what follows. */
static char *read_tolerance(const char *text, Tolerance *tolerance) {
    char *rest = NULL;
    unsigned long bits = strtoul(text + strlen("~ f"), &rest, 10);
    tolerance->exponent_bits = bits == 16 ? 5 : bits == 32 ? 8 : 11;
    tolerance->fraction_bits = (unsigned)bits - tolerance->exponent_bits - 1;
    tolerance->parts = *rest == 'x' ? 2 : 1;
    tolerance->units = strtoull(strchr(rest, ' '), &rest, 0);
    tolerance->absolute = strtod(rest, &rest);
    return rest + strlen(":");
}

static double real_value(uint64_t bits, Tolerance format) {
    uint64_t unit = (uint64_t)1 << format.fraction_bits;
    int top = (1 << format.exponent_bits) - 1;
    int exponent = (int)(bits / unit) & top;
    double size = ldexp((double)(bits % unit + (exponent ? unit : 0)),
                        (exponent ? exponent : 1) - top / 2 - (int)format.fraction_bits);
    if (exponent == top)
        size = bits % unit ? NAN : INFINITY;
    return bits / unit >> format.exponent_bits & 1 ? -size : size;
}

static bool is_near(uint64_t one, uint64_t other, Tolerance tolerance) {
    double first = real_value(one, tolerance);
    double second = real_value(other, tolerance);
    if (isnan(first) || isnan(second))
        return isnan(first) && isnan(second);
    return (one > other ? one - other : other - one) <= tolerance.units ||
           (tolerance.absolute > 0 && fabs(first - second) <= tolerance.absolute);
}

static bool results_agree(const char *simulated, const char *recorded) {
    if (simulated[0] != '~' || recorded[0] != '~')
        return strcmp(simulated, recorded) == 0;
    Tolerance tolerance;
    char *theirs = read_tolerance(recorded, &tolerance);
    char *ours = read_tolerance(simulated, &tolerance);
    while (*ours && *theirs) {
        uint64_t one = strtoull(ours, &ours, 16);
        uint64_t other = strtoull(theirs, &theirs, 16);
        bool is_close = tolerance.parts == 1 ? is_near(one, other, tolerance)
                                             : is_near(one >> 16, other >> 16, tolerance) &&
                                                   is_near(one & 0xFFFF, other & 0xFFFF, tolerance);
        if (!is_close)
            return false;
    }
    return !*ours && !*theirs;
}

static void expect_recorded(char *output, const char *recording) {
    char *recorded = contents(formatted("recorded/%s", recording));
    const char *differences = contents("differences.txt");
    Line ours;
    Line theirs;
    while (next_line(&recorded, &theirs)) {
        cr_assert(next_line(&output, &ours), "nothing was printed for %s", theirs.name);
        cr_assert_str_eq(ours.name, theirs.name, "%s\n  stands where recorded/%s has\n%s",
                         ours.name, recording, theirs.name);
        bool agrees = results_agree(ours.result, theirs.result);
        if (agrees)
            cr_expect_null(strstr(differences, formatted("\n%s\t", ours.name)),
                           "differences.txt lists what agrees: %s", ours.name);
        else
            cr_expect(strstr(differences, formatted("\n%s\t%s\n", ours.name, ours.result)),
                      "%s\n  simulator: %s\n  GPU:       %s", ours.name, ours.result,
                      theirs.result);
    }
    cr_expect(!next_line(&output, &ours), "recorded/%s lacks %s", recording, ours.name);
}

/* Checks the plain and the sanitized simulator alike; `lines_of` runs the program it is given. */
static void expect_conformance(char *(*lines_of)(const char *program), const char *program,
                               const char *recording) {
    const char *path = formatted("%s/self/conformance/%s", build_dir(), program);
    expect_recorded(lines_of(path), recording);
    expect_recorded(lines_of(formatted("%s.sanitized", path)), recording);
}

static char *clean_output(const char *program) {
    Outcome outcome = shell("%s", program);
    cr_assert_eq(outcome.status, 0, "status %d:\n%s", outcome.status, outcome.output);
    return outcome.output;
}

/* Wrong calls draw findings, which are set aside. */
static char *output_without_findings(const char *program) {
    Outcome outcome = shell("%s 2>%s/findings", program, scratch());
    EXPECT_STATUS(outcome, 0);
    Outcome findings = shell("cat %s/findings", scratch());
    EXPECT_SILENT_ON(findings, "Sanitizer");
    EXPECT_SILENT_ON(findings, "runtime error:");
    return outcome.output;
}

static char *counted_launches(const char *program) {
    const char *path = formatted("%s/profile.json", scratch());
    char *names = clean_output(formatted("SIM_PROFILE=%s %s", path, program));
    const json_t *launches = json_object_get(json_load_file(path, 0, NULL), "launches");
    char *lines = "";
    for (size_t i = 0; i < json_array_size(launches); i++) {
        cr_assert_not_null(names, "the profile has more launches than were made");
        lines = formatted("%s\n%s", lines, strsep(&names, "\n"));
        for (size_t k = 0; k < sizeof COUNTERS / sizeof *COUNTERS; k++) {
            const json_t *count = json_object_get(json_array_get(launches, i), COUNTERS[k]);
            cr_assert(json_is_integer(count), "launch %zu lacks %s", i, COUNTERS[k]);
            lines = formatted("%s%c%lld", lines, k ? ' ' : '\t', json_integer_value(count));
        }
    }
    return lines;
}

/* The runtime's answers and the compiler's code change between major releases. */
static void require_recorded_release(void) {
    long recorded = strtol(contents("recorded/machine.txt") + strlen("CUDA "), NULL, 10);
    cr_assert_gt(recorded, 0);
    if (recorded != CUDART_VERSION / 1000)
        cr_skip_test("the GPU's results were recorded with CUDA %ld", recorded);
}

TestSuite(gpu, .init = require_recorded_release);

Test(gpu, instructions_and_maths_functions_give_the_same_results) {
    expect_conformance(clean_output, "forms", "forms.txt");
}

Test(gpu, tensor_cores_give_the_same_results) {
    expect_conformance(clean_output, "programs/tensors", "tensors.txt");
}

Test(gpu, textures_give_the_same_results) {
    expect_conformance(output_without_findings, "programs/textures", "textures.txt");
}

Test(gpu, runtime_calls_return_the_same_statuses) {
    expect_conformance(output_without_findings, "programs/statuses", "statuses.txt");
}

Test(gpu, library_calls_return_the_same_statuses) {
    expect_conformance(output_without_findings, "programs/libraries", "libraries.txt");
}

Test(gpu, library_routines_treat_each_argument_alike) {
    expect_conformance(output_without_findings, "programs/arguments", "arguments.txt");
}

Test(gpu, streams_events_and_captures_answer_alike) {
    expect_conformance(output_without_findings, "programs/streams", "streams.txt");
}

Test(gpu, counters_equal_those_of_nsight_compute) {
    expect_conformance(counted_launches, "programs/traffic", "traffic.txt");
}

Test(tolerance, allows_its_bound_and_no_more) {
    cr_expect(results_agree("~ f32 2 0: 3f800002", "~ f32 2 0: 3f800000"));
    cr_expect_not(results_agree("~ f32 2 0: 3f800003", "~ f32 2 0: 3f800000"));
    cr_expect(results_agree("~ f32 0 0x1p-22: 3f800002", "~ f32 0 0x1p-22: 3f800000"));
    cr_expect_not(results_agree("~ f32 0 0x1p-22: 3f800003", "~ f32 0 0x1p-22: 3f800000"));
    cr_expect_not(results_agree("~ f16x2 1 0: 3c023c00", "~ f16x2 1 0: 3c003c00"));
    cr_expect_not(results_agree("~ f32 2 0: 0 0", "~ f32 2 0: 0"));
}

Test(tolerance, tells_nans_from_numbers_and_one_zero_from_the_other) {
    cr_expect(results_agree("~ f64 1 0: fff8000000000000", "~ f64 1 0: 7fffffff00000000"));
    cr_expect_not(results_agree("~ f32 2 0: 7f800001", "~ f32 2 0: 7f800000"));
    cr_expect_not(results_agree("~ f32 2 0: 80000000", "~ f32 2 0: 0"));
}
