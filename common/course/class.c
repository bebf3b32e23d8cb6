#include "class.h"
#include "spelling.h"

#include <stdlib.h>
#include <string.h>

Student *find_student(const Class *class, Platform platform, const char *key) {
    for (size_t i = class->count; i-- > 0;)
        if (class->students[i].platform == platform && strcmp(class->students[i].key, key) == 0)
            return &class->students[i];
    return NULL;
}

Student *add_student(Class *class, Platform platform, const char *key, const char *name) {
    Mark *marks = must_calloc(class->settings->mark_count + 1, sizeof *marks);
    for (size_t i = 0; i < class->settings->mark_count; i++)
        marks[i] = (Mark){&class->settings->tasks[i], .headline = "", .feedback = ""};
    Student *student = APPEND(class->students, class->count);
    *student = (Student){platform, key, "", "", "", .attempt = "", .marks = marks};
    rename_student(student, name);
    return student;
}

void rename_student(Student *student, const char *name) {
    student->name = student->file_name = name;
    student->spelling = composed(name);
}

void give_files(Student *student, const Student *owner) {
    for (size_t i = 0; i < owner->file_count; i++)
        *APPEND(student->files, student->file_count) = owner->files[i];
    student->passed_over = owner->passed_over;
    student->return_path = owner->return_path;
    student->attachment = owner->attachment;
    student->timing.is_marked_late |= owner->timing.is_marked_late;
    if (!student->timing.submitted)
        student->timing.submitted = owner->timing.submitted;
    student->is_in_download = true;
}

void add_note(Strings *notes, char *text) {
    add_string(notes, printable(text));
    free(text);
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
            rename_student(student, file_name_for(student->name));
        const char *name = student->name;
        for (int twin = 2; has_string(taken, student->spelling); twin++)
            rename_student(student, must_format("%s (%d)", name, twin));
        add_string(&taken, student->spelling);
        student->file_name = file_name_for(student->name);
    }
}

Strings names_of(const Class *class) {
    Strings names = {0};
    FOR_EACH_STUDENT (student, class)
        add_string(&names, student->spelling);
    return names;
}

double earned_by(const Student *student) {
    double total = student->extra;
    for (const Mark *mark = student->marks; mark->task; mark++)
        total += mark->score;
    return student->is_total_corrected ? student->corrected_total : total;
}

double total_of(const Student *student) {
    return earned_by(student) - student->standing.penalty;
}

bool is_corrected(const Student *student) {
    bool corrected = student->is_total_corrected || student->has_own_edits || student->extra > 0;
    for (const Mark *mark = student->marks; mark->task; mark++)
        corrected |= mark->is_corrected && mark->task->functions.count > 0; /* not a question */
    return corrected;
}

bool is_held_before_policy(const Student *student) {
    bool held = false;
    for (const Mark *mark = student->marks; mark->task; mark++)
        held |= !mark->is_corrected && (mark->doubt || !mark->state);
    return (held && !student->is_total_corrected) || student->holds.count > 0;
}

bool is_held(const Student *student) {
    const Standing *standing = &student->standing;
    return !standing->is_excused &&
           (is_held_before_policy(student) || standing->is_undated || standing->waits_for_earlier);
}

bool is_sent(const Student *student) {
    return student && !is_held(student) && (student->is_in_download || is_corrected(student));
}

Strings concerns_of(const Student *student) {
    Strings concerns = {0};
    for (size_t i = 0; i < student->holds.count; i++)
        add_string(&concerns, student->holds.items[i]);
    if (student->standing.is_undated)
        add_string(&concerns, "it was late, but the download does not say by how much; give the "
                              "course file a line 'submitted', or ROSTER such a column");
    if (student->standing.waits_for_earlier)
        add_string(&concerns, "it was late, and so was an earlier lab, by how much is not known; "
                              "the slip days wait for that");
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
    Strings concerns = concerns_of(student);
    const char *status = student->has_failed  ? "error"
                         : concerns.count > 0 ? "review"
                         : student->is_absent ? "missing"
                                              : "graded";
    free(concerns.items);
    return must_format("%s%s%s%s", status, student->standing.is_late ? " late" : "",
                       student->standing.is_excused ? " excused" : "",
                       is_corrected(student) ? " corrected" : "");
}
