/* An instructor's workbook: this one's common/, with the labs of workbook/ in place of its own. */
#ifndef OWN_LABS_H
#define OWN_LABS_H

#include "shell.h"

/* Makes it, in scratch(). */
void make_own_workbook(void);

/* Runs a shell command there, or `make ARGUMENTS` on the simulator. */
Outcome in_own_workbook(const char *command);
Outcome make_own(const char *arguments);

#endif
