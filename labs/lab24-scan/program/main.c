/* Lab 24's program: the running totals of some numbers, the positive ones, and all in order. */
#include "numbers.h"
#include "scan.h"

#include "answer_check.h"
#include "buffers.h"
#include "cuda_check.h"
#include "lab_program.h"

static const char help[] =
    "Usage: make run LAB=24 ARGS='[N | FILE] [NEW_FILE] [--print]'\n"
    "Scans, filters and sorts whole numbers, and shows what each step costs.\n"
    "\n"
    "  N         so many random numbers, 1 to 1e8. By default 1e7, or 1000 on the simulator\n"
    "  FILE      up to 1e7 whole numbers of 32 bits, signed or unsigned, taken row by row\n"
    "  NEW_FILE  gets them sorted, one on each line\n"
    "  --print   shows long lists in full\n"
    "\n"
    "The simulator takes up to 500000 numbers.\n";

enum { BLOCK_LENGTH = 1024 };

/* The arrays of n elements that all the steps use. */
typedef struct {
    Numbers numbers;
    unsigned *words, *d_in, *d_out; /* as the tasks see the numbers */
    long long *shown;
    size_t length; /* that is scanned, or that compact_positive() has kept */
    bool in_full, all_right;
} Job;

static void call_block(void *context) {
    const Job *job = context;
    scan_block(job->d_in, job->d_out, (int)job->length);
}

static void call_any(void *context) {
    const Job *job = context;
    scan_any(job->d_in, job->d_out, job->length);
}

static void call_compact(void *context) {
    Job *job = context;
    job->length = compact_positive((const int *)job->d_in, (int *)job->d_out, job->numbers.n);
}

/* Each timed call must start from the unsorted keys. */
static void call_sort(void *context) {
    const Job *job = context;
    CUDA_CHECK(cudaMemcpy(job->d_out, job->d_in, job->numbers.n * sizeof(unsigned),
                          cudaMemcpyDeviceToDevice));
    radix_sort(job->d_out, job->numbers.n);
}

/* Runs the step on job->words, and puts its output there. False if the task is not started. */
static bool run_on_words(Job *job, const ProgramStep *step) {
    size_t bytes = job->numbers.n * sizeof(unsigned);
    CUDA_CHECK(cudaMemcpy(job->d_in, job->words, bytes, cudaMemcpyHostToDevice));
    device_array_poison(job->d_out, job->numbers.n, sizeof(unsigned));
    if (!program_step_run(step))
        return false;
    CUDA_CHECK(cudaMemcpy(job->words, job->d_out, bytes, cudaMemcpyDeviceToHost));
    printf("%s:\n", step->name);
    return true;
}

static bool report(Job *job, const ProgramStep *step, const AnswerCheck *check, const char *list,
                   size_t count) {
    bool right = answer_report(check);
    if (right)
        print_numbers(list, job->shown, count, job->in_full);
    program_step_print_cost(step);
    job->all_right &= right;
    return right;
}

/* Sums that wrap are right for negative numbers too, when they are read as signed. */
static void try_scan(Job *job, const char *name, TimedWork *call, size_t length) {
    const long long *values = job->numbers.values;
    for (size_t i = 0; i < job->numbers.n; i++)
        job->words[i] = (unsigned)values[i];
    job->length = length;
    ProgramStep step = {name,
                        call,
                        job,
                        TIMER_EVENTS,
                        .bytes = 2.0 * (double)length * sizeof(unsigned),
                        .topics = COUNTS_TRANSFERS};
    if (!run_on_words(job, &step))
        return;
    AnswerCheck check = {0};
    bool has_wrapped = false;
    long long sum = 0;
    for (size_t i = 0; i < length; sum += values[i++]) {
        answer_compare(&check, job->words[i], (unsigned)sum, 0, "out[%zu]", i);
        job->shown[i] = job->numbers.least < 0 ? (long long)(int)job->words[i] : job->words[i];
        has_wrapped |= job->shown[i] != sum;
    }
    report(job, &step, &check,
           has_wrapped ? "  the sum before each, wrapped at 32 bits" : "  the sum before each",
           length);
}

/* An int cannot hold every number, so the task gets each one's position, from 1, with its sign. */
static void try_compact(Job *job) {
    const long long *values = job->numbers.values;
    for (size_t i = 0; i < job->numbers.n; i++)
        job->words[i] = (unsigned)(((values[i] > 0) - (values[i] < 0)) * (int)(i + 1));
    ProgramStep step = {"compact_positive", call_compact, job, TIMER_WALL,
                        .topics = COUNTS_TRANSFERS};
    if (!run_on_words(job, &step))
        return;
    AnswerCheck check = {0};
    size_t kept = 0;
    for (size_t i = 0; i < job->numbers.n; i++) {
        if (values[i] <= 0)
            continue;
        answer_compare(&check, (int)job->words[kept], (double)(i + 1), 0, "out[%zu]", kept);
        job->shown[kept++] = values[i];
    }
    if (job->length != kept)
        answer_compare(&check, (double)job->length, (double)kept, 0, "the count");
    report(job, &step, &check, "  the positive ones", kept);
}

static int ascending(const void *first, const void *second) {
    long long a = *(const long long *)first, b = *(const long long *)second;
    return (a > b) - (a < b);
}

/* Returns whether job->shown holds the numbers as the task has sorted them. */
static bool try_sort(Job *job) {
    const Numbers *numbers = &job->numbers;
    for (size_t i = 0; i < numbers->n; i++) {
        job->words[i] = (unsigned)(numbers->values[i] - numbers->least);
        job->shown[i] = numbers->values[i];
    }
    ProgramStep step = {"radix_sort", call_sort, job, TIMER_WALL, .topics = COUNTS_TRANSFERS};
    if (!run_on_words(job, &step))
        return false;
    qsort(job->shown, numbers->n, sizeof *job->shown, ascending);
    AnswerCheck check = {0};
    for (size_t i = 0; i < numbers->n; i++)
        answer_compare(&check, job->words[i], (double)(job->shown[i] - numbers->least), 0,
                       "keys[%zu]", i);
    return report(job, &step, &check, "  in order", numbers->n);
}

int main(int argc, char **argv) {
    Arguments arguments = arguments_start(argc, argv, help);
    Job job = {.in_full = arguments_take_flag(&arguments, "--print"), .all_right = true};
    arguments_expect_at_most(&arguments, 2);
    job.numbers = numbers_from(&arguments);
    size_t n = job.numbers.n;
    program_print_backend();
    print_numbers("The numbers", job.numbers.values, n, job.in_full);
    job.words = host_array(n, sizeof(unsigned));
    job.shown = host_array(n, sizeof(long long));
    job.d_in = device_array(n, sizeof(unsigned));
    job.d_out = device_array(n, sizeof(unsigned));

    try_scan(&job, "scan_block", call_block, n < BLOCK_LENGTH ? n : BLOCK_LENGTH);
    try_scan(&job, "scan_any", call_any, n);
    try_compact(&job);
    bool is_sorted = try_sort(&job);
    long long middle_two = is_sorted ? job.shown[(n - 1) / 2] + job.shown[n / 2] : 0;
    if (is_sorted)
        printf("The median is %.15g\n", (double)middle_two / 2);
    if (arguments.count == 2 && is_sorted)
        save_numbers(arguments.words[1], job.shown, n);
    else if (arguments.count == 2)
        printf("%s is not written, for want of a right answer\n", arguments.words[1]);

    CUDA_CHECK(cudaFree(job.d_in));
    CUDA_CHECK(cudaFree(job.d_out));
    free(job.words);
    free(job.shown);
    free(job.numbers.values);
    return job.all_right ? 0 : 1;
}
