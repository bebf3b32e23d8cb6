/* The program behind `make bench`: chooses the contests, runs their steps, and reports. */
#include "results.h"

#include "arguments.h"
#include "backend.h"
#include "base/files.h"

#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "usage: make bench [LAB=02 [TASK=fast]] [SRC=folder] [ARGS='SIZE --quick'] [UNDER=command]\n"
    "Checks each task's result, then times it beside NVIDIA's library; the simulator estimates "
    "the\n"
    "times. SIZE replaces the sizes in the tables' first column, and --quick keeps only the\n"
    "smallest. UNDER names a profiler or a sanitizer, under which each task is called once, at\n"
    "the largest size, and not timed.\n";

/* The simulator checks a size up to this many times its usual one. */
enum { SIMULATOR_HEADROOM = 4 };

/* Tells `make profile` to turn to the lab's program. */
enum { EXIT_NO_CONTEST = 3 };

static const Contest **contests;
static size_t contest_count;

void add_contests(const Contest *table, size_t count) {
    for (size_t i = 0; i < count; i++)
        *APPEND(contests, contest_count) = &table[i];
}

typedef struct {
    const char *source, *folder;
    const char *tasks; /* words such as lab02-matmul/fast.cu, with a space on either side */
    uint64_t seed;
    size_t size; /* 0 for the usual ones */
    bool is_once, is_quick, is_for_profile;
} Request;

static bool is_chosen(const Request *request, const Contest *contest, const Step *step) {
    char *word = must_format(" %s/%s ", contest->lab, step->task);
    bool is_listed = strstr(request->tasks, word) != NULL;
    free(word);
    return is_listed;
}

static size_t usual_size_count(const Contest *contest) {
    size_t count = 0;
    while (count < MAX_SIZES && contest->sizes[count] > 0)
        count++;
    return count;
}

static size_t largest_size(const Contest *contest) {
    if (!backend_is_simulator())
        return contest->largest;
    size_t largest = SIMULATOR_HEADROOM * contest->simulator_size;
    for (size_t i = 0; i < MAX_SIZES; i++)
        largest = contest->sizes[i] > largest ? contest->sizes[i] : largest;
    return least(largest, contest->largest);
}

/* Fills in the steps and sizes that the request asks for, and says whether there are any. */
static bool choose(const Request *request, const Contest *contest, Standings *standings) {
    *standings = (Standings){.contest = *contest,
                             .size_count = usual_size_count(contest),
                             .method = backend_is_simulator() ? BY_ESTIMATING : BY_MEASURING};
    bool has_task = false;
    for (const Step *step = contest->steps; step < contest->steps + MAX_STEPS && step->name; step++)
        if (step->task ? is_chosen(request, contest, step)
                       : step->function || backend_is_simulator()) {
            standings->contest.steps[standings->step_count++] = *step;
            has_task |= step->task != NULL;
        }
    if (has_task && request->size > largest_size(contest)) {
        printf("%s is left out: here its %s is at most %zu.\n", contest->name, contest->size_name,
               largest_size(contest));
        return false;
    }
    if (request->size > 0)
        standings->contest.sizes[0] = request->size;
    if (request->size > 0 || request->is_quick)
        standings->size_count = 1;
    return has_task;
}

/* The same steps, at a size where the simulator runs every block. */
static Standings counted(const Request *request, Standings standings) {
    size_t usual = standings.contest.simulator_size;
    bool is_small = request->size > 0 && request->size <= SIMULATOR_HEADROOM * usual;
    standings.contest.sizes[0] = is_small ? request->size : usual;
    standings.size_count = 1;
    standings.method = BY_COUNTING;
    return standings;
}

static void print_heading(const Request *request, const Device *device) {
    printf("Back end: %s. Folder: %s. Seed: %llu.\n", device->is_gpu ? device->name : "simulator",
           request->source, (unsigned long long)request->seed);
    if (!device->is_gpu)
        printf("No GPU is in use. Each task is checked and counted at one small size: bytes, "
               "requests\n"
               "and sectors of global memory; requests to shared memory and their bank conflicts; "
               "and\n"
               "atomics. Its times are then ESTIMATES for the %s, from a sample of its\n"
               "blocks. The libraries' times were recorded on such a card.\n",
               device->name);
    printf("%s. %s ceilings: %.0f GB/s from memory, %.1f TFLOP/s in float.\n"
           "library: the quickest library's time, divided by the step's.\n"
           "ceiling: the least time that the ceilings allow, divided by the step's.\n",
           device->toolkit, device->is_gpu ? "Measured" : "The card's",
           ceiling_of(SHOW_BYTES, device), ceiling_of(SHOW_FLOPS, device));
}

/* Returns the number of steps that failed. */
static unsigned run_contest(const Request *request, const Device *device, Standings *standings) {
    unsigned failures = 0;
    for (size_t step = 0; step < standings->step_count; step++) {
        if (standings->contest.steps[step].capability > device->capability)
            standings->results[step][0].state = NEEDS_LATER_GPU;
        else if (standings->contest.steps[step].function)
            measure_step(standings, step, request->seed);
        else if (standings->contest.steps[step].task)
            standings->results[step][0].state = NOT_BUILT;
        for (size_t size = 0; size < standings->size_count; size++)
            failures += standings->results[step][size].state >= NOT_BUILT;
    }
    return failures;
}

static void estimate_contest(const Request *request, const Standings *checked,
                             Standings *standings) {
    const Contest *contest = &standings->contest;
    Bytes table =
        read_unicode(must_format("tests/%s/bench/%s.csv", contest->lab, sim_card()->name));
    estimate_steps(standings, checked, request->seed);
    for (size_t step = 0; step < standings->step_count; step++)
        if (!contest->steps[step].task && !contest->steps[step].function)
            recall_step(standings, step, table.data ? table.data : "");
    free(table.data);
}

/* The largest size but one: large enough to fill a GPU, and small enough for any. */
static void choose_profiled_size(Standings *standings, size_t largest) {
    standings->size_count -= standings->size_count > 1;
    while (standings->size_count > 1 && largest > 0 &&
           standings->contest.sizes[standings->size_count - 1] > largest)
        standings->size_count--;
}

/* The task's first function in its first contest. What the simulator finds wrong is not profiled.
 */
static int call_profiled(const Request *request, Standings *all, size_t count) {
    Standings *standings = &all[count - 1];
    size_t index = 0;
    while (!standings->contest.steps[index].task)
        index++;
    const Step *step = &standings->contest.steps[index];
    State state = step->function ? RIGHT : NOT_BUILT;
    if (step->function && backend_is_simulator()) {
        measure_step(all, index, request->seed);
        state = all->results[index][0].state;
    }
    if (state != RIGHT) {
        fprintf(stderr, "%s: %s. To see what to do: make check LAB=%s TASK=%.*s\n", step->name,
                state_name(state), standings->contest.lab, (int)strcspn(step->task, "."),
                step->task);
        return EXIT_FAILURE;
    }
    choose_profiled_size(standings, step->largest);
    write_bytes(path_in(request->folder, "subject"),
                text_bytes(must_format("%s, %s = %zu", step->name, standings->contest.size_name,
                                       standings->contest.sizes[standings->size_count - 1])));
    call_for_profile(standings, index, request->seed);
    return EXIT_SUCCESS;
}

/* Such tools follow one process best, and would only be slowed by repeats and by the libraries. */
static int call_each_once(const Request *request, Standings *all, size_t count) {
    bool has_failed = false;
    for (Standings *standings = all; standings < all + count; standings++)
        for (size_t i = 0; i < standings->step_count; i++) {
            const Step *step = &standings->contest.steps[i];
            size_t last = standings->size_count - 1, size = standings->contest.sizes[last];
            Result *result = &standings->results[i][last];
            if (!step->task || standings->method == BY_ESTIMATING ||
                (step->largest > 0 && size > step->largest))
                continue;
            if (step->function)
                call_once(standings, i, request->seed);
            else
                result->state = NOT_BUILT;
            printf("%s, %s = %zu: %s\n", step->name, standings->contest.size_name, size,
                   state_name(result->state));
            has_failed |= result->state >= NOT_BUILT;
        }
    return has_failed;
}

static void save(const char *path, __typeof__(write_csv) *writer, const Standings *all,
                 size_t count, const Device *device) {
    Bytes text = {0};
    FILE *out = open_memstream(&text.data, &text.size);
    writer(out, all, count, device);
    fclose(out);
    write_bytes(path, text);
    free(text.data);
}

/* make gives the first four arguments, and the user the rest. */
static Request read_request(int argc, char **argv) {
    enum { FROM_MAKE = 4 };
    if (argc <= FROM_MAKE)
        refuse_input("this program is run by 'make bench'");
    Request request = {argv[1], argv[2], must_format(" %s ", argv[3]),
                       .seed = strtoull(argv[4], NULL, 10)};
    Arguments arguments = arguments_start(argc - FROM_MAKE, argv + FROM_MAKE, HELP);
    request.is_once = arguments_take_flag(&arguments, "--once");
    request.is_quick = arguments_take_flag(&arguments, "--quick");
    request.is_for_profile = arguments_take_flag(&arguments, "--profile");
    arguments_expect_at_most(&arguments, 1);
    if (arguments.count == 1)
        request.size = (size_t)argument_whole("SIZE", arguments.words[0], 1, 1LL << 40);
    return request;
}

int main(int argc, char **argv) {
    Request request = read_request(argc, argv);
    Standings *all = shared_memory((2 * contest_count + 1) * sizeof *all), chosen;
    size_t count = 0;
    for (size_t i = 0; i < contest_count && !(request.is_for_profile && count > 0); i++) {
        if (!choose(&request, contests[i], &chosen))
            continue;
        if (backend_is_simulator())
            all[count++] = counted(&request, chosen);
        all[count++] = chosen;
    }
    if (count == 0 && request.is_for_profile && request.size == 0)
        return EXIT_NO_CONTEST;
    if (count == 0)
        refuse_input("there is no benchmark of%s%s", request.tasks,
                     request.size ? "at that size" : "by itself");

    if (request.is_for_profile)
        return call_profiled(&request, all, count);
    if (request.is_once)
        return call_each_once(&request, all, count);

    Device *device = shared_memory(sizeof *device);
    measure_device(device);
    print_heading(&request, device);
    unsigned failures = 0;
    for (size_t i = 0; i < count; i++) {
        if (all[i].method == BY_ESTIMATING)
            estimate_contest(&request, &all[i - 1], &all[i]);
        else
            failures += run_contest(&request, device, &all[i]);
        print_standings(stdout, &all[i], device);
    }

    save(path_in(request.folder, "bench.csv"), write_csv, all, count, device);
    save(path_in(request.folder, "plots.dat"), write_plot_data, all, count, device);
    printf("\nReports: %s/bench.csv\n", request.folder);
    if (failures > 0)
        printf("%u of the steps failed; 'make check LAB=.. TASK=..' says why.\n", failures);
    return failures > 0;
}
