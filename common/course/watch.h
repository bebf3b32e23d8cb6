/* An rlimit binds one process. This adds up all of a submission's, and ends them together. */
#ifndef COURSE_WATCH_H
#define COURSE_WATCH_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    bool succeeded;
    const char *excess; /* the limit that stopped it, if one did */
    char *output, *errors;
    double seconds; /* less any for which the run was suspended */
} Ending;

/* Makes this process the heir of all that it starts, and defers the signals that end it. */
void begin_watching(void);

/* Whether such a signal has come. */
bool is_interrupted(void);

/* Waits for the child within the limits, and then ends all that it left behind. */
Ending watch(pid_t child, double seconds, int memory_mb);

double seconds_now(void);

#endif
