#include "class.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

Student *find_student(const Class *class, Platform platform, const char *key) {
    for (size_t i = class->count; i-- > 0;)
        if (class->students[i].platform == platform && strcmp(class->students[i].key, key) == 0)
            return &class->students[i];
    return NULL;
}

Student *add_student(Class *class, Platform platform, const char *key, const char *name) {
    Mark *marks = must_calloc(class->settings->task_count + 1, sizeof *marks);
    for (size_t i = 0; i < class->settings->task_count; i++)
        marks[i] = (Mark){&class->settings->tasks[i], .headline = "", .feedback = ""};
    Student *student = APPEND(class->students, class->count);
    *student = (Student){platform, key, "", "", name, name, .attempt = "", .marks = marks};
    return student;
}

static int compare_students(const void *first, const void *second) {
    const Student *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->key, b->key);
}

void name_and_sort(Class *class) {
    qsort(class->students, class->count, sizeof(Student), compare_students);
    Strings taken = {0};
    FOR_EACH_STUDENT (student, class) {
        if (strcmp(printable(student->name), student->name) != 0)
            student->name = file_name_for(student->name);
        const char *name = student->name;
        for (int twin = 2; has_string(taken, student->name); twin++)
            student->name = must_format("%s (%d)", name, twin);
        add_string(&taken, student->name);
        student->file_name = file_name_for(student->name);
    }
}

Strings names_of(const Class *class) {
    Strings names = {0};
    FOR_EACH_STUDENT (student, class)
        add_string(&names, student->name);
    return names;
}

double total_of(const Student *student) {
    double total = 0;
    for (const Mark *mark = student->marks; mark->task; mark++)
        total += mark->score;
    return student->is_total_corrected ? student->corrected_total : total;
}

bool is_corrected(const Student *student) {
    bool corrected = student->is_total_corrected || student->has_own_edits;
    for (const Mark *mark = student->marks; mark->task; mark++)
        corrected |= mark->is_corrected;
    return corrected;
}

bool is_held(const Student *student) {
    bool held = false;
    for (const Mark *mark = student->marks; mark->task; mark++)
        held |= !mark->is_corrected && (mark->doubt || !mark->state);
    return held && !student->is_total_corrected;
}

Strings concerns_of(const Student *student) {
    Strings concerns = {0};
    if (student->is_total_corrected)
        return concerns;
    for (const Mark *mark = student->marks; mark->task; mark++) {
        const char *concern = mark->doubt ? mark->doubt : mark->flag;
        if (concern && !mark->is_corrected && !has_string(concerns, concern))
            add_string(&concerns, concern);
    }
    for (size_t i = 0; i < student->concerns.count; i++)
        add_string(&concerns, student->concerns.items[i]);
    return concerns;
}

char *status_of(const Student *student) {
    const char *status = student->has_failed              ? "error"
                         : concerns_of(student).count > 0 ? "review"
                         : student->is_absent             ? "missing"
                                                          : "graded";
    return must_format("%s%s%s", status, student->is_late ? " late" : "",
                       is_corrected(student) ? " corrected" : "");
}
