/* Lab 02's program: multiplies two matrices with each kernel, checks the product, and shows the
 * cost. */
#include "arguments.h"
#include "buffers.h"
#include "cuda_check.h"
#include "lab_program.h"
#include "matmul.h"
#include "print_matrix.h"
#include "product.h"

static const char help[] =
    "Usage: make run LAB=02 ARGS='[N [M P [ROWS COLS]]] [--counting] [--print]'\n"
    "Computes C (N x P) = A (N x M) * B (M x P) with each kernel.\n"
    "\n"
    "  N M P       the sizes, each 1 to 32768; N alone means N N N. By default 1024 1024 1024,\n"
    "              or 96 112 128 on the simulator, which takes up to a minute's work\n"
    "  ROWS COLS   the naive kernel's block, of at most 1024 threads; by default 16 16\n"
    "  --counting  element i of A and of B holds i + 1, in place of a random number\n"
    "  --print     print the matrices, if no size is above 32\n";

enum { MAX_SIZE = 32768, MAX_THREADS = 1024, MAX_PRINTED_SIZE = 32 };

typedef struct {
    int n, m, p, block_rows, block_cols;
    bool counting, print;
} Options;

static int groups(int count, int group_size) {
    return (count + group_size - 1) / group_size;
}

/* Roughly what the two reference kernels execute. */
static double warp_instructions(const Options *o) {
    double naive_warps = (double)groups(o->n, o->block_rows) * groups(o->p, o->block_cols) *
                         groups(o->block_rows * o->block_cols, 32);
    double tiled_warps = 32.0 * groups(o->n, 32) * groups(o->p, 32);
    return naive_warps * (40 + 6.0 * o->m) + tiled_warps * (40 + 130.0 * groups(o->m, 32));
}

static Options read_options(int argc, char **argv) {
    Options o = backend_is_simulator() ? (Options){.n = 96, .m = 112, .p = 128}
                                       : (Options){.n = 1024, .m = 1024, .p = 1024};
    o.block_rows = o.block_cols = 16;
    Arguments arguments = arguments_start(argc, argv, help);
    o.counting = arguments_take_flag(&arguments, "--counting");
    o.print = arguments_take_flag(&arguments, "--print");
    arguments_expect_at_most(&arguments, 5);

    char **words = arguments.words;
    if (arguments.count == 2 || arguments.count == 4)
        refuse_input("%s is missing; give N, or N M P, or N M P ROWS COLS",
                     arguments.count == 2 ? "P" : "COLS");
    if (arguments.count >= 1)
        o.n = o.m = o.p = (int)argument_whole("N", words[0], 1, MAX_SIZE);
    if (arguments.count >= 3) {
        o.m = (int)argument_whole("M", words[1], 1, MAX_SIZE);
        o.p = (int)argument_whole("P", words[2], 1, MAX_SIZE);
    }
    if (arguments.count == 5) {
        o.block_rows = (int)argument_whole("ROWS", words[3], 1, MAX_THREADS);
        o.block_cols = (int)argument_whole("COLS", words[4], 1, MAX_THREADS);
    }
    if (o.block_rows * o.block_cols > MAX_THREADS)
        refuse_input("ROWS x COLS is %d threads, and a block has at most %d",
                     o.block_rows * o.block_cols, MAX_THREADS);
    if (o.print && (o.n > MAX_PRINTED_SIZE || o.m > MAX_PRINTED_SIZE || o.p > MAX_PRINTED_SIZE))
        refuse_input("--print needs N, M and P of at most %d, such as 3 4 5", MAX_PRINTED_SIZE);
    program_limit_work("N, M, P, ROWS and COLS", warp_instructions(&o));
    return o;
}

typedef struct {
    Options options;
    Product host;
    float *d_a, *d_b, *d_c;
} Multiplication;

static void call_naive(void *context) {
    const Multiplication *call = context;
    const Options *o = &call->options;
    matmul_naive(call->d_a, call->d_b, call->d_c, o->n, o->m, o->p, o->block_rows, o->block_cols);
}

static void call_tiled(void *context) {
    const Multiplication *call = context;
    const Options *o = &call->options;
    matmul_tiled(call->d_a, call->d_b, call->d_c, o->n, o->m, o->p);
}

static bool try_kernel(const char *name, TimedWork *work, Multiplication *call, unsigned topics) {
    const Options *o = &call->options;
    size_t count = (size_t)o->n * o->p;
    ProgramStep step = {
        name, work, call, TIMER_EVENTS, .flops = 2.0 * o->n * o->m * o->p, .topics = topics};
    device_array_poison(call->d_c, count, sizeof(float));
    if (!program_step_run(&step))
        return true;

    CUDA_CHECK(cudaMemcpy(call->host.c, call->d_c, count * sizeof(float), cudaMemcpyDeviceToHost));
    printf("%s: the last element is %.7g\n", name, call->host.c[count - 1]);
    if (o->print)
        print_float_matrix("C", call->host.c, o->n, o->p);
    bool right = product_check(&call->host);
    program_step_print_cost(&step);
    return right;
}

int main(int argc, char **argv) {
    Options o = read_options(argc, argv);
    program_print_backend();
    printf("C (%d x %d) = A (%d x %d) * B (%d x %d); naive blocks of %d x %d threads\n", o.n, o.p,
           o.n, o.m, o.m, o.p, o.block_rows, o.block_cols);

    Multiplication call = {.options = o};
    call.d_c = device_array((size_t)o.n * o.p, sizeof(float));
    call.host = product_make(o.n, o.m, o.p, o.counting);
    call.d_a = device_array_from(call.host.a, (size_t)o.n * o.m, sizeof(float));
    call.d_b = device_array_from(call.host.b, (size_t)o.m * o.p, sizeof(float));
    if (o.print) {
        print_float_matrix("A", call.host.a, o.n, o.m);
        print_float_matrix("B", call.host.b, o.m, o.p);
    }

    unsigned topics = COUNTS_COALESCING | COUNTS_TRAFFIC;
    bool right = try_kernel("matmul_naive", call_naive, &call, topics);
    right &= try_kernel("matmul_tiled", call_tiled, &call, topics | COUNTS_BANKS);

    CUDA_CHECK(cudaFree(call.d_a));
    CUDA_CHECK(cudaFree(call.d_b));
    CUDA_CHECK(cudaFree(call.d_c));
    product_free(&call.host);
    return right ? 0 : 1;
}
