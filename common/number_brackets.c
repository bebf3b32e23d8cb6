#include "number_brackets.h"

#include <ctype.h>
#include <string.h>

#define BLANKS " \t"
#define NAME "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."

/* What stands between two numbers of a row. */
typedef enum { GAP_NONE, GAP_BLANK, GAP_COMMA, GAP_BARE_COMMA } Gap;

typedef struct {
    NumberSource *source;
    int depth, number_depth; /* how many brackets are open; and are, around every number */
    int calls;               /* how many parentheses are open, as that of array( */
    size_t arrays, array_line;
    FilePlace last;  /* of the row's last number; column 0 before its first */
    size_t row_line; /* where the row began */
    Gap gap;
    bool has_gap[GAP_BARE_COMMA + 1];
} Brackets;

static const char *after_blanks(const char *text) {
    return text + strspn(text, BLANKS);
}

/* The first bracket of `[`, `a = [`, `np.array([` or `Float32[`; otherwise NULL. */
static const char *first_bracket(const char *text) {
    text = after_blanks(text);
    const char *sign = after_blanks(text + strspn(text, NAME));
    if (sign > text && (*sign == '=' || *sign == ':'))
        text = after_blanks(sign + 1);
    if (isalpha((unsigned char)*text)) {
        text += strspn(text, NAME);
        text += *text == '(';
    }
    return *text == '[' ? text : NULL;
}

bool opens_brackets(const char *line) {
    const char *bracket = first_bracket(line);
    if (!bracket)
        return false;
    /* Headings such as x[0] and t[1/s] are not Julia's Float32[0]. */
    bool follows_name = bracket > line && isalnum((unsigned char)bracket[-1]);
    if (follows_name && !strstr(line, "Float") && !strstr(line, "Int"))
        return false;
    const char *inside = after_blanks(bracket + 1);
    LineCell first = cell_of(inside, strcspn(inside, BLANKS "[],;"));
    return !*inside || *inside == '[' || strncmp(inside, "np.", 3) == 0 ||
           cell_number(first.text, &(double){0});
}

static bool fail_here(const Brackets *brackets, const char *cause) {
    return source_fail(brackets->source, (FilePlace){brackets->source->line_number, 0}, "%s",
                       cause);
}

static bool end_row(Brackets *brackets) {
    bool is_empty = brackets->last.column == 0;
    brackets->last.column = 0;
    brackets->gap = GAP_NONE;
    return is_empty || source_end_row(brackets->source, brackets->row_line);
}

static bool read_number(Brackets *brackets, const char *text, size_t length) {
    NumberSource *source = brackets->source;
    FilePlace place = {source->line_number, brackets->last.column + 1};
    /* NumPy 2 prints the numbers of a list as np.float64(1.5). */
    const char *inner = memchr(text, '(', length);
    if (inner && strncmp(text, "np.", 3) == 0 && text[length - 1] == ')') {
        length -= (size_t)(inner - text) + 2;
        text = inner + 1;
    }
    LineCell cell = cell_of(text, length);
    if (strcmp(cell.text, "...") == 0)
        return source_fail(source, place,
                           "\"...\" stands for numbers that were left out; save them all, as with "
                           "numpy.savetxt()");
    if (brackets->number_depth && brackets->number_depth != brackets->depth)
        return fail_here(brackets, "numbers and rows are mixed here; put each row in brackets");
    brackets->number_depth = brackets->depth;
    if (place.column == 1)
        brackets->row_line = place.line;
    else
        brackets->has_gap[brackets->gap] = true;
    if (brackets->has_gap[GAP_BARE_COMMA] &&
        (brackets->has_gap[GAP_BLANK] || brackets->has_gap[GAP_COMMA]))
        return fail_here(brackets, UNEVEN_SPACING);
    brackets->last = place;
    brackets->gap = GAP_BLANK;
    double value;
    return source_number(source, place, cell.text, &value) &&
           source_check_grouping(source, place, cell.text) &&
           source_add_value(source, place, value);
}

static bool read_comma(Brackets *brackets, char next) {
    if (brackets->depth < brackets->number_depth)
        return true; /* between rows */
    if (brackets->gap != GAP_BLANK)
        return source_fail(brackets->source,
                           (FilePlace){brackets->source->line_number, brackets->last.column + 1},
                           EMPTY_CELL);
    /* One that ends the line shows nothing of the file's habit. */
    brackets->gap = !next ? GAP_NONE : isblank((unsigned char)next) ? GAP_COMMA : GAP_BARE_COMMA;
    return true;
}

static bool read_mark(Brackets *brackets, const char *at) {
    if (*at == ',')
        return read_comma(brackets, at[1]);
    if ((*at == '[' && (++brackets->depth > 2 || brackets->last.column > 0)) ||
        (*at == ';' && brackets->depth == 2))
        return fail_here(brackets, "only a list of numbers, or a list of such rows, can be read");
    if (*at == ']' && brackets->depth == 2 && brackets->last.column == 0)
        return fail_here(brackets, "this row is empty");
    brackets->depth -= *at == ']';
    if (!end_row(brackets))
        return false;
    if (brackets->depth > 0 || brackets->arrays == 1 ||
        brackets->source->table->rows == brackets->arrays)
        return true;
    return fail_here(brackets, SEVERAL_ARRAYS);
}

/* Between arrays. Returns what follows the next one's first bracket, or NULL on failure. */
static const char *begin_array(Brackets *brackets, const char *at) {
    const char *bracket = first_bracket(at);
    if (!bracket) {
        source_fail(brackets->source, (FilePlace){brackets->source->line_number, 0},
                    "\"%.20s\" stands outside the brackets; remove it, or the brackets", at);
        return NULL;
    }
    if (brackets->arrays++ == 0 && strcspn(at, "=:") < (size_t)(bracket - at))
        brackets->source->table->first_name = cell_of(at, strspn(at, NAME));
    brackets->array_line = brackets->source->line_number;
    brackets->calls = bracket > at && bracket[-1] == '(';
    brackets->depth = 1;
    brackets->number_depth = 0;
    return bracket + 1;
}

static bool read_line(Brackets *brackets) {
    for (const char *at = brackets->source->line; *(at = after_blanks(at));) {
        if (*at == '%' || (*at == '#' && (!at[1] || at[1] == ' ')))
            break;
        if (brackets->depth > 0) {
            size_t length = strcspn(at, BLANKS "[],;");
            if (!(length ? read_number(brackets, at, length) : read_mark(brackets, at)))
                return false;
            at += length ? length : 1;
        } else if (brackets->calls > 0 && *at != '[') { /* as in ", dtype=float32)" */
            brackets->calls += (*at == '(') - (*at == ')');
            at++;
        } else if (*at == ';' || *at == ',') {
            at++;
        } else if (!(at = begin_array(brackets, at))) {
            return false;
        }
    }
    return true;
}

bool brackets_read_table(NumberSource *source) {
    Brackets brackets = {.source = source};
    while (read_line(&brackets) && source_next_line(source)) {
    }
    if (*source->table->error)
        return false;
    FilePlace start = {brackets.array_line, 0};
    if (brackets.depth > 0)
        return source_fail(source, start, "the bracket that opens here is never closed");
    return source->table->rows > 0 || source_fail(source, start, "the brackets hold no number");
}
