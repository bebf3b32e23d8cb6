#include "ptx/flow.h"

#include "base/alloc.h"

#include <stdlib.h>

/* Ranks put instructions in topological order, with each loop in one piece behind its head. Running
 * the lowest rank first then rejoins lanes as early as possible, however the code is laid out. */
typedef struct {
    Function *function;
    uint32_t *nest;  /* the set being ordered that each instruction belongs to */
    uint32_t *visit; /* Tarjan's numbering; 0 is unvisited */
    uint32_t *low, *edge, *path, *open;
    uint32_t nest_count, next_rank;
} Ordering;

#define NO_SUCCESSOR UINT32_MAX
enum { MAX_LOOP_DEPTH = 64 };

static uint32_t successor(const Function *function, uint32_t index, uint32_t which) {
    const Instruction *instruction = &function->code[index];
    Opcode opcode = instruction->form.opcode;
    uint32_t jumps = opcode == OP_BRX ? instruction->target_count : opcode == OP_BRA;
    if (which < jumps)
        return opcode == OP_BRA ? instruction->target
                                : function->jump_targets[instruction->target + which];
    bool leaves = jumps > 0 || opcode == OP_RET || opcode == OP_EXIT || opcode == OP_TRAP;
    bool falls = !leaves || instruction->guard.kind != OPERAND_NONE;
    return which == jumps && falls ? index + 1 : NO_SUCCESSOR;
}

typedef struct {
    uint32_t head, nest, size;
} Component;

/* Tarjan's algorithm on the nest of `head`, without the edges back to it. Gives the components
 * last first, and moves each into a nest of its own. */
static size_t find_components(Ordering *order, uint32_t head, Component **components) {
    size_t count = 0;
    uint32_t nest = order->nest[head];
    uint32_t depth = 0;
    uint32_t open_count = 0;
    uint32_t visits = 0;
    order->path[depth++] = head;
    while (depth > 0) {
        uint32_t node = order->path[depth - 1];
        if (order->visit[node] == 0) {
            order->visit[node] = order->low[node] = ++visits;
            order->edge[node] = 0;
            order->open[open_count++] = node;
        }
        uint32_t next = successor(order->function, node, order->edge[node]);
        if (next != NO_SUCCESSOR) {
            bool inside = next != head && order->nest[next] == nest;
            if (inside && order->visit[next] == 0) {
                order->path[depth++] = next; /* and look at this edge again afterwards */
                continue;
            }
            if (inside && order->low[next] < order->low[node])
                order->low[node] = order->low[next];
            order->edge[node]++;
            continue;
        }
        depth--;
        if (order->low[node] != order->visit[node])
            continue;
        Component component = {node, ++order->nest_count, 0};
        for (uint32_t member = NO_SUCCESSOR; member != node; component.size++) {
            member = order->open[--open_count];
            order->nest[member] = component.nest;
            order->visit[member] = 0;
        }
        *APPEND(*components, count) = component;
    }
    return count;
}

static void rank_nest(Ordering *order, uint32_t head, int loop_depth) {
    Component *components = NULL;
    for (size_t i = find_components(order, head, &components); i-- > 0;) {
        if (components[i].size > 1 && loop_depth < MAX_LOOP_DEPTH)
            rank_nest(order, components[i].head, loop_depth + 1);
        else
            order->function->code[components[i].head].rank = order->next_rank++;
    }
    free(components);
}

static void rank_instructions(Function *function) {
    size_t count = function->code_count;
    uint32_t *arrays = must_calloc(6 * count, sizeof *arrays);
    Ordering order = {.function = function,
                      .nest = arrays,
                      .visit = arrays + count,
                      .low = arrays + 2 * count,
                      .edge = arrays + 3 * count,
                      .path = arrays + 4 * count,
                      .open = arrays + 5 * count};
    rank_nest(&order, 0, 0);
    free(arrays);
}

static void mark_meeting_points(Function *function) {
    for (uint32_t i = 0; i < function->code_count; i++) {
        if (function->code[i].form.opcode < OP_BRA)
            continue;
        uint32_t next = 0;
        for (uint32_t which = 0; (next = successor(function, i, which)) != NO_SUCCESSOR; which++)
            function->code[next].may_rejoin = true;
    }
}

static void mark_unused_results(Function *function) {
    bool *is_read = must_calloc(function->register_count, sizeof *is_read);
    for (size_t i = 0; i < function->code_count; i++)
        for (size_t s = 0; s < function->code[i].source_count; s++)
            if (function->code[i].sources[s].kind == OPERAND_REGISTER)
                is_read[function->code[i].sources[s].index] = true;
    for (size_t i = 0; i < function->code_count; i++) {
        Instruction *instruction = &function->code[i];
        instruction->result_unused =
            instruction->results[0].kind != OPERAND_REGISTER ||
            (instruction->form.opcode == OP_ATOM && !is_read[instruction->results[0].index]);
    }
    free(is_read);
}

static bool is_varying_operand(Operand operand, const bool *varies) {
    if (operand.kind == OPERAND_SPECIAL)
        return operand.index <= SPECIAL_TID_Z || operand.index == SPECIAL_LANEID;
    return operand.kind == OPERAND_REGISTER ? varies[operand.index] : operand.kind == OPERAND_FRAME;
}

/* Whatever follows from a thread's index may differ between lanes, for all that a compiler knows.
 */
static void mark_varying_addresses(Function *function) {
    bool *varies = must_calloc(function->register_count, sizeof *varies);
    Instruction *end = function->code + function->code_count;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (Instruction *op = function->code; op < end; op++) {
            bool is_varying = op->form.opcode == OP_ATOM;
            for (unsigned i = 0; i < op->source_count; i++)
                is_varying |= is_varying_operand(op->sources[i], varies);
            op->has_varying_address = is_varying_operand(op->sources[0], varies);
            for (const Operand *result = op->results; result < op->results + op->result_count;
                 result++)
                if (is_varying && result->kind == OPERAND_REGISTER && !varies[result->index])
                    has_grown = varies[result->index] = true;
        }
    }
    free(varies);
}

static bool is_whole_blocks_barrier(const Instruction *op) {
    return op->form.opcode == OP_BARRIER && op->guard.kind == OPERAND_NONE &&
           is_aligned_barrier(op) && !is_counted_barrier(op);
}

/* Other kinds of barrier let a block's warps be in different stretches at once. */
static bool may_write_shared(const Instruction *op) {
    Opcode opcode = op->form.opcode;
    if (opcode == OP_ST || opcode == OP_ATOM)
        return op->form.space == SPACE_SHARED || op->form.space == SPACE_GENERIC;
    return opcode == OP_CP_ASYNC || (opcode >= OP_MBARRIER_INIT && opcode <= OP_MBARRIER_TEST) ||
           opcode == OP_CALL || opcode == OP_MATRIX ||
           (opcode == OP_BARRIER && !is_whole_blocks_barrier(op));
}

static uint32_t root_of(uint32_t *parents, uint32_t index) {
    while (parents[index] != index)
        index = parents[index] = parents[parents[index]];
    return index;
}

/* A kernel's barriers cut it into stretches, and all of a block is in one stretch at a time. */
static void mark_quiet_loads(Function *kernel) {
    uint32_t *parents = must_calloc(kernel->code_count, sizeof *parents);
    bool *is_written = must_calloc(kernel->code_count, sizeof *is_written);
    for (uint32_t i = 0; i < kernel->code_count; i++)
        parents[i] = i;
    for (uint32_t i = 0, next = 0; i < kernel->code_count; i++)
        for (uint32_t which = 0; !is_whole_blocks_barrier(&kernel->code[i]) &&
                                 (next = successor(kernel, i, which)) != NO_SUCCESSOR;
             which++)
            parents[root_of(parents, next)] = root_of(parents, i);
    for (uint32_t i = 0; i < kernel->code_count; i++)
        is_written[root_of(parents, i)] |= may_write_shared(&kernel->code[i]);
    for (uint32_t i = 0; i < kernel->code_count; i++) {
        Instruction *op = &kernel->code[i];
        op->meets_no_shared_write =
            op->form.opcode == OP_LD && !op->form.flags && !is_written[root_of(parents, i)];
    }
    free(is_written);
    free(parents);
}

void analyse_function(Function *function) {
    rank_instructions(function);
    mark_meeting_points(function);
    mark_unused_results(function);
    mark_varying_addresses(function);
    if (function->is_kernel)
        mark_quiet_loads(function);
}
