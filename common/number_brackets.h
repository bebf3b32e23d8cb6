/** @file
 * For number_file.c: arrays in square brackets, as NumPy, Python, PyTorch, MATLAB and Julia print
 * them. A row ends at `]` or `;`, and not at the end of a line.
 */
#ifndef NUMBER_BRACKETS_H
#define NUMBER_BRACKETS_H

#include "number_source.h"

/** Whether an array starts on `line`, as in `[1 2]` or `a = array([[`. The heading `[mm]` is none.
 */
bool opens_brackets(const char *line);

/** Reads from such a line to the end of the file: one array, or several of one row each. */
bool brackets_read_table(NumberSource *source);

#endif
