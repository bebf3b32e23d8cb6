/* Which threads run, and which one stops. gdb is shown one thread of a kernel, the focus. While it
 * follows that one, the other warps wait, unless the focus is itself waiting for them. */
#ifndef SIM_CONTROL_H
#define SIM_CONTROL_H

#include "debug/threads.h"

typedef enum { VIEW_FOCUS, VIEW_OTHER, VIEW_COUNT } View; /* the other thread of a race */

Thread viewed_thread(View view);

/* How many of them gdb can be shown: none unless a kernel is stopped. */
unsigned view_count(void);

/* The user has seen this stop: it was not one that gdb only passed through. */
void note_shown(void);

/* At the next resume, the focus moves there instead. */
void ask_for_focus(Thread thread);

/* Stops the running kernel, if there is one. */
bool interrupt_kernel(void);

typedef enum {
    RESUME_CONTINUE = 'c',
    RESUME_STEP = 's',  /* until the focus leaves a range of addresses */
    RESUME_ALONE = 'a', /* the same, but gdb only wants it off a breakpoint */
    RESUME_OTHER = 'o', /* a step of VIEW_OTHER */
} Resume;

/* Returns NULL, or the next stop if nothing need run to reach it. */
const char *resume(Resume how, uint64_t from, uint64_t to);

#endif
