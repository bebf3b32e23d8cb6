/* Values that nobody wrote. Loading one is no fault, so the load is remembered as an origin, and
 * reported only when the value is put to use. */
#include "checks/causes.h"
#include "checks/finding.h"

#include <inttypes.h>

typedef struct {
    PlaceId place;
    bool is_shuffle, is_variable, is_global;
    Phrase object, detail;
    PlaceId filler; /* of the first `filled_bytes` alone */
    uint64_t filled_bytes;
    const char *cause; /* or NULL for the usual one */
} Origin;

/* Past this many, a report names the use instead of the load. */
enum { FIRST_ORIGIN = TAG_UNSET_VARIABLE + 1, ORIGIN_LIMIT = TAG_COMPUTED };

static Origin origins[ORIGIN_LIMIT];
static Tag origin_count = FIRST_ORIGIN;
static Table origin_tags;

/* Gives the tag of an origin, and in `*fresh` the record to fill in if it is the first such. */
static Tag find_origin(const Cursor *cursor, uint64_t object, Origin **fresh) {
    uint64_t key = hash_mix(hash_mix(0, cursor_place(cursor)), object);
    Tag tag = (Tag)table_get(&origin_tags, key);
    if (tag)
        return tag;
    if (origin_count == ORIGIN_LIMIT)
        return TAG_UNSET_VARIABLE;
    *fresh = &origins[origin_count];
    (*fresh)->place = blamed_place(cursor);
    table_put(&origin_tags, key, origin_count);
    return origin_count++;
}

static Phrase who(const Cursor *cursor, unsigned lane) {
    return describe_thread(cursor->launch, cursor->warp->block->number,
                           thread_of(cursor->warp, lane));
}

Tag origin_of_load(const Cursor *cursor, unsigned lane, const Region *region, uint64_t offset) {
    if (region->kind == REGION_STACK && cursor->op->form.space == SPACE_PARAM)
        return TAG_UNSET_VARIABLE;
    Origin *fresh = NULL;
    Tag tag = find_origin(cursor, (uintptr_t)region->name + region->kind, &fresh);
    if (fresh) {
        fresh->is_global = region->kind < REGION_SHARED;
        fresh->object = describe_region(region);
        fresh->cause = cause_of_unwritten(cursor, region, offset);
        fresh->filler = is_filled_in_part(region) ? trace_place(region->filled_in_part) : NOWHERE;
        fresh->filled_bytes = region->part_bytes;
        if (region->kind != REGION_STACK)
            fresh->detail = phrase("first read at byte %" PRIu64 " of %" PRIu64 ", by %s", offset,
                                   region->size, who(cursor, lane).text);
    }
    return tag;
}

Tag origin_of_shuffle(const Cursor *cursor, unsigned lane, unsigned source_lane) {
    Origin *fresh = NULL;
    Tag tag = find_origin(cursor, UINT64_MAX, &fresh);
    if (fresh) {
        fresh->is_shuffle = true;
        fresh->detail =
            phrase("first when %s read from lane %u", who(cursor, lane).text, source_lane);
    }
    return tag;
}

Tag origin_of_variable(const Cursor *cursor) {
    Origin *fresh = NULL;
    Tag tag = find_origin(cursor, UINT64_MAX - 1, &fresh);
    if (fresh)
        fresh->is_variable = true;
    return tag;
}

static bool begin_report(const Origin *origin, PlaceId use) {
    if (origin->is_shuffle)
        return finding_begin(FINDING_WARP_MASK, origin->place,
                             "a value shuffled from a lane that took no part is used");
    if (origin->place && !origin->is_variable)
        return finding_begin(FINDING_UNINITIALIZED_READ, origin->place,
                             "read of %s where nothing has been written", origin->object.text);
    return finding_begin(FINDING_UNINITIALIZED_READ, origin->place ? origin->place : use,
                         "use of a variable that was never given a value");
}

void report_undefined(const Cursor *cursor, unsigned lane, Tag origin, Use use) {
    static const char *const USES[] = {[USE_BRANCH] = "the value decides a branch at",
                                       [USE_ADDRESS] = "the value goes into an address at",
                                       [USE_ATOMIC] = "the value goes into an atomic at",
                                       [USE_STORE] = "a result computed from it is stored at"};
    const Origin *source = &origins[origin];
    if (is_library_kernel(cursor->launch) && !source->is_global)
        return;
    if (!begin_report(source, blamed_place(cursor)))
        return;
    if (source->detail.text[0])
        finding_detail("%s", source->detail.text);
    if (source->filler)
        finding_see(
            phrase("a call filled only its first %" PRIu64 " bytes, at", source->filled_bytes).text,
            source->filler);
    finding_see(USES[use], blamed_place(cursor));
    finding_lane(cursor, lane);
    finding_end(source->cause ? source->cause
                : source->is_shuffle
                    ? "In a warp that is not full, or outside the mask, there is no lane to read: "
                      "use the value only if its source lane exists."
                    : "Outputs, shared memory, local variables and fresh allocations hold garbage, "
                      "not zero: give each a value before reading it or adding to it.");
}
