/* Lab 27's program: takes the softmax of a table's rows, and lets its rows attend to each other. */
#include "attention.h"

#include "answer_check.h"
#include "arguments.h"
#include "buffers.h"
#include "cuda_check.h"
#include "lab_program.h"
#include "number_file.h"
#include "random.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const char help[] =
    "Usage: make run LAB=27 ARGS='[N D | TOKENS | Q K V] [--print]'\n"
    "Takes the softmax of each row of Q, and then attention, if a row has at most 128 numbers.\n"
    "  N D      N random tokens of D numbers; 96 and 64 by default\n"
    "  TOKENS   a table of numbers with a row for each token, which serves as Q, K and V\n"
    "  Q K V    three such tables, of one shape\n"
    "  --print  shows all of each result, and not only its corner\n";

enum { Q, K, V, MATRICES, MOST_NUMBERS = 1 << 26 };

typedef struct {
    int n, d;
    float *on_host[MATRICES], *on_device[MATRICES], *out;
    bool prints_all;
} Tokens;

static void call_softmax(void *context) {
    const Tokens *t = context;
    softmax_rows(t->on_device[Q], t->out, t->n, t->d);
}

static void call_online(void *context) {
    const Tokens *t = context;
    softmax_online(t->on_device[Q], t->out, t->n, t->d);
}

static void call_attention(void *context) {
    const Tokens *t = context;
    attention(t->on_device[Q], t->on_device[K], t->on_device[V], t->out, t->n, t->d);
}

static void soften(double *values, int count) {
    double peak = -INFINITY, total = 0;
    for (int i = 0; i < count; i++)
        peak = fmax(peak, values[i]);
    for (int i = 0; i < count; i++)
        total += values[i] = exp(values[i] - peak);
    for (int i = 0; i < count; i++)
        values[i] /= total;
}

/* These two check one row of a result. `work` has room for a row or a column. */
static void check_softmax(AnswerCheck *check, const Tokens *t, int row, const float *got,
                          double *work) {
    const float *in = t->on_host[Q] + (size_t)row * t->d;
    for (int x = 0; x < t->d; x++)
        work[x] = in[x];
    soften(work, t->d);
    for (int x = 0; x < t->d; x++) {
        double error = FLT_EPSILON * (t->d + 200 + 4.0 * fabsf(in[x]));
        answer_compare(check, got[x], work[x], error * work[x] + FLT_MIN, "[%d][%d]", row, x);
    }
}

static void check_attention(AnswerCheck *check, const Tokens *t, int row, const float *got,
                            double *work) {
    double largest = 0;
    for (int j = 0; j < t->n; j++) {
        double dot = 0, size = 0;
        for (int x = 0; x < t->d; x++) {
            double term = (double)t->on_host[Q][row * t->d + x] * t->on_host[K][j * t->d + x];
            dot += term;
            size += fabs(term);
        }
        work[j] = dot / sqrt(t->d);
        largest = fmax(largest, size);
    }
    if (largest > FLT_MAX)
        refuse_input("a score of row %d is more than a float holds", row + 1);
    soften(work, t->n);
    double error = FLT_EPSILON * (2.0 * t->n + 32 + largest * (t->d + 8) / sqrt(t->d));
    for (int x = 0; x < t->d; x++) {
        double sum = 0, size = 0;
        for (int j = 0; j < t->n; j++) {
            sum += work[j] * t->on_host[V][j * t->d + x];
            size = fmax(size, fabsf(t->on_host[V][j * t->d + x]));
        }
        answer_compare(check, got[x], sum, error * size, "[%d][%d]", row, x);
    }
}

static void print_corner(const Tokens *t, const float *values) {
    int rows = t->prints_all || t->n <= 8 ? t->n : 2, cols = t->prints_all || t->d <= 8 ? t->d : 6;
    for (int row = 0; row < rows; row++) {
        for (int x = 0; x < cols; x++)
            printf(" %11.6g", values[(size_t)row * t->d + x]);
        puts(cols < t->d ? " ..." : "");
    }
    if (rows < t->n)
        printf(" %11s\n", "...");
}

/* The host checks attention in at most this many rows, since each costs it n·d steps. */
enum { CHECKED_ROWS = 256 };

static bool try_task(const char *name, TimedWork *work, Tokens *t) {
    size_t count = (size_t)t->n * t->d;
    bool attends = work == call_attention;
    printf("\n%s:\n", name);
    device_array_poison(t->out, count, sizeof(float));
    ProgramStep step = {name,
                        work,
                        t,
                        TIMER_EVENTS,
                        .flops = attends ? 4.0 * t->n * (double)count : 0,
                        .bytes = 8.0 * (double)count};
    if (!program_step_run(&step))
        return true;
    float *got = host_array(count, sizeof *got);
    double *row_work = host_array((size_t)t->n + t->d, sizeof *row_work);
    CUDA_CHECK(cudaMemcpy(got, t->out, count * sizeof *got, cudaMemcpyDeviceToHost));
    AnswerCheck check = {0};
    for (int row = 0; row < t->n; row += attends ? (t->n - 1) / CHECKED_ROWS + 1 : 1)
        (attends ? check_attention : check_softmax)(&check, t, row, got + (size_t)row * t->d,
                                                    row_work);
    print_corner(t, got);
    answer_report(&check);
    if (backend_is_simulator() && !attends)
        printf("  global loads a number: %.2f\n",
               (double)counts_summary().load_bytes / sizeof(float) / (double)count);
    program_step_print_cost(&step);
    free(got);
    free(row_work);
    return check.wrong == 0;
}

static void draw_tokens(Tokens *t, const char *n, const char *d) {
    t->n = (int)argument_whole("N", n, 1, 1 << 18);
    t->d = (int)argument_whole("D", d, 1, MOST_NUMBERS / t->n);
    Random random = {27};
    for (int which = Q; which < MATRICES; which++) {
        t->on_host[which] = host_array((size_t)t->n * t->d, sizeof(float));
        for (int i = 0; i < t->n * t->d; i++)
            t->on_host[which][i] = (float)random_between(&random, -2, 2);
    }
}

static void read_tokens(Tokens *t, const Arguments *files) {
    NumberTable table = {0};
    for (int which = Q; which < MATRICES; which++) {
        if (which == Q || which < files->count) {
            number_table_free(&table);
            table = number_file_load(files->words[which], MOST_NUMBERS);
        }
        if (which > Q && (table.rows != (size_t)t->n || table.cols != (size_t)t->d))
            refuse_input("%s is %zu x %zu, and %s is %d x %d; they must have one shape",
                         files->words[which], table.rows, table.cols, files->words[Q], t->n, t->d);
        t->n = (int)table.rows, t->d = (int)table.cols;
        t->on_host[which] = host_array(table.rows * table.cols, sizeof(float));
        memcpy(t->on_host[which], table.values, table.rows * table.cols * sizeof(float));
    }
    number_table_free(&table);
}

int main(int argc, char **argv) {
    Arguments arguments = arguments_start(argc, argv, help);
    Tokens t = {.prints_all = arguments_take_flag(&arguments, "--print")};
    arguments_expect_at_most(&arguments, MATRICES);
    if (arguments.count == 0)
        draw_tokens(&t, "96", "64");
    else if (arguments.count == 2)
        draw_tokens(&t, arguments.words[0], arguments.words[1]);
    else
        read_tokens(&t, &arguments);
    size_t count = (size_t)t.n * t.d;
    bool can_attend = t.d <= MAX_DEPTH;
    program_limit_work("these tokens", can_attend ? (20 + t.d / 4.0) * t.n * t.n : 8.0 * t.n * t.d);
    program_print_backend();
    printf("%d tokens of %d numbers.\n", t.n, t.d);

    for (int which = Q; which < MATRICES; which++)
        t.on_device[which] = device_array_from(t.on_host[which], count, sizeof(float));
    t.out = device_array(count, sizeof(float));
    bool is_right = try_task("softmax_rows", call_softmax, &t);
    is_right &= try_task("softmax_online", call_online, &t);
    if (can_attend)
        is_right &= try_task("attention", call_attention, &t);
    else
        printf("\nattention is left out: it takes rows of at most %d numbers.\n", MAX_DEPTH);

    for (int which = Q; which < MATRICES; which++) {
        CUDA_CHECK(cudaFree(t.on_device[which]));
        free(t.on_host[which]);
    }
    CUDA_CHECK(cudaFree(t.out));
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
