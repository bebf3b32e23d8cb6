/* What the instructor changed in grades.csv. A score is copied to corrections.csv before the
 * gradebook is written again, and any other edit is named. */
#include "corrections.h"
#include "publish.h"
#include "spelling.h"

#include "base/process.h"

#include <math.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const Settings *settings;
    Table corrections, edited, written;
    Table changes;   /* more rows for the corrections */
    Strings dropped; /* lines about the edits that cannot be taken */
} Edits;

static bool differs(double score, double before) {
    return !isnan(score) && !(fabs(score - before) < 1e-6);
}

static void add_change(Edits *edits, const char *student, size_t slot, size_t row, double score) {
    const Table *corrections = &edits->corrections;
    if (is_impossible(edits->settings, slot, score))
        die("%s: %s is more than %s can earn, which is %s. " EXTRA_CREDIT,
            place_of_row(&edits->edited, row), score_text(score), slot_name(edits->settings, slot),
            score_text(slot_points(edits->settings, slot)));
    Strings *cells = APPEND(edits->changes.rows, edits->changes.count);
    while (cells->count < corrections->rows[0].count)
        add_string(cells, "");
    cells->items[column_of(corrections, "student")] = (char *)student;
    cells->items[column_of(corrections, "task")] = (char *)slot_name(edits->settings, slot);
    cells->items[column_of(corrections, "score")] = score_text(score);
}

static bool has_total_row(const Edits *edits, const char *student) {
    const Table *table = &edits->corrections;
    for (size_t row = 1; row < table->count; row++)
        if (strcmp(field(table, row, "student"), student) == 0 && *field(table, row, "score") &&
            slot_named(edits->settings, field(table, row, "task")) == total_slot(edits->settings))
            return true;
    return false;
}

static void take_scores(Edits *edits, const char *student, size_t row, size_t old_row) {
    const Settings *settings = edits->settings;
    double sum = 0, old_sum = 0;
    for (size_t i = 0; i < settings->mark_count; i++) {
        double score = score_in(&edits->edited, row, settings->tasks[i].stem);
        double before = score_in(&edits->written, old_row, settings->tasks[i].stem);
        if (differs(score, before))
            add_change(edits, student, i, row, score);
        old_sum += isnan(before) ? 0 : before;
        sum += !isnan(score) ? score : isnan(before) ? 0 : before;
    }
    /* A total that only keeps up with its tasks needs no row, unless it did not follow them before.
     */
    double total = score_in(&edits->edited, row, "score");
    double before = score_in(&edits->written, old_row, "score");
    if (differs(total, before) &&
        (differs(total, sum) || differs(before, old_sum) || has_total_row(edits, student)))
        add_change(edits, student, total_slot(settings), row, total);
}

static void name_other_edits(Edits *edits, const char *student, size_t row, size_t old_row) {
    const Table *edited = &edits->edited;
    for (int column = 0; column < (int)edited->rows[row].count; column++) {
        const char *heading = cell(edited, 0, column), *text = cell(edited, row, column);
        const char *before = *heading ? field(&edits->written, old_row, heading) : "";
        bool is_score = strcasecmp(heading, "score") == 0 ||
                        slot_named(edits->settings, heading) < edits->settings->mark_count;
        double number = NAN, old_number = NAN;
        if (strcasecmp(heading, "student") == 0 || strcmp(text, before) == 0 ||
            (is_score && *text) ||
            (parse_score(text, &number) && parse_score(before, &old_number) &&
             number == old_number))
            continue;
        ADD_NOTE(&edits->dropped, "grades.csv: not taken: %s, column %s: %s", student,
                 *heading ? heading : must_format("%d", column + 1),
                 is_score
                     ? "an empty cell is no score; to withdraw a correction, delete its row in "
                       "corrections.csv"
                     : must_format("'%s'; only scores are taken from this file, and comments "
                                   "go in corrections.csv",
                                   text));
    }
}

static void compare(Edits *edits) {
    const Table *edited = &edits->edited, *written = &edits->written;
    Strings names = {0}, seen = {0};
    for (size_t row = 1; row < written->count; row++)
        add_string(&names, composed(field(written, row, "student")));
    for (size_t row = 1; row < edited->count; row++) {
        const char *student = field(edited, row, "student");
        if (!*student) {
            if (*join(edited->rows[row], ""))
                ADD_NOTE(&edits->dropped, "%s: not taken: it names no student",
                         last_component(place_of_row(edited, row)));
            continue;
        }
        /* A row that was added is compared with the empty one past the end. */
        size_t old_row = 1 + index_of(names, student);
        student = old_row < written->count ? field(written, old_row, "student") : student;
        add_string(&seen, student);
        take_scores(edits, student, row, old_row);
        name_other_edits(edits, student, row, old_row);
    }
    for (size_t row = 1; row < written->count; row++)
        if (!has_string(seen, field(written, row, "student")))
            ADD_NOTE(&edits->dropped, "grades.csv: not taken: the row of %s was deleted",
                     field(written, row, "student"));
}

static void append(const char *path, const char *more) {
    Bytes present = read_typed(path);
    bool is_ended = present.size == 0 || present.data[present.size - 1] == '\n';
    write_bytes(path, text_bytes(must_format("%s%s%s", present.data ? present.data : "",
                                             is_ended ? "" : "\n", more)));
}

void collect_corrections(const Settings *settings) {
    Edits edits = {settings, .corrections = read_corrections(settings)};
    remember_earlier_files(settings);
    if (!was_edited(settings, "grades.csv"))
        return;
    edits.edited = read_table(path_in(settings->to, "grades.csv"), has_scores);
    edits.written = read_table(written_path(settings, "grades.csv"), has_scores);
    edits.changes.separator = edits.corrections.separator;
    if (edits.edited.count == 0 && edits.written.count > 0)
        die("%s was edited, and has lost its columns student and score; mend or remove it",
            edits.edited.path);
    if (edits.written.count > 0)
        compare(&edits);
    if (edits.changes.count > 0) {
        append(edits.corrections.path, table_text(edits.changes).data);
        puts("The scores that you changed in grades.csv are now in corrections.csv.");
    }
    if (edits.dropped.count > 0)
        append(dropped_edits_path(settings), join(edits.dropped, "\n"));
    keep_copy(settings, "grades.csv", "was edited");
    /* From here on the edits are history, even if this run gets no further. */
    write_bytes(written_path(settings, "grades.csv"),
                read_bytes(path_in(settings->to, "grades.csv")));
}
