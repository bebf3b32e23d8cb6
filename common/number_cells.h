/** @file
 * For number_file.c: cuts one line of a file into cells, and tells what a cell looks like.
 */
#ifndef NUMBER_CELLS_H
#define NUMBER_CELLS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A cell's text, without its quotes and the blanks around it. One too long ends in "...". */
typedef struct {
    char text[100];
} LineCell;

/** A walk along a line. With a space or a tab as `separator`, any run of blanks separates,
 * but between tabs two tabs enclose an empty cell. */
typedef struct {
    const char *rest;
    char separator;
    bool has_begun;
} CellWalk;

/** The first `length` characters of `text`, as a cell. */
LineCell cell_of(const char *text, size_t length);

/** Reads a number with a decimal point, and any exponent after E or Fortran's D. */
bool cell_number(const char *text, double *value);

/** Whether `text` is some program's way to say that a value is missing: "NA", "#N/A", "None". */
bool cell_marks_a_gap(const char *text);

/** The first of `;`, tab, `,` and space that stands between cells of `line`. */
char cells_separator(const char *line);

/** Gets the next cell. Returns false when only separators, blanks and empty quotes are left. */
bool cells_next(CellWalk *walk, LineCell *cell);

/** Whether `text` was probably meant as a number, even a bad one: "1.5", "2x", "[3", "nan". */
bool cell_resembles_number(const char *text);

/** Whether the point or comma in `text` could just as well group thousands, as in "12,345". */
bool cell_may_group_thousands(const char *text);

/** Whether the line seems to have separators inside its numbers: "1,5, 2,5" or "1 234<tab>5". */
bool cells_split_numbers(const char *line, char separator);

#ifdef __cplusplus
}
#endif

#endif
