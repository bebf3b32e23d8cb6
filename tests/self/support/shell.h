/* Running commands and making files from a test. Tests start in the workbook's top folder, and each
 * is a process of its own, so nothing here needs freeing. */
#ifndef SHELL_H
#define SHELL_H

#include <criterion/criterion.h>
#include <string.h>

typedef struct {
    int status;   /* the exit status, or 128 plus the signal */
    char *output; /* standard output and standard error together */
} Outcome;

/* Runs a shell command with no input and none of the calling make's variables. */
Outcome shell(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* This test's own empty folder, removed when the test ends. */
const char *scratch(void);

/* Writes `text` to `name` below scratch(), making folders as needed, and returns the path. */
char *scratch_file(const char *name, const char *text);

char *file_text(const char *path);

char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The BUILD_DIR that `make test` was given. */
const char *build_dir(void);

/* A variable of its toolchain.mk, such as "BWRAP". */
const char *toolchain_setting(const char *name);

/* Skips the test unless the system has this program, which `make test` does not put on PATH. */
void require_program(const char *name);

#define EXPECT_STATUS(outcome, expected)                                                           \
    cr_expect_eq((outcome).status, expected, "status %d, not %d:\n%s", (outcome).status, expected, \
                 (outcome).output)
#define EXPECT_FAILURE(outcome)                                                                    \
    cr_expect_neq((outcome).status, 0, "status 0:\n%s", (outcome).output)
#define EXPECT_SAYS(outcome, text)                                                                 \
    cr_expect(strstr((outcome).output, text), "no \"%s\" in:\n%s", text, (outcome).output)
#define EXPECT_SILENT_ON(outcome, text)                                                            \
    cr_expect(!strstr((outcome).output, text), "\"%s\" in:\n%s", text, (outcome).output)

#endif
