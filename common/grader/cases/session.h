/* The task's process, from its start to its end, with a fresh device. Whatever finds that it has
 * ended, or must, does not return: it jumps to `session_escape`, and leaves `session_ending`. */
#ifndef CASES_SESSION_H
#define CASES_SESSION_H

#include "remote/wire.h"

#include <setjmp.h>

enum { CPU_SECONDS = 10, WAITING_SECONDS = 30 };

typedef enum {
    ENDED_BY_EXIT,   /* with the status `number` */
    ENDED_BY_SIGNAL, /* `number` */
    ENDED_RUNNING,
    ENDED_WAITING,
    ENDED_PRINTING,
    ENDED_BABBLING,  /* it sent what no stub would */
    ENDED_BY_GRADER, /* which has said why */
} EndingKind;

typedef struct {
    EndingKind kind;
    int number;
    const void *address; /* of a bad access */
    Trace trace;
} Ending;

extern sigjmp_buf session_escape;
extern Ending session_ending;

/* Does nothing if there is one already. */
void session_start(void);
void session_end(void);
_Noreturn void abandon_session(Ending ending);

/* The limits on time and printing start afresh. */
void session_restart_limits(void);

void send_message(Message message, const void *bytes);
void receive_bytes(void *bytes, size_t count);

/* The next call or return. Last words end the session. */
void receive_message(Message *message);

/* Takes in all that the task has printed so far. */
void collect_printed(void);

/* A sentence such as "it crashed at file:line: Segmentation fault". */
char *describe_ending(const Ending *ending);

#endif
