#include "timing/occupancy.h"

#include "base/alloc.h"
#include "machine/lanes.h"
#include "machine/settings.h"
#include "timing/costs.h"

/* Each part of a multiprocessor has whole warps, and hands out registers by eights. */
enum { REGISTER_UNIT = 8, SHARED_UNIT = 128 };

void find_occupancy(SimEstimate *estimate, uint64_t blocks, unsigned warps, unsigned registers,
                    uint64_t shared_bytes) {
    const SimCard *card = estimate->card;
    double most_warps = card->threads_per_sm / WARP_SIZE;
    double of_a_warp = (double)(WARP_SIZE * round_up(registers ? registers : 1, REGISTER_UNIT));
    const struct {
        const char *name;
        double blocks;
    } limits[] = {
        {"warps", most_warps / warps},
        {"blocks", card->blocks_per_sm},
        {"registers", floor(card->registers_per_sm / PARTS / of_a_warp) * PARTS / warps},
        {"shared memory",
         card->shared_per_sm / (double)round_up(shared_bytes + RESERVED_SHARED_BYTES, SHARED_UNIT)},
    };
    size_t tightest = 0;
    for (size_t i = 1; i < COUNT_OF(limits); i++)
        if (floor(limits[i].blocks) < floor(limits[tightest].blocks))
            tightest = i;
    double each = fmax(1, floor(limits[tightest].blocks));
    estimate->occupancy_limit = limits[tightest].name;
    estimate->blocks_per_sm = (unsigned)each;
    estimate->shared_bytes = shared_bytes;
    estimate->occupancy = each * warps / most_warps;
    estimate->waves = (double)blocks / (each * card->multiprocessors);
    estimate->achieved_occupancy = estimate->occupancy * fmax(1 / each, fmin(1, estimate->waves));
}
