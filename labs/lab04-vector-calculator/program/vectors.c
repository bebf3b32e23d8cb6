#include "vectors.h"

#include "arguments.h"
#include "buffers.h"
#include "number_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum { MAX_SHOWN = 20, SHOWN_FIRST = 6, SHOWN_LAST = 2 };

static Vectors allocate_vectors(size_t n) {
    return (Vectors){host_array(n, sizeof(float)), host_array(n, sizeof(float)), n};
}

Vectors vectors_generate(size_t n) {
    Vectors vectors = allocate_vectors(n);
    for (size_t j = 0; j < n; j++) {
        vectors.a[j] = (float)(2 * j + 3);
        vectors.b[j] = (float)(j % 7 + 1);
    }
    return vectors;
}

Vectors vectors_load_pair(const char *path) {
    NumberTable table = number_file_load(path, 2 * (size_t)MAX_FILE_LENGTH);
    bool one_vector = table.rows == 1 || table.cols == 1;
    if (table.rows != 2 && table.cols != 2)
        refuse_input("%s:%zu: two vectors need two rows or two columns, but the table that starts "
                     "here is %zu x %zu; %s",
                     path, table.lines[0], table.rows, table.cols,
                     one_vector ? "name a second file for b" : "remove the rest, such as an index");
    /* Two by two can be either. Headings name columns; without them, people write rows. */
    const char *heading = table.first_heading.text;
    bool in_columns = table.cols == 2 && (table.rows != 2 || *heading);
    bool b_first = strcasecmp(in_columns ? heading : table.first_name.text, "b") == 0;
    printf("Taking its two %s as %s", in_columns ? "columns" : "rows",
           b_first ? "b and a" : "a and b");
    if (table.rows == table.cols)
        printf(" (2 x 2 is read by columns under a line of two headings, and otherwise by rows)");
    printf("\n");

    Vectors vectors = allocate_vectors(in_columns ? table.rows : table.cols);
    for (size_t j = 0; j < vectors.n; j++) {
        vectors.a[j] = table.values[in_columns ? 2 * j : j];
        vectors.b[j] = table.values[in_columns ? 2 * j + 1 : vectors.n + j];
    }
    number_table_free(&table);
    return b_first ? (Vectors){vectors.b, vectors.a, vectors.n} : vectors;
}

static NumberTable load_one_vector(const char *path) {
    NumberTable table = number_file_load(path, MAX_FILE_LENGTH);
    if (table.rows != 1 && table.cols != 1)
        refuse_input("%s:%zu: a vector is one row or one column, but the table that starts here is "
                     "%zu x %zu; remove any index column, and in a single column write decimals "
                     "with a point",
                     path, table.lines[0], table.rows, table.cols);
    return table;
}

Vectors vectors_load_each(const char *a_path, const char *b_path) {
    NumberTable a = load_one_vector(a_path), b = load_one_vector(b_path);
    size_t n = a.rows * a.cols, b_length = b.rows * b.cols;
    if (n != b_length)
        refuse_input("the vectors have unequal lengths: %s:%zu ends a at length %zu, and %s:%zu "
                     "ends b at length %zu",
                     a_path, a.lines[a.rows - 1], n, b_path, b.lines[b.rows - 1], b_length);
    free(a.lines);
    free(b.lines);
    return (Vectors){a.values, b.values, n};
}

void vectors_free(Vectors *vectors) {
    free(vectors->a);
    free(vectors->b);
}

void print_vector(const char *name, const float *values, size_t n, bool in_full) {
    printf("%s =", name);
    for (size_t j = 0; j < n; j++) {
        if (j == SHOWN_FIRST && n > MAX_SHOWN && !in_full) {
            printf(" ...");
            j = n - SHOWN_LAST;
        }
        printf(" %.7g", values[j]);
    }
    printf("%s\n", n == 0 ? " (empty)" : "");
}
