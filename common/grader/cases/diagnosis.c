/* Showing where a result is wrong, and naming the cause when the pattern tells it. */
#include "cases/diagnosis.h"

#include "records.h"

#include <math.h>

enum { MAP_ROWS = 12, MAP_COLUMNS = 48 };

typedef struct {
    const Expected *expected;
    const Buffer *buffer;
    const bool *wrong;
    size_t rows, columns, count;
    bool has_finding;
} Difference;

static long double got(const Difference *d, size_t i) {
    return value_at(&d->buffer->element, d->buffer->after, i);
}

static long double due(const Difference *d, const void *values, size_t i) {
    return value_at(&d->expected->element, values, i);
}

/* A NaN is right only where a NaN is due. */
bool is_close(long double value, long double expected, double tolerance) {
    return isnan(expected) ? isnan(value)
                           : value == expected || fabsl(value - expected) <= tolerance;
}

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
    return is_as_before(d->buffer, i);
}

static bool is_nan(const Difference *d, size_t i) {
    return isnan(got(d, i));
}

static bool is_zero(const Difference *d, size_t i) {
    return got(d, i) == 0;
}

static bool is_real(const Difference *d, size_t i) {
    return number_at(&d->buffer->element, i)->kind == KIND_REAL;
}

static bool is_truncated(const Difference *d, size_t i) {
    long double value = due(d, d->expected->values, i);
    return is_real(d, i) && got(d, i) == rintl(got(d, i)) && value != rintl(value);
}

static bool is_nearly_right(const Difference *d, size_t i) {
    long double value = due(d, d->expected->values, i);
    return is_real(d, i) && fabsl(got(d, i) - value) <= 1e-5 * fabsl(value);
}

static bool is_transposed(const Difference *d, size_t i) {
    size_t stored_at = i % d->columns * d->rows + i / d->columns;
    return is_close(got(d, stored_at), due(d, d->expected->values, i), tolerance_at(d, i));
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
    } else if (!d->expected->columns && d->buffer->on_host &&
               offset_of(&d->buffer->element, columns) == d->buffer->count) {
        fputs("only as many bytes as it has elements were written: a copy's size is in bytes.\n",
              out);
    } else if (!d->expected->columns) {
        fprintf(
            out,
            "nothing was written from element %zu on: the grid, a loop or a copy stops short.\n",
            columns / d->expected->element.number_count);
    } else {
        fprintf(out,
                "the last %s never written: round the grid up, and check which axis is which.\n",
                rows == d->rows         ? "columns were"
                : columns == d->columns ? "rows were"
                                        : "rows and columns were");
    }
}

/* A guess has zeros where its mistake gives nothing, and the task may have garbage there. Many
 * mistakes give zeros, so those prove one only if all the rest agrees too. */
static bool fits_guess(const Difference *d, const void *guess) {
    bool explains_a_value = false, agrees_everywhere = true, has_values = false;
    for (size_t i = 0; i < d->count; i++) {
        long double guessed = due(d, guess, i);
        bool agrees = is_close(got(d, i), guessed, tolerance_at(d, i));
        if (d->wrong[i] && !agrees && !(guessed == 0 && is_nan(d, i)))
            return false;
        explains_a_value |= d->wrong[i] && guessed != 0;
        agrees_everywhere &= agrees;
        has_values |= !is_zero(d, i);
    }
    return has_values && (explains_a_value || agrees_everywhere);
}

/* A finding is better evidence than a guess. */
static const char *known_mistake(const Difference *d) {
    for (size_t n = 0; n < d->expected->mistake_count && !d->has_finding; n++)
        if (fits_guess(d, d->expected->mistakes[n].values))
            return d->expected->mistakes[n].cause;
    return NULL;
}

static const char *likely_cause(const Difference *d) {
    if (known_mistake(d))
        return known_mistake(d);
    if (holds_where_wrong(d, is_nan))
        return "garbage went into the result: something is read, or added to, before it is set.";
    if (holds_where_wrong(d, is_zero))
        return "these were set to zero, and nothing but zeros was then added or copied to them.";
    if (holds_where_wrong(d, is_truncated))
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
    } else if (holds_where_wrong(d, is_untouched) && !(d->buffer->is_input && known_mistake(d))) {
        fputs(LIKELY_CAUSE, out);
        explain_untouched(out, d);
    } else if (likely_cause(d)) {
        fprintf(out, LIKELY_CAUSE "%s\n", likely_cause(d));
    }
}

static void print_first(FILE *out, const Difference *d) {
    size_t i = first_wrong(d);
    const Element *element = &d->expected->element;
    size_t each = element->number_count;
    fputs(d->buffer->name, out);
    if (d->expected->columns)
        fprintf(out, "[%zu][%zu]", i / d->columns, i % d->columns / each);
    else if (d->buffer->name[0] != '*' && d->buffer->pointer)
        fprintf(out, "[%zu]", i / each);
    fputs(number_at(element, i)->label, out);
    const Number *number = number_at(&d->buffer->element, i);
    if (!d->buffer->is_input && is_untouched(d, i))
        fputs(" still holds garbage", out);
    else
        fprintf(out, " is %s", format_value(number, got(d, i)));
    fprintf(out, ", and should be %s\n", format_value(number, due(d, d->expected->values, i)));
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

void explain_difference(FILE *out, const Expected *expected, const bool *wrong, bool has_finding) {
    size_t count = numbers_in(expected->buffer);
    size_t columns = expected->columns ? expected->columns * expected->element.number_count : count;
    Difference difference = {expected, expected->buffer, wrong, count / columns, columns,
                             count,    has_finding};
    print_first(out, &difference);
    if (count > 2)
        print_map(out, &difference);
    print_cause(out, &difference);
}
