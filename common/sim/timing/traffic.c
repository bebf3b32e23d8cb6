#include "timing/traffic.h"

#include "timing/fitted.h"

#include <stdlib.h>

/* A line's entry. Each set of bursts has a bit for each, for loads and then for stores. */
typedef union {
    uint64_t bits;
    struct {
        uint32_t number; /* among the lines of the last block to touch it */
        uint8_t block;   /* which that is, from 1 */
        uint8_t own, seen, common;
    };
} History;

double chance_of_miss(double bytes, bool is_written) {
    return fmax(0, 1 - (is_written ? COMMON_L2 / 2 : COMMON_L2) * sim_card()->l2_bytes /
                           fmax(1, bytes));
}

static void note_touch(Sample *sample, Table *lines, uint8_t block, const Request *request,
                       Touch *touch) {
    Array *array = &sample->arrays[request->array];
    History history = {table_get(lines, touch->line)};
    if (history.block != block) {
        history.block = block;
        history.own = 0;
        history.number = sample->blocks[block - 1]->line_count++;
    }
    touch->number = history.number;
    unsigned bursts = bursts_of(touch->sectors);
    for (unsigned stores = request->kind == ACCESS_STORE; stores <= (request->kind != ACCESS_LOAD);
         stores++) {
        unsigned fresh = bursts << 2 * stores & ~(history.own | history.own >> 2U);
        unsigned first = fresh & ~history.seen, second = fresh & history.seen & ~history.common;
        array->own_bursts[stores] += lane_count(fresh);
        array->lone_bursts[stores] += (double)lane_count(first) - lane_count(second);
        array->common_bursts[stores] += lane_count(second);
        history.own |= (uint8_t)fresh;
        history.seen |= (uint8_t)fresh;
        history.common |= (uint8_t)second;
    }
    table_put(lines, touch->line, history.bits);
}

static void mark_touches(Sample *sample) {
    Table lines = {0};
    for (size_t number = 0; number < sample->block_count; number++) {
        TimedBlock *block = sample->blocks[number];
        for (const Track *track = block->tracks; track < block->tracks + sample->launch->warp_count;
             track++)
            for (size_t i = 0; i < track->request_count; i++) {
                const Request *request = &track->requests[i];
                for (unsigned t = 0; t < request->touch_count && request->array != LOCAL_ARRAY; t++)
                    note_touch(sample, &lines, (uint8_t)(number + 1), request,
                               &block->touches[request->first_touch + t]);
            }
    }
    for (size_t number = 0; number < sample->block_count && sample->block_count > 1; number++) {
        TimedBlock *block = sample->blocks[number];
        for (Touch *touch = block->touches; touch < block->touches + block->touch_count; touch++)
            touch->is_common = ((History){table_get(&lines, touch->line)}).common != 0;
    }
    table_clear(&lines);
}

/* What one followed block touched alone stands for as much in each block like it. What several
 * touched is taken to be the same for all. Neither can be more than the array. */
static double bytes_touched(const Sample *sample, const Array *array, unsigned stores,
                            double scale) {
    enum { ENOUGH_TO_SPAN = 8 };
    double blocks = (double)sample->block_count, size = (double)array->region->size;
    double span = (double)(array->highest - array->lowest + LINE_BYTES);
    bool is_whole = true;
    for (size_t i = 0; i < sample->block_count; i++)
        is_whole &= sample->blocks[i]->kept_steps == sample->blocks[i]->steps;
    /* Blocks that number themselves by a counter work side by side, whichever of them run. */
    bool is_packed = sample->has_draws && BURST_BYTES * array->lone_bursts[stores] > span / 2;
    if (blocks >= ENOUGH_TO_SPAN && is_whole && !is_packed)
        size = fmin(size, span * (blocks + 2) / (blocks - 1));
    return fmin(fmax(size, BURST_BYTES),
                BURST_BYTES * (array->common_bursts[stores] + scale * array->lone_bursts[stores]));
}

double estimate_traffic(Sample *sample, double scale) {
    static const double MOSTLY = 0.7;
    mark_touches(sample);
    double totals[2] = {0};
    for (Array *array = sample->arrays; array < sample->arrays + sample->array_count; array++) {
        double bytes[2];
        for (unsigned stores = 0; stores < 2; stores++) {
            totals[stores] += bytes[stores] = bytes_touched(sample, array, stores, scale);
            array->dram_share[stores] =
                fmin(1, bytes[stores] / fmax(1, scale * BURST_BYTES * array->own_bursts[stores]));
        }
        array->has_gaps =
            scale * array->stored_bytes < MOSTLY * bytes[1] && bytes[0] < MOSTLY * bytes[1];
    }
    double kept = sim_card()->l2_bytes *
                  fmin(DIRTY_L2, PRIVATE_L2 * totals[1] / fmax(1, totals[0] + totals[1]));
    return fmax(0, 1 - kept / fmax(1, totals[1]));
}

/* A place that half of the other followed blocks use is taken to be used by half of all others. */
double atomics_us(Sample *sample, double scale) {
    double followed = (double)sample->block_count,
           blocks = (double)volume(sample->launch->request.grid);
    double longest_ns = 0;
    PlaceId place = NOWHERE;
    for (const Hotspot *spot = sample->hotspots; spot < sample->hotspots + sample->hotspot_count;
         spot++) {
        double share = followed > 1 ? (fmin(spot->blocks, followed) - 1) / (followed - 1) : 1;
        double ns = spot->ns / fmin(spot->blocks, followed) * (1 + share * (blocks - 1)) * scale *
                    followed / blocks;
        if (ns > longest_ns)
            longest_ns = ns, place = spot->place;
    }
    sample->usage[place][SIM_ATOMICS] = longest_ns;
    return longest_ns / 1e3;
}
