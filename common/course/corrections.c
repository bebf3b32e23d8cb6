/* The instructor's own scores. They live in corrections.csv, to which a run only ever adds: a
 * score that was changed in grades.csv is copied there before that file is written again. */
#include "class.h"
#include "publish.h"
#include "table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool has_scores(const Table *table) {
    return column_of(table, "student") >= 0 && column_of(table, "score") >= 0;
}

static bool has_corrections(const Table *table) {
    return has_scores(table) && column_of(table, "task") >= 0;
}

static char *corrections_path(const Settings *settings) {
    return path_in(settings->to, "corrections.csv");
}

static Table read_corrections(const Settings *settings) {
    char *path = corrections_path(settings);
    if (!exists(path))
        write_bytes(path, text_bytes("student,task,score,comment\n"));
    Table table = read_table(path, has_corrections);
    if (table.count == 0)
        die("%s must be a CSV file with the columns student, task, score and comment", path);
    return table;
}

/* A spreadsheet drops the zeros from a student called 007. */
static bool same_student(const char *written, const char *name) {
    return strcmp(written, name) == 0 ||
           (matches(name, "^0+[0-9]+$", NULL) && strcmp(written, name + strspn(name, "0")) == 0);
}

/* 0 if there is none. */
static size_t row_of(const Table *grades, const char *student) {
    size_t found = 0;
    for (size_t row = 1; row < grades->count; row++) {
        const char *name = cell(grades, row, column_of(grades, "student"));
        if (strcmp(name, student) == 0)
            return row;
        found = same_student(student, name) ? row : found;
    }
    return found;
}

static double score_in(const Table *grades, size_t row, const char *heading) {
    const char *text = cell(grades, row, column_of(grades, heading));
    double score = NAN;
    if (*text && !parse_score(text, &score))
        die("grades.csv, row %zu: '%s' under %s is not a score", row + 1 + grades->skipped,
            printable(text), heading);
    return score;
}

static bool differs(double score, double before) {
    return !isnan(score) && !(fabs(score - before) < 1e-6);
}

static void put_correction(FILE *out, const Table *corrections, const char *student,
                           const char *task, double score) {
    Strings cells = {0};
    for (int i = 0; i < (int)corrections->rows[0].count; i++)
        add_string(&cells, i == column_of(corrections, "student") ? student
                           : i == column_of(corrections, "task")  ? task
                           : i == column_of(corrections, "score") ? must_format("%g", score)
                                                                  : "");
    put_row(out, cells, corrections->separator);
}

static void put_changes(FILE *out, const Settings *settings, const Table *corrections) {
    Table edited = read_table(path_in(settings->to, "grades.csv"), has_scores);
    Table written = read_table(written_path(settings, "grades.csv"), has_scores);
    if (edited.count == 0 && written.count > 0)
        die("%s/grades.csv was edited, and has lost its columns student and score; mend or remove "
            "it",
            settings->to);
    for (size_t row = 1; row < edited.count; row++) {
        const char *student = cell(&edited, row, column_of(&edited, "student"));
        size_t old_row = row_of(&written, student);
        if (old_row == 0 && (written.count == 0 || !*student))
            continue;
        /* A row that was added is all changes. */
        student = old_row ? cell(&written, old_row, 0) : student;
        old_row = old_row ? old_row : written.count;
        double sum = 0;
        for (size_t i = 0; i < settings->task_count; i++) {
            const char *stem = settings->tasks[i].stem;
            double score = score_in(&edited, row, stem);
            if (differs(score, score_in(&written, old_row, stem)))
                put_correction(out, corrections, student, stem, score);
            sum += isnan(score) ? 0 : score;
        }
        double total = score_in(&edited, row, "score");
        if (differs(total, score_in(&written, old_row, "score")) && differs(total, sum))
            put_correction(out, corrections, student, "total", total);
    }
}

static void adopt_edits(const Settings *settings, const Table *corrections) {
    Bytes present = read_unicode(corrections_path(settings)), text = {0};
    FILE *out = open_memstream(&text.data, &text.size);
    fprintf(out, "%s%s", present.data, present.data[present.size - 1] == '\n' ? "" : "\n");
    long before = ftell(out);
    put_changes(out, settings, corrections);
    bool has_changes = ftell(out) > before;
    fclose(out);
    if (has_changes) {
        write_bytes(corrections_path(settings), text);
        puts("The scores that you changed in grades.csv are now in corrections.csv.");
    }
    keep_copy(settings, "grades.csv", "was edited");
    /* From here on the edits are history, even if this run gets no further. */
    free(present.data);
    present = read_bytes(path_in(settings->to, "grades.csv"));
    write_bytes(written_path(settings, "grades.csv"), present);
    free(present.data);
    free(text.data);
}

/* The task's index; task_count for the total; or -1. */
static int task_named(const Settings *settings, const char *name) {
    for (size_t i = 0; i < settings->task_count; i++)
        if (strcasecmp(name, settings->tasks[i].stem) == 0 ||
            strcasecmp(name, settings->tasks[i].name) == 0)
            return (int)i;
    return matches(name, "^(total|score|)$", NULL) ? (int)settings->task_count : -1;
}

void collect_corrections(const Class *class) {
    const Settings *settings = class->settings;
    Table table = read_corrections(settings);
    for (size_t row = 1; row < table.count; row++) {
        const char *task = cell(&table, row, column_of(&table, "task"));
        const char *text = cell(&table, row, column_of(&table, "score"));
        char *place =
            must_format("%s, row %zu", corrections_path(settings), row + 1 + table.skipped);
        double score = 0;
        if (task_named(settings, task) < 0)
            die("%s: no task called '%s' is being graded; name one, or total", place,
                printable(task));
        if (*text && !parse_score(text, &score))
            die("%s: '%s' is not a score, such as 40 or 37.5", place, printable(text));
        if (table.rows[row].count > table.rows[0].count &&
            *cell(&table, row, (int)table.rows[0].count))
            die("%s has more cells than the header: put quotes around a cell that holds a '%c'",
                place, table.separator);
    }
    if (was_edited(settings, "grades.csv"))
        adopt_edits(settings, &table);
}

static Student *student_named(Class *class, const char *name) {
    Student *found = NULL;
    for (Student *student = class->students; student < class->students + class->count; student++) {
        if (strcmp(name, student->name) == 0)
            return student;
        found = same_student(name, student->name) ? student : found;
    }
    return found;
}

void apply_corrections(Class *class) {
    Table table = read_corrections(class->settings);
    for (size_t row = 1; row < table.count; row++) {
        const char *name = cell(&table, row, column_of(&table, "student"));
        const char *comment = cell(&table, row, column_of(&table, "comment"));
        int task = task_named(class->settings, cell(&table, row, column_of(&table, "task")));
        Student *student = student_named(class, name);
        double score = 0;
        if (!*join(table.rows[row], ""))
            continue;
        if (!student || task < 0) {
            add_string(&class->problems,
                       printable(must_format("corrections.csv, row %zu: not applied: there is no "
                                             "student '%s' with that task",
                                             row + 1 + table.skipped, name)));
            continue;
        }
        if (*comment)
            add_string(&student->comments, printable(comment));
        if (!parse_score(cell(&table, row, column_of(&table, "score")), &score))
            continue;
        if ((size_t)task == class->settings->task_count) {
            student->is_total_corrected = true;
            student->corrected_total = score;
        } else {
            student->marks[task].is_corrected = true;
            student->marks[task].score = score;
        }
    }
}
