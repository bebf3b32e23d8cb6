/* The class list that ROSTER names, and the files that go back to the LMS. */
#ifndef COURSE_ROSTER_H
#define COURSE_ROSTER_H

#include "class.h"
#include "table.h"

typedef struct {
    Platform platform; /* PLAIN for a list of names */
    Table table;       /* empty without ROSTER */
    int key, person;   /* the columns that say who a row is */
    int group, grade, maximum,
        comments; /* those of Moodle's worksheet; -1 for none. Canvas has a grade too */
    Strings keys;
    double points; /* what the assignment is worth in the LMS, or 0 */
    bool has_decimal_comma;
} Roster;

Roster read_roster(const Settings *settings);
Roster canvas_roster(const Settings *settings, Table table);
const char *assignment_name(const Settings *settings);

/* What identifies the student of a row, or NULL for a row that is no student's. */
const char *key_in(const Roster *roster, size_t row);

/* The student of such a row, or NULL. */
Student *student_in(const Class *class, const Roster *roster, size_t row);

/* The same, who is added to the class if need be, and given what the row says. */
Student *enrolled(Class *class, const Roster *roster, size_t row);

/* folders.c and groups.c: these give the download's work to those whose it is. What is nobody's
 * keeps a row. */
void find_moodle_owners(Class *class, const Roster *roster);
void find_canvas_groups(Class *class, const Roster *roster);
void find_repositories(Class *class, const Roster *roster);
HeaderTest is_group_roster;

/* Adds those who handed in nothing, and reports those who are not on the list. */
void enrol(Class *class, const Roster *roster);

/* lms.c */
void write_canvas(Class *class, const Roster *given);
void write_moodle(const Class *class, const Roster *roster);

#endif
