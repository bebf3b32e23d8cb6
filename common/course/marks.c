/* From a student's verdicts to the marks and the feedback. */
#include "class.h"
#include "job.h"
#include "table.h"

#include "base/files.h"
#include "judge/judge.h"

static void add_kind(Mark *mark, const char *kind, const char *example) {
    if (has_string(mark->kinds, kind))
        return;
    add_string(&mark->kinds, printable(kind));
    add_string(&mark->examples, printable(example));
}

static void read_mark(Mark *mark, const json_t *verdict) {
    mark->state = printable(text_field(verdict, "state"));
    mark->headline = printable(text_field(verdict, "headline"));
    mark->feedback = must_format("%s", text_field(verdict, "feedback"));
    mark->score = real_field(verdict, "score");
    mark->speed = real_field(verdict, "speed");
    size_t index = 0;
    json_t *finding = NULL;
    json_array_foreach (json_object_get(verdict, "findings"), index, finding)
        add_kind(mark, text_field(finding, "kind"),
                 must_format("line %d: %s", number_field(finding, "line"),
                             text_field(finding, "summary")));
    if (mark->kinds.count == 0 && has_state(verdict, STATE_WRONG))
        add_kind(mark, "wrong result or broken rule", mark->headline);
    if (mark->kinds.count == 0 && has_state(verdict, STATE_NO_COMPILE))
        add_kind(mark, STATE_NO_COMPILE, mark->headline);
    if (*text_field(verdict, "flag"))
        mark->flag =
            printable(must_format("%s: %s", mark->task->name, text_field(verdict, "flag")));
    if (!mark->doubt && (has_state(verdict, STATE_NEEDS_GPU) || has_state(verdict, STATE_STOPPED)))
        mark->doubt = mark->flag;
}

void read_marks(const Settings *settings, Student *student, json_t *verdicts) {
    note_hold_ups(verdicts);
    for (size_t i = 0; i < settings->task_count; i++) {
        if (student->is_absent) {
            student->marks[i].state = STATE_NOT_STARTED;
            student->marks[i].headline = "nothing was handed in";
        } else if (json_array_get(verdicts, i)) {
            read_mark(&student->marks[i], json_array_get(verdicts, i));
        }
    }
}

static void put_lateness(FILE *out, const Standing *standing) {
    if (standing->days_late == 0)
        return;
    fprintf(out, "\nDays late: %d.", standing->days_late);
    if (standing->slip_days > 0)
        fprintf(out, " Slip days spent: %d.", standing->slip_days);
    if (standing->slip_days_left > 0)
        fprintf(out, " Slip days left: %d.", standing->slip_days_left);
    if (standing->penalty > 0)
        fprintf(out, " Penalty: %s points.", score_text(standing->penalty));
}

static void put_scores(FILE *out, const Settings *settings, const Student *student) {
    for (const Mark *mark = student->marks; mark->task; mark++)
        fprintf(out, "  %-15s %-16s %3.10g / %.10g%s\n", mark->task->name,
                mark->state ? mark->state : "not graded", mark->score, mark->task->points,
                mark->is_corrected ? "  set by the instructor"
                : mark->doubt      ? "  for the instructor to decide"
                                   : "");
    if (student->extra > 0)
        fprintf(out, "  %-32s %3.10g\n", "extra credit", student->extra);
    put_lateness(out, &student->standing);
    fprintf(out, "\nScore: %.10g / %.10g%s\n", total_of(student), settings->points,
            student->standing.is_excused  ? ", which does not count: you are excused"
            : student->is_total_corrected ? ", set by the instructor"
            : is_held(student)            ? " so far"
                                          : "");
    if (student->comments.count > 0)
        fprintf(out, "\nFrom the instructor:\n  %s\n", join(student->comments, "\n  "));
}

char *scorecard(const Settings *settings, const Student *student) {
    Bytes text = {0};
    FILE *out = open_memstream(&text.data, &text.size);
    fprintf(out, "%s  %s\n%s%s\nBack end: simulator.\n%s\n", settings->lab, settings->title,
            student->name, student->standing.is_late && !student->is_card_withheld ? " (late)" : "",
            settings->has_hidden_cases ? HIDDEN_CASES_NOTE : "");
    if (student->is_card_withheld)
        fputs("Each member's score is in the gradebook.\n", out);
    else
        put_scores(out, settings, student);
    if (student->is_absent)
        fputs("\nNothing was handed in.\n", out);
    for (size_t i = 0; i < student->notes.count; i++)
        fprintf(out, "%s  %s\n", i ? "" : "\nYour files:\n", student->notes.items[i]);
    fclose(out);
    return text.data;
}

char *feedback_text(const Settings *settings, const Student *student) {
    Bytes text = {0};
    FILE *out = open_memstream(&text.data, &text.size);
    char *card = scorecard(settings, student);
    fputs(card, out);
    free(card);
    for (const Mark *mark = student->marks; mark->task; mark++)
        if (*mark->feedback)
            fprintf(out, "\n--- %s: labs/%s/%s ---\n%s", mark->state, settings->lab,
                    mark->task->name, mark->feedback);
    fclose(out);
    return text.data;
}
