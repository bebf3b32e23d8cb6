#include "number_cells.h"

#include "arguments.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"
#define DIGITS "0123456789"

/* The first character of `text` that is in `stops` and not between quotes, or the end. */
static const char *find_unquoted(const char *text, const char *stops) {
    bool quoted = false;
    for (; *text && (quoted || !strchr(stops, *text)); text++)
        if (*text == '"')
            quoted = !quoted;
    return text;
}

char cells_separator(const char *line) {
    line += strspn(line, BLANKS);
    if (*find_unquoted(line, ";"))
        return ';';
    /* A tab at the end of the line or after a comma only pads. */
    const char *tab = find_unquoted(line, "\t");
    if (*tab && tab[strspn(tab, BLANKS)] && tab[-1] != ',')
        return '\t';
    return *find_unquoted(line, ",") ? ',' : ' ';
}

/* Narrows the text from *start to *end, so that it has no blanks at either end. */
static void trim(const char **start, const char **end) {
    while (*start < *end && isblank((unsigned char)**start))
        ++*start;
    while (*start < *end && isblank((unsigned char)(*end)[-1]))
        --*end;
}

bool cells_next(CellWalk *walk, LineCell *cell) {
    const char *start = walk->rest + strspn(walk->rest, BLANKS);
    if (start[strspn(start, BLANKS ",;\"")] == '\0')
        return false;
    const char *tab = memchr(walk->rest, '\t', (size_t)(start - walk->rest));
    if (walk->separator == '\t' && walk->has_begun && tab &&
        memchr(tab + 1, '\t', (size_t)(start - tab - 1))) {
        walk->rest = tab + 1;
        *cell = (LineCell){{0}};
        return true;
    }
    walk->has_begun = true;
    char separator[] = {walk->separator, '\0'};
    const char *end = find_unquoted(start, isblank(walk->separator) ? BLANKS : separator);
    walk->rest = *end && !isblank(*end) ? end + 1 : end;

    trim(&start, &end);
    if (end - start >= 2 && *start == '"' && end[-1] == '"') {
        start++;
        end--;
        trim(&start, &end);
    }
    *cell = cell_of(start, (size_t)(end - start));
    return true;
}

LineCell cell_of(const char *text, size_t length) {
    LineCell cell = {{0}};
    size_t room = sizeof cell.text - 1;
    memcpy(cell.text, text, length < room ? length : room);
    if (length > room)
        memset(cell.text + room - 3, '.', 3);
    return cell;
}

bool cell_number(const char *text, double *value) {
    LineCell cell = cell_of(text, strlen(text));
    char *exponent = strpbrk(cell.text, "dD");
    if (exponent)
        *exponent = 'e';
    return parse_decimal(cell.text, value);
}

bool cell_marks_a_gap(const char *text) {
    static const char *const marks[] = {"NA",   "na",   "N/A",     "n/a", "n.a.", "<NA>", "NULL",
                                        "null", "None", "missing", "\\N", "?",    "-",    "."};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (strcmp(text, marks[i]) == 0)
            return true;
    /* A spreadsheet's errors, in any language: #N/A, #NV, #VALUE!, Err:502. */
    return (text[0] == '#' && isupper((unsigned char)text[1]) &&
            !islower((unsigned char)text[2])) ||
           strncmp(text, "Err:", 4) == 0;
}

bool cell_resembles_number(const char *text) {
    char *end;
    strtod(text, &end);
    if (end != text && *end == '\0')
        return true;
    /* Otherwise: does a digit come before any letter? */
    while (*text && !isalnum((unsigned char)*text))
        text++;
    return isdigit((unsigned char)*text);
}

bool cell_may_group_thousands(const char *text) {
    text += strspn(text, "+-");
    size_t before = strspn(text, DIGITS);
    const char *mark = text + before;
    return before >= 1 && before <= 3 && *text != '0' && (*mark == '.' || *mark == ',') &&
           strspn(mark + 1, DIGITS) == 3 && mark[4] == '\0';
}

bool cells_split_numbers(const char *line, char separator) {
    bool spaced_commas = separator == ',' && strstr(line, ", ");
    bool tabs = separator == '\t' && strchr(line, '\t');
    if (!spaced_commas && !tabs)
        return false;
    /* Look at what follows each run of digits that begins a number. */
    for (const char *at = line; *(at = find_unquoted(at, DIGITS));) {
        bool begins_number = at == line || at[-1] != '.';
        at += strspn(at, DIGITS);
        size_t next_digits = *at ? strspn(at + 1, DIGITS) : 0;
        if (begins_number && spaced_commas && *at == ',' && next_digits > 0)
            return true;
        if (begins_number && tabs && *at == ' ' && next_digits == 3)
            return true;
    }
    return false;
}
