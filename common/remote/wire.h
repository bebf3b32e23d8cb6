/* What a task's process and its grader say to each other. Each may call functions of the other's,
 * through the stubs that stubs.awk writes. The task's process does whatever it is asked. The grader
 * only answers calls of the runtime, and believes nothing. */
#ifndef REMOTE_WIRE_H
#define REMOTE_WIRE_H

#include "base/trace.h"

#include <string.h>

/* The task's end of their socket. */
enum { WIRE = 3 };

typedef enum {
    MESSAGE_CALL,   /* `name`, with its arguments in `values`, from `trace` */
    MESSAGE_RETURN, /* the result is in `values`; a NOT_STARTED() was met at `name`:`number` */

    /* To the task. These two are answered by a return, and `size` bytes after it. */
    MESSAGE_READ,
    MESSAGE_PEEK,   /* as many of the bytes as can be read */
    MESSAGE_WRITE,  /* `size` bytes follow */
    MESSAGE_MAP,    /* fresh pages at `address` */
    MESSAGE_FORBID, /* pages that fault */
    MESSAGE_GUARD,  /* pages that fault until its next call; `number` allows reads */
    MESSAGE_TRAP,   /* stop in the debugger */

    /* The task's last words, from `trace`. */
    MESSAGE_EXIT,  /* with the status `number` */
    MESSAGE_CRASH, /* of the signal `number`, at `address` */
} MessageKind;

typedef struct {
    uint32_t kind;
    int32_t number;
    void *address;
    uint64_t size;
    Trace trace;
    char name[512];
    uint8_t values[512];
} Message;

/* A function that the other process may call. The table ends with one that has no name. */
typedef struct {
    const char *name;
    void (*serve)(const void *arguments, void *result);
} Served;

extern const Served SERVED[];

static inline const Served *find_served(const char *name) {
    const Served *served = SERVED;
    while (served->name && strcmp(served->name, name) != 0)
        served++;
    return served->name ? served : NULL;
}

/* Calls the other process's function. Each side has its own. */
void call_remote(const char *name, const void *arguments, size_t argument_bytes, void *result,
                 size_t result_bytes);

/* The stubs pass each typed pointer through these. Only the grader does anything with it. */
#ifdef IN_GRADER
void *lend_to_task(const void *object, size_t bytes, bool is_const);
#define LENT(pointer, is_const) lend_to_task(pointer, sizeof *(pointer), is_const)
#define BORROWED(pointer) sim_host_object(pointer, 2048)
#define BORROWED_TEXT(pointer) sim_host_object(pointer, SIM_MAX_OBJECT_BYTES)
#else
#define LENT(pointer, is_const) (pointer)
#define BORROWED(pointer) (pointer)
#define BORROWED_TEXT(pointer) (pointer)
#endif

#endif
