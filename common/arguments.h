/** @file
 * Command-line arguments: take the flags out first, then read the words that remain. Whatever is
 * wrong is refused by name, which atoi() cannot do: it reads "1e7" as 1 and "ten" as 0.
 */
#ifndef ARGUMENTS_H
#define ARGUMENTS_H

#include <stdbool.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The words after the program's name that have not been taken out. */
typedef struct {
    char **words;
    int count;
} Arguments;

/** Starts on main()'s arguments. If `--help` or `-h` is among them, prints `help` and exits. */
Arguments arguments_start(int argc, char **argv, const char *help);

/** Takes `flag` out, wherever it stands, and says whether it was there. */
bool arguments_take_flag(Arguments *arguments, const char *flag);

/** Call after taking the flags. Refuses any other option, and more than `most` words. */
void arguments_expect_at_most(const Arguments *arguments, int most);

/** `text` as a whole number from `low` to `high`, or a refusal that calls it `name`. */
long long argument_whole(const char *name, const char *text, long long low, long long high);

/** Whether all of `text` is a decimal number, such as 12, -0.5 or 1e7. If so, stores it. */
bool parse_decimal(const char *text, double *value);

/** The same for a whole number from `low` to `high`. */
bool parse_whole(const char *text, long long low, long long high, long long *value);

/** Opens a new file for a program's results. It refuses to replace one that is there. */
FILE *output_create(const char *path);

/** Closes it. If not all could be written, removes it and refuses. */
void output_finish(FILE *file, const char *path);

/** The exit status for input that a program refuses. A wrong answer or a failed call gives 1. */
enum { EXIT_REFUSED = 2 };

/** Prints an error, formatted as by printf(), and exits with EXIT_REFUSED. */
void refuse_input(const char *format, ...) __attribute__((noreturn, format(printf, 1, 2)));

#ifdef __cplusplus
}
#endif

#endif
