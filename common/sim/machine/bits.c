/* Logic, shifts, bit fields, moves and selection. */
#include "machine/arithmetic.h"

static inline uint64_t low_bits(uint64_t count) {
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

static inline uint64_t move(Operands x) {
    return x.a;
}

static inline uint64_t bit_and(Operands x) {
    return x.a & x.b;
}

static inline uint64_t bit_or(Operands x) {
    return x.a | x.b;
}

static inline uint64_t bit_xor(Operands x) {
    return x.a ^ x.b;
}

static inline uint64_t bit_not(Operands x) {
    return ~x.a;
}

static inline uint64_t is_zero(Operands x) {
    return (x.a & x.width.mask) == 0;
}

static inline uint64_t truth_table(Operands x) {
    uint64_t result = 0;
    for (unsigned row = 0; row < 8; row++)
        if (x.d >> row & 1)
            result |= (row & 4 ? x.a : ~x.a) & (row & 2 ? x.b : ~x.b) & (row & 1 ? x.c : ~x.c);
    return result;
}

static inline uint64_t shift_left(Operands x) {
    uint64_t in_range = -(uint64_t)((x.b & 0xFFFFFFC0U) == 0);
    return (x.a << (x.b & 63)) & in_range;
}

static inline uint64_t shift_right(Operands x) {
    uint64_t in_range = -(uint64_t)((x.b & 0xFFFFFFC0U) == 0);
    uint64_t fill = -(uint64_t)((x.a & x.width.sign) != 0);
    return (((extended(x.a, x.width) ^ fill) >> (x.b & 63)) & in_range) ^ fill;
}

/* A count of bits, wrapped or clamped as the suffix says. */
static inline uint64_t bit_count(uint64_t count, Form form) {
    return (form.flags & FLAG_CLAMP) && (uint32_t)count > 31 ? 32 : count & 31;
}

static inline uint64_t funnel_shift(Operands x) {
    uint64_t both = x.b << 32 | (uint32_t)x.a;
    uint64_t count = bit_count(x.c, x.form);
    return x.form.mode == MODE_LEFT ? (both << count) >> 32 : both >> count;
}

static inline uint64_t population(Operands x) {
    return (uint64_t)__builtin_popcountll(x.a & x.width.mask);
}

static inline uint64_t leading_zeros(Operands x) {
    uint64_t value = x.a & x.width.mask;
    return value ? (uint64_t)__builtin_clzll(value) + x.width.bits - 64 : x.width.bits;
}

static inline uint64_t find_top_bit(Operands x) {
    x.a = x.a & x.width.sign ? ~x.a : x.a;
    uint64_t zeros = leading_zeros(x);
    if (zeros == x.width.bits)
        return UINT32_MAX;
    return x.form.flags & FLAG_SHIFT_AMOUNT ? zeros : x.width.bits - 1 - zeros;
}

static inline uint64_t reverse(Operands x) {
    uint64_t result = 0;
    for (uint64_t bit = 0; bit < x.width.bits; bit++)
        result = result << 1 | (x.a >> bit & 1);
    return result;
}

/* A field's start or length. Past 255, which the ISA forbids, only the 32-bit forms wrap. */
static inline uint64_t field_measure(uint64_t operand, Width width) {
    return operand & (width.bits == 64 ? UINT32_MAX : 0xFF);
}

static inline uint64_t extract_field(Operands x) {
    uint64_t length = field_measure(x.c, x.width);
    x.b = field_measure(x.b, x.width);
    uint64_t field = shift_right(x) & low_bits(length);
    bool negative = x.width.sign && length > 0 && (field >> (length > 64 ? 63 : length - 1) & 1);
    return negative ? field | ~low_bits(length) : field;
}

static inline uint64_t insert_field(Operands x) {
    uint64_t start = field_measure(x.c, x.width);
    if (start >= x.width.bits)
        return x.b;
    uint64_t field = low_bits(field_measure(x.d, x.width)) << start;
    return (x.b & ~field) | (x.a << start & field);
}

static inline uint64_t field_mask(Operands x) {
    return low_bits(bit_count(x.b, x.form)) << bit_count(x.a, x.form);
}

static inline uint64_t extend_field(Operands x) {
    uint64_t bits = bit_count(x.b, x.form);
    uint64_t sign = x.width.sign && bits ? (uint64_t)1 << (bits - 1) : 0;
    return extended(x.a, (Width){bits, low_bits(bits), sign});
}

/* The c-th set bit of a, counting up or down from bit b. */
static inline uint64_t find_set_bit(Operands x) {
    int64_t wanted = (int32_t)x.c;
    int64_t position = (int64_t)(x.b & 31);
    if (wanted == 0)
        return x.a >> position & 1 ? (uint64_t)position : UINT32_MAX;
    int64_t step = wanted > 0 ? 1 : -1;
    for (; position >= 0 && position < 32; position += step) {
        wanted -= x.a >> position & 1 ? step : 0;
        if (wanted == 0)
            return (uint64_t)position;
    }
    return UINT32_MAX;
}

static inline uint64_t permute_bytes(Operands x) {
    uint64_t both = x.b << 32 | (uint32_t)x.a;
    uint64_t result = 0;
    for (unsigned i = 0; i < 4; i++) {
        uint64_t selector = x.c >> (4 * i);
        uint64_t byte = both >> (8 * (selector & 7)) & 0xFF;
        result |= (selector & 8 ? (byte >> 7) * 0xFF : byte) << (8 * i);
    }
    return result;
}

static inline uint64_t select_by_predicate(Operands x) {
    uint64_t first = -(x.c & 1);
    return (x.a & first) | (x.b & ~first);
}

static inline uint64_t select_by_sign(Operands x) {
    return (x.form.source_type == TYPE_F32 ? as_f32(x.c) >= 0 : (int32_t)x.c >= 0) ? x.a : x.b;
}

static inline uint64_t copy_sign(Operands x) {
    uint64_t sign = (uint64_t)1 << (x.width.bits - 1);
    return (x.a & sign) | (x.b & ~sign);
}

CHEAP(move)
CHEAP(bit_and)
CHEAP(bit_or)
CHEAP(bit_xor)
CHEAP(bit_not)
COSTLY(is_zero)
COSTLY(truth_table)
CHEAP(shift_left)
CHEAP(shift_right)
COSTLY(funnel_shift)
COSTLY(population)
COSTLY(leading_zeros)
COSTLY(find_top_bit)
COSTLY(reverse)
COSTLY(extract_field)
COSTLY(insert_field)
COSTLY(field_mask)
COSTLY(extend_field)
COSTLY(find_set_bit)
COSTLY(permute_bytes)
CHEAP(select_by_predicate)
COSTLY(select_by_sign)
CHEAP(copy_sign)

Lanewise *bit_meaning(Form form) {
    switch (form.opcode) {
    case OP_MOV: return move_lanes;
    case OP_AND: return bit_and_lanes;
    case OP_OR: return bit_or_lanes;
    case OP_XOR: return bit_xor_lanes;
    case OP_NOT: return bit_not_lanes;
    case OP_CNOT: return is_zero_lanes;
    case OP_LOP3: return truth_table_lanes;
    case OP_SHL: return shift_left_lanes;
    case OP_SHR: return shift_right_lanes;
    case OP_SHF: return funnel_shift_lanes;
    case OP_POPC: return population_lanes;
    case OP_CLZ: return leading_zeros_lanes;
    case OP_BFIND: return find_top_bit_lanes;
    case OP_BREV: return reverse_lanes;
    case OP_BFE: return extract_field_lanes;
    case OP_BFI: return insert_field_lanes;
    case OP_BMSK: return field_mask_lanes;
    case OP_SZEXT: return extend_field_lanes;
    case OP_FNS: return find_set_bit_lanes;
    case OP_PRMT: return permute_bytes_lanes;
    case OP_SELP: return select_by_predicate_lanes;
    case OP_SLCT: return select_by_sign_lanes;
    case OP_COPYSIGN: return copy_sign_lanes;
    default: return NULL;
    }
}
