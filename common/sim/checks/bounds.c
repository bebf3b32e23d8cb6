/* Accesses by a kernel that miss their object. */
#include "checks/causes.h"
#include "checks/finding.h"

#include <inttypes.h>

static const char *const VERBS[] = {
    [ACCESS_LOAD] = "read", [ACCESS_STORE] = "write", [ACCESS_ATOMIC] = "atomic update"};

static void report_overrun(const Cursor *cursor, unsigned lane, uint64_t address,
                           const char *access, const Region *region) {
    bool is_before =
        region->kind == REGION_STACK ? local_parts(address).offset < 0 : address < region->base;
    bool is_read_only = region->kind != REGION_STACK && region_holds(region, address, 1) &&
                        (region->kind == REGION_CONSTANT || region->kind == REGION_ARGUMENTS);
    const char *where = is_before ? "before the start of" : "past the end of";
    if (!finding_begin(FINDING_OUT_OF_BOUNDS, blamed_place(cursor), "%s %s %s", access,
                       is_read_only ? "in the read-only" : where, describe_region(region).text))
        return;
    finding_lane(cursor, lane);
    finding_region(region, address);
    const char *cause = cause_of_overrun(region);
    finding_end(cause ? cause
                      : "Usually a thread past the edge of the data has no guard, an index uses "
                        "the wrong row "
                        "length, or a size was given in elements rather than bytes.");
}

static void report_stray(const Cursor *cursor, unsigned lane, uint64_t address, const char *access,
                         const Region *region) {
    bool is_null = address + (1 << 20) < 2 << 20;
    bool is_host = space_of(address) == SPACE_GLOBAL && address >> 48 == 0 && !is_null;
    if (!finding_begin(is_host ? FINDING_HOST_POINTER : FINDING_OUT_OF_BOUNDS, blamed_place(cursor),
                       "%s %s", access,
                       is_host   ? "of host memory by a kernel"
                       : is_null ? "through a null pointer"
                                 : "at an address that belongs to nothing"))
        return;
    finding_lane(cursor, lane);
    if (region)
        finding_region(region, address);
    else
        finding_detail("at address 0x%" PRIx64, address);
    const char *cause = is_host ? cause_of_host_address(cursor->launch, address) : NULL;
    finding_end(cause     ? cause
                : is_host ? "A kernel needs memory from cudaMalloc; copying a struct to the device "
                            "does not copy what its pointers point to."
                          : "The pointer was never set, its allocation failed, or the index is far "
                            "out of range.");
}

void report_bad_address(const Cursor *cursor, unsigned lane, uint64_t address, unsigned size,
                        AccessKind kind, const Region *region) {
    bool is_overrun = region && region->kind != REGION_HOST && !region->is_freed;
    if (is_overrun && finding_is_known(FINDING_OUT_OF_BOUNDS, cursor_place(cursor)))
        return;
    Phrase access = phrase("%u-byte %s", size, VERBS[kind]);
    if (is_overrun) {
        report_overrun(cursor, lane, address, access.text, region);
    } else if (!region || !region->is_freed) {
        report_stray(cursor, lane, address, access.text, region);
    } else if (finding_begin(FINDING_USE_AFTER_FREE, blamed_place(cursor),
                             "%s of memory that was already freed", access.text)) {
        finding_lane(cursor, lane);
        finding_region(region, address);
        finding_end("Free a buffer only after the last kernel and copy that use it.");
    }
}

void report_misaligned(const Cursor *cursor, unsigned lane, uint64_t address, unsigned size,
                       AccessKind kind, const Region *region) {
    if (!finding_begin(FINDING_MISALIGNED, blamed_place(cursor),
                       "%u-byte %s at an address that is not a multiple of %u", size, VERBS[kind],
                       size))
        return;
    finding_lane(cursor, lane);
    finding_region(region, address);
    const char *cause = cause_of_misalignment(region, address, size);
    finding_end(
        cause ? cause
              : "A pointer may be cast to a wider type, such as float4, only where it is aligned "
                "for that type.");
}

void report_stack_overflow(const Cursor *cursor) {
    if (!finding_begin(FINDING_OUT_OF_BOUNDS, blamed_place(cursor),
                       "the thread's stack overflows, %u calls deep", cursor->frame->depth))
        return;
    finding_lane(cursor, first_lane(cursor->lanes));
    finding_end("Usually a recursion never reaches its base case.");
}

void report_bad_call(const Cursor *cursor, uint64_t address) {
    if (!finding_begin(address ? FINDING_HOST_POINTER : FINDING_OUT_OF_BOUNDS, blamed_place(cursor),
                       "call through a pointer that names no device function"))
        return;
    finding_lane(cursor, first_lane(cursor->lanes));
    finding_end("The address of a function, or an object with virtual functions, must be made in "
                "device code to be used there.");
}

void report_bad_heap_free(const Cursor *cursor, unsigned lane, const Region *region) {
    bool is_second = region && region->is_freed;
    if (!finding_begin(is_second ? FINDING_USE_AFTER_FREE : FINDING_OUT_OF_BOUNDS,
                       blamed_place(cursor), "free of %s",
                       is_second ? "memory that was already freed"
                                 : "a pointer that malloc did not return"))
        return;
    finding_lane(cursor, lane);
    finding_end("Each pointer from malloc in a kernel is freed once, by one thread.");
}
