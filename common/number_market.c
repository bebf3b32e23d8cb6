#include "number_market.h"

#include "arguments.h"
#include "buffers.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_WORDS = 5 };

typedef struct {
    NumberSource *source;
    NumberEntries *matrix;
    size_t room;
    LineCell words[MOST_WORDS + 1]; /* of the present line */
    size_t word_count;
    bool is_array, is_pattern;
    float mirror;            /* an entry's factor across the diagonal: 1, -1, or 0 for none */
    size_t declared;         /* how many entries the file is to list */
    size_t size_line;        /* where it says so */
    size_t triangle_line[2]; /* the last entry below the diagonal, and above it */
} Market;

bool is_market_banner(const char *line) {
    line += strspn(line, " \t\"");
    return *line == '%' && strncasecmp(line + strspn(line, "% "), "MatrixMarket", 12) == 0;
}

static FilePlace place_of_word(const Market *market, size_t column) {
    return (FilePlace){market->source->line_number, column};
}

static void cut_into_words(Market *market, const char *line) {
    CellWalk walk = {.rest = line, ' '};
    market->word_count = 0;
    while (market->word_count <= MOST_WORDS &&
           cells_next(&walk, &market->words[market->word_count]))
        market->word_count++;
}

/* Passes over comments and empty lines. */
static bool next_words(Market *market) {
    while (source_next_line(market->source)) {
        cut_into_words(market, market->source->line);
        if (market->word_count > 0 && !strchr("%#", market->words[0].text[0]))
            return true;
    }
    return false;
}

static bool word_is(const Market *market, size_t index, const char *text) {
    return index < market->word_count && strcasecmp(market->words[index].text, text) == 0;
}

static bool read_banner(Market *market) {
    cut_into_words(market, market->source->line + strspn(market->source->line, "% \t"));
    market->is_array = word_is(market, 2, "array");
    market->is_pattern = word_is(market, 3, "pattern") && !market->is_array;
    if (word_is(market, 4, "symmetric") || word_is(market, 4, "hermitian"))
        market->mirror = 1;
    if (word_is(market, 4, "skew-symmetric"))
        market->mirror = -1;
    bool is_real = word_is(market, 3, "real") || word_is(market, 3, "double") ||
                   word_is(market, 3, "integer") || word_is(market, 3, "unsigned-integer");
    if (word_is(market, 1, "matrix") && (market->is_array || word_is(market, 2, "coordinate")) &&
        (is_real || market->is_pattern) && (market->mirror != 0 || word_is(market, 4, "general")))
        return true;
    return source_fail(market->source, place_of_word(market, 0),
                       "this kind of Matrix Market file is not read; it must say matrix; array or "
                       "coordinate; real, integer or pattern; and general, symmetric or "
                       "skew-symmetric");
}

static bool read_count(const Market *market, size_t index, const char *what, size_t low,
                       size_t high, size_t *count) {
    long long value;
    if (!parse_whole(market->words[index].text, (long long)low, (long long)high, &value))
        return source_fail(market->source, place_of_word(market, index + 1),
                           "%s must be a whole number from %zu to %zu, not \"%s\"", what, low, high,
                           market->words[index].text);
    *count = (size_t)value;
    return true;
}

static bool read_size(Market *market, bool is_for_table) {
    NumberSource *source = market->source;
    NumberEntries *matrix = market->matrix;
    if (!next_words(market) && *source->table->error)
        return false;
    FilePlace line = place_of_word(market, 0);
    market->size_line = line.line;
    if (market->word_count != (market->is_array ? 2 : 3) || market->words[0].text[0] == '%')
        return source_fail(source, line, "the size is due here: the numbers of rows%s",
                           market->is_array ? " and columns" : ", columns and entries");
    if (!read_count(market, 0, "the number of rows", 1, INT_MAX, &matrix->rows) ||
        !read_count(market, 1, "the number of columns", 1, INT_MAX, &matrix->cols))
        return false;
    size_t rows = matrix->rows, cells = rows * matrix->cols;
    if (market->mirror != 0 && rows != matrix->cols)
        return source_fail(source, line, "a symmetric matrix cannot be %zu x %zu", rows,
                           matrix->cols);
    market->declared = market->mirror == 0  ? cells
                       : market->mirror > 0 ? (cells + rows) / 2
                                            : (cells - rows) / 2;
    if (!market->is_array &&
        !read_count(market, 2, "the number of entries", 0, LLONG_MAX / 2, &market->declared))
        return false;
    /* Whoever takes entries still needs a vector as long as a row, and one as long as a column. */
    size_t most = source->most_values;
    if (market->declared > most || rows > most || matrix->cols > most ||
        (is_for_table && cells > most))
        return source_fail(
            source, line, "this %zu x %zu matrix of %zu entries goes past the limit of %zu numbers",
            rows, matrix->cols, market->declared, most);
    return true;
}

static bool add_entry(Market *market, size_t row, size_t col, double value) {
    NumberEntries *matrix = market->matrix;
    if (matrix->count == market->source->most_values)
        return source_fail(market->source, place_of_word(market, 0),
                           "with its mirror image, the matrix goes past the limit of %zu numbers",
                           matrix->count);
    if (matrix->count == market->room) {
        market->room = 2 * market->room + 16;
        matrix->entries = host_array_resize(matrix->entries, market->room, sizeof(NumberEntry));
    }
    matrix->entries[matrix->count++] = (NumberEntry){(int)row, (int)col, (float)value};
    return true;
}

/* An array goes down each column, which starts at or below the diagonal if it has a mirror. */
static size_t top_of_column(const Market *market, size_t col) {
    return market->mirror == 0 ? 0 : col + (market->mirror < 0);
}

/* `row` and `col` are an array's next place. */
static bool read_entry(Market *market, size_t row, size_t col) {
    NumberSource *source = market->source;
    FilePlace line = place_of_word(market, 0);
    size_t words = market->is_array ? 1 : market->is_pattern ? 2 : 3;
    if (market->word_count != words)
        return source_fail(source, line, "by the file's first line, an entry is %s",
                           words == 1   ? "one value"
                           : words == 2 ? "a row and a column"
                                        : "a row, a column and a value");
    if (!market->is_array) {
        if (!read_count(market, 0, "a row", 1, market->matrix->rows, &row) ||
            !read_count(market, 1, "a column", 1, market->matrix->cols, &col))
            return false;
        row--, col--;
    }
    double value = 1;
    if (!market->is_pattern &&
        !source_number(source, place_of_word(market, words), market->words[words - 1].text, &value))
        return false;
    if (market->is_array && value == 0)
        return true;
    if (market->mirror < 0 && row == col && value != 0)
        return source_fail(source, line, "a skew-symmetric matrix has only zeros on its diagonal");
    if (market->mirror == 0 || row == col)
        return add_entry(market, row, col, value);
    market->triangle_line[row < col] = line.line;
    if (market->triangle_line[row > col])
        return source_fail(
            source, line,
            "this entry and that on line %zu lie on both sides of the diagonal; list "
            "one triangle, or call the matrix general",
            market->triangle_line[row > col]);
    // NOLINTNEXTLINE(readability-suspicious-call-argument): the mirror image
    return add_entry(market, row, col, value) &&
           add_entry(market, col, row, market->mirror * value);
}

static bool read_entries(Market *market) {
    size_t listed = 0, row = top_of_column(market, 0), col = 0;
    for (; next_words(market); listed++) {
        if (listed == market->declared)
            return source_fail(market->source, place_of_word(market, 0),
                               "this is one more than the %zu entries that line %zu announces",
                               listed, market->size_line);
        if (!read_entry(market, row, col))
            return false;
        if (++row == market->matrix->rows)
            row = top_of_column(market, ++col);
    }
    if (*market->source->table->error)
        return false;
    return listed == market->declared ||
           source_fail(market->source, (FilePlace){market->size_line, 0},
                       "this announces %zu entries, but the file ends after %zu", market->declared,
                       listed);
}

static int compare_places(const void *first, const void *second) {
    const NumberEntry *a = first, *b = second;
    return a->row != b->row ? a->row - b->row : a->col - b->col;
}

/* Entries for one place add up, as they do in SciPy and MATLAB. */
static bool sort_and_merge(const Market *market) {
    NumberEntries *matrix = market->matrix;
    if (matrix->count == 0)
        return true;
    qsort(matrix->entries, matrix->count, sizeof(NumberEntry), compare_places);
    NumberEntry *last = matrix->entries;
    for (const NumberEntry *entry = last + 1; entry < matrix->entries + matrix->count; entry++) {
        if (compare_places(entry, last) != 0)
            *++last = *entry;
        else if (isinf(last->value += entry->value))
            return source_fail(
                market->source, (FilePlace){0},
                "the entries for row %d, column %d add up to more than a float holds",
                last->row + 1, last->col + 1);
    }
    matrix->count = (size_t)(last + 1 - matrix->entries);
    return true;
}

static bool read_market(Market *market, bool is_for_table) {
    return read_banner(market) && read_size(market, is_for_table) && read_entries(market) &&
           sort_and_merge(market);
}

bool market_read_entries(NumberSource *source, NumberEntries *matrix) {
    return read_market(&(Market){.source = source, .matrix = matrix}, false);
}

bool market_read_table(NumberSource *source) {
    NumberEntries matrix = {0};
    Market market = {.source = source, .matrix = &matrix};
    bool read = read_market(&market, true);
    FilePlace place = {market.size_line, 0};
    for (size_t row = 0, next = 0; read && row < matrix.rows; row++) {
        for (size_t col = 0; col < matrix.cols; col++) {
            bool is_listed = next < matrix.count && (size_t)matrix.entries[next].row == row &&
                             (size_t)matrix.entries[next].col == col;
            source_add_value(source, place, is_listed ? matrix.entries[next++].value : 0);
        }
        source_end_row(source, place.line);
    }
    free(matrix.entries);
    return read;
}
