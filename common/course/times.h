/* Times as the clock on the wall shows them, in seconds, so that every day has 24 hours. 0 stands
 * for a time that is not known. */
#ifndef COURSE_TIMES_H
#define COURSE_TIMES_H

#include <time.h>

enum { DAY = 24 * 60 * 60 };

/* Reads 2030-03-01 23:59, with or without seconds and a zone, and the forms of Blackboard and of
 * Moodle in English. A date alone means its last minute. */
time_t read_time(const char *text);

/* The seconds in "2 days 3 hours" or "5 mins 10 secs", as Moodle writes them in English. */
time_t read_duration(const char *text);

/* The time here when Unix's clock showed `moment`. */
time_t wall_time(time_t moment);

#endif
