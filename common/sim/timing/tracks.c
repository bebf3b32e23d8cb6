#include "timing/tracks.h"

#include "base/alloc.h"
#include "timing/fitted.h"

#include <stdlib.h>

TimedBlock *track_block(Sample *sample, uint64_t number) {
    TimedBlock *block = must_calloc(1, sizeof *block);
    block->number = number;
    block->tracks = must_calloc(sample->launch->warp_count, sizeof(Track));
    return *APPEND(sample->blocks, sample->block_count) = block;
}

static void add_access(Track *track, Event *event, const Pending *access) {
    event->wavefronts += access->wavefronts;
    event->replays += access->replays;
    event->retries += access->retries;
    if (access->request.touch_count > 0) {
        *APPEND(track->requests, track->request_count) = access->request;
        event->request_count++;
    }
}

/* Spills are not in the PTX. They are taken to be where most registers are in use: in long
 * stretches. */
static void add_spills(Sample *sample, const Stretch *stretch, Event *event) {
    unsigned pairs = (unsigned)(SPILL_ROUNDS * sample->spilled_words * stretch->spills);
    for (unsigned i = 0; i < 2 * pairs; i++) {
        Pending spill =
            spill_access(sample, i % 2 ? ACCESS_STORE : ACCESS_LOAD, i / 2 % sample->spilled_words,
                         stretch->members[i % stretch->member_count].place);
        add_access(sample->track, event, &spill);
    }
}

static void end_route(Sample *sample) {
    Track *track = sample->track;
    const Stretch *stretch = stretch_for(sample->launch, &track->route);
    uint64_t number = table_get(&sample->run_numbers, (uintptr_t)stretch);
    if (!number) {
        APPEND(sample->runs, sample->run_count)->stretch = stretch;
        table_put(&sample->run_numbers, (uintptr_t)stretch, number = sample->run_count);
    }
    sample->runs[number - 1].count++;
    size_t count = 0;
    while (count < track->pending_count &&
           track->pending[count].step < track->kept_steps + stretch->member_count)
        count++;
    for (uint32_t phase = 0; phase < stretch->phase_count; phase++) {
        Event event = {&stretch->phases[phase], .wavefronts = stretch->phases[phase].wavefronts};
        for (const Pending *access = track->pending; access < track->pending + count; access++)
            if (stretch->members[access->step - track->kept_steps].phase == phase)
                add_access(track, &event, access);
        if (phase + 1 == stretch->phase_count)
            add_spills(sample, stretch, &event);
        sample->wavefronts += event.wavefronts;
        *APPEND(track->events, track->event_count) = event;
    }
    track->pending_count -= count;
    if (track->pending_count > 0)
        memmove(track->pending, track->pending + count, track->pending_count * sizeof(Pending));
    track->kept_steps += stretch->member_count;
    sample->block->kept_steps += stretch->member_count;
    track->is_full = track->kept_steps + 2 * track->touch_count >= sample->track_limit;
    track->route.piece_count = track->route.length = track->copies = 0;
    track->route.hash = 0;
}

static void add_piece(Sample *sample, Piece piece, Flow flow) {
    Track *track = sample->track;
    Route *route = &track->route;
    Piece *last = route->piece_count ? &route->pieces[route->piece_count - 1] : NULL;
    if (last && !last->jumps && last->first + last->count == piece.first)
        *last = (Piece){last->first, last->count + piece.count, piece.jumps};
    else
        route->pieces[route->piece_count++] = piece;
    route->length += piece.count;
    route->hash =
        hash_mix(route->hash + 2 * (uint64_t)piece.count + piece.jumps, (uintptr_t)piece.first);
    if (flow == FLOW_ENDS || route->piece_count == MAX_PIECES ||
        (flow == FLOW_UNROLLED && (!piece.jumps || ++track->copies == UNROLLED_COPIES)))
        end_route(sample);
}

void track_pause(Sample *sample) {
    Track *track = sample->track;
    if (!track)
        return;
    uint64_t left = sample->launch->steps - sample->since;
    track->steps += left;
    if (!track->is_full && left > 0) {
        Route *route = &track->route;
        if (!route->compiled || route->compiled->function != sample->function) {
            if (route->piece_count > 0)
                end_route(sample);
            route->compiled = compiled_for(sample->launch, sample->function);
        }
        route->caller = sample->caller;
    }
    for (const Instruction *op = sample->first; left > 0 && !track->is_full;) {
        const Translation *translation = translation_of(track->route.compiled, op);
        uint32_t count =
            left < translation->straight_ahead ? (uint32_t)left : translation->straight_ahead;
        left -= count;
        add_piece(sample, (Piece){op, count, left == 0 && op[count - 1].form.opcode == OP_BRA},
                  translation[count - 1].flow);
        op += count;
    }
    sample->track = NULL;
}

void track_jump(Sample *sample, const Cursor *cursor, const Instruction *to) {
    track_pause(sample);
    sample->block = cursor->warp->block->timing;
    sample->track = &sample->block->tracks[cursor->warp->index];
    sample->first = to;
    sample->function = cursor->frame->function;
    sample->caller = cursor->frame->place;
    sample->since = sample->launch->steps;
}

void sample_free(Sample *sample) {
    for (size_t i = 0; i < sample->block_count; i++) {
        TimedBlock *block = sample->blocks[i];
        for (unsigned warp = 0; warp < sample->launch->warp_count; warp++) {
            free(block->tracks[warp].events);
            free(block->tracks[warp].requests);
            free(block->tracks[warp].pending);
        }
        free(block->tracks);
        free(block->touches);
        free(block);
    }
    free(sample->blocks);
    free(sample->hotspots);
    free(sample->usage);
    table_clear(&sample->hotspot_numbers);
    table_clear(&sample->run_numbers);
    free(sample->runs);
}
