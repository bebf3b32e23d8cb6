/* Challenge: the exclusive scan in one pass, by decoupled look-back.
 *
 * The rules are in scan.h; `make bench LAB=24` times it beside CUB.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "scan.h"

__global__ void fast_kernel(const unsigned *in, unsigned *out, size_t n) {
    /* TODO 1: Take a tile, such that every tile before it has been taken already. */

    /* TODO 2: Load it into registers, add it up, and tell the later tiles its total. */

    /* TODO 3: Look back for the sum of all the earlier tiles, and tell the later ones that too. */

    /* TODO 4: Scan the tile from that sum on, and store it. */
}

void scan_fast(const unsigned *in, unsigned *out, size_t n) {
    NOT_STARTED();
    (void)in, (void)out, (void)n;

    /* TODO 5: Give the tiles a cleared place for their messages, launch, and check the launch. */

    /* TODO 6: Delete NOT_STARTED() and the (void) line under it. */
}
