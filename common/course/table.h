/* CSV files, as spreadsheets save them and as they may safely open them. */
#ifndef COURSE_TABLE_H
#define COURSE_TABLE_H

#include "base/files.h"

typedef struct {
    Strings *rows; /* the first is the header */
    size_t count;
    size_t skipped; /* rows above the header */
    char separator;
    const char *path;
} Table;

typedef bool HeaderTest(const Table *table);

/* Finds the separator, and the first row from which `is_header` accepts the table. With no such
 * row, the table is empty. Cells lose the spaces around them, and the guard that table_text() adds.
 */
Table read_table(const char *path, HeaderTest *is_header);

/* The column with this heading, in any case, or -1. */
int column_of(const Table *table, const char *heading);

/* The same for the first of several headings, which are words, that the table has. */
int first_column(const Table *table, const char *headings);

/* Whether it has the columns student and score. */
HeaderTest has_scores;

/* A cell, by its column's number or heading; "" if it is not there. */
const char *cell(const Table *table, size_t row, int column);
const char *field(const Table *table, size_t row, const char *heading);

/* "PATH, row N", as a spreadsheet counts. */
char *place_of_row(const Table *table, size_t row);

/* Reads 12, 12.5 or 12,5. */
bool parse_score(const char *text, double *score);
char *score_text(double score);

/* A table with only a header, of these words. */
Table table_headed(const char *headings);

/* A cell that a spreadsheet would take for a formula gets an apostrophe before it. */
Bytes table_text(Table table);

#endif
