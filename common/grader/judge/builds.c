/* What the compiler and the linker left behind. */
#include "judge.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_LOG_BYTES = 1 << 16, MAX_SHOWN_LINES = 40 };

static char *back_end_file(const TaskEntry *task, const char *back_end, const char *ending) {
    return must_format("%s.%s.%s", task->built, back_end, ending);
}

static bool is_chatter(const char *line) {
    return strstr(line, "detected in the compilation of") || strstr(line, "Remark: The warnings");
}

/* nvcc writes file(12): error: where editors look for file:12: error: */
char *compiler_messages(const TaskEntry *task, const char *back_end) {
    regex_t place;
    regcomp(&place, "^(.*)\\(([0-9]+)\\): (error|warning|catastrophic)", REG_EXTENDED);
    char *messages = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&messages, &length);
    char *rest = read_text(back_end_file(task, back_end, "log"), MAX_LOG_BYTES);
    int shown = 0;
    for (char *line = NULL; shown < MAX_SHOWN_LINES && (line = strtok_r(rest, "\n", &rest));
         shown++) {
        regmatch_t parts[4];
        if (regexec(&place, line, COUNT_OF(parts), parts, 0) == 0)
            fprintf(out, "%.*s:%ld: %.300s\n", (int)parts[1].rm_eo, line,
                    strtol(line + parts[2].rm_so, NULL, 10), line + parts[3].rm_so);
        else if (!is_chatter(line))
            fprintf(out, "%.300s\n", line);
    }
    if (shown == MAX_SHOWN_LINES)
        fputs("(and more: mend the first, since the rest often follow from it)\n", out);
    fclose(out);
    regfree(&place);
    return messages;
}

char *compile_fault(const TaskEntry *task, const char *back_end) {
    char *object = back_end_file(task, back_end, "o");
    if (access(object, F_OK) == 0)
        return task->is_header ? NULL : signature_fault(task, object);
    char *messages = compiler_messages(task, back_end);
    if (strstr(messages, "null character(s)"))
        return must_format("%.*s: error: the file is not plain text; save it as UTF-8, not as "
                           "UTF-16 or a document\n",
                           (int)strcspn(messages, ":"), messages);
    if (strstr(messages, "_harness.cu:"))
        return must_format("%sThe grader's kernel calls %s as the lab's header declares it.\n",
                           messages, task->functions[0]);
    return messages;
}

char *link_fault(const TaskEntry *task, const char *back_end) {
    static const char UNDEFINED[] = "undefined reference to `";
    if (access(back_end_file(task, back_end, "grader"), X_OK) == 0)
        return NULL;
    char *log = read_text(back_end_file(task, back_end, "link.log"), MAX_LOG_BYTES);
    const char *name = strstr(log, UNDEFINED);
    if (!name)
        return must_format("%s: error: it cannot be linked\n%s", task->path, log);
    name += strlen(UNDEFINED);
    return must_format("%s: error: it uses %.*s, which is defined nowhere\n"
                       "Check the spelling. Each task is built alone, and cannot call another's "
                       "functions; share code through a header of your own.\n",
                       task->path, (int)strcspn(name, ".'"), name);
}

json_t *included_files(const TaskEntry *task) {
    json_t *paths = json_array();
    char *text = read_text(built_file(task, "sim.includes"), 1 << 20);
    char *path = must_calloc(strlen(text) + 1, 1);
    size_t length = 0;
    for (const char *at = strchrnul(text, ':'); *at; at++) {
        if (at[0] == '\\' && at[1] == ' ') {
            path[length++] = *++at;
        } else if (!strchr(" \t\n\\", *at)) {
            path[length++] = *at;
        } else if (length > 0) {
            json_array_append_new(paths, json_stringn_nocheck(path, length));
            length = 0;
        }
    }
    return paths;
}
