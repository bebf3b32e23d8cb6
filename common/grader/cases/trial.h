/* What the files of the graders' harness share. A Criterion test supervises; the task itself runs
 * in a child process, which may die in any way and cost no more than its case. */
#ifndef TRIAL_H
#define TRIAL_H

#include "grader.h"
#include "random.h"
#include "records.h"

#include <stdio.h>

enum { RECORD_BYTES = 1 << 18, CPU_SECONDS = 10, WALL_SECONDS = 30 };

/* In memory that the child shares with its supervisor. */
typedef struct {
    size_t case_index; /* the case being tried */
    size_t case_size;  /* the elements in its arrays, to find the smallest failure */
    char call[256];
    bool case_failed;
    bool reached_end;
    bool is_hopeless; /* not started, unsupported or endless: further cases would say no more */
    unsigned finding_count;
    char last_finding[512];
    char death[512];       /* where the child saw its end coming */
    char failed_call[512]; /* the call that was made to fail */
    long printed_before_failure;
    bool returned_after_failure;
    size_t record_length;
    char records[RECORD_BYTES];
} Progress;

typedef struct {
    Orders orders;
    Pass pass;
    Progress *progress;
    unsigned failing_call; /* in PASS_ERRORS, counting from 1 */
    bool is_alone;         /* under a debugger: print, and stop at findings */
    bool is_in_call, spoils_arithmetic;
    uint64_t spoilt_downloads; /* in the last call */
    Random random;
} Trial;

extern Trial trial;

/* recording.c */
void record(const char *event, json_t *fields);

/* Only a case's first failure is kept. `details` may be NULL. */
void record_failure(Part part, const char *what, const char *details);

/* The task is not started; this ends the process. */
_Noreturn void record_marker(const char *file, int line);
Part part_of_results(void);
char *printed_path(void);

/* calls.c */
bool pass_includes(Pass pass, const Case *candidate);
void prepare_process(void);
void try_case(size_t index);

/* observe.c */
void start_observing(void);
void forget_last_call(void);
void check_common_rules(void);

/* deaths.c: notes where the task crashes, exits or runs out of time. */
void watch_for_death(void);
void set_time_limit(bool running);
char *describe_death(int wait_status);

/* arrays.c */
typedef struct {
    double *values;
    bool *untouched; /* still holds the poison */
} Contents;

Contents read_back(const Array *array);
void check_inputs_unchanged(void);
void release_arrays(void);

/* diagnosis.c: where the wrong elements lie and what that suggests. */
void explain_difference(FILE *out, const Expectation *expected, Contents got, const bool *wrong);
bool is_close(double got, double expected, double tolerance);

/* supervisor.c: returns the number of failures and findings. */
unsigned run_pass(void);

#endif
