#include "roster.h"
#include "spelling.h"
#include "times.h"

#include "base/process.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_canvas(const Table *table) {
    return column_of(table, "Student") >= 0 && column_of(table, "ID") >= 0 &&
           column_of(table, "Section") >= 0;
}

/* Where Moodle puts a column, unless its English heading is found. */
static int moodle_column(const Table *table, const char *heading, int usual) {
    return column_of(table, heading) >= 0 ? column_of(table, heading) : usual;
}

static int names_column(const Table *table) {
    bool has_logins = column_of(table, "github_username") >= 0;
    return first_column(table, has_logins
                                   ? "username student roster_identifier identifier github_username"
                                   : "username student");
}

/* 123 for "Participant 123", in any language; otherwise NULL. */
static const char *participant_in(const Table *table, size_t row) {
    const char *text = cell(table, row, moodle_column(table, "Identifier", 0));
    return matches(text, "^[^0-9]+[0-9]+$", NULL) ? text + strcspn(text, "0123456789") : NULL;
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
    return is_canvas(table) || is_group_roster(table) || is_moodle(table) ||
           names_column(table) >= 0;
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
    if (column_of(table, "Scale") >= 0)
        die("%s is graded on a scale, whose words no score can be turned into; set the "
            "assignment's "
            "grade to points, and fetch its worksheet again",
            table->path);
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

/* An LMS may group the thousands of a maximum, as in 1,000.00. */
static void read_maximum(Roster *roster, const char *text) {
    char *digits = must_format("%s", text);
    Strings parts;
    if (matches(text, "^([0-9]{1,3})[., ]([0-9]{3}[.,][0-9]+)$", &parts))
        digits = must_format("%s%s", parts.items[1], parts.items[2]);
    else if (matches(text, "^[1-9][.,]000$", NULL))
        die("%s: the maximum '%s' may be one or a thousand; write it with no mark",
            roster->table.path, text);
    parse_score(digits, &roster->points);
    roster->has_decimal_comma = strchr(digits, ',');
}

static void find_keys(Roster *roster) {
    for (size_t row = 0; row < roster->table.count; row++) {
        const char *key = roster->platform == MOODLE ? participant_in(&roster->table, row)
                                                     : cell(&roster->table, row, roster->key);
        if (!(key && *key) && roster->platform == PLAIN) /* an account that is linked to nobody */
            key = field(&roster->table, row, "github_username");
        add_string(&roster->keys, row && key && *key ? composed(key) : NULL);
    }
}

const char *assignment_name(const Settings *settings) {
    return *settings->assignment
               ? settings->assignment
               : must_format("Lab %.2s%s", settings->lab + strlen("lab"), settings->part);
}

/* Canvas's export calls an assignment "Name (id)". */
static int assignment_column(const Table *table, const char *name) {
    for (int i = 0; table->count > 0 && i < (int)table->rows[0].count; i++)
        if (strncasecmp(cell(table, 0, i), name, strlen(name)) == 0 &&
            matches(cell(table, 0, i) + strlen(name), "^( \\([0-9]+\\))?$", NULL))
            return i;
    return -1;
}

Roster canvas_roster(const Settings *settings, Table table) {
    bool lists_groups = is_group_roster(&table);
    Roster roster = {CANVAS, table, column_of(&table, lists_groups ? "canvas_user_id" : "ID"),
                     .person = lists_groups ? 0 : column_of(&table, "Student"),
                     .grade = assignment_column(&table, assignment_name(settings))};
    find_keys(&roster);
    for (size_t row = 1; row < table.count; row++)
        if (!key_in(&roster, row) && *field(&table, row, "Student") && roster.points == 0)
            read_maximum(&roster, cell(&table, row, roster.grade)); /* the row "Points Possible" */
    return roster;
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
    if (is_canvas(&roster.table) || is_group_roster(&roster.table))
        return canvas_roster(settings, roster.table);
    roster.key = names_column(&roster.table);
    if (is_moodle(&roster.table))
        find_moodle_columns(&roster);
    find_keys(&roster);
    for (size_t row = 1;
         roster.platform == MOODLE && row < roster.table.count && roster.points == 0; row++)
        read_maximum(&roster, cell(&roster.table, row, roster.maximum));
    return roster;
}

const char *key_in(const Roster *roster, size_t row) {
    return roster->keys.items[row];
}

Student *student_in(const Class *class, const Roster *roster, size_t row) {
    const char *key = key_in(roster, row);
    if (key && roster->platform != PLAIN)
        return find_student(class, roster->platform, key);
    for (size_t i = 0; key && i < class->count; i++)
        if (strcmp(class->students[i].spelling, key) == 0)
            return &class->students[i];
    return NULL;
}

/* Moodle's status and dates are known in English only. */
static void read_worksheet_row(Student *student, const Table *table, size_t row) {
    const char *status = field(table, row, "Status");
    student->timing.is_marked_late |= matches(status, " late( |$)", NULL);
    student->timing.submitted = read_time(field(table, row, "Last modified (submission)"));
    Strings parts;
    if (matches(status, "(( [0-9]{1,3} [a-z]+)+) late( |$)", &parts))
        student->timing.overdue = read_duration(parts.items[1]);
    if (matches(status, "Extension granted until: ([^-]*[^- ])", &parts))
        student->timing.extension = read_time(parts.items[1]);
    if (student->is_in_download && matches(status, "^(Draft|Reopened)", &parts))
        student->doubt = must_format(
            "Moodle has this work as a draft, which was not submitted (%s)", printable(status));
    for (int column = 1; column < (int)table->rows[0].count && !*student->email; column++)
        if (matches(cell(table, row, column), "^[^@ ]+@[^@ ]+$", NULL))
            student->email = cell(table, row, column);
}

Student *enrolled(Class *class, const Roster *roster, size_t row) {
    const Table *table = &roster->table;
    const char *key = key_in(roster, row), *person = cell(table, row, roster->person);
    Student *student = student_in(class, roster, row);
    if (!student) {
        student = add_student(class, roster->platform, key,
                              roster->platform == PLAIN ? key : must_format("%s_%s", person, key));
        student->id = roster->platform == PLAIN ? "" : key;
    }
    /* Under blind marking, the column after the identifier holds no name. */
    if (roster->platform != PLAIN)
        student->person =
            roster->person == column_of(table, "Status") ? cell(table, row, roster->key) : person;
    student->is_listed = true;
    if (roster->platform == MOODLE)
        read_worksheet_row(student, table, row);
    if (roster->platform == CANVAS)
        student->timing.is_excused =
            matches(cell(table, row, roster->grade), "^(EX|Excused)$", NULL);
    const char *submitted = cell(table, row, first_column(table, "submitted submitted_at"));
    if (*submitted && !(student->timing.submitted = read_time(submitted)))
        die("%s: write the time as 2030-03-01 23:59, not '%s'", place_of_row(table, row),
            printable(submitted));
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
