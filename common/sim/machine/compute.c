/* Running the instructions that touch only registers, and choosing how each instruction is run. */
#include "machine/arithmetic.h"
#include "machine/execute.h"
#include "machine/textures.h"

#include <fenv.h>

typedef struct {
    const Lanes *at[4];
    Lanes scratch[4];
} Sources;

ALWAYS_INLINE void read_sources(const Cursor *cursor, Sources *sources) {
    if (cursor->warp->is_tainted)
        spread_taint(cursor);
#pragma GCC unroll 4 /* as a loop, gcc copies each operand through the stack */
    for (unsigned i = 0; i < 4; i++)
        sources->at[i] = read_operand(cursor, cursor->op->sources[i], &sources->scratch[i]);
}

VECTORISED static void execute_lanewise(Cursor *cursor) {
    const Instruction *op = cursor->op;
    Sources sources;
    read_sources(cursor, &sources);
    Lanes *result = &cursor->registers[op->results[0].index];
    if (cursor->lanes == cursor->warp->live) {
        op->lanewise(op->form, result, sources.at, cursor->lanes);
    } else {
        Lanes values;
        op->lanewise(op->form, &values, sources.at, cursor->lanes);
        lanes_blend(result, &values, cursor->lanes);
    }
}

/* The same, in few steps, where the operands are registers and constants and no lane stands by. */
static inline void execute_direct(Cursor *cursor) {
    static const Lanes zero;
    const Instruction *op = cursor->op;
    if (cursor->warp->is_tainted || cursor->lanes != cursor->warp->live) {
        execute_lanewise(cursor);
        return;
    }
    const Lanes *banks[] = {[OPERAND_NONE] = &zero,
                            [OPERAND_REGISTER] = cursor->registers,
                            [OPERAND_CONSTANT] = cursor->constants};
    const Operand *sources = op->sources;
    const Lanes *in[4] = {banks[sources[0].kind] + sources[0].index,
                          banks[sources[1].kind] + sources[1].index,
                          banks[sources[2].kind] + sources[2].index, &zero};
    op->lanewise(op->form, &cursor->registers[op->results[0].index], in, cursor->lanes);
}

static bool is_direct(const Instruction *op) {
    for (const Operand *source = op->sources; source < op->sources + 3; source++)
        if (source->kind > OPERAND_CONSTANT || source->negated ||
            (source->kind == OPERAND_NONE && source->index))
            return false;
    return op->source_count <= 3 && op->form.rounding == ROUND_NEAREST;
}

void set_host_rounding(Rounding rounding) {
    static const int HOST_MODES[] = {[ROUND_NEAREST] = FE_TONEAREST,
                                     [ROUND_ZERO] = FE_TOWARDZERO,
                                     [ROUND_DOWN] = FE_DOWNWARD,
                                     [ROUND_UP] = FE_UPWARD};
    fesetround(HOST_MODES[rounding]);
}

static inline void count_flops(const Cursor *cursor) {
    const Instruction *op = cursor->op;
    counts_here(cursor)->flops += (uint64_t)op->flops * lane_count(cursor->lanes);
    counts_here(cursor)->flop_instructions += op->flops != 0;
    if (cursor->launch->spoils_arithmetic && op->flops) {
        Lanes not_a_number;
        lanes_fill(&not_a_number, UINT64_MAX);
        write_result(cursor, op->results[0], &not_a_number);
    }
}

static void execute_real(Cursor *cursor) {
    set_host_rounding(cursor->op->form.rounding);
    execute_lanewise(cursor);
    set_host_rounding(ROUND_NEAREST);
    count_flops(cursor);
}

static void execute_direct_real(Cursor *cursor) {
    execute_direct(cursor);
    count_flops(cursor);
}

static uint64_t combine(uint64_t truth, uint64_t other, Mode mode) {
    switch (mode) {
    case MODE_AND: return truth & other & 1;
    case MODE_OR: return (truth | other) & 1;
    case MODE_XOR: return (truth ^ other) & 1;
    default: return truth & 1;
    }
}

/* What `set` writes: 1.0 or all ones, in each half for a comparison of pairs. */
static uint64_t set_value(uint64_t low, uint64_t high, Form form) {
    bool in_halves = is_half_pair(form.source_type);
    Type type = is_half_pair(form.type) ? half_of(form.type) : form.type;
    uint64_t one = is_float(type) ? real_result(1, type, 0) : in_halves ? 0xFFFF : UINT32_MAX;
    return low * one | (in_halves ? high * one << 16 : 0);
}

/* set, and setp with a third operand or a second result. */
static void execute_comparison(Cursor *cursor) {
    const Instruction *op = cursor->op;
    Sources sources;
    read_sources(cursor, &sources);
    Lanes first;
    Lanes second;
    op->lanewise(op->form, &first, sources.at, cursor->lanes);
    FOR_EACH_LANE (lane, cursor->lanes) {
        uint64_t truth = first.at[lane];
        uint64_t other = sources.at[2]->at[lane];
        uint64_t low = combine(truth, other, op->form.mode);
        second.at[lane] = combine(is_half_pair(op->form.source_type) ? truth >> 16 : ~truth, other,
                                  op->form.mode);
        first.at[lane] =
            op->form.opcode == OP_SET ? set_value(low, second.at[lane], op->form) : low;
    }
    write_result(cursor, op->results[0], &first);
    write_result(cursor, op->results[1], &second);
}

static void execute_with_carry(Cursor *cursor) {
    const Instruction *op = cursor->op;
    Opcode opcode = op->form.opcode;
    Width width = width_of(op->form.type);
    Sources sources;
    read_sources(cursor, &sources);
    Lanes values = *sources.at[0];
    const Lanes *addend = sources.at[1];
    if (opcode == OP_MAD || opcode == OP_MADC) {
        addend = sources.at[2];
        sources.at[2] = sources.at[3];
        op->lanewise(op->form, &values, sources.at, cursor->lanes);
    }
    FOR_EACH_LANE (lane, cursor->lanes) {
        uint64_t *carry = &cursor->warp->carry.at[lane];
        __uint128_t a = values.at[lane] & width.mask;
        /* The hardware subtracts by adding the complement, so its flag means "no borrow"; NVIDIA's
         * 128-bit division relies on that. */
        bool subtracts = opcode == OP_SUB || opcode == OP_SUBC;
        uint64_t b = (subtracts ? ~addend->at[lane] : addend->at[lane]) & width.mask;
        __uint128_t exact = a + b + (opcode >= OP_ADDC ? *carry : subtracts);
        values.at[lane] = (uint64_t)exact;
        if (op->form.flags & FLAG_CARRY_OUT)
            *carry = (uint64_t)(exact >> width.bits) & 1;
    }
    write_result(cursor, op->results[0], &values);
}

static void execute_pack(Cursor *cursor) {
    const Instruction *op = cursor->op;
    uint64_t bits = width_of(op->form.type).bits / op->source_count;
    Sources sources;
    read_sources(cursor, &sources);
    Lanes values = {0};
    for (unsigned part = 0; part < op->source_count; part++)
        FOR_ALL_LANES (lane)
            values.at[lane] |= (sources.at[part]->at[lane] & ((1ULL << bits) - 1)) << (part * bits);
    write_result(cursor, op->results[0], &values);
}

static void execute_unpack(Cursor *cursor) {
    const Instruction *op = cursor->op;
    uint64_t bits = width_of(op->form.type).bits / op->result_count;
    Sources sources;
    read_sources(cursor, &sources);
    Lanes values = *sources.at[0];
    for (unsigned part = 0; part < op->result_count; part++) {
        write_result(cursor, op->results[part], &values);
        FOR_ALL_LANES (lane)
            values.at[lane] >>= bits;
    }
}

static void execute_activemask(Cursor *cursor) {
    Lanes values;
    lanes_fill(&values, cursor->lanes);
    spread_taint(cursor);
    write_result(cursor, cursor->op->results[0], &values);
}

static void execute_fence(Cursor *cursor) {
    order_fence(cursor);
}

static void execute_nothing(Cursor *cursor) {
    (void)cursor;
}

static Lanewise *meaning_of(Form form) {
    Lanewise *meaning = conversion_meaning(form);
    meaning = meaning ? meaning : bit_meaning(form);
    if (meaning)
        return meaning;
    return is_float(form.source_type) ? real_meaning(form) : integer_meaning(form);
}

static uint8_t flops_of(Form form) {
    bool is_arithmetic = form.opcode == OP_ADD || form.opcode == OP_SUB || form.opcode == OP_MUL ||
                         form.opcode == OP_DIV || form.opcode == OP_FMA;
    return (uint8_t)((is_arithmetic && is_float(form.type))
                     << ((form.opcode == OP_FMA) + is_half_pair(form.type)));
}

static void bind_computation(Instruction *op) {
    Form form = op->form;
    op->lanewise = meaning_of(form);
    op->flops = flops_of(form);
    if (!op->lanewise && form.opcode != OP_ADDC && form.opcode != OP_SUBC)
        return;
    if (form.opcode >= OP_ADDC || (form.flags & FLAG_CARRY_OUT))
        op->execute = execute_with_carry;
    else if (form.opcode == OP_SET ||
             (form.opcode == OP_SETP && op->source_count + op->result_count > 3))
        op->execute = execute_comparison;
    else if (op->results[0].kind != OPERAND_REGISTER)
        op->execute = execute_nothing;
    else if (is_direct(op))
        op->execute = op->flops ? execute_direct_real : execute_direct;
    else
        op->execute = op->flops || form.rounding ? execute_real : execute_lanewise;
}

void bind_instruction(Instruction *op) {
    switch (op->form.opcode) {
    case OP_UNSUPPORTED: break;
    case OP_PACK: op->execute = execute_pack; break;
    case OP_UNPACK: op->execute = execute_unpack; break;
    case OP_ACTIVEMASK: op->execute = execute_activemask; break;
    case OP_TEX: op->execute = execute_fetch; break;
    case OP_LD:
    case OP_ST: bind_load_or_store(op); break;
    case OP_CP_ASYNC: op->execute = execute_async_copy; break;
    case OP_FENCE: op->execute = execute_fence; break;
    case OP_NOTHING: op->execute = execute_nothing; break;
    case OP_ATOM:
    case OP_MBARRIER_INIT:
    case OP_MBARRIER_ARRIVE:
    case OP_MBARRIER_ASYNC:
    case OP_MBARRIER_TEST: op->execute = execute_atomic; break;
    default: bind_computation(op);
    }
}
