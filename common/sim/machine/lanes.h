/* One register across a warp. Only the bits of an instruction's own type mean anything: whoever
 * reads a value cuts it to that width, and a predicate is its lowest bit. */
#ifndef SIM_LANES_H
#define SIM_LANES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { WARP_SIZE = 32 };

typedef uint32_t LaneMask;

typedef struct Lanes {
    _Alignas(32) uint64_t at[WARP_SIZE];
} Lanes;

/* Four bytes of anything, anywhere. */
typedef uint32_t __attribute__((may_alias, aligned(1))) Word;

#define ALL_LANES ((LaneMask)0xFFFFFFFFU)

/* Compiles a function with AVX2 and without, and the program picks one as it starts: a workbook
 * may be built on one machine and run on another. AVX-512 gains nothing. What it calls must be
 * inlined. */
#if defined(__x86_64__) && __GNUC__ >= 12 && !defined(__SANITIZE_ADDRESS__)
#define VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define VECTORISED
#endif

#define ALWAYS_INLINE static inline __attribute__((always_inline))

// NOLINTBEGIN(bugprone-macro-parentheses)
/* For work without side effects, which the compiler vectorises. */
#define FOR_ALL_LANES(lane)                                                                        \
    _Pragma("GCC ivdep") _Pragma("GCC unroll 8") for (uint64_t lane = 0; lane < WARP_SIZE; lane++)

#define FOR_EACH_LANE(lane, mask)                                                                  \
    for (unsigned lane##_rest = (mask), lane = 0;                                                  \
         lane##_rest && (lane = first_lane(lane##_rest), true); lane##_rest &= lane##_rest - 1)
// NOLINTEND(bugprone-macro-parentheses)

static inline unsigned first_lane(LaneMask mask) {
    return (unsigned)__builtin_ctz(mask);
}

static inline LaneMask lane_bit(unsigned lane) {
    return (LaneMask)1 << lane;
}

static inline unsigned lane_count(LaneMask mask) {
    return (unsigned)__builtin_popcount(mask);
}

ALWAYS_INLINE LaneMask lanes_true(const Lanes *predicate) {
    uint64_t mask = 0;
    FOR_ALL_LANES (lane)
        mask |= (predicate->at[lane] & 1) << lane;
    return (LaneMask)mask;
}

ALWAYS_INLINE void lanes_fill(Lanes *out, uint64_t value) {
    FOR_ALL_LANES (lane)
        out->at[lane] = value;
}

ALWAYS_INLINE void lanes_blend(Lanes *out, const Lanes *values, LaneMask mask) {
    FOR_ALL_LANES (lane) {
        uint64_t chosen = -(((uint64_t)mask >> lane) & 1);
        out->at[lane] = (values->at[lane] & chosen) | (out->at[lane] & ~chosen);
    }
}

static inline float as_f32(uint64_t bits) {
    uint32_t low = (uint32_t)bits;
    float value = 0;
    memcpy(&value, &low, sizeof value);
    return value;
}

static inline double as_f64(uint64_t bits) {
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* A GPU has a single NaN for the results of float arithmetic. */
static inline uint64_t f32_bits(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (bits & 0x7FFFFFFFU) > 0x7F800000U ? 0x7FFFFFFFU : bits;
}

static inline uint64_t f64_bits(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

#endif
