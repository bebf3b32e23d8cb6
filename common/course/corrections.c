/* The instructor's own scores. They live in corrections.csv, to which a run only ever adds: a
 * score that was changed in grades.csv is copied there before that file is written again. */
#include "class.h"
#include "publish.h"
#include "table.h"

#include "base/process.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static bool has_corrections(const Table *table) {
    return has_scores(table) && column_of(table, "task") >= 0;
}

static char *corrections_path(const Settings *settings) {
    return path_in(settings->to, "corrections.csv");
}

/* The task's index; task_count for the total; or -1. */
static int task_named(const Settings *settings, const char *name) {
    for (size_t i = 0; i < settings->task_count; i++)
        if (strcasecmp(name, settings->tasks[i].stem) == 0 ||
            strcasecmp(name, settings->tasks[i].name) == 0)
            return (int)i;
    return matches(name, "^(total|score|)$", NULL) ? (int)settings->task_count : -1;
}

/* NAN for an empty cell. */
static double score_in(const Table *table, size_t row, const char *heading) {
    const char *text = field(table, row, heading);
    double score = NAN;
    if (*text && !parse_score(text, &score))
        die("%s: '%s' is not a score, such as 40 or 37.5 (column %s)", place_of_row(table, row),
            printable(text), heading);
    return score;
}

/* A row that cannot be understood ends the run. */
static Table read_corrections(const Settings *settings) {
    char *path = corrections_path(settings);
    if (!exists(path))
        write_bytes(path, text_bytes("student,task,score,comment\n"));
    Table table = read_table(path, has_corrections);
    if (table.count == 0)
        die("%s must be a CSV file with the columns student, task, score and comment", path);
    for (size_t row = 1; row < table.count; row++) {
        if (task_named(settings, field(&table, row, "task")) < 0)
            die("%s: no task called '%s' is being graded; name one, or total",
                place_of_row(&table, row), printable(field(&table, row, "task")));
        score_in(&table, row, "score");
        if (*cell(&table, row, (int)table.rows[0].count))
            die("%s has more cells than the header: put quotes around a cell that holds a '%c'",
                place_of_row(&table, row), table.separator);
    }
    return table;
}

/* The index of the name that was meant, or their count. A spreadsheet turns 007 into 7. */
static size_t index_of(Strings names, const char *written) {
    size_t found = names.count;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (strcmp(name, written) == 0)
            return i;
        if (matches(name, "^0+[0-9]+$", NULL) && strcmp(written, name + strspn(name, "0")) == 0)
            found = i;
    }
    return found;
}

static bool differs(double score, double before) {
    return !isnan(score) && !(fabs(score - before) < 1e-6);
}

static void add_correction(Table *changes, const Table *corrections, const char *student,
                           const char *task, double score) {
    Strings *row = APPEND(changes->rows, changes->count);
    while (row->count < corrections->rows[0].count)
        add_string(row, "");
    row->items[column_of(corrections, "student")] = (char *)student;
    row->items[column_of(corrections, "task")] = (char *)task;
    row->items[column_of(corrections, "score")] = score_text(score);
}

/* The edits in grades.csv, as more rows for the corrections. */
static Table find_changes(const Settings *settings, const Table *corrections) {
    Table edited = read_table(path_in(settings->to, "grades.csv"), has_scores);
    Table written = read_table(written_path(settings, "grades.csv"), has_scores);
    if (edited.count == 0 && written.count > 0)
        die("%s was edited, and has lost its columns student and score; mend or remove it",
            edited.path);
    Table changes = {.separator = corrections->separator};
    Strings names = {0};
    for (size_t row = 1; row < written.count; row++)
        add_string(&names, field(&written, row, "student"));
    for (size_t row = 1; row < edited.count && written.count > 0; row++) {
        const char *student = field(&edited, row, "student");
        if (!*student)
            continue;
        /* A row that was added is compared with the empty one past the end. */
        size_t old_row = 1 + index_of(names, student);
        student = old_row < written.count ? field(&written, old_row, "student") : student;
        double sum = 0;
        for (size_t i = 0; i < settings->task_count; i++) {
            const char *stem = settings->tasks[i].stem;
            double score = score_in(&edited, row, stem);
            if (differs(score, score_in(&written, old_row, stem)))
                add_correction(&changes, corrections, student, stem, score);
            sum += isnan(score) ? 0 : score;
        }
        double total = score_in(&edited, row, "score");
        if (differs(total, score_in(&written, old_row, "score")) && differs(total, sum))
            add_correction(&changes, corrections, student, "total", total);
    }
    return changes;
}

void collect_corrections(const Settings *settings) {
    Table corrections = read_corrections(settings);
    if (!was_edited(settings, "grades.csv"))
        return;
    Table changes = find_changes(settings, &corrections);
    if (changes.count > 0) {
        Bytes present = read_unicode(corrections.path);
        const char *end = present.data[present.size - 1] == '\n' ? "" : "\n";
        write_bytes(corrections.path,
                    text_bytes(must_format("%s%s%s", present.data, end, table_text(changes).data)));
        puts("The scores that you changed in grades.csv are now in corrections.csv.");
    }
    keep_copy(settings, "grades.csv", "was edited");
    /* From here on the edits are history, even if this run gets no further. */
    write_bytes(written_path(settings, "grades.csv"),
                read_bytes(path_in(settings->to, "grades.csv")));
}

static void correct(const Settings *settings, Student *student, const Table *table, size_t row) {
    if (*field(table, row, "comment"))
        add_string(&student->comments, printable(field(table, row, "comment")));
    double score = score_in(table, row, "score");
    if (isnan(score))
        return;
    size_t task = (size_t)task_named(settings, field(table, row, "task"));
    if (task < settings->task_count) {
        student->marks[task].is_corrected = true;
        student->marks[task].score = score;
    } else {
        student->is_total_corrected = true;
        student->corrected_total = score;
    }
}

void apply_corrections(Class *class) {
    Table table = read_corrections(class->settings);
    Strings names = names_of(class);
    for (size_t row = 1; row < table.count; row++) {
        const char *name = field(&table, row, "student");
        size_t index = index_of(names, name);
        bool is_applied = false;
        FOR_EACH_STUDENT (student, class) {
            if (student != class->students + index &&
                !(student->group && strcmp(printable(student->group), name) == 0))
                continue;
            correct(class->settings, student, &table, row);
            is_applied = true;
        }
        if (!is_applied && *join(table.rows[row], ""))
            ADD_NOTE(&class->problems, "%s: not applied: there is no student '%s'",
                     last_component(place_of_row(&table, row)), name);
    }
}
