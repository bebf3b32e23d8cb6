/* What this lab's graders share. */
#ifndef PUZZLES_H
#define PUZZLES_H

#include "first_steps.h"
#include "suite.h"

SIGNATURE(List, void, IN(float, in, n), OUT(float, out, n), VALUE(int, n));
SIGNATURE(Rectangle, void, IN(float, in, rows, cols), OUT(float, out, rows, cols), VALUE(int, rows),
          VALUE(int, cols));

#define SHAPE(height, width) .rows = (height), .cols = (width)

/* Small whole numbers, so that a failure can be worked in the head. */
void fill_simply(float *values, int count);
void fill_list(List *x);
void fill_rectangle(Rectangle *x);

/* The `count` outputs must not all be written by one thread, nor again and again. Twice is allowed,
 * as when an element first gets a default. */
void require_shared_work(int count);
void require_each_written_once(int count);

#endif
