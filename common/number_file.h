/** @file
 * Reads a table of numbers as people type it and as spreadsheets save it.
 *
 * The first row of numbers decides the separator: semicolons, tabs, commas or spaces. A decimal
 * comma is fine where it cannot be a separator. Quotes, separators at the end of a line, empty
 * rows, lines that start with "# ", a UTF-8 byte-order mark and any line ends are fine too, and so
 * are titles and headings above the numbers. Arrays in brackets, as NumPy and MATLAB print them,
 * and Matrix Market files are known by their first line. What could be read in two ways is refused.
 */
#ifndef NUMBER_FILE_H
#define NUMBER_FILE_H

#include "number_table.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Reads at least one and at most `most_values` numbers from `path`. On failure it returns false,
 * sets `table->error` and leaves nothing to free. */
bool number_file_read(const char *path, size_t most_values, NumberTable *table);

/** For a program: reads the file and says what it read and passed over, or refuses it and exits. */
NumberTable number_file_load(const char *path, size_t most_values);

void number_table_free(NumberTable *table);

/** As number_file_read(), but a Matrix Market file never becomes dense: `most_entries` limits its
 * entries, its rows and its columns. Of any other file, the entries are the numbers but 0. */
bool number_entries_read(const char *path, size_t most_entries, NumberEntries *matrix);

/** For a program, as number_file_load(). */
NumberEntries number_entries_load(const char *path, size_t most_entries);

void number_entries_free(NumberEntries *matrix);

#ifdef __cplusplus
}
#endif

#endif
