#include "builds.h"

#include "signature.h"

#include <string.h>

enum { MAX_LOG_BYTES = 1 << 16, MAX_SHOWN_LINES = 40 };

static bool is_chatter(const char *line) {
    return strstr(line, "detected in the compilation of") || strstr(line, "Remark: The warnings");
}

/* nvcc writes file(12): error: where editors look for file:12: error: */
char *compiler_messages(const TaskEntry *task, const char *back_end) {
    Strings lines = split(read_text(built_file(task, back_end, "log"), MAX_LOG_BYTES), "\n");
    Strings shown = {0}, parts;
    for (size_t i = 0; i < lines.count && i < MAX_SHOWN_LINES; i++) {
        if (matches(lines.items[i], "^(.*)\\(([0-9]+)\\): ((error|warning|catastrophic).*)",
                    &parts))
            add_string(&shown, must_format("%s:%s: %.300s\n", parts.items[1], parts.items[2],
                                           parts.items[3]));
        else if (!is_chatter(lines.items[i]))
            add_string(&shown, must_format("%.300s\n", lines.items[i]));
    }
    if (lines.count > MAX_SHOWN_LINES)
        add_string(&shown, "(and more: mend the first, since the rest often follow from it)\n");
    return join(shown, "");
}

char *compile_fault(const TaskEntry *task, const char *back_end) {
    char *object = built_file(task, back_end, "o");
    if (exists(object))
        return task->is_header
                   ? NULL
                   : signature_fault(task, object, graders_file(task, back_end, "caller.o"));
    char *messages = compiler_messages(task, back_end);
    if (strstr(messages, "null character(s)"))
        return must_format("%.*s: error: the file is not plain text; save it as UTF-8, not as "
                           "UTF-16 or a document\n",
                           (int)strcspn(messages, ":"), messages);
    if (strstr(messages, "_harness.cu:"))
        return must_format("%sThe grader's kernel calls %s as the lab's header declares it.\n",
                           messages, task->listed.functions.items[0]);
    Strings parts;
    if (matches(messages,
                "^([^\n]*: )error: no instance of overloaded function \"(cudaMalloc[a-z]*)\"",
                &parts))
        return must_format(
            "%serror: %s changes your pointer, so it needs the pointer's address: write "
            "&pointer, and then the size in bytes\n%s",
            parts.items[1], parts.items[2], messages);
    return messages;
}

char *build_fault(const TaskEntry *task, const char *back_end) {
    static const char UNDEFINED[] = "undefined reference to `";
    char *fault = compile_fault(task, back_end);
    if (fault || exists(built_file(task, back_end, "task")))
        return fault;
    char *log = read_text(built_file(task, back_end, "link.log"), MAX_LOG_BYTES);
    const char *name = strstr(log, UNDEFINED);
    if (!name)
        return must_format("%s: error: it cannot be linked\n%s", task->path, log);
    name += strlen(UNDEFINED);
    return must_format("%s: error: it uses %.*s, which is defined nowhere\n"
                       "Check the spelling. Each task is built alone, and cannot call another's "
                       "functions; share code through a header of your own.\n",
                       task->path, (int)strcspn(name, "'"), name);
}

/* The list is a rule for make, in which a backslash guards a space or ends a line. */
Strings included_files(const TaskEntry *task) {
    enum { GUARDED_SPACE = 1 };
    char *text = read_text(built_file(task, "sim", "includes"), 1 << 20);
    for (char *at = text; (at = strstr(at, "\\ "));) {
        memmove(at, at + 1, strlen(at));
        *at = GUARDED_SPACE;
    }
    Strings paths = split(strchrnul(text, ':'), ": \t\n\\");
    for (size_t i = 0; i < paths.count; i++)
        for (char *at = paths.items[i]; (at = strchr(at, GUARDED_SPACE));)
            *at = ' ';
    return paths;
}
