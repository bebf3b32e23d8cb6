/* Floating-point arithmetic and comparison. The plain float and double forms have loops of their
 * own. All else is computed in double, which has over twice a float's digits, so that rounding a
 * sum, product, quotient or root a second time changes nothing. */
#include "machine/arithmetic.h"

#include <float.h>
#include <math.h>

static inline uint64_t f32_result(float value, Operands x) {
    (void)x;
    return f32_bits(value);
}

/* Division alone prefers the NaN of a. */
static inline Operands reversed(Operands x) {
    return (Operands){.a = x.b, .b = x.a};
}

/* Packing the lanes' floats together would cost more than computing on the upper halves too. Those
 * are cleared, since a subnormal number is slow. */
#define IN_HALVES(meaning)                                                                         \
    VECTORISED static void meaning##_lanes(Form form, Lanes *out, const Lanes *const in[4],        \
                                           LaneMask active) {                                      \
        const Word *a = (const Word *)in[0], *b = (const Word *)in[1], *c = (const Word *)in[2];   \
        (void)active;                                                                              \
        _Pragma("GCC ivdep")                                                                       \
            _Pragma("GCC unroll 8") for (unsigned i = 0; i < 2 * WARP_SIZE; i++)((Word *)out)[i] = \
                (Word)meaning(                                                                     \
                    (Operands){a[i] & LOWER[i], b[i] & LOWER[i], c[i] & LOWER[i], .form = form});  \
    }

#define FOUR_TIMES(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
static const Word LOWER[2 * WARP_SIZE] = {FOUR_TIMES(FOUR_TIMES(~0U, 0, ~0U, 0))};

#define PLAIN_FORMS(type, fused, LOOP)                                                             \
    static inline uint64_t add_##type(Operands x) {                                                \
        return type##_result(as_##type(x.a) + as_##type(x.b), x);                                  \
    }                                                                                              \
    static inline uint64_t subtract_##type(Operands x) {                                           \
        return type##_result(as_##type(x.a) - as_##type(x.b), x);                                  \
    }                                                                                              \
    static inline uint64_t multiply_##type(Operands x) {                                           \
        return type##_result(as_##type(x.a) * as_##type(x.b), x);                                  \
    }                                                                                              \
    static inline uint64_t divide_##type(Operands x) {                                             \
        return type##_result(as_##type(x.a) / as_##type(x.b), reversed(x));                        \
    }                                                                                              \
    static inline uint64_t fuse_##type(Operands x) {                                               \
        return type##_result(fused(as_##type(x.a), as_##type(x.b), as_##type(x.c)), x);            \
    }                                                                                              \
    static inline uint64_t compare_##type(Operands x) {                                            \
        return accepted(as_##type(x.a), as_##type(x.b), x.form);                                   \
    }                                                                                              \
    LOOP(add_##type)                                                                               \
    LOOP(subtract_##type)                                                                          \
    LOOP(multiply_##type)                                                                          \
    CHEAP(divide_##type)                                                                           \
    LOOP(fuse_##type)                                                                              \
    CHEAP(compare_##type)                                                                          \
    static Lanewise *const PLAIN_##type[OPCODE_COUNT] = {                                          \
        [OP_ADD] = add_##type##_lanes,      [OP_SUB] = subtract_##type##_lanes,                    \
        [OP_MUL] = multiply_##type##_lanes, [OP_DIV] = divide_##type##_lanes,                      \
        [OP_FMA] = fuse_##type##_lanes,     [OP_SETP] = compare_##type##_lanes};

static inline uint64_t accepted(double a, double b, Form form) {
    uint64_t outcome = (uint64_t)(a < b) * LESS | (uint64_t)(a == b) * EQUAL |
                       (uint64_t)(a > b) * GREATER | (uint64_t)isunordered(a, b) * UNORDERED;
    return (outcome & form.accepts) != 0;
}

PLAIN_FORMS(f32, fmaf, IN_HALVES)
PLAIN_FORMS(f64, fma, CHEAP)

static double extreme(double a, double b, Form form) {
    if (isnan(a) || isnan(b))
        return form.flags & FLAG_KEEP_NAN ? NAN : isnan(a) ? b : a;
    bool a_is_less = a < b || (a == b && signbit(a));
    return a_is_less == (form.opcode == OP_MIN) ? a : b;
}

/* a·b + c for floats or halves, whose product is exact. An inexact sum is made odd, which lets the
 * later rounding to the narrower type go the right way. */
static double fuse_narrow(double a, double b, double c) {
    double product = a * b;
    double sum = product + c;
    double error = fabs(product) > fabs(c) ? c - (sum - product) : product - (sum - c);
    if (isfinite(sum) && error != 0 && !(f64_bits(sum) & 1))
        return nextafter(sum, error > 0 ? INFINITY : -INFINITY);
    return sum;
}

static double quotient(double a, double b, Form form) {
    bool reciprocal_underflows = (form.flags & FLAG_APPROXIMATE) && fabs(b) > 0x1p126;
    return reciprocal_underflows ? a * copysign(0, b) : a / b;
}

static double evaluate(double a, double b, double c, Form form) {
    switch (form.opcode) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_FMA: return fuse_narrow(a, b, c); /* every fma.f64 is plain */
    case OP_DIV: return quotient(a, b, form);
    case OP_ABS: return fabs(a);
    case OP_NEG: return -a;
    case OP_MIN:
    case OP_MAX: return extreme(a, b, form);
    case OP_RCP: return 1 / a;
    case OP_SQRT: return sqrt(a);
    case OP_RSQRT: return 1 / sqrt(a);
    case OP_SIN: return sin(a);
    case OP_COS: return cos(a);
    case OP_LG2: return log2(a);
    case OP_EX2: return exp2(a);
    default: return tanh(a);
    }
}

static bool is_of_class(double value, Form form) {
    bool is_subnormal = value != 0 && fabs(value) < (form.type == TYPE_F32 ? FLT_MIN : DBL_MIN);
    switch (form.mode) {
    case MODE_FINITE: return isfinite(value);
    case MODE_INFINITE: return isinf(value);
    case MODE_NUMBER: return !isnan(value);
    case MODE_NOTANUMBER: return isnan(value);
    case MODE_NORMAL: return isfinite(value) && !is_subnormal;
    default: return is_subnormal;
    }
}

static inline uint64_t single(Operands x) {
    Form form = x.form;
    double a = real_value(x.a, form.source_type, form.flags);
    double b = real_value(x.b, form.source_type, form.flags);
    if (form.opcode == OP_SETP || form.opcode == OP_SET)
        return accepted(a, b, form);
    if (form.opcode == OP_TESTP)
        return is_of_class(a, form);
    double c = real_value(x.c, form.source_type, form.flags);
    double value = evaluate(a, b, c, form);
    if (form.source_type == TYPE_F64 && isnan(value))
        return f64_result(value, x);
    return real_result(value, form.source_type, form.flags);
}

/* A comparison of pairs answers in bits 0 and 16. */
static inline uint64_t pair(Operands x) {
    x.form.source_type = half_of(x.form.source_type);
    uint64_t low = single(x);
    x.a >>= 16;
    x.b >>= 16;
    x.c >>= 16;
    return single(x) << 16 | low;
}

/* A double's rough reciprocal or root, from which the maths library starts, has no lower word. */
static inline uint64_t upper_word(Operands x) {
    x.a &= ~(uint64_t)UINT32_MAX;
    return single(x) & ~(uint64_t)UINT32_MAX;
}

COSTLY(single)
COSTLY(upper_word)
COSTLY(pair)

uint64_t real_sum(uint64_t a, uint64_t b, Type type, uint32_t flags) {
    Operands x = {a, b, .form = {.opcode = OP_ADD, .source_type = type, .flags = flags}};
    return is_half_pair(type) ? pair(x) : single(x);
}

Lanewise *real_meaning(Form form) {
    static const bool IS_REAL[OPCODE_COUNT] = {
        [OP_ADD] = true,  [OP_SUB] = true,   [OP_MUL] = true, [OP_FMA] = true,  [OP_DIV] = true,
        [OP_ABS] = true,  [OP_NEG] = true,   [OP_MIN] = true, [OP_MAX] = true,  [OP_RCP] = true,
        [OP_SQRT] = true, [OP_RSQRT] = true, [OP_SIN] = true, [OP_COS] = true,  [OP_LG2] = true,
        [OP_EX2] = true,  [OP_TANH] = true,  [OP_SET] = true, [OP_SETP] = true, [OP_TESTP] = true};
    if (!IS_REAL[form.opcode] || (form.opcode == OP_FMA && form.type == TYPE_F64 && form.flags))
        return NULL;
    /* The ISA has no such form. ptxas takes some, which a GPU then computes wrongly. */
    if (is_half(form.type) && form.rounding != ROUND_NEAREST)
        return NULL;
    if (form.flags == 0 && form.source_type == TYPE_F32 && PLAIN_f32[form.opcode])
        return PLAIN_f32[form.opcode];
    if (form.flags == 0 && form.source_type == TYPE_F64 && PLAIN_f64[form.opcode])
        return PLAIN_f64[form.opcode];
    if (form.flags == (FLAG_APPROXIMATE | FLAG_FTZ) && form.source_type == TYPE_F64)
        return upper_word_lanes;
    return is_half_pair(form.source_type) ? pair_lanes : single_lanes;
}
