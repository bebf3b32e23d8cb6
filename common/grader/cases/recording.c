/* Writing down what went wrong; see records.h. */
#include "cases/trial.h"

#include "base/alloc.h"
#include "not_started.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SHOWN_BYTES = 1500, ROOM_FOR_THE_END = 64 };

char *printed_path(void) {
    return must_format("%s/printed", trial.orders.folder);
}

void record(const char *event, json_t *fields) {
    Progress *progress = trial.progress;
    json_object_set_new(fields, "event", json_string(event));
    json_object_set_new(fields, "pass", json_integer(trial.pass));
    json_object_set_new(fields, "case", json_integer((json_int_t)progress->case_index));
    if (trial.failing_call)
        json_object_set_new(fields, "failing_call", json_integer(trial.failing_call));
    size_t reserved = strcmp(event, "finished") == 0 ? 0 : ROOM_FOR_THE_END;
    size_t room = RECORD_BYTES - reserved - progress->record_length;
    size_t length =
        json_dumpb(fields, progress->records + progress->record_length, room, JSON_COMPACT);
    if (length < room) {
        progress->records[progress->record_length + length] = '\n';
        progress->record_length += length + 1;
    }
    json_decref(fields);
}

Part part_of_results(void) {
    return trial.pass == PASS_AWKWARD ? PART_AWKWARD : PART_PLAIN;
}

void record_failure(Part part, const char *what, const char *details) {
    Progress *progress = trial.progress;
    if (progress->case_failed)
        return;
    progress->case_failed = true;
    if (trial.is_alone) {
        printf("%s\n%s\n%s", progress->call, what, details ? details : "");
        return;
    }
    char *path = printed_path();
    char *printed = read_text(path, SHOWN_BYTES);
    record("failure", json_pack("{s:i, s:I, s:o, s:o, s:o, s:o}", "part", part, "size",
                                (json_int_t)progress->case_size, "call", json_text(progress->call),
                                "what", json_text(what), "details",
                                json_text(details ? details : ""), "printed", json_text(printed)));
    free(printed);
    free(path);
}

static void record_formatted(Part part, const char *format, va_list arguments) {
    char what[600];
    vsnprintf(what, sizeof what, format, arguments);
    record_failure(part, what, NULL);
}

void wrong_result(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (trial.pass <= PASS_AWKWARD || trial.is_alone)
        record_formatted(part_of_results(), format, arguments);
    va_end(arguments);
}

void broken_rule(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record_formatted(PART_RULES, format, arguments);
    va_end(arguments);
}

void record_marker(const char *file, int line) {
    if (trial.is_alone)
        printf("%s:%d: %s\n", file, line, NOT_STARTED_MESSAGE);
    record("marker", json_pack("{s:o, s:i}", "file", json_text(file), "line", line));
    trial.progress->is_hopeless = trial.progress->case_failed = true;
    fflush(stdout);
    _exit(EXIT_FAILURE);
}
