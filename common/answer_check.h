/** @file
 * How a program checks its own answer: compare each value with a reference, then report once.
 */
#ifndef ANSWER_CHECK_H
#define ANSWER_CHECK_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Start from all zeros. */
typedef struct {
    size_t compared, wrong;
    char first_wrong[200]; /**< where, what came, and what should have */
} AnswerCheck;

/** Whether `got` is within `tolerance` of `expected`, or the same infinity. NaN never is. */
bool answer_is_close(double got, double expected, double tolerance);

/** Compares one value. `place` and what follows name it, as for printf(): `"c[%d]", i`. */
void answer_compare(AnswerCheck *check, double got, double expected, double tolerance,
                    const char *place, ...) __attribute__((format(printf, 5, 6)));

/** Prints the verdict, indented, and returns true if every value was right. */
bool answer_report(const AnswerCheck *check);

#ifdef __cplusplus
}
#endif

#endif
