/* The grades, as the files that Canvas and Moodle import. */
#include "publish.h"
#include "roster.h"

#include <math.h>
#include <string.h>

static char *scaled_total(const Settings *settings, const Roster *roster, const Student *student) {
    double maximum = roster->points > 0 ? roster->points : settings->points;
    char *text = score_text(round(100 * total_of(student) * maximum / settings->points) / 100);
    if (roster->has_decimal_comma && strchr(text, '.'))
        *strchr(text, '.') = ',';
    return text;
}

static void note_no_maximum(const Settings *settings, const Roster *roster, const char *file) {
    if (roster->points == 0)
        printf("Found no points possible in ROSTER, so the scores in %s are out of %s.\n", file,
               score_text(settings->points));
}

/* Canvas gives an imported grade to the whole group, unless members are graded individually. */
static void note_uneven_groups(Class *class) {
    Strings uneven = {0};
    FOR_EACH_STUDENT (student, class) {
        if (!student->group || student->platform != CANVAS || !is_sent(student) ||
            student->standing.is_excused)
            continue;
        FOR_EACH_STUDENT (other, class) {
            if (!other->group || strcmp(other->group, student->group) != 0 ||
                other->standing.is_excused || has_string(uneven, student->group) ||
                (is_sent(other) && total_of(other) == total_of(student)))
                continue;
            add_string(&uneven, student->group);
            ADD_NOTE(&class->problems,
                     "%s: its members' grades differ. Before the import, set Canvas's "
                     "assignment to grade students individually, or all get one of them",
                     student->group);
        }
    }
}

static Strings canvas_row(const Table *table, size_t row, const char *last) {
    static const char *const HEADINGS[] = {
        "Student",        "ID",           "SIS User ID", "SIS Login ID",
        "Integration ID", "Root Account", "Section"};
    Strings cells = {0};
    for (size_t i = 0; i < COUNT_OF(HEADINGS); i++)
        if (column_of(table, HEADINGS[i]) >= 0)
            add_string(&cells, row ? field(table, row, HEADINGS[i]) : HEADINGS[i]);
    add_string(&cells, last);
    return cells;
}

static Table canvas_list(const Class *class) {
    Table table = table_headed("Student ID Section");
    FOR_EACH_STUDENT (student, class) {
        if (student->platform != CANVAS || !*student->id)
            continue;
        Strings *row = APPEND(table.rows, table.count);
        add_string(row, printable(student->person));
        add_string(row, student->id);
    }
    return table;
}

void write_canvas(Class *class, const Roster *given) {
    const Settings *settings = class->settings;
    Roster roster = given->platform == CANVAS && !is_group_roster(&given->table)
                        ? *given
                        : canvas_roster(settings, canvas_list(class));
    const Table *table = &roster.table;
    if (table->count < 2)
        return;
    const char *name = assignment_name(settings);
    if (roster.grade < 0 && given->platform == CANVAS)
        printf("ROSTER has no assignment '%s', so Canvas will offer to make one; ASSIGNMENT names "
               "another.\n",
               name);
    note_no_maximum(settings, &roster, "canvas.csv");
    note_uneven_groups(class);
    Table sent = {.separator = ','};
    *APPEND(sent.rows, sent.count) =
        canvas_row(table, 0, roster.grade < 0 ? name : cell(table, 0, roster.grade));
    for (size_t row = 1; row < table->count; row++) {
        const Student *student = student_in(class, &roster, row);
        if (student && student->standing.is_excused)
            *APPEND(sent.rows, sent.count) = canvas_row(table, row, "EX");
        else if (is_sent(student))
            *APPEND(sent.rows, sent.count) =
                canvas_row(table, row, scaled_total(settings, &roster, student));
    }
    publish(settings, "canvas.csv", table_text(sent));
}

/* Moodle shows a comment as HTML. */
static char *moodle_comment(const Student *student) {
    Strings sentences = {0};
    for (const Mark *mark = student->marks; mark->task; mark++) {
        char *verdict = must_format(", %s%s%s", mark->state ? mark->state : "",
                                    *mark->headline ? ": " : "", mark->headline);
        ADD_NOTE(&sentences, "%s: %s / %s%s.", mark->task->name, score_text(mark->score),
                 score_text(mark->task->points), mark->state && !mark->is_corrected ? verdict : "");
    }
    if (student->standing.penalty > 0)
        ADD_NOTE(&sentences, "Late: %s points less.", score_text(student->standing.penalty));
    if (student->comments.count > 0)
        add_string(&sentences, join(student->comments, " "));
    return html(join(sentences, " "));
}

void write_moodle(const Class *class, const Roster *roster) {
    if (roster->platform != MOODLE) {
        if (class->count > 0 && class->students[0].platform == MOODLE)
            puts("For a file that Moodle can import, give its grading worksheet as "
                 "ROSTER=file.csv.");
        return;
    }
    const Table *table = &roster->table;
    note_no_maximum(class->settings, roster, "moodle.csv");
    Table sent = {.separator = ','};
    for (size_t row = 0; row < table->count; row++) {
        const Student *student = row ? student_in(class, roster, row) : NULL;
        bool is_filled = student && is_sent(student) && !student->standing.is_excused;
        Strings cells = {0};
        for (int i = 0; i < (int)table->rows[0].count; i++) {
            const char *value = cell(table, row, i);
            if (i == roster->grade && is_filled)
                value = scaled_total(class->settings, roster, student);
            else if (i == roster->comments && !*value && is_filled)
                value = moodle_comment(student);
            add_string(&cells, value);
        }
        if (*join(cells, ""))
            *APPEND(sent.rows, sent.count) = cells;
    }
    publish(class->settings, "moodle.csv", table_text(sent));
}
