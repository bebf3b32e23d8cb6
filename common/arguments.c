#include "arguments.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Arguments arguments_start(int argc, char **argv, const char *help) {
    Arguments arguments = {argv + 1, argc - 1};
    if (arguments_take_flag(&arguments, "--help") || arguments_take_flag(&arguments, "-h")) {
        fputs(help, stdout);
        exit(0);
    }
    return arguments;
}

bool arguments_take_flag(Arguments *arguments, const char *flag) {
    int kept = 0;
    for (int i = 0; i < arguments->count; i++)
        if (strcmp(arguments->words[i], flag) != 0)
            arguments->words[kept++] = arguments->words[i];
    bool found = kept < arguments->count;
    arguments->count = kept;
    return found;
}

void arguments_expect_at_most(const Arguments *arguments, int most) {
    for (int i = 0; i < arguments->count; i++) {
        const char *word = arguments->words[i];
        double number;
        if (word[0] == '-' && !parse_decimal(word, &number))
            refuse_input("unknown option \"%s\"; --help lists the options", word);
    }
    if (arguments->count > most)
        refuse_input("\"%s\" is one argument too many; see --help", arguments->words[most]);
}

long long argument_whole(const char *name, const char *text, long long low, long long high) {
    long long value;
    if (!parse_whole(text, low, high, &value))
        refuse_input("%s must be a whole number from %lld to %lld, not \"%s\"", name, low, high,
                     text);
    return value;
}

bool parse_decimal(const char *text, double *value) {
    if (text[strspn(text, "0123456789+-.eE")] != '\0')
        return false; /* strtod() would also take "nan", "inf" and hexadecimal */
    char *end;
    double number = strtod(text, &end);
    if (end == text || *end != '\0')
        return false;
    *value = number;
    return true;
}

bool parse_whole(const char *text, long long low, long long high, long long *value) {
    double number;
    if (!parse_decimal(text, &number) || number < (double)low || number > (double)high)
        return false;
    /* Where a point groups thousands, "10.000" does not mean ten. */
    bool has_decimals = strchr(text, '.') && !strpbrk(text, "eE");
    if (has_decimals || number != (double)(long long)number)
        return false;
    *value = (long long)number;
    return true;
}

FILE *output_create(const char *path) {
    FILE *file = fopen(path, "wbx");
    if (!file && errno == EEXIST)
        refuse_input("%s is there already, and is left as it is; name a new file", path);
    if (!file)
        refuse_input("%s: cannot create it: %s", path, strerror(errno));
    return file;
}

void output_finish(FILE *file, const char *path) {
    bool has_failed = ferror(file);
    if (fclose(file) != 0 || has_failed) {
        const char *cause = strerror(errno);
        remove(path);
        refuse_input("%s: cannot write it: %s", path, cause);
    }
    printf("Wrote %s\n", path);
}

void refuse_input(const char *format, ...) {
    fflush(stdout);
    fputs("error: ", stderr);
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
    exit(EXIT_REFUSED);
}
