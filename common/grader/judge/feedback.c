#include "feedback.h"

#include <string.h>

enum { MAX_PRINTED_LINES = 12, MAX_TODO_LINES = 4, MAX_SOURCE_BYTES = 1 << 20 };

static const char *next_line(const char *line) {
    const char *end = strchrnul(line, '\n');
    return *end ? end + 1 : end;
}

static int line_length(const char *line) {
    return (int)strcspn(line, "\r\n");
}

static void print_indented(FILE *out, const char *text, int indent) {
    for (const char *line = text; *line; line = next_line(line))
        fprintf(out, "%*s%.*s\n", line_length(line) ? indent : 0, "", line_length(line), line);
}

/* Behind a bar, so that nothing a task prints can pass for the grader's words. */
void print_output(FILE *out, const json_t *record) {
    const char *printed = text_field(record, "printed");
    if (*printed)
        fprintf(out, "  Your code printed, in %s:\n", text_field(record, "call"));
    for (int shown = 0; *printed && shown < MAX_PRINTED_LINES;
         shown++, printed = next_line(printed))
        fprintf(out, "    > %.*s\n", line_length(printed), printed);
    if (*printed)
        fputs("    (and more)\n", out);
}

static void print_failure(FILE *out, const json_t *failure) {
    static const char *const VERBS[] = {
        [COST_RESULT] = "fails",
        [COST_EXCUSED] = "fails because of the race",
        [COST_RULE] = "misses a rule of the task",
        [COST_ALL] = "avoids the exercise, which costs all the task's points"};
    const char *call = text_field(failure, "call"), *what = text_field(failure, "what");
    const char *verb = VERBS[number_field(failure, "cost")];
    if (verb)
        fprintf(out, "%s %s:\n  %s%s\n", call, verb, what, matches(what, "[?]$", NULL) ? "" : ".");
    else
        fprintf(out, "%s\n  in %s\n", what, call);
    print_indented(out, text_field(failure, "details"), 2);
    fputc('\n', out);
}

const json_t *explain_outcome(FILE *out, const Outcome *outcome) {
    json_t *const *failures = outcome->failures;
    const json_t *advice = failures[COST_ALL] ? NULL : outcome->advice;
    const json_t *first_finding = json_array_get(outcome->findings, 0);
    const json_t *wrong = failures[COST_RESULT] ? failures[COST_RESULT] : failures[COST_EXCUSED];
    if (advice) {
        fprintf(out, "Start here: %s.\n", text_field(advice, "what"));
        print_indented(out, text_field(advice, "details"), 2);
        fputc('\n', out);
    }
    if (failures[COST_ALL])
        print_failure(out, failures[COST_ALL]);
    size_t index = 0;
    json_t *finding = NULL;
    json_array_foreach (outcome->findings, index, finding)
        fprintf(out, "%s  seen in %s\n\n", text_field(finding, "report"),
                text_field(finding, "call"));
    if (wrong)
        print_failure(out, wrong);
    if (wrong && outcome->telling && outcome->telling != wrong && !first_finding && !advice)
        fprintf(out, "A larger case, %s, tells more.\n  %s\n", text_field(outcome->telling, "call"),
                strstr(text_field(outcome->telling, "details"), LIKELY_CAUSE));
    if (failures[COST_CLEAN])
        print_failure(out, failures[COST_CLEAN]);
    /* A missed rule may only follow from either of those. */
    if (failures[COST_RULE] && !failures[COST_RESULT] && !failures[COST_ALL])
        print_failure(out, failures[COST_RULE]);
    if (first_finding && !wrong && has_right_results(outcome) &&
        !field_is(first_finding, "kind", "leak") && !field_is(first_finding, "kind", "bad-launch"))
        fputs("The results came out right, and may on a GPU too, but nothing promises that.\n",
              out);

    if (outcome->picture)
        fprintf(out, "%s\n", text_field(outcome->picture, "picture"));

    const json_t *in_order[] = {advice, failures[COST_ALL],   first_finding,
                                wrong,  failures[COST_CLEAN], failures[COST_RULE]};
    const json_t *lead = NULL;
    for (size_t i = 0; i < COUNT_OF(in_order) && !lead; i++)
        lead = in_order[i];
    const json_t *telling_print = wrong ? wrong : failures[COST_CLEAN];
    print_output(out, *text_field(telling_print, "printed") ? telling_print : outcome->printed);
    return lead;
}

char *headline_of(const json_t *record, const LabTask *task) {
    if (!field_is(record, "event", "finding"))
        return must_format("%s", text_field(record, "what"));
    const char *file = last_component(text_field(record, "file"));
    bool is_elsewhere = *file && strcmp(file, task->name) != 0;
    return must_format("line %d%s%s: %s [%s]", number_field(record, "line"),
                       is_elsewhere ? " of " : "", is_elsewhere ? file : "",
                       text_field(record, "summary"), text_field(record, "kind"));
}

void print_shares(FILE *out, const LabTask *task, const Outcome *outcome) {
    static const char *const NAMES[SHARE_COUNT] = {"plain sizes", "awkward ones", "no finding",
                                                   "the rules"};
    fputs("Earned, in per cent:", out);
    for (Share share = 0; share < SHARE_COUNT; share++)
        fprintf(out, "%s %s %.3g of %g", share ? "," : "", NAMES[share],
                task->shares[share] * part_earned(outcome, share), task->shares[share]);
    fputs(has_right_results(outcome) ? ".\n" : ". The last two count once all results are right.\n",
          out);
}

static void print_variable(FILE *out, const char *name, const char *value) {
    const char *quote = matches(value, "^[a-z0-9_./=-]+$", NULL) ? "" : "'";
    fprintf(out, " %s=%s", name, quote);
    for (; *value; value++)
        fprintf(out, *value == '\'' ? "'\\%c'" : "%c", *value);
    fputs(quote, out);
}

static void print_command(FILE *out, const char *start, const TaskEntry *task, bool has_seed) {
    const char *number = task->lab_name + strlen("lab");
    fprintf(out, "%s LAB=%.*s TASK=%s", start, (int)strcspn(number, "-"), number,
            task->listed.stem);
    if (has_seed)
        print_variable(out, "SEED", task->choices.seed);
    if (strcmp(task->choices.source, "labs") != 0)
        print_variable(out, "SRC", task->choices.source);
    if (*task->choices.nvcc_flags)
        print_variable(out, "NVCCFLAGS", task->choices.nvcc_flags);
    fputc('\n', out);
}

void print_repeat_command(FILE *out, const TaskEntry *task) {
    print_command(out, "To repeat it alone: make debug", task, true);
}

/* A C file has no kernel to show. */
void print_trace_command(FILE *out, const TaskEntry *task) {
    if (!matches(task->listed.name, "\\.c$", NULL))
        print_command(out, "To see its threads at work: make trace", task, true);
}

void print_profile_command(FILE *out, const TaskEntry *task) {
    print_command(out, "To see what holds it back: make profile", task, false);
}

/* A TODO's text runs on through the following lines of its comment. */
static char *todo_text(const char *start) {
    char *text = "";
    const char *line = start;
    for (int taken = 0; taken < MAX_TODO_LINES && *line; taken++) {
        const char *close = memmem(line, (size_t)line_length(line), "*/", 2);
        int length = close ? (int)(close - line) : line_length(line);
        while (length > 0 && line[length - 1] == ' ')
            length--;
        text = must_format("%s%s%.*s", text, taken ? " " : "", length, line);
        line = next_line(line);
        line += strspn(line, " \t");
        if (close || line[0] != '*')
            break;
        line += strspn(line, "* ");
    }
    return text;
}

char *first_todo(const TaskEntry *task, int marker_line) {
    const char *path = task->path;
    const char *text = read_text(path, MAX_SOURCE_BYTES);
    const char *skeleton = read_text(
        must_format("tests/%s/skeleton/%s", task->lab_name, task->listed.name), MAX_SOURCE_BYTES);
    char *marker =
        must_format("%s:%d: the task counts as started once this NOT_STARTED() is deleted\n", path,
                    marker_line);
    int number = 1;
    for (const char *line = text; *line; line = next_line(line), number++) {
        const char *todo = memmem(line, (size_t)line_length(line), "TODO", 4);
        if (!todo)
            continue;
        char *first = must_format("%s:%d: %s\n", path, number, todo_text(todo));
        /* In a file that has been worked on, the TODO may be long done. */
        return strcmp(text, skeleton) == 0
                   ? must_format("%s%s", first, marker)
                   : must_format("%sThe first TODO comment left, which may be done already:\n%s",
                                 marker, first);
    }
    return marker;
}
