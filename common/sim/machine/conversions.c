/* Number formats, and conversions between them and between address spaces. The caller has set the
 * host's rounding mode to the instruction's. */
#include "machine/arithmetic.h"
#include "machine/memory.h"

#include <fenv.h>
#include <float.h>
#include <math.h>

typedef struct {
    int fraction_bits, bias;
} HalfFormat;

static HalfFormat half_format(Type type) {
    return type == TYPE_F16 ? (HalfFormat){10, 15} : (HalfFormat){7, 127};
}

static double power_of_two(int exponent) {
    return as_f64((uint64_t)(exponent + DBL_MAX_EXP - 1) << (DBL_MANT_DIG - 1));
}

static double half_value(uint64_t bits, HalfFormat format) {
    int exponent = (int)(bits & 0x7FFF) >> format.fraction_bits;
    int fraction = (int)bits & ((1 << format.fraction_bits) - 1);
    int significand = exponent ? fraction + (1 << format.fraction_bits) : fraction;
    double size =
        significand * power_of_two((exponent ? exponent : 1) - format.bias - format.fraction_bits);
    if (exponent == 2 * format.bias + 1)
        size = fraction ? NAN : INFINITY;
    return bits & 0x8000 ? -size : size;
}

static uint64_t half_bits(double value, HalfFormat format) {
    uint64_t sign = signbit(value) ? 0x8000 : 0;
    uint64_t infinity = (uint64_t)(2 * format.bias + 1) << format.fraction_bits;
    if (isnan(value))
        return 0x7FFF;
    if (isinf(value))
        return sign | infinity;
    int exponent = (int)(f64_bits(fabs(value)) >> (DBL_MANT_DIG - 1)) - (DBL_MAX_EXP - 1);
    exponent = exponent < 1 - format.bias ? 1 - format.bias : exponent;
    double significand = fabs(nearbyint(value * power_of_two(format.fraction_bits - exponent)));
    uint64_t bits =
        ((uint64_t)(exponent + format.bias - 1) << format.fraction_bits) + (uint64_t)significand;
    if (bits < infinity)
        return sign | bits;
    int mode = fegetround();
    bool overflows = mode == FE_TONEAREST || mode == (sign ? FE_DOWNWARD : FE_UPWARD);
    return sign | (overflows ? infinity : infinity - 1);
}

static uint64_t flushed(uint64_t bits, Type type, uint32_t flags) {
    if (!(flags & FLAG_FTZ))
        return bits;
    switch (type) {
    case TYPE_F64: return bits & 0x7FF0000000000000U ? bits : bits & 0x8000000000000000U;
    case TYPE_F32: return bits & 0x7F800000U ? bits : bits & 0x80000000U;
    case TYPE_F16: return bits & 0x7C00U ? bits : bits & 0x8000U;
    default: return bits & 0x7F80U ? bits : bits & 0x8000U;
    }
}

double real_value(uint64_t bits, Type type, uint32_t flags) {
    bits = flushed(bits, type, flags);
    if (type == TYPE_F32)
        return as_f32(bits);
    return type == TYPE_F64 ? as_f64(bits) : half_value(bits, half_format(type));
}

static uint64_t rounded_bits(double value, Type type) {
    if (type == TYPE_F32)
        return f32_bits((float)value);
    return type == TYPE_F64 ? f64_bits(value) : half_bits(value, half_format(type));
}

/* Whether the value is below the normal numbers even when rounded with all of the type's digits,
 * which it has once it is doubled. */
static bool underflows(double value, Type type) {
    double least = type == TYPE_F64 ? DBL_MIN : type == TYPE_F16 ? 0x1p-14 : FLT_MIN;
    return fabs(value) < least &&
           fabs(real_value(rounded_bits(2 * value, type), type, 0)) < 2 * least;
}

uint64_t real_result(double value, Type type, uint32_t flags) {
    if (flags & FLAG_SATURATE)
        value = value > 1 ? 1 : value > 0 ? value : 0;
    if ((flags & FLAG_RELU) && value <= 0)
        value = 0;
    if ((flags & FLAG_FTZ) && underflows(value, type))
        value = copysign(0, value);
    return rounded_bits(value, type);
}

/* In cvt, .ftz touches only the side that is a float, and a conversion to f16 not at all. */
static uint32_t flags_for(Type type, Form form) {
    return type == TYPE_F32 && form.type != TYPE_F16 ? form.flags
                                                     : form.flags & ~(uint32_t)FLAG_FTZ;
}

static inline uint64_t widen(Operands x) {
    return extended(x.a, x.width);
}

static inline uint64_t narrow(Operands x) {
    return extended(extended(x.a, x.width), width_of(x.form.type));
}

/* A long double holds every 64-bit integer exactly. */
static inline long double integer_value(Operands x) {
    return x.width.sign ? (long double)(int64_t)widen(x) : (long double)widen(x);
}

static uint64_t clamped_integer(long double value, Type type) {
    Width width = width_of(type);
    uint64_t largest = width.sign ? width.sign - 1 : width.mask;
    if (value >= (long double)largest)
        return largest;
    if (value <= -(long double)width.sign)
        return -width.sign;
    return width.sign ? (uint64_t)(int64_t)value : (uint64_t)value;
}

static inline uint64_t saturate(Operands x) {
    return clamped_integer(integer_value(x), x.form.type);
}

static inline uint64_t integer_to_real(Operands x) {
    long double exact = integer_value(x);
    double value = x.form.type == TYPE_F32 ? (float)exact : (double)exact;
    if (is_half(x.form.type) && value != exact) /* round to odd, as a second rounding follows */
        value = as_f64((f64_bits(value) - (fabsl(exact) < fabs(value))) | 1);
    return real_result(value, x.form.type, x.form.flags);
}

static inline double source_real(uint64_t bits, Form form) {
    double value = real_value(bits, form.source_type, flags_for(form.source_type, form));
    return form.flags & FLAG_TO_INTEGER ? nearbyint(value) : value;
}

static inline uint64_t real_to_integer(Operands x) {
    double value = source_real(x.a, x.form);
    Width result = width_of(x.form.type);
    if (!isnan(value))
        return clamped_integer(value, x.form.type);
    bool gives_top_bit = x.form.source_type == TYPE_F64 || result.bits == 64;
    return gives_top_bit ? extended((uint64_t)1 << (result.bits - 1), result) : 0;
}

static unsigned fraction_bits(Type type) {
    return type == TYPE_F64   ? 52
           : type == TYPE_F32 ? 23
                              : (unsigned)half_format(type).fraction_bits;
}

/* To or from a double, a NaN keeps its sign and the top of its payload, and becomes quiet. */
static uint64_t carried_nan(Operands x) {
    if (x.form.source_type == TYPE_F32 && (x.form.flags & FLAG_FTZ))
        x.a = f32_bits(NAN);
    unsigned kept = fraction_bits(x.form.type);
    uint64_t payload = x.a << (64 - fraction_bits(x.form.source_type)) >> (64 - kept);
    bool is_negative = x.a >> (x.width.bits - 1) & 1;
    return rounded_bits(is_negative ? -INFINITY : INFINITY, x.form.type) | payload |
           (uint64_t)1 << (kept - 1);
}

static inline uint64_t real_to_real(Operands x) {
    double value = source_real(x.a, x.form);
    if (isnan(value) && !(x.form.flags & FLAG_SATURATE) &&
        (x.form.type == TYPE_F64 || x.form.source_type == TYPE_F64))
        return carried_nan(x);
    return real_result(value, x.form.type, flags_for(x.form.type, x.form));
}

/* Between types with the same exponent, where nothing is rounded, the bits only move. */
static inline uint64_t pad_fraction(Operands x) {
    return (x.a & x.width.mask) << (width_of(x.form.type).bits - x.width.bits);
}

/* To the nearest number with 10 bits of fraction, and at a tie away from zero. */
static inline uint64_t round_to_tf32(Operands x) {
    enum { DROPPED = (1 << 13) - 1 };
    return (isfinite(as_f32(x.a)) ? x.a + (DROPPED + 1) / 2 : x.a) & ~(uint64_t)DROPPED;
}

static inline uint64_t reals_to_pair(Operands x) {
    x.form.type = half_of(x.form.type);
    uint64_t high = real_to_real(x);
    x.a = x.b;
    return high << 16 | real_to_real(x);
}

/* Only shared addresses differ from their generic form; see memory.h. */
static inline uint64_t convert_shared_address(Operands x) {
    return x.form.flags & FLAG_TO_SPACE ? x.a - SHARED_BASE : SHARED_BASE + (uint32_t)x.a;
}

static inline uint64_t is_in_space(Operands x) {
    Space space = space_of(x.a);
    if (space == SPACE_GLOBAL) {
        const Region *region = region_near(x.a);
        space = region && region->kind == REGION_CONSTANT ? SPACE_CONST : space;
    }
    /* A kernel's parameters lie within the global window. */
    return space == x.form.space || (space == SPACE_PARAM && x.form.space == SPACE_GLOBAL);
}

CHEAP(widen)
CHEAP(narrow)
COSTLY(saturate)
COSTLY(integer_to_real)
COSTLY(real_to_integer)
COSTLY(real_to_real)
CHEAP(pad_fraction)
CHEAP(round_to_tf32)
COSTLY(reals_to_pair)
CHEAP(convert_shared_address)
COSTLY(is_in_space)

Lanewise *conversion_meaning(Form form) {
    if (form.opcode == OP_CVTA)
        return form.space == SPACE_SHARED ? convert_shared_address_lanes
                                          : bit_meaning((Form){.opcode = OP_MOV});
    if (form.opcode == OP_CVT_TF32)
        return round_to_tf32_lanes;
    if (form.opcode == OP_ISSPACEP)
        return is_in_space_lanes;
    if (form.opcode != OP_CVT || is_half_pair(form.source_type))
        return NULL;
    if (is_half_pair(form.type))
        return is_float(form.source_type) ? reals_to_pair_lanes : NULL;
    Type padded = form.source_type == TYPE_BF16 ? TYPE_F32 : form.source_type;
    if (form.type >= TYPE_F32 && form.type == padded && !form.flags)
        return pad_fraction_lanes;
    if (is_float(form.source_type))
        return is_float(form.type) ? real_to_real_lanes : real_to_integer_lanes;
    if (is_float(form.type))
        return integer_to_real_lanes;
    if (form.flags & FLAG_SATURATE)
        return saturate_lanes;
    return type_bytes(form.type) == 8 ? widen_lanes : narrow_lanes;
}
