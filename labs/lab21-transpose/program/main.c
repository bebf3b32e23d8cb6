/* Lab 21's program: transposes a matrix by both tasks, and can save the result. */
#include "transpose.h"

#include "answer_check.h"
#include "arguments.h"
#include "buffers.h"
#include "cuda_check.h"
#include "lab_program.h"
#include "number_file.h"
#include "print_matrix.h"

#include <float.h>

static const char help[] =
    "Usage: make run LAB=21 ARGS='[ROWS [COLS]]' or ARGS='FILE [NEW_FILE]'\n"
    "Transposes a matrix in both ways, and shows what each costs.\n"
    "\n"
    "  ROWS COLS  each 1 to 32768. By default 4096, or 128 on the simulator, which takes up to\n"
    "             2048 x 2048 elements. Element i holds i\n"
    "  FILE       a table of up to 2048 x 2048 numbers, which are held as floats\n"
    "  NEW_FILE   gets the transpose, as CSV\n";

enum { MAX_SIDE = 32768, MAX_SIMULATED = 2048 * 2048, MAX_PRINTED_SIDE = 8 };

typedef struct {
    const char *name;
    void (*task)(const float *in, float *out, int rows, int cols);
    const float *d_in;
    float *d_out;
    int rows, cols;
} Call;

static void call_task(void *context) {
    const Call *call = context;
    call->task(call->d_in, call->d_out, call->rows, call->cols);
}

static NumberTable counting_matrix(const Arguments *arguments) {
    NumberTable table = {.rows = backend_is_simulator() ? 128 : 4096};
    if (arguments->count >= 1)
        table.rows = (size_t)argument_whole("ROWS", arguments->words[0], 1, MAX_SIDE);
    table.cols = table.rows;
    if (arguments->count >= 2)
        table.cols = (size_t)argument_whole("COLS", arguments->words[1], 1, MAX_SIDE);
    size_t count = table.rows * table.cols;
    program_limit_size("ROWS x COLS", (long long)count, MAX_SIMULATED);
    table.values = host_array(count, sizeof(float));
    for (size_t i = 0; i < count; i++)
        table.values[i] = (float)i;
    return table;
}

/* Leaves the task's answer in `turned`. Returns false if the task is not started. */
static bool try_task(Call call, const NumberTable *table, float *turned, bool *all_right) {
    size_t count = table->rows * table->cols;
    ProgramStep step = {call.name,
                        call_task,
                        &call,
                        TIMER_EVENTS,
                        .bytes = 2.0 * (double)count * sizeof(float),
                        .topics = COUNTS_COALESCING | COUNTS_BANKS};
    device_array_poison(call.d_out, count, sizeof(float));
    if (!program_step_run(&step))
        return false;
    CUDA_CHECK(cudaMemcpy(turned, call.d_out, count * sizeof(float), cudaMemcpyDeviceToHost));
    AnswerCheck check = {0};
    for (size_t col = 0; col < table->cols; col++)
        for (size_t row = 0; row < table->rows; row++)
            answer_compare(&check, turned[col * table->rows + row],
                           table->values[row * table->cols + col], 0, "out[%zu][%zu]", col, row);
    printf("%s:\n", call.name);
    *all_right &= answer_report(&check);
    program_step_print_cost(&step);
    return true;
}

/* With the fewest digits that give the float back, so 0.1 stays 0.1. Returns what the text says. */
static double write_number(FILE *file, float value) {
    char text[32] = "nan";
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG && strtof(text, NULL) != value; digits++)
        snprintf(text, sizeof text, "%.*g", digits, value);
    fputs(text, file);
    return strtod(text, NULL);
}

static void save_csv(const char *path, const float *turned, const NumberTable *table) {
    FILE *file = output_create(path);
    size_t rounded = 0;
    for (size_t col = 0; col < table->cols; col++) {
        for (size_t row = 0; row < table->rows; row++) {
            double written = write_number(file, turned[col * table->rows + row]);
            rounded += written != table->doubles[row * table->cols + col];
            fputc(row + 1 < table->rows ? ',' : '\n', file);
        }
    }
    output_finish(file, path);
    if (rounded > 0)
        printf("  numbers rounded to the 7 digits or so of a float: %zu\n", rounded);
}

int main(int argc, char **argv) {
    Arguments arguments = arguments_start(argc, argv, help);
    arguments_expect_at_most(&arguments, 2);
    double size;
    bool has_file = arguments.count > 0 && !parse_decimal(arguments.words[0], &size);
    NumberTable table = has_file ? number_file_load(arguments.words[0], MAX_SIMULATED)
                                 : counting_matrix(&arguments);
    int rows = (int)table.rows, cols = (int)table.cols;
    size_t count = table.rows * table.cols;
    program_print_backend();
    printf("Transposing %d x %d floats\n", rows, cols);

    float *turned = host_array(count, sizeof(float));
    float *d_in = device_array_from(table.values, count, sizeof(float));
    float *d_out = device_array(count, sizeof(float));
    Call naive = {"transpose_naive", transpose_naive, d_in, d_out, rows, cols};
    Call tiled = {"transpose_tiled", transpose_tiled, d_in, d_out, rows, cols};
    bool right = true, started = try_task(naive, &table, turned, &right);
    started |= try_task(tiled, &table, turned, &right);

    if (started && rows <= MAX_PRINTED_SIDE && cols <= MAX_PRINTED_SIDE) {
        print_float_matrix("in", table.values, rows, cols);
        print_float_matrix("out", turned, (int)table.cols, (int)table.rows);
    }
    if (has_file && arguments.count == 2) {
        if (started && right)
            save_csv(arguments.words[1], turned, &table);
        else
            printf("%s is not written, for want of a right answer\n", arguments.words[1]);
    }
    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));
    free(turned);
    number_table_free(&table);
    return right ? 0 : 1;
}
