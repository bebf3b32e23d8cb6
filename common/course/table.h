/* CSV files, as spreadsheets save them and as they may safely open them. */
#ifndef COURSE_TABLE_H
#define COURSE_TABLE_H

#include "judge/judge.h"

typedef struct {
    Strings *rows; /* the first is the header */
    size_t count;
    size_t skipped; /* rows above the header */
    char separator;
} Table;

typedef bool HeaderTest(const Table *table);

/* Finds the separator, and the first row from which `is_header` accepts the table. With no such
 * row, the table is empty. Cells lose the spaces around them, and the guard that put_row() adds. */
Table read_table(const char *path, HeaderTest *is_header);

/* The column with this heading, in any case, or -1. */
int column_of(const Table *table, const char *heading);

/* "" for a cell that is not there. */
const char *cell(const Table *table, size_t row, int column);

/* Reads 12, 12.5 or 12,5. */
bool parse_score(const char *text, double *score);

/* A cell that a spreadsheet would take for a formula gets an apostrophe before it. */
void put_row(FILE *out, Strings cells, char separator);

#endif
