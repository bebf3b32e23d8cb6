#include "cases/tracing.h"

#include "base/process.h"
#include "cases/buffers.h"
#include "cases/trial.h"

#include <stdlib.h>

/* The simulator appends to the same file, and has flushed it whenever the grader runs. */
static void add_line(json_t *line) {
    FILE *log = fopen(getenv("SIM_TRACE"), "a");
    if (!log || json_dumpf(line, log, JSON_COMPACT) != 0 || fputc('\n', log) == EOF ||
        fclose(log) != 0)
        die("cannot write %s", getenv("SIM_TRACE"));
    json_decref(line);
}

static json_t *described(const Buffer *buffer) {
    const Element *element = &buffer->element;
    json_t *numbers = json_array(), *extents = json_array();
    for (const Number *n = element->numbers; n < element->numbers + element->number_count; n++)
        json_array_append_new(numbers,
                              json_pack("{s:s, s:i, s:i, s:s}", "label", n->label, "offset",
                                        (int)n->offset, "bytes", (int)n->bytes, "kind",
                                        n->kind == KIND_REAL     ? "real"
                                        : n->kind == KIND_SIGNED ? "signed"
                                                                 : "unsigned"));
    for (size_t i = 0; i < buffer->extent_count; i++)
        json_array_append_new(extents, json_integer((json_int_t)buffer->extents[i]));
    return json_pack("{s:s, s:s, s:I, s:{s:i, s:o}, s:o}", "is", "given", "name", buffer->name,
                     "start", (json_int_t)buffer->margin + (json_int_t)buffer->prefix, "element",
                     "bytes", (int)element->bytes, "numbers", numbers, "extents", extents);
}

void trace_call(void) {
    json_t *settings = json_object_get(trial.debug, "trace"), *value = NULL;
    const char *name = NULL;
    if (!settings)
        return;
    json_object_foreach (settings, name, value)
        setenv(name, json_string_value(value), 1);
    add_line(json_pack("{s:s, s:o}", "is", "call", "text", json_text(trial.try.call)));
    for (const Buffer *buffer = buffers; buffer < buffers + buffer_count; buffer++)
        add_line(described(buffer));
}

void trace_failure(json_t *failure) {
    if (failure && getenv("SIM_TRACE"))
        add_line(json_pack("{s:s, s:s, s:s}", "is", "failure", "what", text_field(failure, "what"),
                           "details", text_field(failure, "details")));
}
