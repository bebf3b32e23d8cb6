/* The whole course: where a student stands in it, and what comes next. `labs` names them all. */
#ifndef JUDGE_STATUS_H
#define JUDGE_STATUS_H

#include "judge.h"

/* A task with no verdict is not started. */
void show_status(const Choices *choices, const char *labs, const json_t *verdicts);

void show_next_lab(const char *labs, const char *finished);

#endif
