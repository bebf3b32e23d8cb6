#include "class.h"

#include <stdlib.h>
#include <string.h>

Student *find_student(Class *class, Platform platform, const char *key) {
    for (size_t i = class->count; i-- > 0;)
        if (class->students[i].platform == platform && strcmp(class->students[i].key, key) == 0)
            return &class->students[i];
    return NULL;
}

Student *add_student(Class *class, Platform platform, const char *key, const char *name) {
    Student *student = APPEND(class->students, class->count);
    *student = (Student){.platform = platform,
                         .key = key,
                         .id = "",
                         .person = "",
                         .name = name,
                         .attempt = "",
                         .marks = must_calloc(class->settings->task_count, sizeof(Mark))};
    return student;
}

static int compare_students(const void *first, const void *second) {
    const Student *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->key, b->key);
}

void name_and_sort(Class *class) {
    if (class->count == 0)
        return;
    qsort(class->students, class->count, sizeof(Student), compare_students);
    Strings taken = {0};
    for (Student *student = class->students; student < class->students + class->count; student++) {
        const char *name = student->name;
        if (strcmp(printable(name), name) != 0)
            name = file_name_for(name);
        student->name = name;
        for (int twin = 2; has_string(taken, student->name); twin++)
            student->name = must_format("%s (%d)", name, twin);
        add_string(&taken, student->name);
        student->file_name = file_name_for(student->name);
    }
}

double total_of(const Class *class, const Student *student) {
    double total = 0;
    for (size_t i = 0; i < class->settings->task_count; i++)
        total += student->marks[i].score;
    return student->is_total_corrected ? student->corrected_total : total;
}

bool is_corrected(const Class *class, const Student *student) {
    bool corrected = student->is_total_corrected || student->has_own_edits;
    for (size_t i = 0; i < class->settings->task_count; i++)
        corrected |= student->marks[i].is_corrected;
    return corrected;
}

bool is_held(const Class *class, const Student *student) {
    bool held = false;
    for (size_t i = 0; i < class->settings->task_count; i++) {
        const Mark *mark = &student->marks[i];
        held |= !mark->is_corrected && (mark->doubt || !mark->state);
    }
    return held && !student->is_total_corrected;
}

Strings concerns_of(const Class *class, const Student *student) {
    Strings concerns = {0};
    if (student->is_total_corrected)
        return concerns;
    for (size_t i = 0; i < class->settings->task_count; i++) {
        const Mark *mark = &student->marks[i];
        const char *concern = mark->doubt ? mark->doubt : mark->flag;
        if (concern && !mark->is_corrected && !has_string(concerns, concern))
            add_string(&concerns, concern);
    }
    for (size_t i = 0; i < student->concerns.count; i++)
        add_string(&concerns, student->concerns.items[i]);
    return concerns;
}

char *status_of(const Class *class, const Student *student) {
    const char *status = "graded";
    if (student->has_failed)
        status = "error";
    else if (concerns_of(class, student).count > 0)
        status = "review";
    else if (student->is_absent)
        status = "missing";
    return must_format("%s%s%s", status, student->is_late ? " late" : "",
                       is_corrected(class, student) ? " corrected" : "");
}
