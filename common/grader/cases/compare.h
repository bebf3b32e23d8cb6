/* Comparing an output with its reference, and drawing from that whatever the pass is there for. */
#ifndef CASES_COMPARE_H
#define CASES_COMPARE_H

#include "cases/diagnosis.h"

/* `add_mistakes`, unless it is NULL, is called before a difference is explained. */
void compare_output(Expected *expected, void (*add_mistakes)(void));

/* When all of the try's outputs have been compared. */
void check_who_computed(void);

#endif
