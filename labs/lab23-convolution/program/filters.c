#include "filters.h"

#include "arguments.h"
#include "number_file.h"

#include <string.h>
#include <unistd.h>

/* A row of Pascal's triangle is close to a bell curve. The weights add up to 1. */
static Filter blur(void) {
    static const float BELL[] = {1, 6, 15, 20, 15, 6, 1};
    Filter filter = {.radius = 3};
    for (int i = 0; i < 7 * 7; i++)
        filter.weights[i] = BELL[i / 7] * BELL[i % 7] / (64 * 64);
    return filter;
}

static Filter read_filter(const char *path) {
    NumberTable table = number_file_load(path, 1 << 16);
    if (table.rows != table.cols || table.rows % 2 == 0 || table.rows > MAX_WIDTH)
        refuse_input(
            "%s holds %zu x %zu weights; a filter is square, with an odd side of at most %d", path,
            table.rows, table.cols, MAX_WIDTH);
    Filter filter = {.radius = (int)table.rows / 2};
    memcpy(filter.weights, table.values, table.rows * table.cols * sizeof(float));
    number_table_free(&table);
    return filter;
}

Filter filter_named(const char *name) {
    if (strcmp(name, "blur") == 0)
        return blur();
    if (strcmp(name, "sharpen") == 0)
        return (Filter){1, {0, -1, 0, -1, 5, -1, 0, -1, 0}};
    if (strcmp(name, "edges") == 0)
        return (Filter){1, {-1, -1, -1, -1, 8, -1, -1, -1, -1}};
    if (strcmp(name, "emboss") == 0)
        return (Filter){1, {-2, -1, 0, -1, 1, 1, 0, 1, 2}};
    if (access(name, F_OK) != 0)
        refuse_input("FILTER is blur, sharpen, edges, emboss or a file of weights, not \"%s\"",
                     name);
    return read_filter(name);
}
