#include "locations.h"

#include "debug/addresses.h"

#include <dwarf.h>
#include <inttypes.h>
#include <stdlib.h>

static char *in_frame(uint64_t offset) {
    return must_format(".byte %d; .sleb128 %" PRIu64 "; ", DW_OP_breg0 + SP_REGISTER, offset);
}

static char *register_address(const Function *function, uint64_t number) {
    Operand operand = function ? register_of(function, number) : (Operand){0};
    return operand.kind ? in_frame(FRAME_REGISTERS + operand.index * sizeof(uint64_t)) : NULL;
}

static char *object_address(Object object) {
    if (object.variable)
        return must_format(".byte %d; .8byte %#" PRIx64 "; .byte %d; ", DW_OP_addr,
                           variable_pointer(object.variable), DW_OP_deref);
    uint64_t base = object.operand.kind == OPERAND_FRAME ? FRAME_LOCALS : FRAME_ARGUMENTS;
    return object.operand.kind ? in_frame(base + object.operand.index) : NULL;
}

static char *translate(const Unit *unit, const Function *function, const Dwarf_Op *op) {
    const char *holder = NULL;
    switch (op->atom) {
    case DW_OP_addr: return object_address(object_of(unit, op->number));
    case DW_OP_regx: return register_address(function, op->number);
    case DW_OP_bregx:
        holder = register_address(function, op->number);
        return holder ? must_format("%s.byte %d, %d; .sleb128 %" PRId64 "; .byte %d; ", holder,
                                    DW_OP_deref, DW_OP_consts, (int64_t)op->number2, DW_OP_plus)
                      : NULL;
    case DW_OP_plus_uconst:
    case DW_OP_constu:
    case DW_OP_piece: return must_format(".byte %d; .uleb128 %" PRIu64 "; ", op->atom, op->number);
    case DW_OP_consts:
        return must_format(".byte %d; .sleb128 %" PRId64 "; ", op->atom, (int64_t)op->number);
    case DW_OP_deref:
    case DW_OP_plus:
    case DW_OP_stack_value: return must_format(".byte %d; ", op->atom);
    default:
        return op->atom >= DW_OP_lit0 && op->atom <= DW_OP_lit31
                   ? must_format(".byte %d; ", op->atom)
                   : NULL;
    }
}

char *translate_expression(const Unit *unit, const Function *function, const Dwarf_Op *ops,
                           size_t count) {
    char *text = NULL;
    for (size_t i = 0; i < count; i++) {
        const char *part = translate(unit, function, &ops[i]);
        if (!part)
            return NULL;
        text = must_format("%s%s", text ? text : "", part);
    }
    return text;
}

/* nvcc's lists follow the order of the text, so in an `else` they name the register that the `if`
 * assigned. Here an entry only says where a variable moves, and that is followed along the
 * branches. Homes are a set of expressions, a bit for each, that all give the variable's value. */
typedef uint64_t Homes;

enum { MOST_HOMES = 63 };
static const Homes UNSET = UINT64_MAX; /* before the first assignment */

/* What is known before an instruction. */
typedef struct {
    bool is_reached, moves;
    Homes arriving, destination;
} Step;

typedef struct {
    const Function *function;
    const char *expressions[MOST_HOMES];
    Operand holders[MOST_HOMES]; /* of those that are registers */
    size_t home_count;
    Step *steps;
    bool has_changed;
} Flow;

static bool is_same_register(Operand a, Operand b) {
    return a.kind == OPERAND_REGISTER && b.kind == OPERAND_REGISTER && a.index == b.index;
}

static Homes home_for(Flow *flow, const char *expression, Operand holder) {
    size_t i = 0;
    while (expression && i < flow->home_count && strcmp(flow->expressions[i], expression) != 0)
        i++;
    if (!expression || i == MOST_HOMES)
        return 0;
    flow->home_count += i == flow->home_count;
    flow->expressions[i] = expression;
    flow->holders[i] = holder;
    return (Homes)1 << i;
}

static void read_moves(const Unit *unit, Flow *flow, Dwarf_Attribute *list) {
    const Function *function = flow->function;
    Dwarf_Addr base = 0, from = 0, to = 0;
    Dwarf_Op *ops = NULL;
    size_t count = 0;
    for (ptrdiff_t at = 0;
         (at = dwarf_getlocations(list, at, &base, &from, &to, &ops, &count)) > 0;) {
        Label first = label_of(unit, from), end = label_of(unit, to);
        if (first.function != function || end.function != function)
            continue;
        Operand holder = count == 1 && ops->atom == DW_OP_regx ? register_of(function, ops->number)
                                                               : (Operand){0};
        Homes home = home_for(flow, translate_expression(unit, function, ops, count), holder);
        Step move = flow->steps[first.index] = (Step){.moves = true, .destination = home};
        /* Moves to one register from both sides of a branch are listed as one. */
        for (size_t i = first.index; i + 1 < end.index; i++)
            if (is_same_register(function->code[i].results[0], holder))
                flow->steps[i + 1] = move;
    }
}

/* nvcc also has `a` move to the result of `c ? a : b`. A mere copy leaves the old homes good. */
static Homes homes_at(const Flow *flow, size_t index) {
    Step step = flow->steps[index];
    if (!step.moves)
        return step.arriving;
    const Instruction *last = &flow->function->code[index ? index - 1 : 0];
    for (size_t i = 0; step.arriving != UNSET && i < flow->home_count; i++)
        if (step.arriving >> i & 1 && last->form.opcode == OP_MOV &&
            is_same_register(last->sources[0], flow->holders[i]))
            return step.arriving | step.destination;
    return step.destination;
}

static void arrive(Flow *flow, size_t index, Homes homes) {
    Step *step = &flow->steps[index];
    homes &= step->is_reached ? step->arriving : UNSET;
    flow->has_changed |= !step->is_reached || homes != step->arriving;
    step->is_reached = true;
    step->arriving = homes;
}

/* The last of them, or NULL. */
static const char *expression_at(const Flow *flow, size_t index) {
    Homes homes = homes_at(flow, index);
    return homes && homes != UNSET ? flow->expressions[MOST_HOMES - __builtin_clzll(homes)] : NULL;
}

static void follow_branches(Flow *flow) {
    const Function *function = flow->function;
    for (arrive(flow, 0, UNSET); flow->has_changed;) {
        flow->has_changed = false;
        for (size_t i = 0; i + 1 < function->code_count; i++) {
            const Instruction *op = &function->code[i];
            Opcode opcode = op->form.opcode;
            if (!flow->steps[i].is_reached)
                continue;
            if (opcode == OP_BRA)
                arrive(flow, op->target, homes_at(flow, i));
            for (size_t j = 0; opcode == OP_BRX && j < op->target_count; j++)
                arrive(flow, function->jump_targets[op->target + j], homes_at(flow, i));
            bool leaves = opcode == OP_BRA || opcode == OP_BRX || opcode == OP_RET ||
                          opcode == OP_EXIT || opcode == OP_TRAP;
            if (!leaves || op->guard.kind != OPERAND_NONE)
                arrive(flow, i + 1, homes_at(flow, i));
        }
    }
}

char *translate_list(const Unit *unit, const Function *function, Dwarf_Attribute *list) {
    if (!function)
        return NULL;
    size_t count = function->code_count, size = 0;
    Flow flow = {function, .steps = must_calloc(count, sizeof(Step))};
    read_moves(unit, &flow, list);
    follow_branches(&flow);
    char *text = NULL;
    FILE *out = open_memstream(&text, &size);
    for (size_t from = function->body_start, to = from; from < count; from = to) {
        const char *expression = expression_at(&flow, from);
        while (to < count && expression_at(&flow, to) == expression)
            to++;
        if (expression)
            fprintf(out, ".8byte %" PRIu64 ", %" PRIu64 "; .2byte 2f - 1f; 1: %s2:\n",
                    address_at(unit, (Label){function, from}) - unit->starts[0],
                    address_at(unit, (Label){function, to}) - unit->starts[0], expression);
    }
    fputs(".8byte 0, 0\n", out);
    fclose(out);
    free(flow.steps);
    return text;
}
