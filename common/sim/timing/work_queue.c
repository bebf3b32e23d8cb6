#include "timing/work_queue.h"

/* The draw after which the warp neither loaded nor stored, or NULL. One that takes a place in a
 * list goes on to store there. */
static const Request *final_draw(const Track *track) {
    for (size_t i = track->request_count; i-- > 0;)
        if (track->requests[i].draws || track->requests[i].kind != ACCESS_ATOMIC)
            return track->requests[i].draws ? &track->requests[i] : NULL;
    return NULL;
}

static double draws_from(uint64_t line, const TimedBlock *block, unsigned warps) {
    double draws = 0;
    for (const Track *track = block->tracks; track < block->tracks + warps; track++)
        for (size_t i = 0; i < track->request_count; i++)
            draws += track->requests[i].draws &&
                     block->touches[track->requests[i].first_touch].line == line;
    return draws;
}

WorkQueue find_work_queue(const Sample *sample) {
    enum { LEAST_ROUNDS = 4 };
    if (sample->block_count < 2)
        return (WorkQueue){0};
    unsigned warps = sample->launch->warp_count;
    TimedBlock **longest = sample->blocks, *last = sample->blocks[sample->block_count - 1];
    for (size_t i = 1; i < sample->block_count; i++)
        longest = sample->blocks[i]->steps > (*longest)->steps ? &sample->blocks[i] : longest;
    for (const Track *track = last->tracks; track < last->tracks + warps; track++) {
        const Request *draw = final_draw(track);
        if (!draw)
            continue;
        uint64_t line = last->touches[draw->first_touch].line;
        double rounds = draws_from(line, *longest, warps) / draws_from(line, last, warps);
        if (rounds >= LEAST_ROUNDS)
            return (WorkQueue){longest, (double)(*longest)->kept_steps / rounds};
        break;
    }
    return (WorkQueue){0};
}
