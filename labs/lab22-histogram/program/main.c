/* Lab 22's program: counts the bytes of a file by both tasks, and draws the histogram. */
#include "chart.h"
#include "histogram.h"

#include "answer_check.h"
#include "arguments.h"
#include "buffers.h"
#include "cuda_check.h"
#include "lab_program.h"
#include "random.h"

#include <errno.h>
#include <string.h>

static const char help[] =
    "Usage: make run LAB=22 ARGS='[FILE | N [VALUES]] [--print]'\n"
    "Counts bytes in both ways, shows what each costs, and draws the histogram.\n"
    "\n"
    "  FILE     any file of up to 1 GiB, or 32 MiB on the simulator\n"
    "  N        so many random bytes, up to the same. By default 1e8, or 1e5 on the simulator\n"
    "  VALUES   how many different values they have, 1 to 256; by default 256\n"
    "  --print  a bar for every value that occurs\n";

enum { MAX_BYTES = 1 << 30, MAX_SIMULATED_BYTES = 1 << 25 };

typedef struct {
    unsigned char *bytes;
    size_t n;
} Data;

typedef struct {
    const char *name;
    void (*task)(const unsigned char *bytes, size_t n, unsigned *counts);
    const unsigned char *d_bytes;
    size_t n;
    unsigned *d_counts;
} Call;

static void call_task(void *context) {
    const Call *call = context;
    call->task(call->d_bytes, call->n, call->d_counts);
}

/* It asks for no size beforehand, so a pipe will do too. */
static Data read_data(const char *path) {
    size_t most = backend_is_simulator() ? MAX_SIMULATED_BYTES : MAX_BYTES;
    FILE *file = fopen(path, "rb");
    if (!file)
        refuse_input("%s: cannot open it: %s", path, strerror(errno));
    Data data = {host_array_resize(NULL, most + 1, 1), 0};
    data.n = fread(data.bytes, 1, most + 1, file);
    if (ferror(file))
        refuse_input("%s: cannot read it: %s", path, strerror(errno));
    fclose(file);
    if (data.n > most)
        refuse_input("%s is past the limit of %zu MiB%s", path, most >> 20,
                     backend_is_simulator() ? " on the simulator; a GPU takes 1 GiB" : "");
    printf("Read %zu bytes from %s\n", data.n, path);
    return data;
}

static Data choose_data(const Arguments *arguments) {
    double size;
    if (arguments->count > 0 && !parse_decimal(arguments->words[0], &size)) {
        arguments_expect_at_most(arguments, 1);
        return read_data(arguments->words[0]);
    }
    long long n = backend_is_simulator() ? 100000 : 100000000, values = BINS;
    if (arguments->count >= 1)
        n = argument_whole("N", arguments->words[0], 0, MAX_BYTES);
    if (arguments->count >= 2)
        values = argument_whole("VALUES", arguments->words[1], 1, BINS);
    program_limit_size("N", n, MAX_SIMULATED_BYTES);
    Data data = {host_array((size_t)n, 1), (size_t)n};
    Random random = {1};
    for (size_t i = 0; i < data.n; i++)
        data.bytes[i] = (unsigned char)(random_next(&random) % (uint64_t)values);
    printf("Made %lld random bytes below %lld\n", n, values);
    return data;
}

/* Leaves the task's answer in `counts`. Returns false if the task is not started. */
static bool try_task(Call call, const unsigned due[BINS], unsigned counts[BINS], bool *all_right) {
    ProgramStep step = {call.name, call_task, &call, TIMER_EVENTS, .bytes = (double)call.n};
    device_array_poison(call.d_counts, BINS, sizeof(unsigned));
    if (!program_step_run(&step))
        return false;
    CUDA_CHECK(cudaMemcpy(counts, call.d_counts, BINS * sizeof(unsigned), cudaMemcpyDeviceToHost));
    AnswerCheck check = {0};
    for (int bin = 0; bin < BINS; bin++)
        answer_compare(&check, counts[bin], due[bin], 0, "counts[%d]", bin);
    printf("%s:\n", call.name);
    *all_right &= answer_report(&check);
    CountsSummary summary = counts_summary();
    if (backend_is_simulator())
        printf("  atomics: %llu on global memory, %llu on shared\n", summary.global_atomics,
               summary.atomics - summary.global_atomics);
    program_step_print_cost(&step);
    return true;
}

int main(int argc, char **argv) {
    Arguments arguments = arguments_start(argc, argv, help);
    bool shows_all = arguments_take_flag(&arguments, "--print");
    arguments_expect_at_most(&arguments, 2);
    Data data = choose_data(&arguments);
    program_print_backend();
    unsigned due[BINS] = {0}, counts[BINS];
    for (size_t i = 0; i < data.n; i++)
        due[data.bytes[i]]++;

    unsigned char *d_bytes = device_array_from(data.bytes, data.n, 1);
    unsigned *d_counts = device_array(BINS, sizeof(unsigned));
    Call global = {"histogram_global", histogram_global, d_bytes, data.n, d_counts};
    Call private = {"histogram_private", histogram_private, d_bytes, data.n, d_counts};
    bool right = true, started = try_task(global, due, counts, &right);
    started |= try_task(private, due, counts, &right);
    if (started && right)
        print_chart(counts, data.n, shows_all);

    CUDA_CHECK(cudaFree(d_bytes));
    CUDA_CHECK(cudaFree(d_counts));
    free(data.bytes);
    return right ? 0 : 1;
}
