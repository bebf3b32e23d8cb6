#include "task.h"

#include <limits.h>
#include <string.h>

static char *read_choice(const char *work, const char *name) {
    return read_text(path_in(work, name), PATH_MAX);
}

Choices read_choices(const char *work) {
    const char *after_architecture = strchr(read_choice(work, "gpu"), ' ');
    return (Choices){work, read_choice(work, "source"), read_choice(work, "seed"),
                     read_choice(work, "nvcc-flags"),
                     after_architecture ? after_architecture + 1 : NULL};
}

TaskEntry find_task(const char *work, const char *objects, const char *lab, const char *name) {
    TaskEntry task = {read_choices(work), lab, read_lab(lab), .objects = objects};
    task.path = must_format("%s/%s/%s", task.choices.source, lab, name);
    task.is_header = matches(name, "\\.cuh$", NULL);
    for (size_t i = 0; i < task.lab.task_count; i++)
        if (strcmp(task.lab.tasks[i].name, name) == 0)
            task.listed = task.lab.tasks[i];
    if (!task.listed.name)
        die("labs/%s/tasks.txt has no task %s", lab, name);
    return task;
}

char *built_file(const TaskEntry *task, const char *back_end, const char *ending) {
    return must_format("%s/%s/%s.%s.%s", task->choices.work, task->lab_name, task->listed.stem,
                       back_end, ending);
}

char *graders_file(const TaskEntry *task, const char *back_end, const char *ending) {
    return must_format("%s/tests/%s/%s.%s.%s", task->objects, task->lab_name, task->listed.stem,
                       back_end, ending);
}
