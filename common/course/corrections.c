#include "corrections.h"
#include "publish.h"
#include "spelling.h"

#include "base/process.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool has_corrections(const Table *table) {
    return has_scores(table) && column_of(table, "task") >= 0;
}

char *dropped_edits_path(const Settings *settings) {
    return state_path(settings, "dropped-edits");
}

size_t slot_named(const Settings *settings, const char *name) {
    for (size_t i = 0; i < settings->mark_count; i++)
        if (strcasecmp(name, settings->tasks[i].stem) == 0 ||
            strcasecmp(name, settings->tasks[i].name) == 0)
            return i;
    return matches(name, "^(total|score|)$", NULL) ? total_slot(settings)
           : strcasecmp(name, "extra") == 0        ? extra_slot(settings)
                                                   : SIZE_MAX;
}

const char *slot_name(const Settings *settings, size_t slot) {
    return slot < settings->mark_count    ? settings->tasks[slot].stem
           : slot == extra_slot(settings) ? "extra"
                                          : "total";
}

double slot_points(const Settings *settings, size_t slot) {
    return slot < settings->mark_count ? settings->tasks[slot].points : settings->points;
}

bool is_impossible(const Settings *settings, size_t slot, double score) {
    return score > slot_points(settings, slot) + 1e-6;
}

double score_in(const Table *table, size_t row, const char *heading) {
    const char *text = field(table, row, heading);
    double score = NAN;
    if (*text && !parse_score(text, &score))
        die("%s: '%s' is not a score, such as 40 or 37.5 (column %s)", place_of_row(table, row),
            printable(text), heading);
    return score;
}

/* A spreadsheet turns 007 into 7. */
size_t index_of(Strings names, const char *written) {
    char *wanted = composed(written);
    size_t found = names.count;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        bool is_same = strcmp(name, wanted) == 0;
        if (is_same || (*name == '0' && strcmp(wanted, name + strspn(name, "0")) == 0 &&
                        matches(name, "^[0-9]+$", NULL)))
            found = i;
        if (is_same)
            break;
    }
    free(wanted);
    return found;
}

/* An earlier release took any score. One that it has published, or that a later row replaces, must
 * not shut the instructor out. */
static bool is_history(const Settings *settings, const Table *table, size_t row) {
    const char *student = field(table, row, "student");
    size_t slot = slot_named(settings, field(table, row, "task"));
    for (size_t later = row + 1; later < table->count; later++)
        if (strcmp(field(table, later, "student"), student) == 0 && *field(table, later, "score") &&
            slot_named(settings, field(table, later, "task")) == slot)
            return true;
    Table grades = read_table(written_path(settings, "grades.csv"), has_scores);
    const char *heading = slot == total_slot(settings) ? "score" : slot_name(settings, slot);
    for (size_t old = 1; old < grades.count; old++)
        if (strcmp(field(&grades, old, "student"), student) == 0)
            return score_in(&grades, old, heading) == score_in(table, row, "score");
    return false;
}

static char *excess_in(const Settings *settings, const Table *table, size_t row) {
    size_t slot = slot_named(settings, field(table, row, "task"));
    return must_format("%s: %s is more than %s can earn, which is %s", place_of_row(table, row),
                       field(table, row, "score"), slot_name(settings, slot),
                       score_text(slot_points(settings, slot)));
}

Table read_corrections(const Settings *settings) {
    char *path = path_in(settings->to, "corrections.csv");
    if (!exists(path))
        write_bytes(path, text_bytes("student,task,score,comment\n"));
    Table table = read_table(path, has_corrections);
    if (table.count == 0)
        die("%s must be a CSV file with the columns student, task, score and comment", path);
    for (size_t row = 1; row < table.count; row++) {
        size_t slot = slot_named(settings, field(&table, row, "task"));
        if (slot == SIZE_MAX)
            die("%s: no task called '%s' is being graded; name one, or total",
                place_of_row(&table, row), printable(field(&table, row, "task")));
        if (is_impossible(settings, slot, score_in(&table, row, "score")) &&
            !is_history(settings, &table, row))
            die("%s. " EXTRA_CREDIT, excess_in(settings, &table, row));
        if (*cell(&table, row, (int)table.rows[0].count))
            die("%s has more cells than the header: put quotes around a cell that holds a '%c'",
                place_of_row(&table, row), table.separator);
    }
    return table;
}

/* The last row that sets a slot; 0 for none. */
typedef struct {
    size_t row;
    bool is_stale;
} Setting;

static const char *short_place(const Table *table, size_t row) {
    return last_component(place_of_row(table, row));
}

static void hold_for_stale(Student *student, const Table *table, size_t row) {
    ADD_NOTE(&student->holds,
             "%s: not applied: its %s was given for other files than these. Delete the row, or "
             "write it once more below to confirm it",
             short_place(table, row), field(table, row, "score"));
}

static void set_scores(Class *class, Student *student, const Table *table, const Setting *slots) {
    const Settings *settings = class->settings;
    const Setting *total = &slots[total_slot(settings)];
    size_t latest_part = 0;
    for (size_t slot = 0; slot <= total_slot(settings); slot++) {
        size_t row = slots[slot].row;
        if (!row)
            continue;
        double score = score_in(table, row, "score");
        if (slots[slot].is_stale) {
            if (!total->row || total->is_stale)
                hold_for_stale(student, table, row);
            continue;
        }
        if (is_impossible(settings, slot, score))
            ADD_NOTE(&class->problems, "%s", last_component(excess_in(settings, table, row)));
        if (slot < settings->mark_count) {
            student->marks[slot].is_corrected = true;
            student->marks[slot].score = score;
        } else if (slot == extra_slot(settings)) {
            student->extra = score;
        } else {
            if (latest_part > row && fabs(score - earned_by(student)) > 1e-6)
                ADD_NOTE(&student->holds,
                         "%s sets the total, and the later %s changes a part of it. Delete the "
                         "first, or write the total once more below",
                         short_place(table, row),
                         strrchr(short_place(table, latest_part), ',') + 2);
            student->is_total_corrected = true;
            student->corrected_total = score;
        }
        latest_part = row > latest_part ? row : latest_part;
    }
}

static void correct(Class *class, Versions *versions, Student *student, const Table *table,
                    const bool *is_own) {
    const Settings *settings = versions->settings;
    Setting *slots = must_calloc(total_slot(settings) + 1, sizeof *slots);
    for (size_t row = 1; row < table->count; row++) {
        if (!is_own[row])
            continue;
        double score = score_in(table, row, "score");
        size_t slot = slot_named(settings, field(table, row, "task"));
        bool is_stale = !isnan(score) && !is_for_present_files(versions, student, slot, score);
        const char *comment = field(table, row, "comment");
        if (*comment && !is_stale && !has_string(student->comments, printable(comment)))
            add_string(&student->comments, printable(comment));
        if (!isnan(score))
            slots[slot] = (Setting){row, is_stale};
    }
    set_scores(class, student, table, slots);
    finish_student(versions, student);
    free(slots);
}

void apply_corrections(Class *class) {
    const Settings *settings = class->settings;
    Table table = read_corrections(settings);
    Strings names = names_of(class), written = {0};
    size_t *owners = must_calloc(table.count, sizeof *owners);
    bool *is_own = must_calloc(table.count, sizeof *is_own);
    bool *is_applied = must_calloc(table.count, sizeof *is_applied);
    for (size_t row = 0; row < table.count; row++) {
        owners[row] = index_of(names, field(&table, row, "student"));
        add_string(&written, composed(field(&table, row, "student")));
    }
    Versions versions = read_versions(settings);
    FOR_EACH_STUDENT (student, class) {
        const char *group = student->group ? composed(printable(student->group)) : NULL;
        for (size_t row = 1; row < table.count; row++) {
            is_own[row] = student == class->students + owners[row] ||
                          (group && strcmp(group, written.items[row]) == 0);
            is_applied[row] |= is_own[row];
        }
        correct(class, &versions, student, &table, is_own);
    }
    save_versions(&versions);
    for (size_t row = 1; row < table.count; row++) {
        if (!is_applied[row] && *join(table.rows[row], ""))
            ADD_NOTE(&class->problems, "%s: not applied: there is no student '%s'",
                     short_place(&table, row), field(&table, row, "student"));
        if (is_applied[row] && !*field(&table, row, "score") && !*field(&table, row, "comment"))
            ADD_NOTE(&class->problems, "%s: not applied: it has neither a score nor a comment",
                     short_place(&table, row));
    }
    Strings dropped = split(read_text(dropped_edits_path(settings), 1 << 16), "\n");
    for (size_t i = 0; i < dropped.count; i++)
        ADD_NOTE(&class->problems, "%s", dropped.items[i]);
    free(owners);
    free(is_own);
    free(is_applied);
}
