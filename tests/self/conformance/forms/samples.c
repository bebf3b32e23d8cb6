/* The operands. Even samples pair every edge value with every other; odd ones are seeded random
 * values. Only integer arithmetic makes them, so they are the same on every machine. */
#include "forms.h"

#include "random.h"

enum { EDGES = 40, WARP = 32 };

typedef struct {
    unsigned exponent_bits, fraction_bits;
} Format;

static const Format F16 = {5, 10}, BF16 = {8, 7}, F32 = {8, 23}, F64 = {11, 52};

/* Where a value goes. The generator is its own, so adding a pool changes no other pool. */
typedef struct {
    Random random;
    unsigned input, sample;
} Draw;

static uint64_t below(Draw *draw, uint64_t limit) {
    return random_next(&draw->random) % limit;
}

static uint64_t ones(unsigned count) {
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

/* The same for all lanes of a warp, and for all pools. */
static Random of_warp(const Draw *draw) {
    return (Random){(uint64_t)draw->input << 32 | draw->sample / WARP};
}

static unsigned edge_number(Draw *draw) {
    unsigned pair = draw->sample / 2;
    if (draw->input > 1)
        return (unsigned)below(draw, EDGES);
    return (draw->input == 0 ? pair : pair / EDGES + 7 * pair) % EDGES;
}

static uint64_t integer(Draw *draw, unsigned bits) {
    uint64_t top = (uint64_t)1 << (bits - 1);
    // clang-format off
    const uint64_t edges[EDGES / 2] = {
        0, 1, 2, 7, 0x7F, 0x80, 0xFF, 0x100, 0x801, 0x7FFF, 0x8000, 0xFFEF, 0xFFFF, 0x800000,
        0x1000001, 0x80000000, 0x20000000000001, top - 1, top - 2, 0x5555555555555555};
    // clang-format on
    uint64_t value = 0;
    if (draw->sample % 2 == 0) {
        unsigned edge = edge_number(draw);
        value = edge % 2 ? ~edges[edge / 2] : edges[edge / 2];
    } else {
        value = random_next(&draw->random) & ones(bits);
        value >>= below(draw, 2) ? below(draw, bits) : 0;
        value &= below(draw, 4) ? UINT64_MAX : ~ones((unsigned)below(draw, bits));
        value = below(draw, 4) ? value : -value;
    }
    return value & ones(bits);
}

static uint64_t real_edge(unsigned edge, Format format) {
    uint64_t unit = (uint64_t)1 << format.fraction_bits; /* the least normal number */
    uint64_t infinity = ones(format.exponent_bits) * unit;
    uint64_t one = ones(format.exponent_bits - 1) * unit;
    // clang-format off
    const uint64_t edges[EDGES / 2] = {
        0, 1, unit - 1, unit, unit + 1,                             /* around the subnormals */
        one - unit, one - 1, one, one + 1,                          /* 0.5, and around 1 */
        one + unit / 2, one + unit + unit / 4,                      /* 1.5 and 2.5 */
        one + 8 * unit - 1, one + 16 * unit - unit / 2048,          /* below 256; 65520 */
        one + 31 * unit, one + 32 * unit, one + 63 * unit,          /* where integers end */
        infinity - 1, infinity, infinity + unit / 2 + 5, infinity + 3}; /* both kinds of NaN */
    // clang-format on
    uint64_t sign = (uint64_t)(edge % 2) << (format.exponent_bits + format.fraction_bits);
    return sign | (edges[edge / 2] & (infinity + unit - 1));
}

/* Mostly of moderate size, and often with few digits, so that sums cancel and roundings tie. */
static uint64_t real(Draw *draw, Format format) {
    if (draw->sample % 2 == 0)
        return real_edge(edge_number(draw), format);
    static const unsigned SPREADS[] = {2, 2, 4, 8, 30, 70, 160, 2048};
    uint64_t spread = SPREADS[below(draw, 8)];
    uint64_t exponent = ones(format.exponent_bits - 1) + below(draw, 2 * spread + 1) - spread;
    exponent = below(draw, 16) ? exponent & ones(format.exponent_bits) : below(draw, 3);
    uint64_t fraction = random_next(&draw->random) & ones(format.fraction_bits);
    fraction &= below(draw, 2) ? UINT64_MAX : ~ones((unsigned)below(draw, format.fraction_bits));
    uint64_t sign = below(draw, 3) == 0 ? ones(format.exponent_bits) + 1 : 0;
    return (sign | exponent) * (ones(format.fraction_bits) + 1) | fraction;
}

static uint64_t real_pair(Draw *draw, Format format) {
    uint64_t low = real(draw, format);
    draw->sample ^= 1;
    return real(draw, format) << 16 | low;
}

/* A float whose size is at most 2π, unless it is not finite. */
static uint64_t angle(Draw *draw) {
    enum { TWO_PI = 0x40C90FDA, INFINITE = 0x7F800000, DOUBLING = 0x800000 };
    uint64_t value = real(draw, F32);
    while ((value & ones(31)) > TWO_PI && (value & ones(31)) < INFINITE)
        value -= DOUBLING;
    return value;
}

static uint64_t count(Draw *draw) {
    static const uint32_t LARGE[] = {127, 128, 255, 256, 257, 288, 0x80000000, 0xFFFFFFFF};
    return below(draw, 8) ? below(draw, below(draw, 2) ? 34 : 67) : LARGE[below(draw, 8)];
}

/* One of `choices`, which in some warps is the same for every lane. */
static uint64_t one_of(Draw *draw, uint64_t choices) {
    Random warp = of_warp(draw);
    return random_next(&warp) % 3 ? below(draw, choices) : random_next(&warp) % choices;
}

/* The mask of the lane's own group, when its warp is dealt into one, two or three. */
static uint64_t members(const Draw *draw) {
    Random warp = of_warp(draw);
    uint64_t group_count = 1 + random_next(&warp) % 3;
    uint64_t groups[3] = {0};
    uint64_t own = 0;
    for (unsigned lane = 0; lane < WARP; lane++) {
        uint64_t group = random_next(&warp) % group_count;
        groups[group] |= (uint64_t)1 << lane;
        own = lane == draw->sample % WARP ? group : own;
    }
    return groups[own];
}

static uint64_t value_from(Pool pool, Draw *draw) {
    switch (pool) {
    case POOL_pred: return one_of(draw, 2);
    case POOL_b16: return integer(draw, 16);
    case POOL_b32: return integer(draw, 32);
    case POOL_b64: return integer(draw, 64);
    case POOL_f16: return real(draw, F16);
    case POOL_bf16: return real(draw, BF16);
    case POOL_f16x2: return real_pair(draw, F16);
    case POOL_bf16x2: return real_pair(draw, BF16);
    case POOL_f32: return real(draw, F32);
    case POOL_f64: return real(draw, F64);
    case POOL_angle: return angle(draw);
    case POOL_count: return count(draw);
    case POOL_lane: return below(draw, WARP);
    case POOL_few32: return one_of(draw, 4);
    case POOL_few64: return one_of(draw, 4) << 31;
    default: return members(draw);
    }
}

void fill_samples(Samples *samples) {
    for (Pool pool = 0; pool < POOL_COUNT; pool++) {
        for (unsigned input = 0; input < INPUTS; input++) {
            for (unsigned sample = 0; sample < SAMPLES; sample++) {
                Random seeds = {(uint64_t)pool << 40 | (uint64_t)input << 32 | sample};
                Draw draw = {{random_next(&seeds)}, input, sample};
                samples->values[pool][input][sample] = value_from(pool, &draw);
            }
        }
    }
}
