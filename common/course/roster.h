/* The class list that ROSTER names, and the files that go back to the LMS. */
#ifndef COURSE_ROSTER_H
#define COURSE_ROSTER_H

#include "class.h"
#include "table.h"

typedef struct {
    Platform platform;                   /* PLAIN for a list of names */
    Table table;                         /* empty without ROSTER */
    int key, person;                     /* the columns that say who a row is */
    int group, grade, maximum, comments; /* those of Moodle's worksheet; -1 for none */
} Roster;

Roster read_roster(const Settings *settings);

/* What identifies the student of a row, or NULL for a row that is no student's. */
const char *key_in(const Roster *roster, size_t row);

/* The student of such a row, who is added to the class if need be. */
Student *enrolled(Class *class, const Roster *roster, size_t row);

/* folders.c: gives Moodle's folders to their participants. One that is nobody's keeps a row. */
void find_owners(Class *class, const Roster *roster);

/* Adds those who handed in nothing, and reports those who are not on the list. */
void enrol(Class *class, const Roster *roster);

void write_canvas(const Class *class, const Roster *given);
void write_moodle(const Class *class, const Roster *roster);

#endif
