#include "transposing.h"

#include <string.h>

enum { SHARED_ELEMENTS = 1 << 16, SECTOR_BYTES = 32, WARP = 32 };

/* Exchanges the places of whole tiles, or else turns each where it is. */
static void do_half(Transposing *x, int side, bool turns) {
    for (int row = 0; row < x->rows; row++) {
        for (int col = 0; col < x->cols; col++) {
            int skew = col % side - row % side;
            int to_row = turns ? row + skew : col - skew, to_col = turns ? col - skew : row + skew;
            if (to_row < x->cols && to_col < x->rows)
                x->out[to_row * x->rows + to_col] = x->in[row * x->cols + col];
        }
    }
}

void transpose_wrongly(Transposing *x) {
    for (int side = WARP / 2; side <= WARP && x->rows * x->cols > side * side; side *= 2) {
        do_half(x, side, false);
        could_be("each tile went to its place, but was not turned.");
        do_half(x, side, true);
        could_be("each tile was turned, but stayed where it was; its corner must move too.");
    }
    memcpy(x->out, x->in, sizeof(float) * x->rows * x->cols);
    could_be("the matrix was copied as it lies, and not turned.");
}

void require_shared_work(const Transposing *x) {
    if (x->rows * x->cols >= SHARED_ELEMENTS)
        require_parallel_work();
}

static void require_few_sectors(const Transposing *x, const char *accesses, const char *array,
                                uint64_t sectors, uint64_t bytes) {
    double most = 1.25, least_bytes = (double)x->rows * x->cols * sizeof(float);
    double times_the_least = (double)sectors * SECTOR_BYTES / least_bytes;
    if (times_the_least > most)
        missed_rule(AT_MOST_TRAFFIC,
                    "its %s move %.3g times the sectors that the matrix fills, and %g is the most "
                    "allowed. %s `%s`",
                    accesses, times_the_least, most,
                    (double)bytes > most * least_bytes
                        ? "It should make just one access to each element of"
                        : "Neighbouring threads should run along a row of",
                    array);
}

void require_good_tiles(const Transposing *x) {
    require_shared_work(x);
    if (x->rows % WARP != 0 || x->cols % WARP != 0 || x->rows * x->cols == 0)
        return;
    SimCounts counts = call_counts();
    require_few_sectors(x, "loads", "in", counts.global_load_sectors, counts.global_load_bytes);
    require_few_sectors(x, "stores", "out", counts.global_store_sectors, counts.global_store_bytes);

    uint64_t requests = counts.shared_load_requests + counts.shared_store_requests;
    uint64_t conflicts = counts.shared_load_conflicts + counts.shared_store_conflicts;
    if (conflicts > requests)
        missed_rule(AT_NO_LINE,
                    "its requests to shared memory average %.3g bank conflicts, mostly in the %s, "
                    "and 1 is the most allowed. In which banks does a column of the tile lie? "
                    "`make trace` shows them",
                    (double)conflicts / (double)requests,
                    counts.shared_load_conflicts > conflicts / 2 ? "loads" : "stores");
}
