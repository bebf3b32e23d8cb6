/* The pieces of text that a task's feedback is made of. */
#include "judge.h"

#include <string.h>

enum { MAX_PRINTED_LINES = 12, MAX_TODO_LINES = 4, MAX_SOURCE_BYTES = 1 << 20 };

static const char *next_line(const char *line) {
    const char *end = strchrnul(line, '\n');
    return *end ? end + 1 : end;
}

static int line_length(const char *line) {
    return (int)strcspn(line, "\r\n");
}

void print_indented(FILE *out, const char *text, int indent) {
    for (const char *line = text; *line; line = next_line(line))
        fprintf(out, "%*s%.*s\n", line_length(line) ? indent : 0, "", line_length(line), line);
}

/* Behind a bar, so that nothing a task prints can pass for the grader's words. */
static void print_output(FILE *out, const char *printed) {
    if (*printed)
        fputs("  Your code printed:\n", out);
    for (int shown = 0; *printed && shown < MAX_PRINTED_LINES;
         shown++, printed = next_line(printed))
        fprintf(out, "    > %.*s\n", line_length(printed), printed);
    if (*printed)
        fputs("    (and more)\n", out);
}

void print_failure(FILE *out, const json_t *failure) {
    const char *call = text_field(failure, "call");
    const char *what = text_field(failure, "what");
    int part = number_field(failure, "part");
    if (part == PART_CLEAN)
        fprintf(out, "%s\n  in %s\n", what, call);
    else if (part == PART_RULES)
        fprintf(out, "%s breaks a rule of the task, which costs all its points:\n  %s.\n", call,
                what);
    else
        fprintf(out, "%s fails:\n  %s.\n", call, what);
    print_indented(out, text_field(failure, "details"), 2);
    print_output(out, text_field(failure, "printed"));
    fputc('\n', out);
}

static void print_shell_word(FILE *out, const char *word) {
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-";
    if (word[strspn(word, PLAIN)] == '\0') {
        fputs(word, out);
        return;
    }
    fputc('\'', out);
    for (; *word; word++)
        fprintf(out, *word == '\'' ? "'\\%c'" : "%c", *word);
    fputc('\'', out);
}

void print_repeat_command(FILE *out, const Choices *choices, const TaskEntry *task) {
    const char *number = task->lab + strlen("lab");
    fprintf(out, "To repeat it alone: make debug LAB=%.*s TASK=%s SEED=%s",
            (int)strcspn(number, "-"), number, task->stem, choices->seed);
    if (strcmp(choices->source, "labs") != 0) {
        fputs(" SRC=", out);
        print_shell_word(out, choices->source);
    }
    fputc('\n', out);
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
    const char *skeleton =
        read_text(must_format("tests/%s/skeleton/%s", task->lab, task->name), MAX_SOURCE_BYTES);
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
