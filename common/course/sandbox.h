/* Running a command that handles a student's code, in a copy of the kit. */
#ifndef COURSE_SANDBOX_H
#define COURSE_SANDBOX_H

#include "settings.h"

#include <sys/types.h>

typedef struct {
    const Settings *settings;
    const char *folder; /* the copy, where commands start */
    uid_t user;         /* who runs them, or 0 for the caller */
} Sandbox;

typedef struct {
    char *const *command;
    const char *input;
    bool may_write; /* in work/; nothing else of the copy can ever be changed */
    double seconds;
} Step;

typedef struct {
    bool succeeded;
    const char *excess; /* the limit that stopped it, if one did */
    char *output, *errors;
    double seconds;
} Ending;

/* sandbox.c. Root's commands run as a user whom nothing else on the machine uses. */
Sandbox new_sandbox(const Settings *settings, const char *folder);
Ending run_step(const Sandbox *sandbox, Step step);

/* The first thing that runs inside: `course confine USER PROCESSES COMMAND...` */
_Noreturn void confine(char **arguments);

/* watch.c. Makes this process the heir of all that it starts, and defers the signals that end it.
 */
void begin_watching(void);

/* Whether such a signal has come. */
bool is_interrupted(void);

/* Waits for the child within the limits, and then ends all that it left behind. */
Ending watch(pid_t child, double seconds, int memory_mb);

double seconds_now(void);

#endif
