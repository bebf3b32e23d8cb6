/* Running a command that handles a student's code, in a copy of the kit. */
#ifndef COURSE_SANDBOX_H
#define COURSE_SANDBOX_H

#include "settings.h"
#include "watch.h"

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

/* Root's commands run as a user whom nothing else on the machine uses. */
Sandbox new_sandbox(const Settings *settings, const char *folder);
Ending run_step(const Sandbox *sandbox, Step step);

/* The first thing that runs inside: `course confine USER PROCESSES COMMAND...` */
_Noreturn void confine(char **arguments);

#endif
