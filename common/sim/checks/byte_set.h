/* Some of an object's bytes. Most sets are one run, which needs no bitmap. A zeroed set is empty.
 */
#ifndef SIM_BYTE_SET_H
#define SIM_BYTE_SET_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t first, end; /* all of its bytes lie between */
    uint64_t *bits;      /* NULL if it has no gaps */
    uint64_t first_word; /* the one that `bits` starts with */
} ByteSet;

#define NO_BYTE UINT64_MAX

static inline ByteSet byte_run(uint64_t first, uint64_t count) {
    return (ByteSet){.first = first, .end = first + count};
}

void byte_set_add(ByteSet *set, uint64_t first, uint64_t count, uint64_t object_bytes);

/* Once nothing more is to be added: gives back the room that was kept for that. */
void byte_set_trim(ByteSet *set);

/* The first byte that both hold, or NO_BYTE. */
uint64_t first_common_byte(const ByteSet *one, const ByteSet *other);
bool byte_set_includes(const ByteSet *whole, const ByteSet *part);

#endif
