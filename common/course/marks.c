/* From a student's verdicts to the marks and the feedback. */
#include "class.h"
#include "job.h"

#include <string.h>

json_t *load_verdicts(const Class *class, const Student *student) {
    if (student->is_absent || student->has_failed)
        return NULL;
    json_t *result = json_load_file(result_path(class->settings, student->file_name), 0, NULL);
    json_t *verdicts = json_incref(json_object_get(result, "verdicts"));
    json_decref(result);
    note_hold_ups(verdicts);
    return verdicts;
}

static void read_mark(Mark *mark, const json_t *verdict) {
    mark->state = printable(text_field(verdict, "state"));
    mark->headline = printable(text_field(verdict, "headline"));
    mark->score = number_field(verdict, "score");
    size_t index = 0;
    json_t *finding = NULL;
    json_array_foreach (json_object_get(verdict, "findings"), index, finding) {
        if (has_string(mark->kinds, text_field(finding, "kind")))
            continue;
        add_string(&mark->kinds, printable(text_field(finding, "kind")));
        add_string(&mark->examples,
                   printable(must_format("line %d: %s", number_field(finding, "line"),
                                         text_field(finding, "summary"))));
    }
    if (mark->kinds.count == 0 &&
        (has_state(verdict, STATE_WRONG) || has_state(verdict, STATE_NO_COMPILE))) {
        add_string(&mark->kinds, has_state(verdict, STATE_WRONG) ? "wrong result or broken rule"
                                                                 : STATE_NO_COMPILE);
        add_string(&mark->examples, mark->headline);
    }
    if (!*text_field(verdict, "flag"))
        return;
    char *flag =
        printable(must_format("%s: %s", text_field(verdict, "task"), text_field(verdict, "flag")));
    if (has_state(verdict, STATE_NEEDS_GPU) || has_state(verdict, STATE_STOPPED))
        mark->doubt = mark->doubt ? mark->doubt : flag;
    else
        mark->flag = flag;
}

void read_marks(const Class *class, Student *student) {
    json_t *verdicts = load_verdicts(class, student);
    for (size_t i = 0; i < class->settings->task_count; i++) {
        if (student->is_absent) {
            student->marks[i].state = STATE_NOT_STARTED;
            student->marks[i].headline = "nothing was handed in";
        } else if (json_array_get(verdicts, i)) {
            read_mark(&student->marks[i], json_array_get(verdicts, i));
        }
    }
    json_decref(verdicts);
}

static void print_list(FILE *out, const char *heading, Strings lines) {
    if (lines.count > 0)
        fprintf(out, "\n%s:\n", heading);
    for (size_t i = 0; i < lines.count; i++)
        fprintf(out, "  %s\n", lines.items[i]);
}

char *feedback_text(const Class *class, const Student *student) {
    const Settings *settings = class->settings;
    Bytes text = {0};
    FILE *out = open_memstream(&text.data, &text.size);
    fprintf(out, "%s  %s\n%s%s\nBack end: simulator.\n\n", settings->lab, settings->title,
            student->name, student->is_late ? " (late)" : "");
    for (size_t i = 0; i < settings->task_count; i++) {
        const Mark *mark = &student->marks[i];
        fprintf(out, "  %-15s %-16s %3g / %d%s\n", settings->tasks[i].name,
                mark->state ? mark->state : "not graded", mark->score, settings->tasks[i].points,
                mark->is_corrected ? "  set by the instructor"
                : mark->doubt      ? "  for the instructor to decide"
                                   : "");
    }
    fprintf(out, "\nScore: %g / %d%s\n", total_of(class, student), settings->points,
            student->is_total_corrected ? ", set by the instructor"
            : is_held(class, student)   ? " so far"
                                        : "");
    if (student->is_absent)
        fputs("\nNothing was handed in.\n", out);
    print_list(out, "From the instructor", student->comments);
    print_list(out, "Your files", student->notes);

    json_t *verdicts = load_verdicts(class, student);
    size_t index = 0;
    json_t *verdict = NULL;
    json_array_foreach (verdicts, index, verdict)
        if (*text_field(verdict, "feedback"))
            fprintf(out, "\n--- %s: %s ---\n%s", text_field(verdict, "state"),
                    text_field(verdict, "file"), text_field(verdict, "feedback"));
    json_decref(verdicts);
    fclose(out);
    return text.data;
}
