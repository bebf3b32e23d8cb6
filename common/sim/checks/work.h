/* The bytes that pending kernels, copies and library calls use, and the races between them. */
#ifndef SIM_WORK_H
#define SIM_WORK_H

#include "checks/byte_set.h"
#include "checks/finding.h"
#include "checks/queues.h"

typedef enum {
    CLAIM_READ,
    CLAIM_WRITE,
    CLAIM_REWRITE, /* of the value that was there */
    CLAIM_ATOMIC,  /* an atomic or volatile write */
    CLAIM_POLL,    /* an atomic or volatile read */
} ClaimKind;

typedef struct {
    Ticket ticket;
    const char *name; /* of a kernel or a function */
    bool is_kernel;
    bool signals_host; /* it raises a flag that the host may watch in place of waiting */
    Trace trace;       /* may be empty if its call waits for it */
    unsigned claim_count;
} Work;

typedef struct {
    Work *work;
    const Region *region;
    ClaimKind kind;
    ByteSet bytes;
} Claim;

static inline bool claim_writes(const Claim *claim) {
    return claim->kind != CLAIM_READ && claim->kind != CLAIM_POLL;
}

typedef enum { WORK_CALL, WORK_ASYNC_CALL, WORK_KERNEL } WorkKind;

/* A piece of work lasts until work_end() or the next one. Of a grader's own, only an asynchronous
 * call stays pending. */
Ticket work_begin(Queue *queue, const char *name, WorkKind kind, const Trace *trace);
void work_claims(const Region *region, uint64_t address, uint64_t bytes, ClaimKind kind);
void work_end(void);

/* Older ones are forgotten, which can miss a race and cannot invent one. */
enum { MAX_PENDING_CLAIMS = 512 };

/* The oldest first; they last until the next call of any function here. */
const Claim *pending_claims(size_t *count);
void work_restart(void);

/* As in "kernel scale writes". */
Phrase describe_claim(const Claim *claim);

#endif
