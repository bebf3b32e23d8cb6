/* Running a step in a child process: check its result, then time it, count what it did or estimate
 * its time. The parent never touches CUDA, since a context does not survive a fork. */
#include "kernels.h"
#include "results.h"

#include "backend.h"
#include "buffers.h"
#include "cuda_check.h"
#include "not_started.h"
#include "timer.h"

#include <err.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* The cost of a launch drifts with the host's load, in spells of up to a few tenths of a second. So
 * short calls are repeated until they span more than that, counting the evictions between them. */
enum { MIN_RUNS = 5, MAX_RUNS = 10000, WARM_UP_MS = 20, BUDGET_MS = 150, SPAN_MS = 1000 };
enum { TOO_SLOW_MS = 500, SECONDS_FOR_A_SIZE = 60, SIMULATOR_STEPS = 20000000 };

/* What a step prints goes to a file, and so do the values that sim_repeat_values() maps. */
enum { MAX_FILE_BYTES = 32 << 20, SHOWN_BYTES = 2000 };

/* Steps that are estimated side by side. Each may take some hundred megabytes. */
enum { ESTIMATES_AT_ONCE = 3 };

/* Several times any GPU's cache. Reading it evicts all else, and leaves nothing to write back. */
enum { EVICTING_BYTES = 512 << 20 };
static void *evictor;

void *shared_memory(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        err(EXIT_FAILURE, "no memory for the results");
    return memory;
}

static int compare_times(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void *device_zeros(size_t bytes) {
    void *zeros = device_array(bytes, 1);
    CUDA_CHECK(cudaMemset(zeros, 0, bytes));
    return zeros;
}

/* Each run starts on an idle GPU with a cold cache, so the cost of launching counts too. */
static double median_ms(TimedWork *work, void *context) {
    evictor = evictor ? evictor : device_zeros(EVICTING_BYTES);
    for (double start = timer_now_ms(); timer_now_ms() - start < WARM_UP_MS;)
        timer_once_ms(TIMER_EVENTS, work, context);

    double times[MAX_RUNS], spent = 0, end = timer_now_ms() + SPAN_MS;
    size_t runs = 0;
    while (runs < MIN_RUNS || (runs < MAX_RUNS && spent < BUDGET_MS && timer_now_ms() < end)) {
        read_all(evictor, EVICTING_BYTES);
        CUDA_CHECK(cudaDeviceSynchronize());
        times[runs] = timer_once_ms(TIMER_EVENTS, work, context);
        spent += times[runs++];
    }
    qsort(times, runs, sizeof *times, compare_times);
    return (times[(runs - 1) / 2] + times[runs / 2]) / 2;
}

/* Enough passes that the cost of launching does not show. */
enum { READ_PASSES = 2 };

typedef struct {
    void *zeros;
    size_t bytes;
    double flops;
} Load;

static void keep_memory_busy(void *context) {
    const Load *load = context;
    for (int pass = 0; pass < READ_PASSES; pass++)
        read_all(load->zeros, load->bytes);
}

static void keep_float_units_busy(void *context) {
    Load *load = context;
    load->flops = multiply_add_flat_out(load->zeros);
}

static void examine_device(Device *device) {
    struct cudaDeviceProp properties;
    CUDA_CHECK(cudaGetDeviceProperties(&properties, 0));
    snprintf(device->name, sizeof device->name, "%s", properties.name);
    snprintf(device->toolkit, sizeof device->toolkit, "CUDA %d.%d", CUDART_VERSION / 1000,
             CUDART_VERSION % 1000 / 10);
    device->capability = 10 * properties.major + properties.minor;
    device->is_gpu = !backend_is_simulator();
    if (!device->is_gpu) {
        snprintf(device->name, sizeof device->name, "%s", sim_card()->title);
        device->bytes_per_second = sim_card()->dram_gbs * 1e9;
        device->flops_per_second = sim_peaks(sim_card()).fp32 * 1e9;
        return;
    }
    size_t free_bytes = 0, total_bytes = 0;
    CUDA_CHECK(cudaMemGetInfo(&free_bytes, &total_bytes));
    Load load = {.bytes = (size_t)8 << 30};
    while (load.bytes > free_bytes / 4 && load.bytes > EVICTING_BYTES)
        load.bytes /= 2;
    load.zeros = device_zeros(load.bytes);
    device->bytes_per_second =
        READ_PASSES * (double)load.bytes * 1e3 / median_ms(keep_memory_busy, &load);
    double ms = median_ms(keep_float_units_busy, &load);
    device->flops_per_second = load.flops * 1e3 / ms;
}

static pid_t start_child(void) {
    fflush(NULL);
    pid_t child = fork();
    if (child < 0)
        err(EXIT_FAILURE, "cannot start a process");
    return child;
}

static int wait_for(pid_t child) {
    int status = 0;
    if (waitpid(child, &status, 0) != child)
        err(EXIT_FAILURE, "cannot wait for a process");
    return status;
}

void measure_device(Device *device) {
    pid_t child = start_child();
    if (child == 0) {
        examine_device(device);
        exit(EXIT_SUCCESS);
    }
    if (wait_for(child) != 0)
        errx(EXIT_FAILURE, "cannot measure the device; 'make doctor' may say why");
}

/* The result that the simulator's reports go to. */
static Result *observed;

static void on_launch(const SimLaunch *launch) {
#define ADD(name) observed->counts.name += launch->counts.name;
    SIM_COUNTERS(ADD)
}

static void on_finding(const SimFinding *finding) {
    fputs(finding->report, stderr);
    if (strcmp(finding->kind, "unsupported") == 0)
        observed->state = NEEDS_GPU;
    _exit(EXIT_FAILURE);
}

static void call_step(void *context) {
    const Step *step = context;
    step->call(step->function);
}

/* The state stays FAULTY if the process ends before this function does. */
static void try_size(const Contest *contest, Step step, size_t size, bool is_timed,
                     Result *result) {
    observed = result;
    result->state = FAULTY;
    result->work = contest->prepare(size);
    sim_observe((SimObserver){.finding = on_finding, .launched = on_launch});
    call_step(&step);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaDeviceSynchronize());
    sim_observe((SimObserver){.finding = on_finding});
    if (not_started_take().file) {
        result->state = NOT_STARTED_YET;
        return;
    }
    result->error = step.is_yardstick ? 0 : contest->error();
    bool is_right = result->error <= (step.tolerance > 0 ? step.tolerance : contest->tolerance) ||
                    (contest->is_right && contest->is_right());
    if (is_right && is_timed)
        result->ms = median_ms(call_step, &step);
    result->state = is_right ? RIGHT : WRONG;
}

static SimResource last_bound;
static double longest_us;
static bool is_cut_short;

static void note_bound(const SimLaunch *launch) {
    last_bound = launch->estimate->bound_by;
    is_cut_short |= launch->estimate->is_lower_bound;
}

static void note_longest(const SimSpan *span) {
    if (span->end_us - span->start_us <= longest_us)
        return;
    longest_us = span->end_us - span->start_us;
    observed->bound_by = span->kind == SIM_SPAN_KERNEL    ? sim_resource_name(last_bound)
                         : span->kind == SIM_SPAN_LIBRARY ? "library"
                         : span->kind == SIM_SPAN_UPLOAD || span->kind == SIM_SPAN_DOWNLOAD
                             ? "bus"
                             : sim_resource_name(SIM_DRAM);
}

static void estimate_size(const Contest *contest, Step step, size_t size, Result *result) {
    observed = result;
    result->state = FAULTY;
    result->work = contest->prepare(size);
    CUDA_CHECK(cudaDeviceSynchronize());
    longest_us = 0;
    is_cut_short = false;
    sim_observe(
        (SimObserver){.finding = on_finding, .launched = note_bound, .scheduled = note_longest});
    double start_us = sim_timeline_us();
    call_step(&step);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaDeviceSynchronize());
    sim_observe((SimObserver){.finding = on_finding});
    result->ms = (sim_timeline_us() - start_us) / 1e3;
    result->state = is_cut_short ? TOO_LARGE_TO_ESTIMATE : ESTIMATED;
}

static void try_sizes(Standings *standings, size_t index, uint64_t seed) {
    const Contest *contest = &standings->contest;
    Step step = contest->steps[index];
    if (standings->method == BY_COUNTING)
        sim_set_step_limit(SIMULATOR_STEPS);
    for (size_t i = 0; i < standings->size_count; i++) {
        Result *result = &standings->results[index][i];
        if (step.largest > 0 && contest->sizes[i] > step.largest)
            return;
        alarm(SECONDS_FOR_A_SIZE);
        start_arrays(step.on_host, standings->method, seed);
        if (standings->method == BY_ESTIMATING)
            estimate_size(contest, step, contest->sizes[i], result);
        else
            try_size(contest, step, contest->sizes[i], standings->method == BY_MEASURING, result);
        if (!has_time(result) || result->ms > TOO_SLOW_MS)
            return;
    }
}

void call_once(Standings *standings, size_t step, uint64_t seed) {
    const Contest *contest = &standings->contest;
    size_t last = standings->size_count - 1;
    start_arrays(contest->steps[step].on_host, standings->method, seed);
    try_size(contest, contest->steps[step], contest->sizes[last], false,
             &standings->results[step][last]);
}

/* A GPU's first call also loads the code, so the stopwatch is given a second, on a cold cache. */
void call_for_profile(Standings *standings, size_t step, uint64_t seed) {
    const Contest *contest = &standings->contest;
    Step called = contest->steps[step];
    start_arrays(called.on_host, standings->method, seed);
    contest->prepare(contest->sizes[standings->size_count - 1]);
    if (standings->method == BY_MEASURING) {
        call_step(&called);
        read_all(device_zeros(EVICTING_BYTES), EVICTING_BYTES);
    }
    call_step(&called);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaDeviceSynchronize());
    start_arrays(called.on_host, standings->method, seed);
}

/* Says what became of a step whose process ended in the middle of a size. */
static void explain_end(const Step *step, Result *result, int status, const char *printed) {
    if (strstr(printed, NOT_STARTED_MESSAGE)) {
        result->state = NOT_STARTED_YET; /* a marker in a kernel stops it as an assertion does */
        return;
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_NO_ROOM) {
        result->state = NO_ROOM;
        return;
    }
    fprintf(stderr, "%s did not finish", step->name);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        fprintf(stderr, " within %d seconds", SECONDS_FOR_A_SIZE);
    else if (WIFSIGNALED(status))
        fprintf(stderr, " (%s)", strsignal(WTERMSIG(status)));
    fprintf(stderr, "%s\n%s\n", printed[0] ? ":" : ".", printed);
}

void measure_step(Standings *standings, size_t step, uint64_t seed) {
    int output = memfd_create("printed", 0);
    if (output < 0)
        err(EXIT_FAILURE, "cannot make a file for a step's output");
    pid_t child = start_child();
    if (child == 0) {
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){MAX_FILE_BYTES, MAX_FILE_BYTES});
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        try_sizes(standings, step, seed);
        exit(EXIT_SUCCESS);
    }
    int status = wait_for(child);
    char printed[SHOWN_BYTES + 1] = "";
    (void)!pread(output, printed, SHOWN_BYTES, 0);
    close(output);
    for (size_t i = 0; i < standings->size_count; i++) {
        Result *result = &standings->results[step][i];
        if (result->state == FAULTY)
            explain_end(&standings->contest.steps[step], result, status, printed);
        /* The fault may come of the blocks that the sample left out. */
        if (result->state == FAULTY && standings->method == BY_ESTIMATING)
            result->state = NOT_ESTIMATED;
        if (result->state == NO_ROOM && standings->method == BY_ESTIMATING)
            result->state = TOO_LARGE_TO_ESTIMATE;
    }
}

void estimate_steps(Standings *standings, const Standings *checked, uint64_t seed) {
    size_t running = 0;
    for (size_t step = 0; step < standings->step_count; step++) {
        if (checked->results[step][0].state != RIGHT)
            continue;
        if (running == ESTIMATES_AT_ONCE && wait(NULL) > 0)
            running--;
        if (start_child() == 0) {
            measure_step(standings, step, seed);
            _exit(EXIT_SUCCESS);
        }
        running++;
    }
    while (running-- > 0)
        wait(NULL);
}
