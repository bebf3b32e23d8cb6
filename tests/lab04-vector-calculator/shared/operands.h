/* The vectors that this lab's graders use. */
#ifndef OPERANDS_H
#define OPERANDS_H

#include "grader.h"

/* What a case does besides taking its size. */
enum { ORDINARY, IN_PLACE, SPECIAL_VALUES, BEYOND_INT };

/* With SPECIAL_VALUES, each special value stands `repeat` times in a row, so that two vectors can
 * meet in every pairing. */
Array *operand(const char *name, size_t n, int variant, size_t repeat);

enum { SPECIAL_COUNT = 7, SPECIAL_PAIRS = SPECIAL_COUNT * SPECIAL_COUNT };

/* A new output, or with IN_PLACE the operand itself. */
Array *output_for(Array *a, int variant);

/* What to add to the description of a call. */
const char *variant_note(int variant);

#endif
