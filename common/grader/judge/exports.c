#include "exports.h"

#include <string.h>

static char *test_name(const json_t *verdict) {
    const char *task = text_field(verdict, "task");
    return must_format("%s/%.*s", text_field(verdict, "lab"), (int)strcspn(task, "."), task);
}

static json_t *gradescope_test(const json_t *verdict) {
    json_t *extra = json_object();
    static const char *const KEPT[] = {"lab",      "task", "file", "state", "challenge",
                                       "findings", "flag", "gpu",  "speed", "estimated_us"};
    for (size_t i = 0; i < COUNT_OF(KEPT); i++)
        json_object_set(extra, KEPT[i], json_object_get(verdict, KEPT[i]));
    return json_pack(
        "{s:s, s:O, s:O, s:s, s:o, s:s, s:s, s:o}", "name", test_name(verdict), "score",
        json_object_get(verdict, "score"), "max_score", json_object_get(verdict, "points"),
        "status", has_passed(verdict) ? "passed" : "failed", "output",
        json_sprintf("%s\n%s", text_field(verdict, "state"), text_field(verdict, "feedback")),
        "output_format", "text", "visibility", "visible", "extra_data", extra);
}

static void write_results(FILE *out, const Choices *choices, const json_t *verdicts) {
    json_t *tests = json_array();
    for (size_t i = 0; i < json_array_size(verdicts); i++)
        json_array_append_new(tests, gradescope_test(json_array_get(verdicts, i)));
    json_t *extra = json_pack(
        "{s:o, s:s, s:o, s:s}", "max_score", json_points(sum_of(verdicts, "points")), "backend",
        choices->gpu ? "gpu" : "sim", "source", json_text(choices->source), "seed", choices->seed);
    json_t *results = json_pack(
        "{s:o, s:s, s:s, s:o, s:o}", "score", json_points(sum_of(verdicts, "score")), "output",
        describe_run(choices), "output_format", "text", "tests", tests, "extra_data", extra);
    size_t index = 0;
    json_t *verdict = NULL;
    json_array_foreach (verdicts, index, verdict)
        if (json_object_get(verdict, "speed"))
            add_to_leaderboard(results, text_field(verdict, "task"), text_field(verdict, "state"),
                               real_field(verdict, "speed"));
    json_dumpf(results, out, JSON_INDENT(2) | POINTS_PRECISION);
    fputc('\n', out);
}

/* Verdicts hold no control characters, so markup is all there is to escape. */
static void put_xml(FILE *out, const char *text) {
    for (; *text; text++)
        fprintf(out, strchr("<>&\"", *text) ? "&#%d;" : "%c", *text);
}

static void write_junit(FILE *out, const Choices *choices, const json_t *verdicts) {
    size_t failures = 0;
    size_t index = 0;
    json_t *verdict = NULL;
    json_array_foreach (verdicts, index, verdict)
        failures += !has_passed(verdict);
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"labs\" tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
            json_array_size(verdicts), failures);
    json_array_foreach (verdicts, index, verdict) {
        fprintf(out, "    <testcase classname=\"%s\" name=\"%s\">", text_field(verdict, "lab"),
                strchr(test_name(verdict), '/') + 1);
        if (!has_passed(verdict)) {
            fprintf(out, "<failure type=\"%s\" message=\"", text_field(verdict, "state"));
            put_xml(out,
                    text_field(verdict, *text_field(verdict, "headline") ? "headline" : "state"));
            fputs("\">", out);
            put_xml(out, text_field(verdict, "feedback"));
            fputs("</failure>", out);
        }
        fputs("</testcase>\n", out);
    }
    fputs("    <system-out>", out);
    put_xml(out, describe_run(choices));
    fputs("</system-out>\n  </testsuite>\n</testsuites>\n", out);
}

typedef void Writer(FILE *out, const Choices *choices, const json_t *verdicts);

static void write_file(const char *path, Writer *write, const Choices *choices,
                       const json_t *verdicts) {
    Bytes text = {0};
    FILE *out = open_memstream(&text.data, &text.size);
    write(out, choices, verdicts);
    fclose(out);
    write_bytes(path, text);
}

void write_reports(const Choices *choices, const json_t *verdicts, const char *folder) {
    write_file(must_format("%s/results.json", folder), write_results, choices, verdicts);
    write_file(must_format("%s/junit.xml", folder), write_junit, choices, verdicts);
    printf("Reports: %s/results.json and junit.xml\n", folder);
}
