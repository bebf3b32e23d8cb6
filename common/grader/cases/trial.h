/* Where a test stands, and what it writes down for the judge. */
#ifndef CASES_TRIAL_H
#define CASES_TRIAL_H

#include "random.h"
#include "records.h"

/* The ways in which a case is tried. */
typedef enum {
    PASS_FIRST,
    PASS_AGAIN,       /* with fresh values, and the blocks in reverse order */
    PASS_SAMPLED,     /* on vast arrays, in place of all the others */
    PASS_UNOPTIMISED, /* on the -G module, for findings only */
    PASS_REPLAYED,    /* the host reads back what it read last time, which must not show */
    PASS_IDLE,        /* the device does nothing, which must show */
    PASS_SPOILT,      /* its arithmetic gives NaN, which must show */
    PASS_FAILING,     /* an allocation or a copy fails */
    PASS_TIMED,       /* for its estimate alone, in place of all the others */
} Pass;

/* What a task's contract allows and asks for. */
typedef struct {
    bool takes_host_pointers; /* so it must free what it allocates, and notice a failed call */
    bool does_arithmetic, may_call_libraries, may_download, may_skip_barriers;
} Terms;

enum { SHOWN_BYTES = 1500 };

/* One try of one case. */
typedef struct {
    char call[400];
    size_t size;                  /* the numbers in its arrays */
    json_t *failures[COST_COUNT]; /* the first of each cost */
    char last_finding[600];
    bool is_in_call, is_vast;
    size_t telling, telling_right; /* numbers that no idle task would get right; see compare.c */
    uint64_t steps;
    char printed[SHOWN_BYTES + 1];
    size_t printed_bytes;
} Try;

typedef struct {
    const json_t *orders;
    const json_t *debug; /* under a debugger: what to try. Nothing is recorded, and all is shown */
    Terms terms;
    size_t case_number; /* within the test */
    Pass pass;
    unsigned failing_call; /* counting from 1 */
    bool has_raced;        /* in shared memory */
    bool is_hopeless;      /* not started, unsupported or endless: more cases would say no more */
    Random random;
    Try try;
} Trial;

extern Trial trial;

/* Reads the orders, and skips the test if an earlier one of its kind was hopeless. */
void begin_test(void);

/* Whether results count in this pass. */
bool is_ordinary_pass(void);

void note_printed(const char *text, size_t length);
void record(const char *event, json_t *fields);

/* `details` may be NULL. They are kept until record_failures(). */
void add_failure(Cost cost, const char *what, const char *details);
void record_failures(void);

/* Zeroed memory that lasts until the next release_scratch(). */
void *scratch_array(size_t count, size_t size);
size_t scratch_bytes_from(const void *address);
void release_scratch(void);

double random_real(void);
uint64_t random_bits(void);

#endif
