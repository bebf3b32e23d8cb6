#include "timing/stretches.h"

#include "base/alloc.h"
#include "machine/events.h"
#include "ptx/matrices.h"
#include "timing/fitted.h"

#include <stdlib.h>

/* When something is done: in which phase, and how many cycles into it. */
typedef struct {
    uint32_t phase;
    float cycle;
} Moment;

typedef struct {
    bool is_set;
    uint8_t scoreboard; /* to wait for */
    Moment ready;
} Value;

typedef struct {
    const Launch *launch;
    const Compiled *compiled;
    Stretch *stretch;
    Value *values; /* by register */
    Moment floor;  /* nothing that follows can come earlier */
    Moment stored[SPACE_PARAM + 1];
    Operand store_base; /* of all stores to global memory so far, if they have but one */
    unsigned stores, window;
    unsigned *loading; /* by phase: the registers that its loads fill */
    unsigned since_wait;
} Scheduler;

static Moment later(Moment a, Moment b) {
    return a.phase > b.phase || (a.phase == b.phase && a.cycle > b.cycle) ? a : b;
}

static Space space_touched(const Instruction *op) {
    return op->form.space == SPACE_GENERIC ? SPACE_GLOBAL : op->form.space;
}

static bool writes_memory(const Instruction *op) {
    return op->form.opcode == OP_ST || op->form.opcode == OP_ATOM ||
           (op->matrices && op->matrices->operation == MATRIX_STORE);
}

/* An access stays behind the stores that might be to the same place. */
static Moment after_stores(const Scheduler *scheduler, const Instruction *op) {
    bool is_access = op->form.opcode == OP_LD || writes_memory(op) ||
                     (op->matrices && op->matrices->operation != MATRIX_MULTIPLY);
    bool is_apart =
        space_touched(op) == SPACE_GLOBAL && op->form.opcode == OP_LD &&
        (op->form.flags & FLAG_READ_ONLY || (scheduler->store_base.kind == OPERAND_REGISTER &&
                                             scheduler->store_base.index == op->sources[0].index));
    return is_access && !is_apart ? scheduler->stored[space_touched(op)] : (Moment){0};
}

static void note_store(Scheduler *scheduler, const Instruction *op, Moment start) {
    scheduler->stored[space_touched(op)] = start;
    if (space_touched(op) != SPACE_GLOBAL)
        return;
    if (scheduler->stores++ == 0)
        scheduler->store_base = op->sources[0];
    else if (scheduler->store_base.index != op->sources[0].index)
        scheduler->store_base.kind = OPERAND_NONE;
}

static Value value_of(const Scheduler *scheduler, uint32_t index) {
    return scheduler->values[index].is_set
               ? scheduler->values[index]
               : (Value){.scoreboard = scheduler->compiled->scoreboards[index]};
}

/* The earliest moment at which the operands are there. Adds what must be waited for to `awaits`. */
static Moment after_operands(Scheduler *scheduler, const Instruction *op, uint64_t *awaits) {
    enum { WORTH_DOING_FIRST = 48 };
    uint32_t registers[MAX_REGISTERS_NAMED];
    Moment start = {0};
    for (unsigned n = registers_read(op, registers); n-- > 0;) {
        Value value = value_of(scheduler, registers[n]);
        start = later(start, value.ready);
        *awaits |= (uint64_t)(value.scoreboard != NO_SCOREBOARD) << value.scoreboard;
        /* What an earlier stretch loaded is waited for only when its turn comes. */
        if (!value.is_set && value.scoreboard && scheduler->since_wait > WORTH_DOING_FIRST)
            scheduler->floor = (Moment){scheduler->floor.phase + 1, 0};
        if (!value.is_set && value.scoreboard)
            scheduler->since_wait = 0;
    }
    return later(start, scheduler->floor);
}

static void place_member(Scheduler *scheduler, const Instruction *op, Member *member) {
    const Translation *translation = member->translation;
    uint32_t results[MAX_REGISTERS_NAMED];
    unsigned result_count = registers_written(op, results);
    if (is_renaming(op) && op->sources[0].kind == OPERAND_REGISTER && result_count == 1) {
        scheduler->values[results[0]] = value_of(scheduler, op->sources[0].index);
        scheduler->values[results[0]].is_set = true;
        return;
    }
    uint64_t awaits = 0;
    Moment start = later(after_operands(scheduler, op, &awaits), after_stores(scheduler, op));
    scheduler->since_wait++;
    Value result = {true, translation->scoreboard, start};
    result.ready.cycle += member->is_dropped ? 0 : translation->cost.latency;
    if (translation->scoreboard) {
        while (scheduler->loading[start.phase] >= scheduler->window)
            start = (Moment){start.phase + 1, 0};
        scheduler->loading[start.phase] += result_count * (type_bytes(op->form.type) > 4 ? 2 : 1);
        result.ready = (Moment){start.phase + 1, 0};
    }
    while (result_count-- > 0) {
        if (results[result_count] == scheduler->store_base.index && !member->is_dropped)
            scheduler->store_base.kind = OPERAND_NONE;
        scheduler->values[results[result_count]] = result;
    }
    if (writes_memory(op))
        note_store(scheduler, op, start);
    if (translation->flow == FLOW_PREDICATED)
        scheduler->floor = later(scheduler->floor, (Moment){start.phase, 0});

    Stretch *stretch = scheduler->stretch;
    Phase *phase = &stretch->phases[member->phase = start.phase];
    if (start.phase >= stretch->phase_count)
        stretch->phase_count = start.phase + 1;
    phase->awaits |= awaits;
    if (member->is_dropped)
        return;
    for (unsigned pipe = 0; pipe < PIPE_COUNT; pipe++)
        phase->cycles[pipe] += translation->cost.cycles[pipe];
    phase->wavefronts += translation->cost.wavefronts;
    phase->duration = fmaxf(phase->duration, start.cycle + translation->cost.latency);
    if (translation->scoreboard)
        phase->loads_at = fmaxf(phase->loads_at, start.cycle);
}

static void end_stretch(const Launch *launch, Phase *last, Piece piece) {
    const SimCard *card = sim_card();
    const Instruction *op = &piece.first[piece.count - 1];
    if (op->form.opcode == OP_BRA || op->form.opcode == OP_BRX) {
        last->duration += (float)(card->branch_latency * (piece.jumps ? JUMP_COST : FALL_COST));
    } else if (op->form.opcode == OP_BARRIER) {
        last->duration += (float)card->barrier_latency;
        last->ending = is_counted_barrier(op) ? THEN_GO_ON : THEN_BARRIER;
    } else if (op->form.opcode == OP_NOTHING && strstr(op->spelling, "commit")) {
        last->ending = THEN_COMMIT_COPIES;
    } else if (op->form.opcode == OP_MBARRIER_TEST ||
               (op->form.opcode == OP_NOTHING && strstr(op->spelling, "wait"))) {
        last->ending = THEN_AWAIT_COPIES;
        if (op->sources[0].kind == OPERAND_CONSTANT && op->form.opcode == OP_NOTHING)
            last->open_groups =
                (unsigned)launch->request.loaded->module->constants[op->sources[0].index].value;
    }
}

static void place_pieces(Scheduler *scheduler, const Route *route) {
    Stretch *stretch = scheduler->stretch;
    for (uint32_t i = 0; i < route->piece_count; i++) {
        Piece piece = route->pieces[i];
        Member *member = NULL;
        for (const Instruction *op = piece.first; op < piece.first + piece.count; op++) {
            member = &stretch->members[stretch->member_count++];
            member->translation = translation_of(route->compiled, op);
            member->place = op->place ? op->place : route->caller;
            member->is_dropped = member->translation->steers_loop && i + 1 < route->piece_count;
            place_member(scheduler, op, member);
        }
        if (member && piece.jumps)
            stretch->phases[member->phase].cycles[PIPE_ISSUE] += member->translation->skipped;
    }
}

/* A loop that does nothing but watch the clock lasts as long as the clock has shown. */
static bool is_delay(const Route *route) {
    enum { LONGEST_ROUND = 10 };
    Piece round = route->pieces[route->piece_count - 1];
    bool reads_clock = false;
    for (const Instruction *op = round.first; op < round.first + round.count; op++) {
        if (op->flops || (op->form.opcode > OP_ACTIVEMASK && op->form.opcode != OP_BRA))
            return false;
        reads_clock |=
            op->sources[0].kind == OPERAND_SPECIAL && op->sources[0].index == SPECIAL_CLOCK;
    }
    return reads_clock && round.jumps && round.count <= LONGEST_ROUND;
}

static Stretch *schedule(const Launch *launch, const Route *route) {
    enum { LEAST_WINDOW = 16 };
    unsigned registers = launch->request.resources.registers;
    size_t most_phases = 2 * (size_t)route->length + 2;
    Stretch *stretch = must_calloc(1, sizeof *stretch);
    *stretch = (Stretch){must_calloc(route->length, sizeof(Member)),
                         must_calloc(most_phases, sizeof(Phase)), .phase_count = 1};
    Scheduler scheduler = {
        launch,
        route->compiled,
        stretch,
        must_calloc(route->compiled->function->register_count + 1, sizeof(Value)),
        .window = (unsigned)fmax(LEAST_WINDOW, registers * LOADING_REGISTERS),
        .loading = must_calloc(most_phases, sizeof(unsigned))};
    place_pieces(&scheduler, route);
    free(scheduler.values);
    free(scheduler.loading);

    Phase *phases = must_calloc(stretch->phase_count, sizeof *phases);
    memcpy(phases, stretch->phases, stretch->phase_count * sizeof *phases);
    free(stretch->phases);
    stretch->phases = phases;
    for (Phase *phase = phases; phase < phases + stretch->phase_count; phase++) {
        float busiest = 0;
        for (unsigned pipe = 0; pipe < PIPE_COUNT; pipe++)
            busiest = fmaxf(busiest, phase->cycles[pipe]);
        phase->duration = fmaxf(phase->duration, busiest) +
                          (float)IN_ORDER_LOSS * fminf(phase->duration, busiest);
    }
    end_stretch(launch, &phases[stretch->phase_count - 1], route->pieces[route->piece_count - 1]);
    if (is_delay(route))
        phases[0].duration = (float)(CYCLES_PER_STEP * route->length);
    stretch->spills = fminf(1, (float)route->length / (float)route->compiled->longest_straight);
    return stretch;
}

static Table compiled_functions, stretches;

const Compiled *compiled_for(const Launch *launch, const Function *function) {
    Compiled *compiled = as_pointer(table_get(&compiled_functions, (uintptr_t)function));
    if (!compiled) {
        compiled = compile(sim_card(), launch->request.loaded->module, function);
        table_put(&compiled_functions, (uintptr_t)function, (uintptr_t)compiled);
    }
    return compiled;
}

const Stretch *stretch_for(const Launch *launch, const Route *route) {
    uint64_t key = hash_mix(route->hash + route->caller, (uintptr_t)launch->request.kernel);
    Stretch *stretch = as_pointer(table_get(&stretches, key));
    if (!stretch) {
        stretch = schedule(launch, route);
        table_put(&stretches, key, (uintptr_t)stretch);
    }
    return stretch;
}

void timing_forget(void) {
    for (size_t i = 0; i < compiled_functions.capacity; i++)
        if (compiled_functions.entries[i].value)
            compiled_free(as_pointer(compiled_functions.entries[i].value));
    for (size_t i = 0; i < stretches.capacity; i++) {
        Stretch *stretch = as_pointer(stretches.entries[i].value);
        if (stretch) {
            free(stretch->members);
            free(stretch->phases);
            free(stretch);
        }
    }
    table_clear(&compiled_functions);
    table_clear(&stretches);
}
