/* The exclusive scan of any number of values.
 *
 * Both pointers are to device memory, `out` may be `in`, and n may be 0. The rules are in scan.h.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "scan.h"

enum { TILE = 256 };

__global__ void scan_tiles(const unsigned *in, unsigned *out, size_t n, unsigned *totals) {
    /* TODO 1: Scan this block's tile as if it were the whole array, and note the tile's total. */
}

__global__ void add_offsets(unsigned *out, size_t n, const unsigned *offsets) {
    /* TODO 2: Add to each element of a tile the sum of all the tiles before it. */
}

void scan_any(const unsigned *in, unsigned *out, size_t n) {
    NOT_STARTED();
    (void)in, (void)out, (void)n;

    /* TODO 3: Scan the tiles, turn their totals into offsets, and add those. There may be more
     * totals than a tile holds. Check each call, and free what you allocate. */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
}
