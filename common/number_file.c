#include "number_file.h"

#include "arguments.h"
#include "buffers.h"
#include "number_brackets.h"
#include "number_columns.h"
#include "number_market.h"

#include <stdlib.h>
#include <string.h>

static bool is_other_format(const char *line) {
    return is_market_banner(line) || opens_brackets(line);
}

/* With `matrix`, a Matrix Market file goes there, and leaves the table empty. */
static bool read_any_format(NumberSource *source, NumberEntries *matrix) {
    if (!columns_read_table(source, is_other_format))
        return false;
    if (source->table->rows > 0)
        return true;
    if (!is_market_banner(source->line))
        return brackets_read_table(source);
    return matrix ? market_read_entries(source, matrix) : market_read_table(source);
}

static bool read_file(const char *path, size_t most, NumberTable *table, NumberEntries *matrix) {
    NumberSource source;
    bool read = source_open(&source, path, most, table) && read_any_format(&source, matrix);
    source_close(&source);
    if (!read)
        number_table_free(table);
    return read;
}

bool number_file_read(const char *path, size_t most_values, NumberTable *table) {
    return read_file(path, most_values, table, NULL);
}

NumberTable number_file_load(const char *path, size_t most_values) {
    NumberTable table;
    if (!number_file_read(path, most_values, &table))
        refuse_input("%s", table.error);
    printf("Read %zu x %zu numbers from %s", table.rows, table.cols, path);
    if (table.title_lines > 0)
        printf("; the text above line %zu is taken as a title or headings", table.lines[0]);
    printf("\n");
    return table;
}

void number_table_free(NumberTable *table) {
    free(table->values);
    free(table->doubles);
    free(table->lines);
    table->values = NULL;
    table->doubles = NULL;
    table->lines = NULL;
    table->rows = table->cols = 0;
}

static void take_entries(const NumberTable *table, NumberEntries *matrix) {
    matrix->rows = table->rows;
    matrix->cols = table->cols;
    matrix->entries = host_array(table->rows * table->cols, sizeof(NumberEntry));
    for (size_t i = 0; i < table->rows * table->cols; i++)
        if (table->values[i] != 0)
            matrix->entries[matrix->count++] =
                (NumberEntry){(int)(i / table->cols), (int)(i % table->cols), table->values[i]};
}

bool number_entries_read(const char *path, size_t most_entries, NumberEntries *matrix) {
    *matrix = (NumberEntries){0};
    NumberTable table;
    bool read = read_file(path, most_entries, &table, matrix);
    if (table.rows > 0)
        take_entries(&table, matrix);
    memcpy(matrix->error, table.error, sizeof matrix->error);
    number_table_free(&table);
    if (!read)
        number_entries_free(matrix);
    return read;
}

NumberEntries number_entries_load(const char *path, size_t most_entries) {
    NumberEntries matrix;
    if (!number_entries_read(path, most_entries, &matrix))
        refuse_input("%s", matrix.error);
    printf("Read a %zu x %zu matrix with %zu entries from %s\n", matrix.rows, matrix.cols,
           matrix.count, path);
    return matrix;
}

void number_entries_free(NumberEntries *matrix) {
    free(matrix->entries);
    matrix->entries = NULL;
    matrix->count = matrix->rows = matrix->cols = 0;
}
