#include "ptx/role.h"

#include "base/alloc.h"

#include <stdlib.h>

enum { POLLING_FLAGS = FLAG_VOLATILE | FLAG_RELAXED | FLAG_ACQUIRE };

/* A loop's instructions have consecutive ranks. All zero stands for no loop. */
typedef struct {
    uint32_t first, end;
} Loop;

typedef struct {
    Function *function;
    Instruction *end;
    Loop *loops;
    size_t loop_count;
    LoadRole *roles; /* by register */
    bool has_changed;
} Survey;

static bool holds(Loop loop, const Instruction *op) {
    return op->rank >= loop.first && op->rank < loop.end;
}

static void note_edge(Survey *survey, const Instruction *from, const Instruction *to) {
    if (to->rank > from->rank)
        return;
    for (Loop *loop = survey->loops; loop < survey->loops + survey->loop_count; loop++) {
        if (loop->first == to->rank) {
            loop->end = loop->end > from->rank ? loop->end : from->rank + 1;
            return;
        }
    }
    *APPEND(survey->loops, survey->loop_count) = (Loop){to->rank, from->rank + 1};
}

static void find_loops(Survey *survey) {
    const Instruction *code = survey->function->code;
    for (const Instruction *op = code; op + 1 < survey->end; op++) {
        Opcode opcode = op->form.opcode;
        bool leaves = opcode == OP_BRA || opcode == OP_BRX || opcode == OP_RET ||
                      opcode == OP_EXIT || opcode == OP_TRAP;
        if (op->rank == 0 && op != code) /* never reached */
            continue;
        if (opcode == OP_BRA)
            note_edge(survey, op, &code[op->target]);
        if (!leaves || op->guard.kind != OPERAND_NONE)
            note_edge(survey, op, op + 1);
    }
}

static Loop innermost_loop(const Survey *survey, const Instruction *op) {
    Loop inner = {0};
    for (const Loop *loop = survey->loops; loop < survey->loops + survey->loop_count; loop++)
        if (holds(*loop, op) && loop->first >= inner.first)
            inner = *loop;
    return inner;
}

static void promote(Survey *survey, Operand operand, LoadRole role) {
    if (operand.kind != OPERAND_REGISTER || survey->roles[operand.index] >= role)
        return;
    survey->roles[operand.index] = role;
    survey->has_changed = true;
}

static LoadRole role_of_guard(const Survey *survey, const Instruction *op) {
    Loop loop = innermost_loop(survey, op);
    if (!loop.end)
        return ROLE_TESTED;
    Opcode opcode = op->form.opcode;
    bool leaves = opcode == OP_RET || opcode == OP_EXIT ||
                  (opcode == OP_BRA &&
                   (!holds(loop, &survey->function->code[op->target]) || !holds(loop, op + 1)));
    return leaves ? ROLE_AWAITED : ROLE_RETESTED;
}

/* Values are not followed through memory. Only global memory is taken to hold results. */
static LoadRole role_of_stored(const Function *function, Form form) {
    if (form.space == SPACE_PARAM && !function->is_kernel)
        return ROLE_RETURNED;
    bool is_result =
        form.space == SPACE_GLOBAL || (form.space == SPACE_GENERIC && (form.flags & FLAG_VOLATILE));
    return is_result ? ROLE_DATA : ROLE_TESTED;
}

static void note_uses(Survey *survey, const Instruction *op) {
    if (op->guard.kind != OPERAND_NONE)
        promote(survey, op->guard, role_of_guard(survey, op));
    Opcode opcode = op->form.opcode;
    for (unsigned i = 0; i < op->source_count; i++) {
        if (opcode == OP_SETP || opcode == OP_SET || opcode == OP_BRX)
            promote(survey, op->sources[i], ROLE_TESTED);
        else if (opcode == OP_ST && i > 0)
            promote(survey, op->sources[i], role_of_stored(survey->function, op->form));
    }
}

static LoadRole role_of_results(const Survey *survey, const Instruction *op) {
    LoadRole role = ROLE_DATA;
    for (unsigned i = 0; i < op->result_count; i++)
        if (op->results[i].kind == OPERAND_REGISTER && survey->roles[op->results[i].index] > role)
            role = survey->roles[op->results[i].index];
    return role;
}

/* A value has the roles of all that is computed from it. */
static void trace_back(Survey *survey) {
    while (survey->has_changed) {
        survey->has_changed = false;
        for (const Instruction *op = survey->end; op-- > survey->function->code;)
            for (unsigned i = 0; i < op->source_count; i++)
                promote(survey, op->sources[i], role_of_results(survey, op));
    }
}

static bool is_poll(const Instruction *op) {
    return op->form.opcode == OP_LD && (op->form.flags & POLLING_FLAGS);
}

static bool is_same(Operand a, Operand b) {
    return a.kind == b.kind && a.index == b.index;
}

/* Whether it is asked to be less or greater than some variable. */
static bool is_ranked(const Survey *survey, Operand value) {
    for (const Instruction *op = survey->function->code; op < survey->end; op++) {
        const Operand *sides = op->sources;
        bool asks_which_is_less = !(op->form.accepts & LESS) != !(op->form.accepts & GREATER);
        if (op->form.opcode == OP_SETP && asks_which_is_less && sides[0].kind == sides[1].kind &&
            (is_same(sides[0], value) || is_same(sides[1], value)))
            return true;
    }
    return false;
}

/* `if (mine > *best) *best = mine` tests no flag: it is an update. */
static bool starts_update(const Survey *survey, const Instruction *load) {
    for (const Instruction *op = load; op < survey->end; op++)
        if (op->form.opcode == OP_ST && is_same(op->sources[0], load->sources[0]) &&
            op->offsets[0] == load->offsets[0] && op->sources[1].kind == OPERAND_REGISTER)
            return is_ranked(survey, load->results[0]);
    return false;
}

static LoadRole role_of_read(const Survey *survey, const Instruction *op) {
    LoadRole role = role_of_results(survey, op);
    if ((role == ROLE_RETESTED || role == ROLE_AWAITED) && !innermost_loop(survey, op).end)
        role = ROLE_TESTED;
    return role < ROLE_AWAITED && is_poll(op) && starts_update(survey, op) ? ROLE_DATA : role;
}

/* The compiler may copy a wait's first round out of its loop. And what else that loop reads may be
 * a guess, which the next round replaces. */
static void spread_wait(const Survey *survey, const Instruction *wait) {
    Loop loop = innermost_loop(survey, wait);
    for (Instruction *op = survey->function->code; op < survey->end; op++) {
        if (!is_poll(op))
            continue;
        if (op->place == wait->place && op->role < wait->role &&
            role_of_results(survey, op) != ROLE_DATA)
            op->role = wait->role;
        else if (op->role == ROLE_DATA && holds(loop, op) && wait->role == ROLE_AWAITED)
            op->role = ROLE_TESTED;
    }
}

static unsigned habits_of(const Instruction *op) {
    Form form = op->form;
    /* What is loaded from shared memory mostly goes back there, and so always might be tested. */
    bool tests = is_poll(op) && op->role > (form.space == SPACE_SHARED ? ROLE_TESTED : ROLE_DATA);
    bool orders = form.opcode == OP_FENCE || form.opcode == OP_SYNCWARP ||
                  form.opcode == OP_MBARRIER_TEST || (form.flags & FLAG_ACQUIRE) ||
                  (form.opcode == OP_BARRIER && op->source_count - op->result_count > 1);
    return (form.flags & FLAG_VOLATILE ? HABIT_VOLATILE : 0) | (tests ? HABIT_TESTS_FLAGS : 0) |
           (orders ? HABIT_ORDERS_SOME : 0);
}

static bool needs_role(const Instruction *op) {
    return is_poll(op) || op->form.opcode == OP_ATOM;
}

static void survey_reads(Function *function) {
    Survey survey = {.function = function,
                     .end = function->code + function->code_count,
                     .roles = must_calloc(function->register_count, sizeof(LoadRole))};
    find_loops(&survey);
    for (const Instruction *op = function->code; op < survey.end; op++)
        note_uses(&survey, op);
    trace_back(&survey);
    for (Instruction *op = function->code; op < survey.end; op++)
        if (needs_role(op))
            op->role = role_of_read(&survey, op);
    for (const Instruction *op = function->code; op < survey.end; op++)
        if (is_poll(op) && op->role >= ROLE_RETESTED)
            spread_wait(&survey, op);
    free(survey.loops);
    free(survey.roles);
}

void assign_roles(Function *function) {
    for (size_t i = 0; i < function->code_count; i++) {
        if (needs_role(&function->code[i])) {
            survey_reads(function);
            break;
        }
    }
    for (size_t i = 0; i < function->code_count; i++)
        function->habits |= habits_of(&function->code[i]);
}
