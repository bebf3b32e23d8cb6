/* Lab 25's program: multiplies a sparse matrix by a vector with both kernels, and compares them. */
#include "matrix.h"
#include "sparse.h"

#include "answer_check.h"
#include "arguments.h"
#include "buffers.h"
#include "cuda_check.h"
#include "lab_program.h"
#include "number_file.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const char help[] =
    "Usage: make run LAB=25 ARGS='[MATRIX [VECTOR]] [--print]'\n"
    "  MATRIX   a Matrix Market file, or a table of numbers; or one of these words:\n"
    "             short    4096 rows of 3 entries\n"
    "             long     512 rows of up to 257 entries\n"
    "             uneven   as short, but every 64th row is full; the default\n"
    "  VECTOR   a file with a number for each column; all ones by default\n"
    "  --print  shows all of y, and not only its start\n";

typedef void Multiply(int, int, const int *, const int *, const float *, const float *, float *);

typedef struct {
    Multiply *multiply;
    Matrix a; /* on the device, as are x and y */
    float *x, *y;
} Call;

static void call_task(void *context) {
    const Call *call = context;
    const Matrix *a = &call->a;
    call->multiply(a->rows, a->cols, a->row_start, a->column, a->value, call->x, call->y);
}

static bool check_product(const Matrix *a, const float *x, const float *y) {
    AnswerCheck check = {0};
    for (int row = 0; row < a->rows; row++) {
        double sum = 0, size = 0;
        for (int i = a->row_start[row]; i < a->row_start[row + 1]; i++) {
            sum += (double)a->value[i] * x[a->column[i]];
            size += fabs((double)a->value[i] * x[a->column[i]]);
        }
        if (size > FLT_MAX)
            refuse_input("the products of row %d add up to more than a float holds", row + 1);
        int length = a->row_start[row + 1] - a->row_start[row];
        answer_compare(&check, y[row], sum, length * (FLT_EPSILON * size + FLT_MIN), "y[%d]", row);
    }
    return answer_report(&check);
}

/* Returns false if the answer is wrong. It prints up to `shown` results. */
static bool try_task(const char *name, Multiply *multiply, Call call, const Matrix *a,
                     const float *x, int shown) {
    printf("\n%s:\n", name);
    call.multiply = multiply;
    device_array_poison(call.y, (size_t)a->rows, sizeof(float));
    ProgramStep step = {name,
                        call_task,
                        &call,
                        TIMER_EVENTS,
                        .bytes = 8.0 * a->entries + 8.0 * a->rows + 4.0 * a->cols,
                        .topics = COUNTS_COALESCING};
    if (!program_step_run(&step))
        return true;
    float *y = host_array((size_t)a->rows, sizeof *y);
    CUDA_CHECK(cudaMemcpy(y, call.y, a->rows * sizeof *y, cudaMemcpyDeviceToHost));
    printf("  y =");
    for (int row = 0; row < a->rows && row < shown; row++)
        printf(" %.7g", y[row]);
    puts(a->rows > shown ? " ..." : "");
    bool is_right = check_product(a, x, y);
    if (backend_is_simulator())
        printf("  %.1f of 32 lanes active; %llu sectors moved\n", counts_summary().active_lanes,
               counts_summary().sectors);
    program_step_print_cost(&step);
    free(y);
    return is_right;
}

static Matrix matrix_named(const char *name) {
    if (strcmp(name, "long") == 0)
        return matrix_band(512, 257, false);
    if (strcmp(name, "short") == 0 || strcmp(name, "uneven") == 0)
        return matrix_band(4096, 3, strcmp(name, "uneven") == 0);
    return matrix_read(name);
}

static float *vector_for(const Matrix *a, const char *path) {
    float *x = host_array((size_t)a->cols, sizeof *x);
    for (int i = 0; i < a->cols; i++)
        x[i] = 1;
    if (!path)
        return x;
    NumberTable table = number_file_load(path, 1 << 27);
    if ((table.rows > 1 && table.cols > 1) || table.rows * table.cols != (size_t)a->cols)
        refuse_input("%s holds %zu x %zu numbers, and the matrix needs one row or column of %d",
                     path, table.rows, table.cols, a->cols);
    memcpy(x, table.values, a->cols * sizeof *x);
    number_table_free(&table);
    return x;
}

int main(int argc, char **argv) {
    Arguments arguments = arguments_start(argc, argv, help);
    bool prints_all = arguments_take_flag(&arguments, "--print");
    arguments_expect_at_most(&arguments, 2);
    Matrix a = matrix_named(arguments.count > 0 ? arguments.words[0] : "uneven");
    float *x = vector_for(&a, arguments.count > 1 ? arguments.words[1] : NULL);
    program_limit_work("this matrix's rows and entries", 60.0 * a.rows + 8.0 * a.entries);
    program_limit_size("the number of columns", a.cols, 1 << 26);
    program_print_backend();
    matrix_describe(&a);

    Call call = {.a = a,
                 .x = device_array_from(x, (size_t)a.cols, sizeof *x),
                 .y = device_array((size_t)a.rows, sizeof(float))};
    call.a.row_start = device_array_from(a.row_start, (size_t)a.rows + 1, sizeof(int));
    call.a.column = device_array_from(a.column, (size_t)a.entries, sizeof(int));
    call.a.value = device_array_from(a.value, (size_t)a.entries, sizeof(float));
    int shown = prints_all ? a.rows : 8;
    bool is_right = try_task("spmv_rows", spmv_rows, call, &a, x, shown);
    is_right &= try_task("spmv_warps", spmv_warps, call, &a, x, shown);

    void *on_device[] = {call.a.row_start, call.a.column, call.a.value, call.x, call.y};
    for (size_t i = 0; i < sizeof on_device / sizeof *on_device; i++)
        CUDA_CHECK(cudaFree(on_device[i]));
    matrix_free(&a);
    free(x);
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
