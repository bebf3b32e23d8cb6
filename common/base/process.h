/* Ending this program, and running others. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include <stdbool.h>

/* For a fault of the machine or the workbook, never of a student's code: status 2. */
_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Runs a program, and says whether it succeeded. */
bool run_program(char *const *arguments);

/* What a program prints, or NULL if it fails. */
char *output_of(char *const *arguments);

#endif
