/* Integer arithmetic and comparison. */
#include "machine/arithmetic.h"

static inline uint64_t add(Operands x) {
    return x.a + x.b;
}

static inline uint64_t subtract(Operands x) {
    return x.a - x.b;
}

/* The multiplications serve mul and mad alike: an absent operand reads as 0. */
static inline uint64_t multiply_low32(Operands x) {
    return (uint64_t)(uint32_t)x.a * (uint32_t)x.b + x.c;
}

static inline uint64_t multiply_wide(Operands x) {
    return extended(x.a, x.width) * extended(x.b, x.width) + x.c;
}

/* The same for 32 bits, as in nearly every address, which vector instructions do in one step. */
static inline uint64_t multiply_wide_s32(Operands x) {
    return (uint64_t)((int64_t)(int32_t)x.a * (int32_t)x.b) + x.c;
}

static inline uint64_t multiply_high(Operands x) {
    uint64_t a = extended(x.a, x.width);
    uint64_t b = extended(x.b, x.width);
    __uint128_t product =
        x.width.sign ? (__uint128_t)((__int128_t)(int64_t)a * (int64_t)b) : (__uint128_t)a * b;
    return (uint64_t)(product >> x.width.bits) + x.c;
}

static inline uint64_t multiply24(Operands x) {
    Width narrow = {24, 0xFFFFFF, x.width.sign ? 0x800000 : 0};
    uint64_t product = extended(x.a, narrow) * extended(x.b, narrow);
    return (x.form.mode == MODE_HI ? product >> 16 : product) + x.c;
}

/* Only sums of type s32 can saturate. */
static inline uint64_t saturating(Operands x) {
    int64_t first = (int32_t)x.a;
    int64_t second = (int32_t)x.b;
    if (x.form.mode == MODE_HI) {
        second = (int32_t)x.c;
        x.c = 0;
        first = (int32_t)(x.form.opcode == OP_MAD ? multiply_high(x) : multiply24(x));
    }
    int64_t exact = x.form.opcode == OP_SUB ? first - second : first + second;
    return (uint64_t)(exact > INT32_MAX ? INT32_MAX : exact < INT32_MIN ? INT32_MIN : exact);
}

/* A GPU does not trap on division by zero; it gives all ones. */
static inline uint64_t divide(Operands x) {
    uint64_t a = extended(x.a, x.width);
    uint64_t b = extended(x.b, x.width);
    if (b == 0)
        return UINT64_MAX;
    if (!((a | b) >> 32))
        return (uint32_t)a / (uint32_t)b;
    if (!x.width.sign)
        return a / b;
    return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
}

static inline uint64_t modulo(Operands x) {
    return (x.b & x.width.mask) == 0 ? UINT64_MAX : x.a - divide(x) * x.b;
}

static inline uint64_t negate(Operands x) {
    return -x.a;
}

static inline uint64_t absolute(Operands x) {
    return x.a & x.width.sign ? -x.a : x.a;
}

static inline uint64_t minimum(Operands x) {
    return is_less(x.a, x.b, x.width) ? x.a : x.b;
}

static inline uint64_t maximum(Operands x) {
    return is_less(x.a, x.b, x.width) ? x.b : x.a;
}

static inline uint64_t add_distance(Operands x) {
    return x.c + maximum(x) - minimum(x);
}

/* The distance of each byte or half, either kept apart or added up. */
static inline uint64_t packed_distances(Operands x) {
    bool halves = x.form.opcode == OP_VABSDIFF2;
    Width of_a = width_of(is_signed(x.form.type) ? TYPE_S8 + halves : TYPE_U8 + halves);
    Width of_b = width_of(is_signed(x.form.source_type) ? TYPE_S8 + halves : TYPE_U8 + halves);
    bool adds = x.form.mode == MODE_ADD;
    uint64_t result = adds ? x.c : 0;
    for (uint64_t shift = 0; shift < 32; shift += of_a.bits) {
        int64_t difference = (int64_t)(extended(x.a >> shift, of_a) - extended(x.b >> shift, of_b));
        uint64_t distance = (uint64_t)(difference < 0 ? -difference : difference);
        result += adds ? distance : (distance & of_a.mask) << shift;
    }
    return result;
}

/* dp4a pairs four bytes with four; dp2a pairs two halves with two of b's bytes. */
static inline uint64_t dot_product(Operands x) {
    bool halves = x.form.opcode == OP_DP2A;
    Width of_a = width_of(is_signed(x.form.type) ? TYPE_S8 + halves : TYPE_U8 + halves);
    Width of_b = width_of(is_signed(x.form.source_type) ? TYPE_S8 : TYPE_U8);
    uint64_t b = x.form.mode == MODE_HI ? x.b >> 16 : x.b;
    uint64_t sum = x.c;
    for (uint64_t i = 0; i < 32 / of_a.bits; i++)
        sum += extended(x.a >> (i * of_a.bits), of_a) * extended(b >> (i * 8), of_b);
    return sum;
}

static inline uint64_t compare(Operands x) {
    uint64_t if_less = !!(x.form.accepts & LESS), if_equal = !!(x.form.accepts & EQUAL);
    uint64_t if_greater = !!(x.form.accepts & GREATER);
    return is_less(x.a, x.b, x.width)   ? if_less
           : is_less(x.b, x.a, x.width) ? if_greater
                                        : if_equal;
}

CHEAP(add)
CHEAP(subtract)
COSTLY(saturating)
CHEAP(multiply_low32)
CHEAP(multiply_wide)
CHEAP(multiply_wide_s32)
COSTLY(multiply_high)
COSTLY(multiply24)
COSTLY(divide)
COSTLY(modulo)
CHEAP(negate)
CHEAP(absolute)
CHEAP(minimum)
CHEAP(maximum)
COSTLY(add_distance)
COSTLY(packed_distances)
COSTLY(dot_product)
CHEAP(compare)

static Lanewise *multiplication(Form form) {
    if (form.mode == MODE_HI)
        return multiply_high_lanes;
    if (form.type == TYPE_U32 || (form.mode == MODE_LO && type_bytes(form.type) <= 4))
        return multiply_low32_lanes;
    return form.type == TYPE_S32 ? multiply_wide_s32_lanes : multiply_wide_lanes;
}

Lanewise *integer_meaning(Form form) {
    if (form.flags & FLAG_SATURATE)
        return form.type == TYPE_S32 ? saturating_lanes : NULL;
    switch (form.opcode) {
    case OP_ADD: return add_lanes;
    case OP_SUB: return subtract_lanes;
    case OP_MUL:
    case OP_MAD:
    case OP_MADC: return multiplication(form);
    case OP_MUL24:
    case OP_MAD24: return multiply24_lanes;
    case OP_DIV: return divide_lanes;
    case OP_REM: return modulo_lanes;
    case OP_NEG: return negate_lanes;
    case OP_ABS: return absolute_lanes;
    case OP_MIN: return minimum_lanes;
    case OP_MAX: return maximum_lanes;
    case OP_SAD: return add_distance_lanes;
    case OP_VABSDIFF2:
    case OP_VABSDIFF4: return packed_distances_lanes;
    case OP_DP4A:
    case OP_DP2A: return dot_product_lanes;
    case OP_SETP:
    case OP_SET: return compare_lanes;
    default: return NULL;
    }
}
