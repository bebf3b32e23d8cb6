#include "roster.h"
#include "publish.h"

#include "base/process.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_canvas(const Table *table) {
    return column_of(table, "Student") >= 0 && column_of(table, "ID") >= 0 &&
           column_of(table, "Section") >= 0;
}

/* Where Moodle puts a column, unless its English heading is found. */
static int moodle_column(const Table *table, const char *heading, int usual) {
    return column_of(table, heading) >= 0 ? column_of(table, heading) : usual;
}

static int names_column(const Table *table) {
    int column = column_of(table, "username");
    return column >= 0 ? column : column_of(table, "student");
}

/* 123 for "Participant 123", in any language; otherwise NULL. */
static const char *participant_in(const Table *table, size_t row) {
    Strings parts;
    return matches(cell(table, row, moodle_column(table, "Identifier", 0)), "^[^0-9]+([0-9]+)$",
                   &parts)
               ? parts.items[1]
               : NULL;
}

/* Moodle's headings come in the instructor's language. The maximum grade is the last column that
 * holds one number throughout. */
static int maximum_column(const Table *table) {
    for (int column = (int)table->rows[0].count - 1; column > 2; column--) {
        double maximum = 0;
        bool is_constant = parse_score(cell(table, 1, column), &maximum) && maximum > 0;
        for (size_t row = 2; row < table->count; row++)
            is_constant &= !participant_in(table, row) ||
                           strcmp(cell(table, row, column), cell(table, 1, column)) == 0;
        if (is_constant)
            return column;
    }
    return -1;
}

static bool is_moodle(const Table *table) {
    return (column_of(table, "Identifier") >= 0 && column_of(table, "Grade") >= 0) ||
           (*cell(table, 0, 3) && !participant_in(table, 0) && participant_in(table, 1) &&
            names_column(table) < 0 && maximum_column(table) >= 0);
}

static bool is_roster(const Table *table) {
    return is_canvas(table) || is_moodle(table) || names_column(table) >= 0;
}

static void find_moodle_columns(Roster *roster) {
    const Table *table = &roster->table;
    roster->platform = MOODLE;
    roster->key = moodle_column(table, "Identifier", 0);
    roster->person = moodle_column(table, "Full name", 1);
    roster->group = column_of(table, "Group");
    roster->grade = column_of(table, "Grade");
    roster->maximum = column_of(table, "Maximum Grade");
    roster->comments = column_of(table, "Feedback comments");
    if (roster->grade >= 0)
        return;
    roster->maximum = maximum_column(table);
    roster->grade = roster->maximum - 1;
    roster->group = roster->grade - 1; /* or else the status, which names no folder */
    /* Comments come last, if the assignment takes any; else that is "Last modified (grade)". */
    int last = (int)table->rows[0].count - 1;
    if (last > roster->maximum + 1 && !strchr(cell(table, 0, last), '(') &&
        strcmp(cell(table, 1, last), "-") != 0)
        roster->comments = last;
    printf("In the worksheet, grades go under '%s'", printable(cell(table, 0, roster->grade)));
    if (roster->comments >= 0)
        printf(" and comments under '%s'", printable(cell(table, 0, roster->comments)));
    puts(".");
}

static Roster canvas_roster(Table table) {
    return (Roster){CANVAS, table, column_of(&table, "ID"), .person = column_of(&table, "Student")};
}

Roster read_roster(const Settings *settings) {
    Roster roster = {.platform = PLAIN};
    if (!*settings->roster)
        return roster;
    if (!exists(settings->roster))
        die("ROSTER names no file: %s", settings->roster);
    roster.table = read_table(settings->roster, is_roster);
    if (roster.table.count == 0)
        die("ROSTER must be a CSV file: Canvas's gradebook, Moodle's grading worksheet (graded in "
            "points), or a list with a column 'student' or 'username'; %s is none of these",
            settings->roster);
    if (is_canvas(&roster.table))
        return canvas_roster(roster.table);
    roster.key = names_column(&roster.table);
    if (is_moodle(&roster.table))
        find_moodle_columns(&roster);
    return roster;
}

const char *key_in(const Roster *roster, size_t row) {
    if (roster->platform == MOODLE)
        return participant_in(&roster->table, row);
    const char *key = cell(&roster->table, row, roster->key);
    return *key ? key : NULL;
}

static Student *student_in(const Class *class, const Roster *roster, size_t row) {
    const char *key = key_in(roster, row);
    if (key && roster->platform != PLAIN)
        return find_student(class, roster->platform, key);
    for (size_t i = 0; key && i < class->count; i++)
        if (strcmp(class->students[i].name, key) == 0)
            return &class->students[i];
    return NULL;
}

Student *enrolled(Class *class, const Roster *roster, size_t row) {
    const char *key = key_in(roster, row), *person = cell(&roster->table, row, roster->person);
    Student *student = student_in(class, roster, row);
    if (!student)
        student = add_student(class, roster->platform, key,
                              roster->platform == PLAIN ? key : must_format("%s_%s", person, key));
    student->is_listed = true;
    student->is_late |= matches(field(&roster->table, row, "Status"), " late( |$)", NULL);
    return student;
}

void enrol(Class *class, const Roster *roster) {
    if (roster->table.count == 0)
        return;
    size_t handed_in = class->count, unlisted = 0;
    for (size_t row = 1; row < roster->table.count; row++)
        if (key_in(roster, row))
            enrolled(class, roster, row);
    const char *rule = roster->platform != MOODLE
                           ? ""
                           : ". A folder must have a participant's name and number, or the name of "
                             "one group in the column Group";
    FOR_EACH_STUDENT (student, class) {
        unlisted += !student->is_listed;
        if (!student->is_listed)
            ADD_NOTE(&student->concerns, "not in ROSTER%s", rule);
    }
    if (unlisted == handed_in)
        die("no student of %s is in ROSTER, %s%s", class->settings->from, class->settings->roster,
            rule);
}

/* A grade that waits for the instructor is not sent, and nor is a zero for work that never came:
 * the LMS has its own rules for that. */
static bool is_sent(const Student *student) {
    return student && !is_held(student) && (student->is_in_download || is_corrected(student));
}

static char *scaled_total(const Settings *settings, const Student *student,
                          const char *maximum_text) {
    double maximum = 0;
    if (!parse_score(maximum_text, &maximum) || maximum == 0)
        maximum = settings->points;
    char *text = score_text(round(100 * total_of(student) * maximum / settings->points) / 100);
    if (strchr(maximum_text, ',') && strchr(text, '.'))
        *strchr(text, '.') = ',';
    return text;
}

/* Canvas's export calls an assignment "Name (id)". */
static int assignment_column(const Table *table, const char *name) {
    for (int i = 0; table->count > 0 && i < (int)table->rows[0].count; i++)
        if (starts_with(cell(table, 0, i), name) &&
            matches(cell(table, 0, i) + strlen(name), "^( \\([0-9]+\\))?$", NULL))
            return i;
    return -1;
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

void write_canvas(const Class *class, const Roster *given) {
    const Settings *settings = class->settings;
    Roster roster = given->platform == CANVAS ? *given : canvas_roster(canvas_list(class));
    const Table *table = &roster.table;
    if (table->count < 2)
        return;
    const char *name =
        *settings->assignment
            ? settings->assignment
            : must_format("Lab %.2s%s", settings->lab + strlen("lab"), settings->part);
    int column = assignment_column(table, name);
    if (column < 0 && given->platform == CANVAS)
        printf("ROSTER has no assignment '%s', so Canvas will offer to make one; ASSIGNMENT names "
               "another.\n",
               name);
    const char *maximum = "";
    Table sent = {.separator = ','};
    *APPEND(sent.rows, sent.count) =
        canvas_row(table, 0, column < 0 ? name : cell(table, 0, column));
    for (size_t row = 1; row < table->count; row++) {
        const Student *student = student_in(class, &roster, row);
        if (!key_in(&roster, row) && *field(table, row, "Student"))
            maximum = cell(table, row, column); /* the row "Points Possible" */
        if (is_sent(student))
            *APPEND(sent.rows, sent.count) =
                canvas_row(table, row, scaled_total(settings, student, maximum));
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
    Table sent = {.separator = ','};
    for (size_t row = 0; row < table->count; row++) {
        const Student *student = row ? student_in(class, roster, row) : NULL;
        Strings cells = {0};
        for (int i = 0; i < (int)table->rows[0].count; i++) {
            const char *value = cell(table, row, i);
            if (i == roster->grade && is_sent(student))
                value = scaled_total(class->settings, student, cell(table, row, roster->maximum));
            else if (i == roster->comments && !*value && is_sent(student))
                value = moodle_comment(student);
            add_string(&cells, value);
        }
        if (*join(cells, ""))
            *APPEND(sent.rows, sent.count) = cells;
    }
    publish(class->settings, "moodle.csv", table_text(sent));
}
