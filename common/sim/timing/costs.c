#include "timing/costs.h"

#include "machine/lanes.h"
#include "ptx/matrices.h"

/* So many machine instructions of each kind, and the longest chain among them. */
typedef struct {
    double fp32, fp64, fp16, integer, special, other;
    double chain; /* in latencies of a float's addition */
    bool has_branch;
} Mix;

static const Mix FREE = {0}, PRODUCT = {.fp32 = 1, .chain = 1}, LOGIC = {.integer = 1, .chain = 1};
/* The FMA pipe can add, shift left and move too, and ptxas shares these out. */
static const Mix SUM = {.fp32 = 0.5, .integer = 0.5, .chain = 1};

static Mix times(Mix mix, double factor) {
    mix.fp32 *= factor, mix.integer *= factor;
    return mix;
}

bool is_renaming(const Instruction *op) {
    Form form = op->form;
    return form.opcode == OP_CVTA ||
           (form.opcode == OP_MOV && op->sources[0].kind == OPERAND_REGISTER);
}

static Mix integer_mix(const Instruction *op, bool is_repeated) {
    bool is_long = type_bytes(op->form.type) == 8;
    switch (op->form.opcode) {
    case OP_ADD:
    case OP_SUB:
    case OP_NEG:
    case OP_SHL: return times(SUM, is_long ? 1.5 : 1);
    case OP_MUL:
    case OP_MAD: /* at half the rate of floats */
        return is_long ? (Mix){.fp32 = 6, .other = -2, .chain = 3}
                       : (Mix){.fp32 = op->form.mode == MODE_LO ? 2 : 3,
                               .other = op->form.mode == MODE_LO ? -1 : -2,
                               .chain = op->form.mode == MODE_LO ? 1 : 1.5};
    case OP_DIV:
    case OP_REM:
        if (is_long)
            return (Mix){55, 0, 0, 52, 3, -20, 60, true};
        if (is_repeated || op->sources[1].kind == OPERAND_CONSTANT) /* the reciprocal is kept */
            return (Mix){6, 0, 0, is_signed(op->form.type) ? 7 : 3.5, 0, -3, 8, false};
        return (Mix){16, 0, 0, is_signed(op->form.type) ? 14 : 7, 3, -9, 24, false};
    case OP_POPC:
    case OP_CLZ:
    case OP_BFIND:
    case OP_BREV: return (Mix){.special = is_long ? 2 : 1, .chain = 4};
    default: return times(LOGIC, is_long ? 2 : 1);
    }
}

static Mix double_mix(Form form) {
    switch (form.opcode) {
    case OP_DIV: return (Mix){2, 9, 0, 3, 1, 7, 28, true};
    case OP_RCP:
    case OP_SQRT:
    case OP_RSQRT:
        if (form.flags & FLAG_APPROXIMATE && form.flags & FLAG_FTZ)
            return (Mix){.special = 1, .chain = 4};
        return (Mix){3, form.opcode == OP_SQRT ? 9 : 6, 0, 3, 1, 7, 24, true};
    case OP_SELP: return times(LOGIC, 2);
    default: return (Mix){.fp64 = 1};
    }
}

static Mix float_mix(Form form) {
    bool is_approximate = form.flags & FLAG_APPROXIMATE;
    double scaling = form.flags & FLAG_FTZ ? 0 : 1; /* of subnormal numbers, before and after */
    switch (form.opcode) {
    case OP_DIV:
        return is_approximate ? (Mix){1 + 2 * scaling, 0, 0, scaling, 1, 0, 5 + 2 * scaling, false}
                              : (Mix){5.5, 0, 0, 0.5, 2, 3, 14, true};
    case OP_RCP:
    case OP_SQRT:
        if (!is_approximate)
            return (Mix){3.5, 0, 0, 2.5, 1, 3, 13, true};
        __attribute__((fallthrough));
    case OP_RSQRT:
    case OP_LG2:
    case OP_EX2: return (Mix){2 * scaling, 0, 0, scaling, 1, 0, 4 + 4 * scaling, false};
    case OP_SIN:
    case OP_COS:
    case OP_TANH: return (Mix){.fp32 = 1, .special = 1, .chain = 5};
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_MAD:
    case OP_FMA: return is_half(form.type) ? (Mix){.fp16 = 1, .chain = 1.5} : PRODUCT;
    default: return LOGIC;
    }
}

static Mix conversion_mix(Form form) {
    bool is_long = type_bytes(form.type) == 8 || type_bytes(form.source_type) == 8;
    if (!is_float(form.type) && !is_float(form.source_type))
        return is_signed(form.source_type) ? times(LOGIC, 0.5) : FREE;
    if (is_long || !is_float(form.type) || form.flags & FLAG_TO_INTEGER)
        return (Mix){.special = 1, .chain = 4};
    return form.type == TYPE_F32 && is_float(form.source_type) ? PRODUCT : LOGIC;
}

static Mix arithmetic_mix(const Instruction *op, bool is_repeated) {
    Form form = op->form;
    switch (form.opcode) {
    case OP_MOV: /* a thread's index is read from a special register, slowly */
        return op->sources[0].kind != OPERAND_SPECIAL ? FREE : (Mix){.other = 1, .chain = 5};
    case OP_CVTA:
    case OP_PACK:
    case OP_UNPACK: return FREE;
    case OP_CVT: return conversion_mix(form);
    case OP_ABS:
    case OP_NEG:
        if (is_float(form.type))
            return FREE;
        break;
    default: break;
    }
    return form.type == TYPE_PRED  ? times(LOGIC, 0.25)
           : form.type == TYPE_F64 ? double_mix(form)
           : is_float(form.type)   ? float_mix(form)
                                   : integer_mix(op, is_repeated);
}

static Price cost_of_mix(const SimCard *card, Mix mix) {
    double count = mix.fp32 + mix.fp64 + mix.fp16 + mix.integer + mix.special + mix.other;
    double fma = mix.fp32 * card->fp32_cycles + mix.fp16 * card->fp16_cycles;
    return (Price){.cycles = {[PIPE_ISSUE] = (float)count,
                              [PIPE_FP32] = (float)(PARTS * fma),
                              [PIPE_FP64] = (float)(PARTS * mix.fp64 * card->fp64_cycles),
                              [PIPE_INTEGER] = (float)(PARTS * mix.integer * card->integer_cycles),
                              [PIPE_SPECIAL] = (float)(PARTS * mix.special * card->special_cycles)},
                   .latency =
                       (float)(mix.fp64 == 1 ? card->fp64_latency
                               : mix.special == 1 && !mix.has_branch
                                   ? card->special_latency + (mix.chain - 4) * card->fp32_latency
                                   : mix.chain * card->fp32_latency),
                   .has_branch = mix.has_branch};
}

static Price cost_of_matrices(const SimCard *card, const Instruction *op) {
    enum { FLOPS_OF_ONE = 2 * 16 * 8 * 16, HALF_BITS = 16 };
    const Matrices *matrices = op->matrices;
    if (matrices->operation != MATRIX_MULTIPLY)
        return (Price){.cycles[PIPE_ISSUE] = 1, .latency = (float)(1.5 * card->shared_latency)};
    Element element = matrices->fragments[ROLE_A].element;
    double flops = 2.0 * matrices->m * matrices->n * matrices->k;
    double as_halves = flops * element_bits(element) / HALF_BITS;
    double cycles = element == ELEMENT_F64 ? flops / (2 * WARP_SIZE) * card->fp64_cycles
                                           : as_halves / card->tensor_flops_per_cycle;
    return (Price){.cycles = {[PIPE_ISSUE] = (float)fmax(1, as_halves / FLOPS_OF_ONE),
                              [PIPE_TENSOR] = (float)(PARTS * cycles)},
                   .latency = (float)card->tensor_latency,
                   .tensor_flops = (float)flops};
}

static Price plain_cost(double issued, double latency) {
    return (Price){.cycles[PIPE_ISSUE] = (float)issued, .latency = (float)latency};
}

Price cost_of(const SimCard *card, const Instruction *op, bool is_repeated) {
    Form form = op->form;
    if (op->matrices)
        return cost_of_matrices(card, op);
    if (form.opcode <= OP_ACTIVEMASK) {
        Price cost = cost_of_mix(card, arithmetic_mix(op, is_repeated));
        cost.fp64_flops = form.type == TYPE_F64 ? (float)(WARP_SIZE * op->flops) : 0;
        return cost;
    }
    bool is_operand = form.space == SPACE_PARAM ||
                      (form.space == SPACE_CONST && op->sources[0].kind != OPERAND_REGISTER);
    switch (form.opcode) {
    case OP_LD:
    case OP_ATOM:
        if (is_operand)
            return plain_cost(form.space == SPACE_PARAM ? 0.75 : 0.25, 0);
        return plain_cost(
            1, form.space == SPACE_SHARED || form.space == SPACE_CONST ? card->shared_latency : 0);
    case OP_ST: return plain_cost(!is_operand, 0);
    case OP_FENCE:
        return plain_cost(3,
                          form.flags & FLAG_BLOCK_SCOPE ? card->l1_latency : 2 * card->l2_latency);
    case OP_CALL: return plain_cost(4, card->branch_latency);
    case OP_SHFL:
    case OP_MATCH:
    case OP_REDUX: {
        Price cost = plain_cost(1, card->shuffle_latency);
        cost.wavefronts = (float)card->shuffle_cycles;
        return cost;
    }
    case OP_VOTE: return plain_cost(1, 3 * card->fp32_latency);
    default: return plain_cost(1, 0);
    }
}

static bool is_logic(Opcode opcode) {
    return opcode >= OP_AND && opcode <= OP_NOT;
}

bool is_absorbed(const Instruction *producer, const Instruction *consumer) {
    Form first = producer->form, second = consumer->form;
    bool is_by_constant = producer->sources[1].kind == OPERAND_CONSTANT;
    if (is_float(first.type))
        return first.opcode == OP_MUL && (second.opcode == OP_ADD || second.opcode == OP_SUB) &&
               first.type == second.type && !strstr(producer->spelling, ".rn");
    if (is_logic(first.opcode) && is_logic(second.opcode))
        return true;
    if (first.opcode == OP_ADD && is_by_constant && second.opcode >= OP_LD &&
        second.opcode <= OP_CP_ASYNC)
        return consumer->sources[0].index == producer->results[0].index;
    bool is_sum = first.opcode == OP_ADD || first.opcode == OP_SUB;
    return (second.opcode == OP_ADD || second.opcode == OP_SUB) && !is_float(second.type) &&
           (is_sum || (first.opcode == OP_SHL && is_by_constant) ||
            (first.opcode == OP_MUL && (first.mode == MODE_WIDE || type_bytes(first.type) < 8)));
}

static unsigned add_registers(const Operand *operands, unsigned operand_count, uint32_t *registers,
                              unsigned count) {
    for (unsigned i = 0; i < operand_count; i++)
        if (operands[i].kind == OPERAND_REGISTER)
            registers[count++] = operands[i].index;
    return count;
}

/* The fragment that an instruction of the tensor cores fills, or ROLE_COUNT. */
static Role filled_role(const Matrices *matrices) {
    return matrices->operation == MATRIX_STORE  ? ROLE_COUNT
           : matrices->operation == MATRIX_LOAD ? matrices->role
                                                : ROLE_D;
}

unsigned registers_read(const Instruction *op, uint32_t registers[MAX_REGISTERS_NAMED]) {
    unsigned count = add_registers(&op->guard, 1, registers, 0);
    count = add_registers(op->sources, op->source_count, registers, count);
    for (Role role = 0; op->matrices && role < ROLE_COUNT; role++)
        if (role != filled_role(op->matrices))
            count = add_registers(op->matrices->fragments[role].registers,
                                  op->matrices->fragments[role].count, registers, count);
    return count;
}

unsigned registers_written(const Instruction *op, uint32_t registers[MAX_REGISTERS_NAMED]) {
    if (!op->matrices || filled_role(op->matrices) == ROLE_COUNT)
        return add_registers(op->results, op->result_count, registers, 0);
    const Fragment *fragment = &op->matrices->fragments[filled_role(op->matrices)];
    return add_registers(fragment->registers, fragment->count, registers, 0);
}
