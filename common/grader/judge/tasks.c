/* Reading the user's choices and a lab's task list. */
#include "judge.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char *read_choice(const char *work, const char *name) {
    return read_text(must_format("%s/%s", work, name), PATH_MAX);
}

Choices read_choices(const char *work) {
    const char *after_architecture = strchr(read_choice(work, "gpu"), ' ');
    return (Choices){work, read_choice(work, "source"), read_choice(work, "seed"),
                     after_architecture ? after_architecture + 1 : NULL};
}

/* The rest of a line "task FILE POINTS FUNCTION...", or "challenge" and the same. */
static void read_task_line(TaskEntry *task, char *words, bool is_challenge) {
    const char *name = strtok_r(words, " \t", &words);
    if (name && is_challenge)
        json_array_append_new(task->challenges, json_stringn(name, strcspn(name, ".")));
    if (!name || strcmp(name, task->name) != 0)
        return;
    task->is_challenge = is_challenge;
    const char *points = strtok_r(NULL, " \t", &words);
    task->points = points ? (int)strtol(points, NULL, 10) : 0;
    for (const char *function = NULL;
         task->function_count < MAX_FUNCTIONS && (function = strtok_r(NULL, " \t", &words));)
        task->functions[task->function_count++] = function;
}

TaskEntry find_task(const Choices *choices, const char *lab, const char *name) {
    TaskEntry task = {.lab = lab, .title = lab, .name = name, .challenges = json_array()};
    task.stem = must_format("%.*s", (int)strcspn(name, "."), name);
    task.path = must_format("%s/%s/%s", choices->source, lab, name);
    task.built = must_format("%s/%s/%s", choices->work, lab, task.stem);
    task.is_header = strcmp(name + strlen(task.stem), ".cuh") == 0;
    struct stat file;
    task.is_missing = stat(task.path, &file) != 0 || !S_ISREG(file.st_mode);

    char *list = must_format("labs/%s/tasks.txt", lab);
    char *rest = read_text(list, 1 << 16);
    for (char *line = NULL; (line = strtok_r(rest, "\r\n", &rest));) {
        if (strncmp(line, "title ", 6) == 0)
            task.title = line + 6;
        else if (strncmp(line, "task ", 5) == 0)
            read_task_line(&task, line + 5, false);
        else if (strncmp(line, "challenge ", 10) == 0)
            read_task_line(&task, line + 10, true);
    }
    if (task.points <= 0 || task.function_count == 0)
        die("%s needs a line 'task %s POINTS FUNCTION...', with points above 0", list, name);
    return task;
}

char *built_file(const TaskEntry *task, const char *ending) {
    return must_format("%s.%s", task->built, ending);
}
