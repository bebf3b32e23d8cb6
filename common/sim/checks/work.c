#include "checks/work.h"

#include "base/alloc.h"
#include "machine/settings.h"

#include <stdlib.h>

enum { MAX_FRESH = 128 }; /* the claims of one piece of work */

/* With only the legacy stream, a kernel can race only with one that is yet to be created. That is
 * worth noting this many of its warps' accesses to device memory, and no more. */
enum { ACCESSES_WHEN_ALONE = 2048 };

static Work *current;
static uint64_t accesses_left;
static Claim fresh[MAX_FRESH], pending[MAX_PENDING_CLAIMS];
static size_t fresh_count, pending_count;

Ticket work_begin(Queue *queue, const char *name, WorkKind kind, const Trace *trace) {
    work_end();
    if (settings()->has_remote_host && !settings()->host && kind != WORK_ASYNC_CALL)
        return (Ticket){0};
    current = must_calloc(1, sizeof *current);
    *current = (Work){queue_append(queue), name, kind == WORK_KERNEL, .trace = *trace};
    accesses_left = has_other_queues() ? UINT64_MAX : ACCESSES_WHEN_ALONE;
    return current->ticket;
}

static ByteSet *fresh_bytes(const Region *region, ClaimKind kind) {
    for (size_t i = 0; i < fresh_count; i++)
        if (fresh[i].region == region && fresh[i].kind == kind)
            return &fresh[i].bytes;
    if (!current || fresh_count == MAX_FRESH || region->is_vast || region->kind == REGION_HEAP)
        return NULL;
    current->claim_count++;
    fresh[fresh_count] = (Claim){current, region, kind, {0}};
    return &fresh[fresh_count++].bytes;
}

void work_claims(const Region *region, uint64_t address, uint64_t bytes, ClaimKind kind) {
    ByteSet *set = region && bytes > 0 ? fresh_bytes(region, kind) : NULL;
    if (set)
        byte_set_add(set, address - region->base, bytes, region->size);
}

static void claim_lanes(const Access *access, LaneMask lanes, ClaimKind kind) {
    ByteSet *set = lanes ? fresh_bytes(access->region, kind) : NULL;
    if (!set)
        return;
    uint64_t first = access->offsets.at[first_lane(lanes)], end = first + access->size;
    if (lanes == ALL_LANES && access->pattern != PATTERN_OTHER) {
        end = access->offsets.at[WARP_SIZE - 1] + access->size;
        lanes = 0;
    }
    FOR_EACH_LANE (lane, lanes) {
        uint64_t offset = access->offsets.at[lane];
        if (offset < first || offset > end) {
            byte_set_add(set, first, end - first, access->region->size);
            first = end = offset;
        }
        if (offset == end)
            end += access->size;
    }
    byte_set_add(set, first, end - first, access->region->size);
}

void claim_access(const Cursor *cursor, const Access *access) {
    bool is_on_host = is_host_visible(access->region);
    if (!current || (accesses_left == 0 && !is_on_host))
        return;
    accesses_left -= accesses_left > 0;
    const Instruction *op = cursor->op;
    bool is_strong = op->form.flags & (FLAG_VOLATILE | FLAG_RELAXED | FLAG_ACQUIRE | FLAG_RELEASE);
    if (access->kind == ACCESS_LOAD) {
        claim_lanes(access, access->lanes, is_strong ? CLAIM_POLL : CLAIM_READ);
    } else if (access->kind == ACCESS_STORE && !is_strong) {
        claim_lanes(access, access->lanes & ~access->unchanged, CLAIM_WRITE);
        claim_lanes(access, access->lanes & access->unchanged, CLAIM_REWRITE);
    } else {
        claim_lanes(access, access->lanes, CLAIM_ATOMIC);
        if (access->kind == ACCESS_ATOMIC && !op->result_unused)
            claim_lanes(access, access->lanes, CLAIM_POLL);
        current->signals_host |=
            is_on_host && (is_strong || op->form.mode == MODE_EXCH || strstr(op->spelling, ".sys"));
    }
}

Phrase describe_claim(const Claim *claim) {
    return phrase("%s%.150s %s", claim->work->is_kernel ? "kernel " : "", claim->work->name,
                  claim_writes(claim) ? "writes" : "reads");
}

static bool is_plain(const Claim *claim) {
    return claim->kind != CLAIM_ATOMIC && claim->kind != CLAIM_POLL;
}

static bool can_race(const Claim *earlier, const Claim *later) {
    bool stores_same_value = later->kind == CLAIM_REWRITE && claim_writes(earlier);
    return (claim_writes(earlier) || claim_writes(later)) &&
           (is_plain(earlier) || is_plain(later)) && !stores_same_value;
}

static void report_race(const Claim *earlier, const Claim *later, uint64_t offset) {
    const Trace *trace = &later->work->trace;
    if (!finding_begin(FINDING_STREAM_RACE, trace->depth ? trace_place(trace) : calling_place(),
                       "%s bytes that %s in another stream, and nothing orders the two",
                       describe_claim(later).text, describe_claim(earlier).text))
        return;
    if (place_of(trace_place(&earlier->work->trace)).line > 0)
        finding_see("the other was asked for at", trace_place(&earlier->work->trace));
    finding_region(later->region, later->region->base + offset);
    bool involves_legacy = earlier->work->ticket.queue == legacy_queue() ||
                           later->work->ticket.queue == legacy_queue();
    finding_end(involves_legacy
                    ? "A non-blocking stream and the default stream do not wait for each other: "
                      "put both in one stream, or wait in between."
                    : "Streams run side by side: put both in one stream, or make the second wait "
                      "with cudaEventRecord and cudaStreamWaitEvent.");
}

static uint64_t first_unordered_byte(const Claim *earlier, const Claim *later) {
    if (earlier->region != later->region ||
        queue_follows(later->work->ticket.queue, earlier->work->ticket))
        return NO_BYTE;
    return first_common_byte(&earlier->bytes, &later->bytes);
}

/* Kernels may order themselves by flags and locks, so one that reads another's is let follow it. */
static void follow_flags(const Claim *claim) {
    for (const Claim *old = pending; old < pending + pending_count; old++)
        if (old->kind == CLAIM_ATOMIC && first_unordered_byte(old, claim) != NO_BYTE)
            queue_wait(current->ticket.queue, queue_end(old->work->ticket.queue));
}

static void find_races(const Claim *claim) {
    for (const Claim *old = pending; old < pending + pending_count; old++) {
        uint64_t offset = can_race(old, claim) ? first_unordered_byte(old, claim) : NO_BYTE;
        if (offset != NO_BYTE)
            report_race(old, claim, offset);
    }
}

/* Whatever races with such a claim races with a fresh one too. */
static bool is_superseded(const Claim *old) {
    for (const Claim *claim = fresh; claim < fresh + fresh_count; claim++)
        if (claim->region == old->region && claim->kind == old->kind &&
            byte_set_includes(&claim->bytes, &old->bytes) &&
            queue_follows(current->ticket.queue, old->work->ticket))
            return true;
    return false;
}

static void drop_claims(size_t oldest_count) {
    size_t kept = 0;
    for (size_t i = 0; i < pending_count; i++) {
        Claim claim = pending[i];
        if (i >= oldest_count && is_pending(claim.work->ticket) && !claim.region->is_freed &&
            !is_superseded(&claim)) {
            pending[kept++] = claim;
            continue;
        }
        free(claim.bytes.bits);
        if (--claim.work->claim_count == 0)
            free(claim.work);
    }
    pending_count = kept;
}

void work_end(void) {
    if (!current)
        return;
    for (Claim *claim = fresh; claim < fresh + fresh_count; claim++) {
        byte_set_trim(&claim->bytes);
        if (claim->kind == CLAIM_POLL)
            follow_flags(claim);
    }
    for (const Claim *claim = fresh; claim < fresh + fresh_count; claim++)
        find_races(claim);
    size_t total = pending_count + fresh_count;
    drop_claims(total > MAX_PENDING_CLAIMS ? total - MAX_PENDING_CLAIMS : 0);
    memcpy(pending + pending_count, fresh, fresh_count * sizeof *fresh);
    pending_count += fresh_count;
    if (fresh_count == 0)
        free(current);
    fresh_count = 0;
    current = NULL;
}

const Claim *pending_claims(size_t *count) {
    work_end();
    drop_claims(0);
    *count = pending_count;
    return pending;
}

void work_restart(void) {
    while (fresh_count > 0)
        free(fresh[--fresh_count].bytes.bits);
    free(current);
    current = NULL;
    drop_claims(pending_count);
}
