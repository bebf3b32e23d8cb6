/* The transpose of a matrix, through tiles in shared memory, so that both sides coalesce.
 *
 * `in` is rows x cols and `out` is cols x rows, both row-major and in device memory. Either size
 * may be 0. The rules are in transpose.h.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "transpose.h"

enum { TILE = 32 };

__global__ void tiled_kernel(const float *in, float *out, int rows, int cols) {
    /* TODO 1: Bring this block's tile of `in` into shared memory, with each warp reading along a
     * row. Tiles at the edges are not whole. */

    /* TODO 2: Once the tile is there, write it to its place in `out`, with each warp writing along
     * a row of `out`. */

    /* TODO 3: When the results are right, rid the tile of its bank conflicts. */
}

void transpose_tiled(const float *in, float *out, int rows, int cols) {
    NOT_STARTED();
    (void)in, (void)out, (void)rows, (void)cols;

    /* TODO 4: Launch a block for each tile, unless there is none, and check the launch. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
