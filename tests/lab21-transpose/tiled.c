#include "shared/transposing.h"

/* A tile may also be turned in registers, by shuffles or in wide patches. */
static void rules(const Transposing *x) {
    SimCounts counts = call_counts();
    uint64_t floats = (uint64_t)x->rows * x->cols;
    if (floats > 0 && x->rows % 32 == 0 && x->cols % 32 == 0 &&
        counts.shared_load_requests + counts.shuffles == 0 &&
        counts.global_store_requests >= floats / 32 &&
        counts.global_load_sectors + counts.global_store_sectors >= 3 * floats / 8)
        avoided_exercise(AT_MOST_TRAFFIC,
                         "each element goes straight from `in` to `out`, as in naive.cu; in this "
                         "task a block turns a tile in shared memory");
    require_good_tiles(x);
}

TASK(transpose_tiled, Transposing, .reference = transpose, .mistakes = transpose_wrongly,
     .rules = rules);

Test(tiled, plain_whole_tiles, .description = "sizes that 32 divides") {
    TRY(transpose_tiled, {SHAPE(64, 64)}, {SHAPE(32, 96)}, {SHAPE(320, 256)},
        {SHAPE(2048, 1024), .gpu_only = true});
}

Test(tiled, smaller_than_a_tile) {
    TRY(transpose_tiled, {SHAPE(0, 32)}, {SHAPE(5, 0)}, {SHAPE(1, 1)}, {SHAPE(3, 2)},
        {SHAPE(5, 7)});
}

/* The thin ones are long, so that a failure is shown on a shape that tells its cause. */
Test(tiled, partial_tiles) {
    TRY(transpose_tiled, {SHAPE(33, 64)}, {SHAPE(1, 4099)}, {SHAPE(4099, 2)}, {SHAPE(131, 67)},
        {SHAPE(37, 65535), .gpu_only = true});
}
