/* What the instructions that compute mean, one lane at a time. */
#ifndef SIM_ARITHMETIC_H
#define SIM_ARITHMETIC_H

#include "machine/lanes.h"
#include "ptx/instruction.h"

typedef struct {
    uint64_t bits, mask;
    uint64_t sign; /* the top bit of a signed type, else 0 */
} Width;

/* One lane's operands. */
typedef struct {
    uint64_t a, b, c, d;
    Width width; /* of the source type */
    Form form;
} Operands;

static inline Width width_of(Type type) {
    uint64_t bits = 8 * (uint64_t)type_bytes(type);
    return (Width){bits, UINT64_MAX >> (64 - bits), (uint64_t)is_signed(type) << (bits - 1)};
}

/* Extends with the sign or with zeros, as the type asks. */
static inline uint64_t extended(uint64_t value, Width width) {
    return ((value & width.mask) ^ width.sign) - width.sign;
}

static inline bool is_less(uint64_t a, uint64_t b, Width width) {
    uint64_t bias = width.sign ^ (uint64_t)INT64_MIN; /* AVX2 compares only signed numbers */
    return (int64_t)((a & width.mask) ^ bias) < (int64_t)((b & width.mask) ^ bias);
}

/* Makes the Lanewise `meaning`_lanes from `uint64_t meaning(Operands)`. A cheap meaning is computed
 * for all lanes, in vector instructions; a costly one only for the active lanes. */
#define LANEWISE_OVER(meaning, loop)                                                               \
    static void meaning##_lanes(Form form, Lanes *out, const Lanes *const in[4],                   \
                                LaneMask active) {                                                 \
        const Lanes *a = in[0], *b = in[1], *c = in[2], *d = in[3];                                \
        Width width = width_of(form.source_type);                                                  \
        (void)active;                                                                              \
        loop out->at[lane] =                                                                       \
            meaning((Operands){a->at[lane], b->at[lane], c->at[lane], d->at[lane], width, form});  \
    }
#define CHEAP(meaning) VECTORISED LANEWISE_OVER(meaning, FOR_ALL_LANES (lane))
#define COSTLY(meaning) LANEWISE_OVER(meaning, FOR_EACH_LANE (lane, active))

/* Each gives NULL for a form that it does not know. */
Lanewise *integer_meaning(Form form);
Lanewise *bit_meaning(Form form);
Lanewise *real_meaning(Form form);
Lanewise *conversion_meaning(Form form);

void set_host_rounding(Rounding rounding);

/* A float, double or single half as a double, and back with the current rounding mode. Both follow
 * the .ftz, .sat and .relu in `flags`. */
double real_value(uint64_t bits, Type type, uint32_t flags);
uint64_t real_result(double value, Type type, uint32_t flags);

#define F64_QUIET_BIT ((uint64_t)1 << 51)

static inline bool is_f64_nan(uint64_t bits) {
    return __builtin_isnan(as_f64(bits));
}

/* Hosts differ in which NaN they give. A GPU passes on that of b, else c, else a, made quiet. */
static inline uint64_t f64_result(double value, Operands x) {
    uint64_t nan = is_f64_nan(x.a) ? x.a : 0xFFF0000000000000U;
    nan = is_f64_nan(x.c) ? x.c : nan;
    nan = is_f64_nan(x.b) ? x.b : nan;
    return is_f64_nan(f64_bits(value)) ? nan | F64_QUIET_BIT : f64_bits(value);
}

/* The type of either half of a pair. */
static inline Type half_of(Type pair) {
    return pair == TYPE_F16X2 ? TYPE_F16 : TYPE_BF16;
}

/* add.rn on one lane of any floating-point type. */
uint64_t real_sum(uint64_t a, uint64_t b, Type type, uint32_t flags);

#endif
