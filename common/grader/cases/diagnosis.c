/* Showing where a result is wrong, and naming the cause when the pattern tells it. */
#include "cases/trial.h"

#include <math.h>

enum { MAP_ROWS = 12, MAP_COLUMNS = 48 };

typedef struct {
    const Expectation *expected;
    Contents got;
    const bool *wrong;
    size_t rows, columns, count;
} Difference;

typedef bool Test(const Difference *difference, size_t index);

static double tolerance_at(const Difference *d, size_t index) {
    return d->expected->tolerances ? d->expected->tolerances[index] : 0;
}

static bool holds_where_wrong(const Difference *d, Test *test) {
    for (size_t i = 0; i < d->count; i++)
        if (d->wrong[i] && !test(d, i))
            return false;
    return true;
}

static bool is_untouched(const Difference *d, size_t i) {
    const double *before = d->expected->array->before;
    return before ? d->got.values[i] == before[i] : d->got.untouched[i];
}

static bool is_nan(const Difference *d, size_t i) {
    return isnan(d->got.values[i]);
}

static bool is_zero(const Difference *d, size_t i) {
    return d->got.values[i] == 0;
}

static bool is_all_zero(const Difference *d) {
    size_t i = 0;
    while (i < d->count && is_zero(d, i))
        i++;
    return i == d->count;
}

static bool is_whole(const Difference *d, size_t i) {
    return d->got.values[i] == rint(d->got.values[i]);
}

static bool is_nearly_right(const Difference *d, size_t i) {
    return fabs(d->got.values[i] - d->expected->values[i]) <= 1e-5 * fabs(d->expected->values[i]);
}

static bool is_transposed(const Difference *d, size_t i) {
    size_t stored_at = i % d->columns * d->rows + i / d->columns;
    return is_close(d->got.values[stored_at], d->expected->values[i], tolerance_at(d, i));
}

static bool is_above_diagonal(const Difference *d, size_t i) {
    return i % d->columns > i / d->columns;
}

static bool is_below_diagonal(const Difference *d, size_t i) {
    return i % d->columns < i / d->columns;
}

static size_t first_wrong(const Difference *d) {
    size_t i = 0;
    while (!d->wrong[i])
        i++;
    return i;
}

/* Whether the right values are exactly a top-left corner, whose size is then given. */
static bool is_corner(const Difference *d, size_t *rows, size_t *columns) {
    for (*columns = 0; *columns < d->columns && !d->wrong[*columns];)
        ++*columns;
    for (*rows = 0; *rows < d->rows && !d->wrong[*rows * d->columns];)
        ++*rows;
    for (size_t row = 0; row < d->rows; row++)
        for (size_t column = 0; column < d->columns; column++)
            if (d->wrong[row * d->columns + column] == (row < *rows && column < *columns))
                return false;
    return true;
}

static void explain_untouched(FILE *out, const Difference *d) {
    size_t rows = 0;
    size_t columns = 0;
    if (!is_corner(d, &rows, &columns)) {
        fputs("these elements were never written; check the indices and the stride.\n", out);
    } else if (columns == 0) {
        fputs("nothing was written to it, or its garbage was only added to.\n", out);
    } else if (!d->expected->columns) {
        fprintf(
            out,
            "nothing was written from element %zu on: the grid, a loop or a copy stops short.\n",
            columns / (d->expected->is_complex ? 2 : 1));
    } else {
        fprintf(out,
                "the last %s never written: round the grid up, and check which axis is which.\n",
                rows == d->rows         ? "columns were"
                : columns == d->columns ? "rows were"
                                        : "rows and columns were");
    }
}

static const char *matching_guess(const Difference *d) {
    for (const Guess *guess = d->expected->guesses; guess < d->expected->guesses + MAX_GUESSES;
         guess++) {
        size_t i = 0;
        while (guess->values && i < d->count &&
               (!d->wrong[i] || is_close(d->got.values[i], guess->values[i], tolerance_at(d, i))))
            i++;
        if (i == d->count)
            return guess->cause;
    }
    return NULL;
}

static const char *likely_cause(const Difference *d) {
    /* A finding is better evidence than a guess, and zero is what most guesses give on a tiny case.
     */
    bool may_guess = !trial.progress->last_finding[0] && !is_all_zero(d);
    if (may_guess && matching_guess(d))
        return matching_guess(d);
    if (holds_where_wrong(d, is_nan))
        return "garbage went into the result: something is read, or added to, before it is set.";
    if (holds_where_wrong(d, is_zero))
        return "these were set to zero, and nothing was then added to them or copied into them.";
    if (holds_where_wrong(d, is_whole))
        return "the values were truncated to integers; is a sum or a temporary an int?";
    if (d->expected->columns && holds_where_wrong(d, is_transposed))
        return "the result is transposed: row and column are swapped where it is stored.";
    if (holds_where_wrong(d, is_nearly_right))
        return "precision is lost, through a narrower type or an approximate operation.";
    return NULL;
}

static void print_cause(FILE *out, const Difference *d) {
    bool is_square = d->expected->columns && d->rows == d->columns;
    if (is_square &&
        (holds_where_wrong(d, is_above_diagonal) || holds_where_wrong(d, is_below_diagonal))) {
        fputs(LIKELY_CAUSE "only one triangle was filled in; both are due.\n", out);
    } else if (holds_where_wrong(d, is_untouched)) {
        fputs(LIKELY_CAUSE, out);
        explain_untouched(out, d);
    } else if (likely_cause(d)) {
        fprintf(out, LIKELY_CAUSE "%s\n", likely_cause(d));
    }
}

static void print_first(FILE *out, const Difference *d) {
    size_t i = first_wrong(d);
    const Array *array = d->expected->array;
    int digits = array->storage == DEVICE_DOUBLES ? 17 : 9;
    fputs(array->name, out);
    if (d->expected->columns)
        fprintf(out, "[%zu][%zu]", i / d->columns, i % d->columns);
    else if (d->expected->is_complex)
        fprintf(out, "[%zu].%s", i / 2, i % 2 ? "im" : "re");
    else if (array->name[0] != '*')
        fprintf(out, "[%zu]", i);
    if (d->got.untouched[i])
        fputs(" still holds garbage", out);
    else
        fprintf(out, " is %.*g", digits, is_nan(d, i) ? NAN : d->got.values[i]);
    double due = d->expected->values[i];
    fprintf(out, ", and should be %.*g\n", digits, isnan(due) ? NAN : due);
}

static char map_cell(const Difference *d, size_t top, size_t left, size_t height, size_t width) {
    char cell = '.';
    for (size_t row = top; row < top + height && row < d->rows; row++)
        for (size_t column = left; column < left + width && column < d->columns; column++) {
            size_t i = row * d->columns + column;
            if (d->wrong[i] && cell != 'X')
                cell = is_untouched(d, i) ? '?' : 'X';
        }
    return cell;
}

static void print_map(FILE *out, const Difference *d) {
    size_t height = (d->rows + MAP_ROWS - 1) / MAP_ROWS;
    size_t width = (d->columns + MAP_COLUMNS - 1) / MAP_COLUMNS;
    fputs("Where (. right, X wrong, ? not written", out);
    if (height * width > 1)
        fprintf(out, "; a mark stands for %zu x %zu values", height, width);
    fputs("):\n", out);
    for (size_t top = 0; top < d->rows; top += height) {
        fputs("    ", out);
        for (size_t left = 0; left < d->columns; left += width)
            fputc(map_cell(d, top, left, height, width), out);
        fputc('\n', out);
    }
}

void explain_difference(FILE *out, const Expectation *expected, Contents got, const bool *wrong) {
    size_t count = expected->array->count;
    size_t columns = expected->columns ? expected->columns : count;
    Difference difference = {expected, got, wrong, count / columns, columns, count};
    print_first(out, &difference);
    if (count > 2)
        print_map(out, &difference);
    print_cause(out, &difference);
}
