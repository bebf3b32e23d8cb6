/* Running a grid. Blocks start in the schedule's order, and one runs to its end unless it has
 * reason to give way; only then are more brought in, up to what the card would hold. The schedule
 * depends on nothing but the program, so a finding repeats. */
#include "machine/execute.h"
#include "machine/progress.h"
#include "machine/sample.h"
#include "machine/settings.h"

#include "base/alloc.h"

#include <stdlib.h>

/* Blocks that are brought in to try a lock that another holds. */
enum { CONTENDERS = 4 };

typedef struct {
    Launch *launch;
    Block *resident, *spare; /* `resident` is oldest first */
    uint64_t resident_count, capacity;
    uint64_t started, total;
    uint64_t progress_step; /* when a block last finished */
    uint64_t quiet_rounds, fingerprint;
} Grid;

static void admit(Grid *grid, uint64_t count) {
    Block **end = &grid->resident;
    while (*end)
        end = &(*end)->next;
    for (; count > 0 && grid->started < grid->total && grid->resident_count < grid->capacity;
         count--) {
        uint64_t number = block_in_turn(grid->started, grid->total);
        /* A sample takes more blocks than it wants if those that it has wait for them. */
        if (grid->launch->only_estimates &&
            !timing_next_block(grid->launch, grid->started, &number) && !grid->resident) {
            grid->total = grid->started;
            break;
        }
        grid->started++;
        Block *block = grid->spare ? grid->spare : block_create(grid->launch);
        grid->spare = block->next;
        block->next = NULL;
        block_start(grid->launch, block,
                    grid->launch->is_debugged ? debugger_admits(block) : number);
        if (grid->launch->timing)
            timing_block_began(grid->launch, block);
        if (grid->launch->is_recorded)
            record_block(block);
        grid->resident_count++;
        *end = block;
        end = &block->next;
    }
}

static void retire(Grid *grid, Block **link) {
    Block *block = *link;
    order_block_ended(block);
    if (grid->launch->is_debugged)
        debugger_block_ended(block);
    *link = block->next;
    block->next = grid->spare;
    grid->spare = block;
    grid->resident_count--;
    grid->launch->storing_blocks += block->has_stored;
    end_share(grid->launch, block);
    for (Warp *warp = block->warps; warp < block->warps + grid->launch->warp_count; warp++) {
        if (warp->walk > grid->launch->longest_walk)
            grid->launch->longest_walk = warp->walk;
        warp->walk = 0;
    }
    grid->progress_step = grid->launch->steps;
    grid->launch->looks_endless = false;
}

static uint64_t cost_so_far(const Launch *launch) {
    return launch->steps + 2 * launch->atomics;
}

/* The step by which a block's turn should end: halfway to the limit, to start noting which loop is
 * running, and then at the limit. */
static uint64_t next_checkpoint(Grid *grid) {
    Launch *launch = grid->launch;
    uint64_t limit = settings()->step_limit;
    uint64_t stalled = launch->steps - grid->progress_step;
    if (settings()->schedule.samples)
        return sample_checkpoint(launch);
    if (settings()->schedule.most_steps && cost_so_far(launch) >= settings()->schedule.most_steps) {
        report_long_launch(launch);
        launch->fault = FAULT_NO_PROGRESS;
    } else if (stalled >= limit && launch->looks_endless) {
        report_endless_loop(launch);
        launch->fault = FAULT_NO_PROGRESS;
    } else if (stalled >= limit / 2 && !launch->looks_endless) {
        launch->looks_endless = true;
        launch->loop.depth = UINT32_MAX;
        launch->loop.place = launch->request.kernel->place;
        grid->progress_step = launch->steps - limit / 2;
    }
    return grid->progress_step + (launch->looks_endless ? limit : limit / 2);
}

/* Gives each resident block a turn, and returns the set of ways in which the turns ended. */
static unsigned run_round(Grid *grid) {
    unsigned turns = 0;
    for (Block **link = &grid->resident; *link;) {
        uint64_t checkpoint = next_checkpoint(grid);
        if (grid->launch->fault)
            break;
        uint64_t steps = grid->launch->steps;
        if (grid->launch->timing)
            timing_turn_began(grid->launch, *link);
        Turn turn = block_run(grid->launch, *link, checkpoint);
        if (grid->launch->timing &&
            timing_turn_ended(grid->launch, *link, grid->launch->steps - steps,
                              turn == TURN_FINISHED))
            turn = TURN_FINISHED;
        turns |= 1U << turn;
        /* Those before it go again, so the first to give way stays behind until all must wait. */
        if (turn == TURN_PREEMPTED && !grid->launch->only_estimates)
            break;
        if (turn == TURN_FINISHED)
            retire(grid, link);
        else
            link = &(*link)->next;
    }
    return turns;
}

static void report_deadlock(const Grid *grid) {
    Warp *warps = grid->resident->warps;
    Cursor cursor = {0};
    for (Warp *warp = warps + grid->launch->warp_count; warp-- > warps;)
        for (Path *path = warp->paths; path < warp->paths + warp->path_count; path++)
            if (!cursor.op || path->state == PATH_YIELDED)
                cursor = cursor_at(grid->launch, warp, path);
    report_endless_wait(&cursor);
    grid->launch->fault = FAULT_NO_PROGRESS;
}

/* Its blocks may be waiting for some that were left out. */
static void abandon_sample(Grid *grid) {
    while (grid->resident)
        retire(grid, &grid->resident);
    grid->total = grid->started;
}

/* Every block waits and nothing has changed. If the registers repeat too, only more blocks can
 * help. A wait that counts its tries never repeats, so a long one brings more in as well. */
static void handle_quiet_round(Grid *grid) {
    enum { PATIENCE = 64 };
    grid->quiet_rounds++;
    uint64_t phase = grid->quiet_rounds % PATIENCE;
    if (phase != 2 && phase != 3 && phase != 0)
        return;
    uint64_t before = grid->fingerprint;
    grid->fingerprint = 0;
    for (const Block *block = grid->resident; block && phase; block = block->next)
        grid->fingerprint = hash_mix(grid->fingerprint, block_fingerprint(grid->launch, block));
    bool repeats = phase == 3 && grid->fingerprint == before;
    uint64_t resident = grid->resident_count;
    if (repeats || phase == 0)
        admit(grid, resident);
    if (grid->resident_count > resident)
        grid->quiet_rounds = 0;
    else if (repeats && grid->launch->only_estimates && grid->started < grid->total)
        abandon_sample(grid);
    else if (repeats && grid->resident)
        report_deadlock(grid);
}

/* What all launches may take while a sample is allowed instead: some seconds' worth. */
static double steps_left = 60e6;

static void weigh_sampling(const Grid *grid) {
    uint64_t finished = grid->started - grid->resident_count;
    double times_more = finished > 0 ? (double)grid->total / (double)finished : 1;
    if ((double)cost_so_far(grid->launch) * times_more > steps_left)
        ask_for_sample();
}

static void run_grid(Grid *grid) {
    Launch *launch = grid->launch;
    bool is_sample = settings()->schedule.samples;
    uint64_t next_note = 0;
    while (!launch->fault && (grid->resident || grid->started < grid->total)) {
        if (launch->steps >= next_note)
            next_note = progress_note(launch, grid->started - grid->resident_count);
        if (!grid->resident || launch->debugger_wants_block)
            admit(grid, 1);
        if (is_sample && sample_is_over(launch, grid->started))
            break;
        uint64_t changes = launch->changes;
        unsigned turns = run_round(grid);
        if (launch->fault)
            break;
        if (settings()->may_ask_for_sample)
            weigh_sampling(grid);
        if (turns == 1U << TURN_WAITING && launch->changes == changes) {
            handle_quiet_round(grid);
            continue;
        }
        grid->quiet_rounds = 0;
        if (turns & 1U << TURN_EXPIRED && !is_sample && !launch->only_estimates)
            admit(grid, 1);
        if (turns & 1U << TURN_PREEMPTED && grid->resident_count < CONTENDERS &&
            !launch->only_estimates) {
            /* The newcomers go first, while the lock is still held. */
            Block *holders = grid->resident;
            grid->resident = NULL;
            admit(grid, CONTENDERS - grid->resident_count);
            Block **end = &grid->resident;
            while (*end)
                end = &(*end)->next;
            *end = holders;
        }
    }
}

static void free_blocks(const Launch *launch, Block *block) {
    for (Block *next = NULL; block; block = next) {
        next = block->next;
        order_block_ended(block);
        block_free(launch, block);
    }
}

static void copy_arguments(Launch *launch) {
    const Function *kernel = launch->request.kernel;
    launch->arguments = (Region){.base = ARGUMENT_BASE,
                                 .size = kernel->parameter_bytes,
                                 .bytes = must_calloc(kernel->parameter_bytes, 1),
                                 .tags = must_calloc(kernel->parameter_bytes, 1),
                                 .kind = REGION_ARGUMENTS};
    memcpy(launch->arguments.bytes, launch->request.arguments, kernel->parameter_bytes);
}

static void number_threads(Launch *launch) {
    launch->threads = (unsigned)volume(launch->request.block);
    /* Warps that share no memory go their own ways, and one of them tells as much as all. */
    if (settings()->schedule.samples && launch->shared_count == 0 && launch->threads > WARP_SIZE)
        launch->threads = WARP_SIZE;
    launch->warp_count = (launch->threads + WARP_SIZE - 1) / WARP_SIZE;
    launch->thread_index = must_calloc_aligned(3 * (size_t)launch->warp_count, sizeof(Lanes));
    for (unsigned thread = 0; thread < launch->threads; thread++) {
        Dim index = unflatten(thread, launch->request.block);
        Lanes *axes = &launch->thread_index[3 * (size_t)(thread / WARP_SIZE)];
        axes[0].at[thread % WARP_SIZE] = index.x;
        axes[1].at[thread % WARP_SIZE] = index.y;
        axes[2].at[thread % WARP_SIZE] = index.z;
    }
}

Fault launch_run(const LaunchRequest *request) {
    SimSchedule schedule = settings()->schedule;
    if (schedule.idles)
        return FAULT_NONE;
    Launch launch = {.request = *request,
                     .times_from = UINT64_MAX,
                     .only_estimates = request->estimate && only_estimates(),
                     .spoils_arithmetic = settings()->spoils_arithmetic,
                     .supplies_barriers = schedule.supplies_barriers};
    copy_arguments(&launch);
    lay_out_shared(&launch);
    number_threads(&launch);
    counters_launch_began(&launch);
    order_launch_began();
    debugger_launch_began(&launch);
    if (request->estimate)
        timing_launch_began(&launch);
    launch.is_recorded = record_launch_began(&launch);

    unsigned each = blocks_per_multiprocessor(launch.threads, request->resources.registers,
                                              launch.static_shared + request->dynamic_shared);
    Grid grid = {.launch = &launch,
                 .capacity = (uint64_t)multiprocessor_count() * (each ? each : 1),
                 .total = volume(request->grid)};
    run_grid(&grid);
    steps_left -= (double)cost_so_far(&launch);
    progress_launch_ended();
    if (launch.is_debugged)
        debugger_launch_ended();
    if (schedule.samples)
        sample_launch_ended(&launch, grid.started - grid.resident_count);

    free_blocks(&launch, grid.resident);
    free_blocks(&launch, grid.spare);
    order_launch_ended();
    if (launch.is_recorded)
        record_launch_ended();
    if (request->estimate)
        timing_launch_ended(&launch);
    counters_launch_ended(&launch);
    free(launch.thread_index);
    free(launch.arguments.bytes);
    free(launch.arguments.tags);
    free(launch.shared);
    free(launch.shared_slots);
    return launch.fault;
}
