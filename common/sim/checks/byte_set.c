#include "checks/byte_set.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

enum { WORD_BITS = 64 };

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t greatest(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

/* The bits of a run in a word that it reaches. */
static uint64_t run_word(uint64_t first, uint64_t end, uint64_t word) {
    uint64_t from_first = word == first / WORD_BITS ? UINT64_MAX << first % WORD_BITS : UINT64_MAX;
    return word == end / WORD_BITS ? from_first & ~(UINT64_MAX << end % WORD_BITS) : from_first;
}

static uint64_t word_of(const ByteSet *set, uint64_t word) {
    return set->bits ? set->bits[word - set->first_word] : run_word(set->first, set->end, word);
}

static void set_bits(uint64_t *bits, uint64_t first, uint64_t end) {
    for (uint64_t word = first / WORD_BITS; word * WORD_BITS < end; word++)
        bits[word] |= run_word(first, end, word);
}

void byte_set_add(ByteSet *set, uint64_t first, uint64_t count, uint64_t object_bytes) {
    uint64_t end = first + count;
    if (set->first == set->end) {
        *set = byte_run(first, count);
        return;
    }
    if (!set->bits && (first > set->end || end < set->first)) {
        set->bits = must_calloc(object_bytes / WORD_BITS + 1, sizeof *set->bits);
        set_bits(set->bits, set->first, set->end);
    }
    if (set->bits)
        set_bits(set->bits, first, end);
    set->first = least(set->first, first);
    set->end = greatest(set->end, end);
}

void byte_set_trim(ByteSet *set) {
    if (!set->bits)
        return;
    ByteSet wide = *set;
    *set = byte_run(wide.first, wide.end - wide.first);
    if (!byte_set_includes(&wide, set)) {
        set->first_word = set->first / WORD_BITS;
        size_t bytes = ((set->end - 1) / WORD_BITS + 1 - set->first_word) * sizeof *set->bits;
        set->bits = memcpy(must_calloc(bytes, 1), wide.bits + set->first_word, bytes);
    }
    free(wide.bits);
}

uint64_t first_common_byte(const ByteSet *one, const ByteSet *other) {
    uint64_t first = greatest(one->first, other->first), end = least(one->end, other->end);
    for (uint64_t word = first / WORD_BITS; first < end && word * WORD_BITS < end; word++) {
        uint64_t common = word_of(one, word) & word_of(other, word);
        if (common)
            return word * WORD_BITS + (uint64_t)__builtin_ctzll(common);
    }
    return NO_BYTE;
}

bool byte_set_includes(const ByteSet *whole, const ByteSet *part) {
    if (part->first < whole->first || part->end > whole->end)
        return false;
    for (uint64_t word = part->first / WORD_BITS; whole->bits && word * WORD_BITS < part->end;
         word++)
        if (word_of(part, word) & ~word_of(whole, word))
            return false;
    return true;
}
