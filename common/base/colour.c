#include "base/colour.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool is_terminal(FILE *out) {
    const char *kind = getenv("TERM");
    return kind && kind[0] && strcmp(kind, "dumb") != 0 && isatty(fileno(out));
}

static bool takes_colour(FILE *out) {
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && refusal[0]) && is_terminal(out);
}

void print_in(FILE *out, Colour colour, const char *format, ...) {
    static const char *const CODES[] = {
        [BOLD] = "1", [FAINT] = "2", [RED] = "1;31", [GREEN] = "32", [YELLOW] = "33"};
    bool is_coloured = colour != PLAIN && takes_colour(out);
    if (is_coloured)
        fprintf(out, "\033[%sm", CODES[colour]);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(out, format, arguments);
    va_end(arguments);
    if (is_coloured)
        fputs("\033[0m", out);
}

/* Where the word follows the line's place; an indented line only quotes or explains. */
static const char *severity_in(const char *line, size_t length, const char *word) {
    const char *found = line[0] == ' ' ? NULL : memmem(line, length, word, strlen(word));
    return found ? found + strlen(": ") : NULL;
}

void print_report(FILE *out, const char *text) {
    if (!takes_colour(out)) {
        fputs(text, out);
        return;
    }
    for (const char *line = text, *end = NULL; *line; line = end + (*end == '\n')) {
        end = strchrnul(line, '\n');
        const char *error = severity_in(line, (size_t)(end - line), ": error: ");
        const char *word = error ? error : severity_in(line, (size_t)(end - line), ": warning: ");
        if (word) {
            print_in(out, BOLD, "%.*s", (int)(word - line), line);
            line = strchr(word, ' ');
            print_in(out, error ? RED : YELLOW, "%.*s", (int)(line - word), word);
        }
        print_in(out, word ? BOLD : PLAIN, "%.*s", (int)(end - line), line);
        fputs(*end ? "\n" : "", out);
    }
}
