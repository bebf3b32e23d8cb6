/* The class list that ROSTER names, and the files that go back to the LMS. */
#ifndef COURSE_ROSTER_H
#define COURSE_ROSTER_H

#include "class.h"
#include "table.h"

typedef struct {
    Platform platform;            /* PLAIN for a list of names */
    Table table;                  /* empty without ROSTER */
    int grade, maximum, comments; /* the columns of Moodle's worksheet; -1 for none */
} Roster;

Roster read_roster(const Settings *settings);

/* Adds those who handed in nothing, and reports those who are not on the list. */
void enrol(Class *class, const Roster *roster);

void write_canvas(const Class *class, const Roster *given);
void write_moodle(const Class *class, const Roster *roster);

#endif
