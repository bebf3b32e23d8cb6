#include "cases/trial.h"

#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <criterion/logging.h>
#include <criterion/options.h>
#include <criterion/stats.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Trial trial;

static int records_file = STDOUT_FILENO;

static void write_record(const char *event, const char *test, json_t *fields) {
    json_object_set_new(fields, "event", json_string(event));
    json_object_set_new(fields, "test", json_text(test));
    char *line = json_dumps(fields, JSON_COMPACT);
    if (!isatty(records_file) && dprintf(records_file, "\n%s\n", line) < 0)
        abort();
    free(line);
    json_decref(fields);
}

/* These run in Criterion's own process, and so outlive a test that crashes. */
ReportHook(PRE_ALL)(struct criterion_test_set *tests) {
    static struct criterion_logger silent; /* --quiet would close the tests' own output too */
    (void)tests;
    if (json_is_true(json_object_get(json_array_get(read_records(records_file), 0), "quiet")))
        criterion_options.logger = &silent;
}

ReportHook(PRE_TEST)(struct criterion_test *test) {
    write_record("began", test->name, json_object());
}

ReportHook(ASSERT)(struct criterion_assert_stats *assertion) {
    if (!assertion->passed && strcmp(assertion->file, __FILE__) != 0)
        write_record("assertion", "",
                     json_pack("{s:o, s:o, s:i}", "what",
                               json_text(assertion->message ? assertion->message : ""), "file",
                               json_text(assertion->file), "line", assertion->line));
}

ReportHook(POST_TEST)(struct criterion_test_stats *stats) {
    write_record("ended", stats->test->name,
                 json_pack("{s:b, s:b}", "skipped", stats->test_status == CR_STATUS_SKIPPED,
                           "failed", stats->test_status == CR_STATUS_FAILED));
}

ReportHook(POST_ALL)(struct criterion_global_stats *stats) {
    (void)stats;
    write_record("finished", "", json_object());
}

/* The rules earn nothing once any result is wrong. */
static bool is_lost_with(const char *hopeless_test) {
    Share own = share_of_test(criterion_current_test->name);
    return own == SHARE_RULES || own == share_of_test(hopeless_test);
}

void begin_test(void) {
    if (trial.orders)
        return;
    json_t *records = read_records(records_file);
    trial.orders = json_array_get(records, 0);
    cr_assert(*text_field(trial.orders, "program"), "run this with: make cases LAB=.. TASK=..");
    trial.debug = json_object_get(trial.orders, "debug");
    records_file = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    size_t index = 0;
    json_t *earlier = NULL;
    json_array_foreach (records, index, earlier)
        if (field_is(earlier, "event", "marker") ||
            (field_is(earlier, "event", "hopeless") && is_lost_with(text_field(earlier, "test")))) {
            record("hopeless", json_object());
            cr_skip_test("an earlier test could not go on");
        }
}

bool is_ordinary_pass(void) {
    return trial.pass <= PASS_AGAIN;
}

void note_printed(const char *text, size_t length) {
    Try *try = &trial.try;
    if (trial.debug)
        fwrite(text, 1, length, stderr);
    for (size_t i = 0; i < length && try->printed_bytes + i < SHOWN_BYTES; i++)
        try->printed[try->printed_bytes + i] = text[i] ? text[i] : '?';
    try->printed_bytes += length;
}

void record(const char *event, json_t *fields) {
    json_object_update_new(
        fields, json_pack("{s:o, s:I, s:I, s:i, s:i}", "call", json_text(trial.try.call), "size",
                          (json_int_t)trial.try.size, "case", (json_int_t)trial.case_number, "pass",
                          trial.pass, "failing_call", trial.failing_call));
    if (strcmp(event, "finding") == 0 || strcmp(event, "marker") == 0)
        cr_expect_fail("%s", text_field(fields, "report"));
    if (strcmp(event, "failure") == 0)
        cr_expect_fail("%s: %s\n%s", trial.try.call, text_field(fields, "what"),
                       text_field(fields, "details"));
    write_record(event, criterion_current_test->name, fields);
}

void add_failure(Cost cost, const char *what, const char *details) {
    if (trial.try.failures[cost])
        return;
    if (trial.debug)
        fprintf(stderr, "%s\n%s\n%s", trial.try.call, what, details ? details : "");
    trial.try.failures[cost] = json_pack("{s:o, s:o}", "what", json_text(what), "details",
                                         json_text(details ? details : ""));
}

void record_failures(void) {
    for (Cost cost = 0; cost < COST_COUNT; cost++) {
        json_t *failure = trial.try.failures[cost];
        if (!failure)
            continue;
        json_object_set_new(failure, "cost", json_integer(cost));
        json_object_set_new(failure, "printed", json_text(trial.try.printed));
        record("failure", json_incref(failure));
    }
}

typedef struct {
    char *start;
    size_t bytes;
} Scratch;

static Scratch *scratches;
static size_t scratch_count;

void *scratch_array(size_t count, size_t size) {
    Scratch *scratch = APPEND(scratches, scratch_count);
    *scratch = (Scratch){must_calloc(count, size), count * size};
    return scratch->start;
}

size_t scratch_bytes_from(const void *address) {
    for (const Scratch *scratch = scratches; scratch < scratches + scratch_count; scratch++) {
        size_t offset = (uintptr_t)address - (uintptr_t)scratch->start;
        if (offset < scratch->bytes)
            return scratch->bytes - offset;
    }
    return 0;
}

void release_scratch(void) {
    while (scratch_count > 0)
        free(scratches[--scratch_count].start);
}

double random_real(void) {
    double size = random_between(&trial.random, 0.5, 2);
    return random_between(&trial.random, 0, 1) < 0.35 ? -size : size;
}

uint64_t random_bits(void) {
    return random_next(&trial.random);
}
