/* D = A · B + C on the tensor cores. The ISA leaves the rounding open; this is an H100's. */
#include "machine/arithmetic.h"
#include "machine/tiles.h"

#include <math.h>

/* A matrix as numbers. A double holds any element exactly, and any product of two narrow ones. */
typedef struct {
    Tile tile;
    double values[MAX_MATRIX_ELEMENTS];
    int exponents[MAX_MATRIX_ELEMENTS];
} Numbers;

/* Zero takes no part in finding the largest term. */
enum { NO_EXPONENT = -1000 };

static double value_of(uint64_t bits, Element element) {
    enum { BEYOND_TF32 = (1 << 13) - 1 };
    unsigned width = element_bits(element);
    switch (element) {
    case ELEMENT_F16: return real_value(bits, TYPE_F16, 0);
    case ELEMENT_BF16: return as_f32(bits << 16);
    case ELEMENT_TF32: return as_f32(bits & ~(uint64_t)BEYOND_TF32);
    case ELEMENT_F32: return as_f32(bits);
    case ELEMENT_F64: return as_f64(bits);
    case ELEMENT_S32:
    case ELEMENT_S8:
    case ELEMENT_S4: return (double)((int64_t)(bits << (64 - width)) >> (64 - width));
    default: return (double)bits;
    }
}

/* As it is stored: a subnormal number has that of the least normal one. */
static int exponent_of(double value, Element element) {
    int exponent = (int)(f64_bits(value) >> 52 & 0x7FF) - 1023;
    int least = element == ELEMENT_F16 ? -14 : -126;
    return value == 0 ? NO_EXPONENT : exponent < least ? least : exponent;
}

static void read_numbers(const Cursor *cursor, Role role, Numbers *numbers) {
    const Tile *tile = &numbers->tile;
    read_fragments(cursor, role, &numbers->tile);
    for (unsigned i = 0; i < tile->rows * tile->columns; i++) {
        numbers->values[i] = value_of(tile->bits[i], tile->element);
        numbers->exponents[i] = exponent_of(numbers->values[i], tile->element);
    }
}

/* What one element of D is made of. */
typedef struct {
    const Numbers *a, *b, *c;
    unsigned row, column, element; /* where its terms start in A and B, and its place in C */
    unsigned count;
} Terms;

static double power_of_two(int exponent) {
    return as_f64((uint64_t)(exponent + 1023) << 52);
}

/* The exact products and C are cut, towards zero, 25 bits below the largest exponent among them,
 * and then added exactly. */
static double aligned_sum(Terms terms, double c, Element of_sum) {
    enum { KEPT_BITS = 25, LEAST_EXPONENT = -133 };
    const double *a = terms.a->values + terms.row, *b = terms.b->values + terms.column;
    double plain = c;
    int top = exponent_of(c, of_sum);
    for (unsigned i = 0; i < terms.count; i++) {
        int exponent = terms.a->exponents[terms.row + i] + terms.b->exponents[terms.column + i];
        top = exponent > top ? exponent : top;
        plain += a[i] * b[i];
    }
    if (!isfinite(plain))
        return plain;
    top = top < LEAST_EXPONENT ? LEAST_EXPONENT : top;
    double scale = power_of_two(KEPT_BITS - top);
    int64_t sum = (int64_t)(c * scale);
    for (unsigned i = 0; i < terms.count; i++)
        sum += (int64_t)(a[i] * b[i] * scale);
    return (double)sum * power_of_two(top - KEPT_BITS);
}

/* Towards zero, but a sum that is too large becomes infinite. */
static uint64_t truncated_float(double value) {
    float nearest = (float)value;
    return f32_bits(nearest) - (fabsf(nearest) > fabs(value) && fabs(value) < 0x1p128);
}

/* Sums are floats unless both C and D are halves. One that comes to zero has no sign. */
static uint64_t narrow_sum(Terms terms, unsigned step, Element result) {
    Element element = result == ELEMENT_F32 ? result : terms.c->tile.element;
    double sum = terms.c->values[terms.element];
    uint64_t bits = 0;
    for (unsigned done = 0; done < terms.count; done += step) {
        Terms some = {terms.a,       terms.b, terms.c, terms.row + done, terms.column + done,
                      terms.element, step};
        sum = aligned_sum(some, sum, element);
        bits = element == ELEMENT_F16 ? real_result(sum, TYPE_F16, 0) : truncated_float(sum);
        sum = value_of(bits, element);
    }
    return sum == 0 ? 0 : element == result ? bits : real_result(sum, TYPE_F16, 0);
}

static uint64_t double_sum(Terms terms) {
    Operands x = {.c = terms.c->tile.bits[terms.element]};
    for (unsigned i = 0; i < terms.count; i++) {
        x.a = terms.a->tile.bits[terms.row + i];
        x.b = terms.b->tile.bits[terms.column + i];
        x.c = f64_result(fma(as_f64(x.a), as_f64(x.b), as_f64(x.c)), x);
    }
    return x.c;
}

static uint64_t integer_sum(Terms terms, Mode mode, bool saturates) {
    double sum = terms.c->values[terms.element];
    for (unsigned i = 0; i < terms.count; i++) {
        double a = terms.a->values[terms.row + i], b = terms.b->values[terms.column + i];
        sum += mode == MODE_XOR ? a != b : a * b;
    }
    return (uint32_t)(int64_t)(saturates ? fmax(INT32_MIN, fmin(sum, INT32_MAX)) : sum);
}

static uint64_t sum_of(Terms terms, const Instruction *op) {
    Element element = op->matrices->fragments[ROLE_D].element;
    switch (element) {
    case ELEMENT_F16:
    case ELEMENT_F32: return narrow_sum(terms, op->matrices->step, element);
    case ELEMENT_F64: return double_sum(terms);
    default: return integer_sum(terms, op->form.mode, op->matrices->saturates);
    }
}

/* An integer times zero is zero whatever it was. A real number may have been a NaN. */
static Tag tag_of_sum(const Cursor *cursor, Terms terms) {
    bool zero_decides = terms.c->tile.element == ELEMENT_S32 && cursor->op->form.mode != MODE_XOR;
    Tag tag = terms.c->tile.tags[terms.element];
    for (unsigned i = 0; i < terms.count && tag == TAG_DEFINED; i++) {
        unsigned in_a = terms.row + i, in_b = terms.column + i;
        Tag of_a = terms.a->tile.tags[in_a], of_b = terms.b->tile.tags[in_b];
        bool has_zero = (of_a == TAG_DEFINED && terms.a->values[in_a] == 0) ||
                        (of_b == TAG_DEFINED && terms.b->values[in_b] == 0);
        if (!(zero_decides && has_zero))
            tag = of_a == TAG_DEFINED ? of_b : of_a;
    }
    if (tag == TAG_DEFINED)
        return tag;
    return (tag == TAG_UNSET_VARIABLE ? origin_of_variable(cursor) : tag) | TAG_COMPUTED;
}

void multiply_matrices(const Cursor *cursor) {
    static Numbers a, b, c; /* too large for a host thread's stack */
    static Tile d;
    const Instruction *op = cursor->op;
    const Matrices *matrices = op->matrices;
    read_numbers(cursor, ROLE_A, &a);
    read_numbers(cursor, ROLE_B, &b);
    read_numbers(cursor, ROLE_C, &c);
    shape_tile(&d, matrices, ROLE_D);
    bool is_real = d.element != ELEMENT_S32;
    uint64_t spoilt = is_real && cursor->launch->spoils_arithmetic
                          ? UINT64_MAX >> (64 - element_bits(d.element))
                          : 0;
    set_host_rounding(op->form.rounding);
    for (unsigned i = 0; i < d.rows * d.columns; i++) {
        unsigned k = matrices->k;
        Terms terms = {&a, &b, &c, i / d.columns * k, i % d.columns * k, i, k};
        d.bits[i] = sum_of(terms, op) | spoilt;
        d.tags[i] = cursor->warp->is_tainted ? tag_of_sum(cursor, terms) : TAG_DEFINED;
    }
    set_host_rounding(ROUND_NEAREST);
    write_fragments(cursor, ROLE_D, &d);
    counts_here(cursor)->flops += is_real ? 2 * matrices->m * matrices->n * matrices->k : 0;
    counts_here(cursor)->flop_instructions += is_real;
}
