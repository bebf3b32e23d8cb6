/** @file
 * The marker in every skeleton. A task counts as not started while it still calls NOT_STARTED().
 */
#ifndef NOT_STARTED_H
#define NOT_STARTED_H

#include <assert.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Where a marker was reached; `file` is NULL for nowhere. */
typedef struct {
    const char *file;
    int line;
} MarkerPlace;

void not_started_mark(const char *file, int line);

/** The marker reached since the last call of this function, if any. */
MarkerPlace not_started_take(void);

/** For a lab's program, after calling a task: if a marker was reached, says that `task` is skipped
 * and returns true. */
bool not_started_report(const char *task);

#ifdef __cplusplus
}
#endif

#define NOT_STARTED_MESSAGE "this task is not started: it still calls NOT_STARTED()"

#ifdef __CUDA_ARCH__
/* A kernel cannot call the host, so it stops as a failed assertion does. */
#define NOT_STARTED() __assert_fail(NOT_STARTED_MESSAGE, __FILE__, __LINE__, __func__)
#else
#define NOT_STARTED() not_started_mark(__FILE__, __LINE__)
#endif

#endif
