/* Grading one student's files. The result is a JSON object in TO/.state/results:
 *   fingerprint   of all that it depends on; absent if grading failed
 *   verdicts      the judge's, one for each task
 *   error         why this machine could not grade it, if so */
#ifndef COURSE_JOB_H
#define COURSE_JOB_H

#include "settings.h"

/* A task that a limit ended. */
#define STATE_STOPPED "stopped"

/* Stands for a student who hands in the skeletons, which shows that the tools work. No student's
 * file name starts with a dot. */
#define TRIAL_NAME ".trial"

char *result_path(const Settings *settings, const char *file_name);
char *fingerprint_of(const Settings *settings, const char *file_name);
void grade_one(const Settings *settings, const char *file_name);

#endif
