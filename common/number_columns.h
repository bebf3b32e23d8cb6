/** @file
 * For number_file.c: tables with a row on each line, as typed or as a spreadsheet saves them.
 */
#ifndef NUMBER_COLUMNS_H
#define NUMBER_COLUMNS_H

#include "number_source.h"

/** Whether a line begins a format that another reader takes. */
typedef bool OtherFormatTest(const char *line);

/** Reads the file. If `is_other_format` accepts a line above the first row, it stops at that line,
 * and succeeds with no rows. */
bool columns_read_table(NumberSource *source, OtherFormatTest *is_other_format);

#endif
