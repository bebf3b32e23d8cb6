/* Read-modify-writes, done in lane order: atom, red, and the mbarrier instructions. */
#include "machine/addressing.h"
#include "machine/arithmetic.h"

typedef struct {
    uint64_t stored, returned;
} Update;

/* Global memory has an adder of its own, which flushes subnormal floats and leaves a double's NaN
 * as it is. Shared memory uses the ordinary one. */
static uint64_t atomic_sum(uint64_t old, uint64_t b, Form form) {
    if (!is_float(form.type))
        return old + b;
    bool is_global = form.space != SPACE_SHARED;
    if (is_global && form.type == TYPE_F64 && (is_f64_nan(b) || is_f64_nan(old)))
        return is_f64_nan(b) ? b : old;
    return real_sum(b, old, form.type, is_global && form.type == TYPE_F32 ? FLAG_FTZ : 0);
}

static uint64_t atomic_value(uint64_t old, uint64_t b, uint64_t c, Form form) {
    Width width = width_of(form.type);
    b &= width.mask;
    switch (form.mode) {
    case MODE_ADD: return atomic_sum(old, b, form);
    case MODE_MIN: return is_less(b, old, width) ? b : old;
    case MODE_MAX: return is_less(old, b, width) ? b : old;
    case MODE_INC: return old >= b ? 0 : old + 1;
    case MODE_DEC: return old == 0 || old > b ? b : old - 1;
    case MODE_CAS: return old == b ? c : old;
    case MODE_AND: return old & b;
    case MODE_OR: return old | b;
    case MODE_XOR: return old ^ b;
    default: return b;
    }
}

/* An mbarrier's word holds, from the top: the phase, the expected count and the pending count. */
enum { COUNT_BITS = 24, COUNT_MASK = (1 << COUNT_BITS) - 1, PHASE_SHIFT = 2 * COUNT_BITS };

static uint64_t after_arrivals(uint64_t old, uint64_t arrivals) {
    if ((old & COUNT_MASK) > arrivals)
        return old - arrivals;
    uint64_t expected = old >> COUNT_BITS & COUNT_MASK;
    return ((old >> PHASE_SHIFT) + 1) << PHASE_SHIFT | expected << COUNT_BITS | expected;
}

static Update update_for(const Instruction *op, Form form, uint64_t old, uint64_t b, uint64_t c) {
    switch (form.opcode) {
    case OP_MBARRIER_INIT: return (Update){(b & COUNT_MASK) << COUNT_BITS | (b & COUNT_MASK), 0};
    case OP_MBARRIER_ARRIVE:
        return (Update){after_arrivals(old, op->source_count > 1 ? (uint32_t)b : 1), old};
    case OP_MBARRIER_ASYNC:
        return (Update){form.flags & FLAG_NO_INCREMENT ? after_arrivals(old, 1) : old, 0};
    case OP_MBARRIER_TEST:
        b = form.flags & FLAG_PARITY ? b : b >> PHASE_SHIFT;
        return (Update){old, (old >> PHASE_SHIFT ^ b) & 1};
    default: return (Update){atomic_value(old, b, c, form) & width_of(form.type).mask, old};
    }
}

static void update_region(const Cursor *cursor, Access *access, void *context) {
    Lanes *returned = context;
    const Instruction *op = cursor->op;
    Region *region = access->region;
    Form form = op->form;
    form.space = region->kind == REGION_SHARED ? SPACE_SHARED : SPACE_GLOBAL;
    Lanes scratch[2];
    const Lanes *b = read_operand(cursor, op->sources[1], &scratch[0]);
    const Lanes *c = read_operand(cursor, op->sources[2], &scratch[1]);
    access->found = returned;
    bool overwrites = form.opcode == OP_MBARRIER_INIT;
    FOR_EACH_LANE (lane, access->lanes) {
        uint64_t offset = access->offsets.at[lane];
        Tag tag = overwrites ? TAG_DEFINED : undefined_tag(cursor, access, lane, 0, access->size);
        if (tag != TAG_DEFINED && form.mode != MODE_EXCH)
            report_undefined(cursor, lane, tag & (Tag)~TAG_COMPUTED, USE_ATOMIC);
        else if (tag != TAG_DEFINED) /* an exchange only hands the value back */
            set_taint(cursor, op->results[0], lane_bit(lane),
                      (Taint){lane_bit(lane), 0, tag & (Tag)~TAG_COMPUTED});
        uint64_t old = 0;
        memcpy(&old, region->bytes + offset, access->size);
        Update update = update_for(op, form, old, b->at[lane], c->at[lane]);
        if (cursor->launch->spoils_arithmetic && is_float(form.type))
            update.stored = width_of(form.type).mask;
        memcpy(region->bytes + offset, &update.stored, access->size);
        memset(region->tags + offset, TAG_DEFINED, access->size);
        access->unchanged |= update.stored == old ? lane_bit(lane) : 0;
        returned->at[lane] = update.returned;
    }
    if (access->lanes & ~access->unchanged) {
        cursor->launch->changes++;
        cursor->warp->may_hold_lock |= !op->result_unused && region->kind < REGION_SHARED;
    }
    if (!op->result_unused) {
        unsigned lane = first_lane(access->lanes);
        note_poll(cursor, region->base + access->offsets.at[lane], returned->at[lane]);
    }
}

void execute_atomic(Cursor *cursor) {
    const Instruction *op = cursor->op;
    Form form = op->form;
    if (is_float(form.type) && form.mode != MODE_ADD)
        report_unsupported_in_kernel(cursor, "the instruction", op->spelling);
    require_defined(cursor, op->sources[1], USE_ATOMIC);
    require_defined(cursor, op->sources[2], USE_ATOMIC);
    require_defined(cursor, op->sources[0], USE_ADDRESS);
    set_taint(cursor, op->results[0], cursor->lanes, (Taint){0});
    Lanes returned = {0};
    for_each_region(cursor, 0, form.space, ACCESS_ATOMIC, type_bytes(form.type), update_region,
                    &returned);
    write_result(cursor, op->results[0], &returned);
}
