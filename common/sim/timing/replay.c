#include "timing/replay.h"

#include "base/alloc.h"
#include "timing/fitted.h"
#include "timing/memory_system.h"
#include "timing/traffic.h"

#include <stdlib.h>

/* A warp takes its turn at the pipes for about SLICE cycles. A try at an atomic that is a loop
 * takes so many instructions, and so many trips to shared memory. */
enum { SLICE = 32, COPY_GROUPS = 8, RETRY_INSTRUCTIONS = 7, RETRY_TRIPS = 4 };

/* Each time is kept twice: as it is, and as it would be if no queue ever held the warp up. */
typedef struct {
    double now, alone;
} Clock;

typedef struct {
    Clock clock;
    struct Seat *seat;
    const Track *track;
    const Event *event;
    const Request *request;
    unsigned part, slices_done, group_count;
    bool is_at_barrier;
    double phase_end;
    uint64_t loading; /* a bit for each scoreboard in use */
    Clock loaded[SCOREBOARDS], groups[COPY_GROUPS];
    PlaceId loaders[SCOREBOARDS];
} Runner;

/* The room for one resident block. */
typedef struct Seat {
    Instance instance;
    Runner *runners;
    unsigned live, waiting;
    Clock latest; /* of the warps that have come to the barrier or to their end */
} Seat;

typedef struct {
    Sample *sample;
    const SimCard *card;
    MemorySystem memory;
    Server pipes[PARTS][PIPE_COUNT], l1, dispatch;
    Runner **queue; /* a heap, with the earliest first */
    size_t queued;
    unsigned warps, next_part;
    uint64_t started, block_count, first_block;
    uint64_t marks[2]; /* the blocks between whose starts the pace is steady */
    double marked_at[2], end, alone, kept_steps;
    double longest, most_steps; /* the time of the grid's longest block, alone, and its steps */
    const TimedBlock *heaviest;
} Multiprocessor;

static Clock later_of(Clock a, Clock b) {
    return (Clock){latest(a.now, b.now), latest(a.alone, b.alone)};
}

static void enqueue(Multiprocessor *sm, Runner *runner) {
    size_t at = sm->queued++;
    for (; at > 0 && sm->queue[(at - 1) / 2]->clock.now > runner->clock.now; at = (at - 1) / 2)
        sm->queue[at] = sm->queue[(at - 1) / 2];
    sm->queue[at] = runner;
}

static Runner *dequeue(Multiprocessor *sm) {
    Runner *first = sm->queue[0], *last = sm->queue[--sm->queued];
    size_t at = 0;
    for (size_t child = 1; child < sm->queued; at = child, child = 2 * at + 1) {
        child +=
            child + 1 < sm->queued && sm->queue[child + 1]->clock.now < sm->queue[child]->clock.now;
        if (sm->queue[child]->clock.now >= last->clock.now)
            break;
        sm->queue[at] = sm->queue[child];
    }
    sm->queue[at] = last;
    return first;
}

static void start_block(Multiprocessor *sm, Seat *seat, double now) {
    uint64_t number = sm->started++, followed = sm->sample->block_count;
    const TimedBlock *block = sm->sample->blocks[(sm->first_block + number) % followed];
    double interval = sm->card->block_ns * sm->memory.crowd * sm->card->clock_mhz / 1e3;
    now = serve(&sm->dispatch, now, interval) - interval;
    for (unsigned i = 0; i < COUNT_OF(sm->marks); i++)
        sm->marked_at[i] = number == sm->marks[i] ? now : sm->marked_at[i];
    double luck = seat->instance.luck;
    *seat = (Seat){{block, number / followed << 44, next_fraction(&luck),
                    must_calloc(block->line_count, sizeof(Visit))},
                   seat->runners,
                   .live = sm->warps};
    sm->kept_steps += (double)block->kept_steps;
    for (unsigned i = 0; i < sm->warps; i++) {
        Runner *runner = &seat->runners[i];
        runner->clock = (Clock){now + i * WARP_START_CYCLES, 0};
        runner->seat = seat;
        runner->track = &block->tracks[i];
        runner->event = runner->track->events;
        runner->request = runner->track->requests;
        runner->part = sm->next_part++ % PARTS;
        runner->loading = runner->group_count = 0;
        enqueue(sm, runner);
    }
}

/* How much longer the block's longest warp is than what was kept of it. */
static double cut_off(const Multiprocessor *sm, const TimedBlock *block) {
    uint64_t most = 0, most_kept = 1;
    for (const Track *track = block->tracks; track < block->tracks + sm->warps; track++) {
        most = track->steps > most ? track->steps : most;
        most_kept = track->kept_steps > most_kept ? track->kept_steps : most_kept;
    }
    return (double)most / (double)most_kept;
}

static void end_block(Multiprocessor *sm, Seat *seat) {
    const TimedBlock *block = seat->instance.block;
    double growth = block == sm->heaviest ? sm->most_steps / latest(1, (double)block->steps) : 1;
    sm->longest = latest(sm->longest, seat->latest.alone * cut_off(sm, block) * growth);
    free(seat->instance.visits);
    sm->end = latest(sm->end, seat->latest.now);
    sm->alone += seat->latest.alone;
    if (sm->started < sm->block_count) {
        double turnover = sm->card->block_latency * TURNOVER_COST;
        sm->alone += turnover;
        start_block(sm, seat, seat->latest.now + turnover);
    }
}

/* The warp has come to a barrier or to its end. */
static void arrive(Multiprocessor *sm, Runner *runner, bool ends) {
    Seat *seat = runner->seat;
    seat->latest = later_of(seat->latest, runner->clock);
    runner->is_at_barrier = !ends;
    seat->waiting += !ends;
    seat->live -= ends;
    if (seat->live == 0) {
        end_block(sm, seat);
    } else if (seat->waiting == seat->live) {
        seat->waiting = 0;
        for (Runner *other = seat->runners; other < seat->runners + sm->warps; other++) {
            if (other->is_at_barrier) {
                other->is_at_barrier = false;
                other->clock = seat->latest;
                enqueue(sm, other);
            }
        }
    }
}

/* False if the warp must wait first. */
static bool has_operands(Multiprocessor *sm, Runner *runner, uint64_t awaits) {
    Clock before = runner->clock;
    unsigned slowest = NO_SCOREBOARD;
    for (uint64_t rest = awaits & runner->loading; rest; rest &= rest - 1) {
        unsigned board = (unsigned)__builtin_ctzll(rest);
        slowest = runner->loaded[board].now > runner->clock.now ? board : slowest;
        runner->clock = later_of(runner->clock, runner->loaded[board]);
    }
    runner->loading &= ~awaits;
    if (slowest != NO_SCOREBOARD)
        sm->sample->usage[runner->loaders[slowest]][SIM_LATENCY] += runner->clock.now - before.now;
    return slowest == NO_SCOREBOARD;
}

static void send_requests(Multiprocessor *sm, Runner *runner, double delay) {
    Clock clock = runner->clock;
    for (uint32_t i = 0; i < runner->event->request_count; i++) {
        const Request *request = runner->request++;
        Answer answer = memory_request(&sm->memory, &runner->seat->instance, request, clock.now);
        unsigned board = request->scoreboard;
        if (board == NO_SCOREBOARD) {
            double wait = answer.at - answer.unloaded - STORE_LAG_CYCLES;
            runner->phase_end = latest(runner->phase_end, request->kind == ACCESS_LOAD ? 0 : wait);
            continue;
        }
        double at = runner->event->phase->loads_at;
        Clock loaded = {answer.at + latest(delay, at), clock.alone + at + answer.unloaded};
        runner->loaded[board] =
            runner->loading >> board & 1 ? later_of(runner->loaded[board], loaded) : loaded;
        runner->loading |= (uint64_t)1 << board;
        runner->loaders[board] = request->place;
    }
}

static void follow_copies(Runner *runner, const Phase *phase) {
    bool is_copying = runner->loading >> COPY_SCOREBOARD & 1;
    if (phase->ending == THEN_COMMIT_COPIES || (is_copying && phase->open_groups == 0)) {
        runner->groups[runner->group_count++ % COPY_GROUPS] =
            is_copying ? runner->loaded[COPY_SCOREBOARD] : runner->clock;
        runner->loading &= ~((uint64_t)1 << COPY_SCOREBOARD);
    }
    for (unsigned age = phase->open_groups;
         phase->ending == THEN_AWAIT_COPIES && age < COPY_GROUPS && age < runner->group_count;
         age++)
        runner->clock =
            later_of(runner->clock, runner->groups[(runner->group_count - 1 - age) % COPY_GROUPS]);
}

/* Takes a slice of the warp's phase to the pipes. True if that was the last. */
static bool run_slice(Multiprocessor *sm, Runner *runner) {
    const Event *event = runner->event;
    const Phase *phase = event->phase;
    double now = runner->clock.now, done = now;
    unsigned slices = 1 + (unsigned)(latest(phase->cycles[PIPE_ISSUE], event->wavefronts) / SLICE);
    double share = 1.0 / slices;
    double duration =
        phase->duration + event->replays + event->retries * RETRY_TRIPS * sm->card->shared_latency;
    for (unsigned pipe = 0; pipe < PIPE_COUNT; pipe++) {
        double cycles =
            phase->cycles[pipe] + (pipe == PIPE_ISSUE ? event->retries * RETRY_INSTRUCTIONS : 0);
        if (cycles > 0)
            done = latest(done,
                          serve(&sm->pipes[runner->part][pipe], now, cycles * share * PIPE_SLACK));
    }
    double l1_done =
        event->wavefronts > 0 ? serve(&sm->l1, now, event->wavefronts * share * PIPE_SLACK) : now;
    if (runner->slices_done++ == 0) {
        runner->phase_end = 0;
        send_requests(sm, runner, l1_done - now);
    }
    double wait = latest(done, l1_done) - now, own = duration * share;
    runner->clock.now += latest(wait, own) + QUEUE_LOSS * (wait < own ? wait : own);
    if (runner->slices_done < slices)
        return false;
    runner->slices_done = 0;
    runner->clock =
        (Clock){latest(runner->clock.now, runner->phase_end), runner->clock.alone + duration};
    return true;
}

static void take_turn(Multiprocessor *sm, Runner *runner) {
    const Track *track = runner->track;
    if (track->event_count == 0 || runner->event == track->events + track->event_count) {
        arrive(sm, runner, true);
        return;
    }
    const Phase *phase = runner->event->phase;
    if ((runner->slices_done > 0 || has_operands(sm, runner, phase->awaits)) &&
        run_slice(sm, runner)) {
        runner->event++;
        if (phase->ending == THEN_BARRIER) {
            arrive(sm, runner, false);
            return;
        }
        if (phase->ending != THEN_GO_ON)
            follow_copies(runner, phase);
    }
    enqueue(sm, runner);
}

static void run_blocks(Multiprocessor *sm, unsigned resident) {
    Seat *seats = must_calloc(resident, sizeof *seats);
    Runner *runners = must_calloc((size_t)resident * sm->warps, sizeof *runners);
    sm->queue = must_calloc((size_t)resident * sm->warps, sizeof(Runner *));
    for (unsigned i = 0; i < resident; i++) {
        seats[i].runners = &runners[(size_t)i * sm->warps];
        seats[i].instance.luck = (double)i / resident;
        start_block(sm, &seats[i], 1);
    }
    while (sm->queued > 0)
        take_turn(sm, dequeue(sm));
    free(sm->queue);
    free(runners);
    free(seats);
}

/* L1 has what the resident blocks leave of the memory that it shares with them. */
static double l1_bytes(const Multiprocessor *sm, const SimEstimate *estimate, unsigned resident) {
    enum { LEAST_L1_BYTES = 16 << 10 };
    double touches = 0;
    for (size_t i = 0; i < sm->sample->block_count; i++)
        touches = latest(touches, (double)sm->sample->blocks[i]->touch_count);
    return fmin(2 * LINE_BYTES * touches * (double)sm->block_count,
                sm->card->shared_per_sm + LEAST_L1_BYTES -
                    (double)(resident * estimate->shared_bytes));
}

static void report_needs(const Multiprocessor *sm, double us_per_cycle, double *needs) {
    for (unsigned pipe = 0; pipe < PIPE_COUNT; pipe++)
        for (unsigned part = 0; part < PARTS; part++)
            needs[SIM_ISSUE + pipe] =
                latest(needs[SIM_ISSUE + pipe], sm->pipes[part][pipe].busy * us_per_cycle);
    const MemorySystem *memory = &sm->memory;
    needs[SIM_L1] = sm->l1.busy * us_per_cycle;
    needs[SIM_L2] =
        latest(memory->l2.busy, latest(memory->reads.busy, memory->writes.busy)) * us_per_cycle;
    needs[SIM_DRAM] = latest(memory->dram.busy, memory->to_host.busy) * us_per_cycle;
}

void replay(Sample *sample, double steps, double most_steps, SimEstimate *estimate) {
    enum { LEAST_WAVES = 5, SETTLING_WAVES = 2 };
    const SimCard *card = estimate->card;
    double blocks = (double)volume(sample->launch->request.grid), kept_steps = 1e-9;
    uint64_t own = (uint64_t)ceil(blocks / card->multiprocessors);
    unsigned resident = own < estimate->blocks_per_sm ? (unsigned)own : estimate->blocks_per_sm;
    Multiprocessor sm = {sample, card, .warps = sample->launch->warp_count,
                         .most_steps = most_steps};
    for (size_t i = 0; i < sample->block_count; i++) {
        kept_steps += (double)sample->blocks[i]->kept_steps;
        if (sample->blocks[i]->steps > sample->blocks[sm.first_block]->steps)
            sm.first_block = i;
    }
    sm.heaviest = sample->blocks[sm.first_block];

    /* A few waves are played, and the rest go at their pace. */
    uint64_t waves = sample->block_count / resident + SETTLING_WAVES;
    uint64_t played = (waves < LEAST_WAVES ? LEAST_WAVES : waves) * resident + own % resident;
    sm.block_count = played < own ? played : own;
    sm.marks[0] = SETTLING_WAVES * resident + own % resident - 1;
    sm.marks[1] = sm.block_count - 1;
    sm.memory = (MemorySystem){sample, card, .crowd = blocks / (double)own,
                               .first_wave = 1 / latest(1, estimate->waves)};
    sm.memory.written_back = estimate_traffic(sample, steps / kept_steps);
    memory_system_start(&sm.memory, l1_bytes(&sm, estimate, resident));
    run_blocks(&sm, resident);
    free(sm.memory.lines);

    double cycles = latest(
        latest(sm.end, sm.memory.to_host.free_at),
        latest(sm.memory.dram.free_at, latest(sm.memory.l2.free_at, sm.memory.writes.free_at)));
    if (own > sm.block_count)
        cycles += (double)(own - sm.block_count) * (sm.marked_at[1] - sm.marked_at[0]) /
                  (double)(sm.marks[1] - sm.marks[0]);
    /* The played blocks may be lighter or heavier than the grid's, or have been cut off. */
    double own_steps = latest(most_steps, steps / blocks * (double)own);
    double growth = own_steps / latest(1, sm.kept_steps), *needs = estimate->needs_us;
    report_needs(&sm, growth / card->clock_mhz, needs);
    needs[SIM_BLOCKS] = blocks * card->block_ns / 1e3;
    needs[SIM_LATENCY] = latest(sm.longest, sm.alone * growth / resident) / card->clock_mhz;
    needs[SIM_ATOMICS] = atomics_us(sample, steps / kept_steps);
    estimate->us = cycles * growth * (double)sm.block_count / (double)own / card->clock_mhz;
    estimate->l2_bytes = sm.memory.l2_bytes * steps / latest(1, sm.kept_steps);
    estimate->dram_bytes = sm.memory.dram_bytes * steps / latest(1, sm.kept_steps);
}
