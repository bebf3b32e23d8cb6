/* Lab 00's program: takes a small table through all eight puzzles. */
#include "first_steps.h"

#include "answer_check.h"
#include "arguments.h"
#include "buffers.h"
#include "cuda_check.h"
#include "lab_program.h"
#include "number_file.h"
#include "print_matrix.h"

#include <math.h>
#include <string.h>

static const char help[] =
    "Usage: make run LAB=00 ARGS='[FILE]'\n"
    "Takes a table through each puzzle, and prints what comes out.\n"
    "\n"
    "  FILE  a table of up to 1024 numbers; by default, five days' highs and lows\n";

enum { MOST = 1024 }; /* the threads that a block can have */

typedef enum { INDEX, GUARD, BLOCKS, STRIDE, MIRROR, FLIP, NEIGHBOUR, HOST, PUZZLES } Puzzle;

static const char *const TITLES[PUZZLES][2] = {{"puzzle_index", "plus 10"},
                                               {"puzzle_guard", "doubled"},
                                               {"puzzle_blocks", "squared"},
                                               {"puzzle_stride", "negated"},
                                               {"puzzle_mirror", "mirrored"},
                                               {"puzzle_flip", "upside down"},
                                               {"puzzle_neighbour", "less the one before"},
                                               {"puzzle_host", "absolute"}};

typedef struct {
    Puzzle puzzle;
    int rows, cols;
    float in[MOST], out[MOST];
    float *d_in, *d_out;
} Job;

static void call_puzzle(void *context) {
    Job *job = context;
    int n = job->rows * job->cols;
    switch (job->puzzle) {
    case INDEX: puzzle_index(job->d_in, job->d_out, n); break;
    case GUARD: puzzle_guard(job->d_in, job->d_out, n); break;
    case BLOCKS: puzzle_blocks(job->d_in, job->d_out, n); break;
    case STRIDE: puzzle_stride(job->d_in, job->d_out, n); break;
    case MIRROR: puzzle_mirror(job->d_in, job->d_out, job->rows, job->cols); break;
    case FLIP: puzzle_flip(job->d_in, job->d_out, job->rows, job->cols); break;
    case NEIGHBOUR: puzzle_neighbour(job->d_in, job->d_out, n); break;
    default: puzzle_host(job->in, job->out, n);
    }
}

static float due_at(const Job *job, int i) {
    const float *in = job->in;
    int row = i / job->cols, col = i % job->cols;
    switch (job->puzzle) {
    case INDEX: return in[i] + 10;
    case GUARD: return 2 * in[i];
    case BLOCKS: return in[i] * in[i];
    case STRIDE: return -in[i];
    case MIRROR: return in[row * job->cols + job->cols - 1 - col];
    case FLIP: return in[(job->rows - 1 - row) * job->cols + col];
    case NEIGHBOUR: return i > 0 ? in[i] - in[i - 1] : 0;
    default: return fabsf(in[i]);
    }
}

/* A puzzle that is not started counts as right. */
static bool try_puzzle(Job *job) {
    size_t n = (size_t)job->rows * job->cols;
    ProgramStep step = {TITLES[job->puzzle][0], call_puzzle, job, .clock = TIMER_WALL};
    device_array_poison(job->d_out, n, sizeof(float));
    memset(job->out, 0xFF, sizeof job->out);
    if (!program_step_run(&step))
        return true;
    if (job->puzzle != HOST)
        CUDA_CHECK(cudaMemcpy(job->out, job->d_out, n * sizeof(float), cudaMemcpyDeviceToHost));
    AnswerCheck check = {0};
    for (int i = 0; i < (int)n; i++)
        answer_compare(&check, job->out[i], due_at(job, i), 0, "out[%d]", i);
    printf("%s:\n", step.name);
    print_float_matrix(TITLES[job->puzzle][1], job->out, job->rows, job->cols);
    bool right = answer_report(&check);
    if (job->puzzle == HOST)
        program_step_print_cost(&step);
    return right;
}

int main(int argc, char **argv) {
    Arguments arguments = arguments_start(argc, argv, help);
    arguments_expect_at_most(&arguments, 1);
    Job job = {.rows = 2, .cols = 5, .in = {4, 6, 3, -1, 2, -3, 0, -2, -7, -5}};
    if (arguments.count == 1) {
        NumberTable table = number_file_load(arguments.words[0], MOST);
        job.rows = (int)table.rows;
        job.cols = (int)table.cols;
        memcpy(job.in, table.values, table.rows * table.cols * sizeof(float));
        number_table_free(&table);
    }
    program_print_backend();
    print_float_matrix("in", job.in, job.rows, job.cols);
    size_t n = (size_t)job.rows * job.cols;
    job.d_in = device_array_from(job.in, n, sizeof(float));
    job.d_out = device_array(n, sizeof(float));
    bool right = true;
    for (job.puzzle = INDEX; job.puzzle < PUZZLES; job.puzzle++)
        right &= try_puzzle(&job);
    CUDA_CHECK(cudaFree(job.d_in));
    CUDA_CHECK(cudaFree(job.d_out));
    return right ? 0 : 1;
}
