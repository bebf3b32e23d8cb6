/* Softmax, and attention in float and from halves. Attention does 4·n²·d flops a head, and a whole
 * reference would take minutes, so some rows are checked. */
#include "../shared/attending.h"
#include "../shared/softmax.h"
#include "peers.h"
#include "workload.h"

#pragma weak softmax_rows
#pragma weak softmax_online
#pragma weak attention
#pragma weak attention_fast
#pragma weak attend_by_cudnn

static Softening softening(size_t rows) {
    return (Softening){.rows = (int)rows, .cols = is_small_run() ? 256 : 4096};
}

WORKLOAD(softening, Softening, .reference = soften);

/* A model of this width has as many heads as make it up. */
enum { MODEL_WIDTH = 4096, CHECKED_ROWS = 13 };

static int heads, n, d;
static float *values[3];
static void *q, *k, *v, *out;
static bool is_out_in_halves;

static void *new_matrix(int which, size_t count, bool is_in_halves) {
    values[which] = random_floats(PERIOD, -2, 2);
    if (!is_in_halves)
        return new_input(values[which], PERIOD, count, sizeof(float));
    Half *halves = new_on_host(PERIOD, sizeof *halves);
    for (size_t i = 0; i < PERIOD; i++)
        values[which][i] = half_as_float(halves[i] = truncated_to_half(values[which][i]));
    return new_input(halves, PERIOD, count, sizeof *halves);
}

static Work prepare(size_t tokens, int depth, bool is_in_halves) {
    n = (int)tokens, d = depth, heads = is_in_halves && !is_small_run() ? MODEL_WIDTH / d : 1;
    size_t count = (size_t)heads * tokens * (size_t)d;
    q = new_matrix(0, count, is_in_halves);
    k = new_matrix(1, count, is_in_halves);
    v = new_matrix(2, count, is_in_halves);
    out = new_output(count, sizeof(float));
    return (Work){4.0 * (double)count * n, (is_in_halves ? 10 : 16) * (double)count};
}

static Work prepare_floats(size_t tokens) {
    return prepare(tokens, 64, false);
}

static Work prepare_64(size_t tokens) {
    return prepare(tokens, 64, true);
}

static Work prepare_128(size_t tokens) {
    return prepare(tokens, 128, true);
}

static double attention_error(void) {
    size_t each = (size_t)n * d, count = 0;
    float *head = new_on_host(3 * each, sizeof *head), due_row[MAX_DEPTH] = {0};
    double *scores = new_on_host((size_t)n, sizeof *scores), tolerances[MAX_DEPTH];
    double got[CHECKED_ROWS * MAX_DEPTH], due[CHECKED_ROWS * MAX_DEPTH];
    for (size_t i = 0; i < CHECKED_ROWS; i++) {
        size_t row = i * ((size_t)heads * n - 1) / (CHECKED_ROWS - 1), first = row / n * each;
        for (size_t at = 0; at < 3 * each; at++)
            head[at] = values[at / each][(first + at % each) % PERIOD];
        attend_row((Head){head, head + each, head + 2 * each, n, d, 1 / sqrt(d), 0}, (int)(row % n),
                   scores, due_row, tolerances);
        const float *got_row =
            is_out_in_halves
                ? halves_as_floats(fetch((Half *)out + row * d, (size_t)d, sizeof(Half)), (size_t)d)
                : fetch((float *)out + row * d, (size_t)d, sizeof(float));
        for (int x = 0; x < d; x++, count++)
            got[count] = got_row[x], due[count] = due_row[x];
    }
    return relative_distance(got, due, count);
}

static void call_floats(Function function) {
    ((__typeof__(attention) *)function)(q, k, v, out, n, d);
}

static void call_halves(Function function) {
    ((__typeof__(attention_fast) *)function)(q, k, v, out, heads, n, d);
}

static void call_cudnn(Function function) {
    is_out_in_halves = true;
    ((__typeof__(attend_by_cudnn) *)function)(q, k, v, out, heads, n, d);
}

#define IN_HALVES                                                                                  \
    .sizes = {1024, 2048, 4096}, .simulator_size = 128, .largest = 32768, .measure = SHOW_FLOPS,   \
    .error = attention_error, .tolerance = 2e-3, .has_other_ceiling = true,                        \
    .steps = {{STEP(attention_fast, "fast.cu", call_halves), .capability = 80},                    \
              {LIBRARY("cuDNN", attend_by_cudnn, call_cudnn), .capability = 80}}

static const Contest contests[] = {
    {"lab27-attention", "lab27-softmax", "Softmax of n rows of 4096 floats", "n",
     .sizes = {256, 1024, 4096}, .simulator_size = 64, .largest = 65536, .measure = SHOW_BYTES,
     OF_WORKLOAD(softening),
     .steps = {{STEP(softmax_rows, "softmax.cu", call_softening)},
               {STEP(softmax_online, "online.cu", call_softening)}}},
    {"lab27-attention", "lab27-floats", "Attention in float: one head of n tokens, d = 64", "n",
     .sizes = {1024, 4096}, .simulator_size = 64, .largest = 65536, .measure = SHOW_FLOPS,
     .prepare = prepare_floats, .error = attention_error, .tolerance = 1e-4,
     .steps = {{STEP(attention, "attention.cu", call_floats)}}},
    {"lab27-attention", "lab27-depth-64", "Attention from halves: 64 heads of n tokens, d = 64",
     "n", .prepare = prepare_64, IN_HALVES},
    {"lab27-attention", "lab27-depth-128", "Attention from halves: 32 heads of n tokens, d = 128",
     "n", .prepare = prepare_128, IN_HALVES},
};

CONTESTS(contests)
