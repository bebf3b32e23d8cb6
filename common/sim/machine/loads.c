/* Loads, stores and asynchronous copies. Tags travel with the bytes. */
#include "machine/addressing.h"
#include "machine/arithmetic.h"

/* With a constant size, each of these is a single move. */
ALWAYS_INLINE uint64_t get(const uint8_t *from, unsigned size) {
    uint64_t value = 0;
    memcpy(&value, from, size);
    return value;
}

ALWAYS_INLINE void put(uint8_t *to, uint64_t value, unsigned size) {
    memcpy(to, &value, size);
}

/* One element of a row of vectors is not a row itself. */
static bool is_row_of_words(const Access *access, unsigned element_size) {
    return element_size == sizeof(Word) && access->pattern == PATTERN_ROW &&
           access->size == element_size;
}

Tag undefined_tag(const Cursor *cursor, const Access *access, unsigned lane, unsigned skip,
                  unsigned size) {
    uint64_t offset = access->offsets.at[lane] + skip;
    for (unsigned i = 0; i < size; i++) {
        Tag tag = access->region->tags[offset + i];
        if (tag == TAG_UNWRITTEN)
            return origin_of_load(cursor, lane, access->region, offset + i);
        if (tag != TAG_DEFINED)
            return tag;
    }
    return TAG_DEFINED;
}

/* An integer with any defined byte counts as defined: it may be a struct with padding. */
static Taint loaded_taint(const Cursor *cursor, const Access *access, unsigned skip,
                          unsigned size) {
    Taint taint = {0};
    FOR_EACH_LANE (lane, access->lanes) {
        const Tag *tags = access->region->tags + access->offsets.at[lane] + skip;
        if (!is_float(cursor->op->form.type) && memchr(tags, TAG_DEFINED, size))
            continue;
        Tag tag = undefined_tag(cursor, access, lane, skip, size);
        if (tag == TAG_DEFINED)
            continue;
        taint.undefined |= lane_bit(lane);
        taint.computed |= tag & TAG_COMPUTED ? lane_bit(lane) : 0;
        taint.origin = tag & (Tag)~TAG_COMPUTED;
    }
    return taint;
}

ALWAYS_INLINE bool has_undefined(const Tag *tags, unsigned bytes) {
    uint64_t any_tag = 0;
#pragma GCC unroll 4
    for (unsigned done = 0; done < bytes; done += sizeof any_tag)
        any_tag |= get(tags + done, sizeof any_tag);
    return any_tag != 0;
}

/* Lanes that lie close together need no look at their own tags if all around them is defined. */
ALWAYS_INLINE bool is_among_defined(const Access *access) {
    enum { NEARBY = 128 };
    const Region *region = access->region;
    if (!spans_at_most(access, NEARBY) || region->size < NEARBY || region->is_vast)
        return false;
    uint64_t start = access->offsets.at[0], last_start = region->size - NEARBY;
    return !has_undefined(region->tags + (start < last_start ? start : last_start), NEARBY);
}

typedef uint32_t __attribute__((vector_size(16), may_alias, aligned(1))) FourWords;
typedef uint64_t __attribute__((vector_size(32), may_alias)) FourLanes;

ALWAYS_INLINE void gather_bytes(const Access *access, const uint8_t *bytes, unsigned size,
                                Lanes *out) {
    /* Or the compiler picks each out of a vector register, which is slower than loading it. */
    const volatile uint64_t *offsets = access->offsets.at;
    if (access->in_fours == PATTERN_BROADCAST) {
#pragma GCC unroll 8
        for (unsigned lane = 0; lane < WARP_SIZE; lane += 4)
            *(FourLanes *)&out->at[lane] = (FourLanes){0} + get(bytes + offsets[lane], size);
    } else if (access->in_fours == PATTERN_ROW && access->size == sizeof(Word) &&
               size == sizeof(Word)) {
#pragma GCC unroll 8
        for (unsigned lane = 0; lane < WARP_SIZE; lane += 4)
            *(FourLanes *)&out->at[lane] =
                __builtin_convertvector(*(const FourWords *)(bytes + offsets[lane]), FourLanes);
    } else {
#pragma GCC unroll 32
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            out->at[lane] = get(bytes + offsets[lane], size);
    }
}

/* Returns whether any byte was undefined. */
ALWAYS_INLINE bool gather(const Access *access, unsigned skip, unsigned size, Lanes *out) {
    const uint8_t *bytes = access->region->bytes + skip;
    const Tag *tags = access->region->tags + skip;
    uint64_t any_tag = 0;
    uint64_t start = access->offsets.at[0];
    if (access->pattern == PATTERN_BROADCAST) {
        lanes_fill(out, get(bytes + start, size));
        return get(tags + start, size) != 0;
    }
    if (is_row_of_words(access, size)) {
        const Word *row = (const Word *)(bytes + start);
        FOR_ALL_LANES (lane)
            out->at[lane] = row[lane];
        return has_undefined(tags + start, WARP_SIZE * size);
    }
    if (is_among_defined(access)) {
        gather_bytes(access, bytes, size, out);
        return false;
    }
    if (size == sizeof(Word) && access->size == size && access->in_fours == PATTERN_ROW) {
        gather_bytes(access, bytes, size, out);
        for (unsigned lane = 0; lane < WARP_SIZE; lane += 4)
            any_tag |= has_undefined(tags + access->offsets.at[lane], 4 * size);
        return any_tag != 0;
    }
    if (access->lanes == ALL_LANES) {
#pragma GCC unroll 8
        for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
            uint64_t offset = access->offsets.at[lane];
            any_tag |= get(tags + offset, size);
            out->at[lane] = get(bytes + offset, size);
        }
        return any_tag != 0;
    }
    FOR_EACH_LANE (lane, access->lanes) {
        uint64_t offset = access->offsets.at[lane];
        any_tag |= get(tags + offset, size);
        out->at[lane] = get(bytes + offset, size);
    }
    return any_tag != 0;
}

ALWAYS_INLINE void load_element(const Cursor *cursor, const Access *access, unsigned element) {
    Operand result = cursor->op->results[element];
    Type type = cursor->op->form.type;
    unsigned size = type_bytes(type);
    unsigned skip = element * size;
    if (result.kind != OPERAND_REGISTER)
        return;
    Lanes *out = &cursor->registers[result.index];
    bool any_undefined = size == 4   ? gather(access, skip, 4, out)
                         : size == 8 ? gather(access, skip, 8, out)
                         : size == 2 ? gather(access, skip, 2, out)
                                     : gather(access, skip, 1, out);
    if (is_signed(type)) {
        Width width = width_of(type);
        FOR_EACH_LANE (lane, access->lanes)
            out->at[lane] = extended(out->at[lane], width);
    }
    set_taint(cursor, result, access->lanes,
              any_undefined ? loaded_taint(cursor, access, skip, size) : (Taint){0});
}

VECTORISED static void load_from_region(const Cursor *cursor, Access *access, void *context) {
    (void)context;
    const Instruction *op = cursor->op;
    for (unsigned element = 0; element < op->form.vector; element++)
        load_element(cursor, access, element);
    bool polls = op->form.flags & (FLAG_VOLATILE | FLAG_RELAXED | FLAG_ACQUIRE);
    if (polls && access->region->kind <= REGION_SHARED) {
        uint64_t offset = access->offsets.at[first_lane(access->lanes)];
        note_poll(cursor, access->region->base + offset, access->region->bytes[offset]);
    }
}

void execute_load(Cursor *cursor) {
    const Instruction *op = cursor->op;
    unsigned size = type_bytes(op->form.type) * op->form.vector;
    LaneMask missed = cursor->lanes & ~for_each_region(cursor, 0, op->form.space, ACCESS_LOAD, size,
                                                       load_from_region, NULL);
    if (!missed)
        return;
    /* The miss is reported; a defined 0 keeps it from causing further findings. */
    Cursor missing = *cursor;
    missing.lanes = missed;
    for (unsigned element = 0; element < op->form.vector; element++) {
        write_result(&missing, op->results[element], &(const Lanes){0});
        set_taint(cursor, op->results[element], missed, (Taint){0});
    }
}

ALWAYS_INLINE void load_word(const Cursor *cursor, Access *access, void *context) {
    (void)context;
    Operand result = cursor->op->results[0];
    bool any_undefined = gather(access, 0, 4, &cursor->registers[result.index]);
    set_taint(cursor, result, ALL_LANES,
              any_undefined ? loaded_taint(cursor, access, 0, 4) : (Taint){0});
}

VECTORISED static void execute_shared_word_load(Cursor *cursor) {
    if (!serve_whole_warp(cursor, SPACE_SHARED, ACCESS_LOAD, load_word))
        execute_load(cursor);
}

VECTORISED static void execute_global_word_load(Cursor *cursor) {
    if (!serve_whole_warp(cursor, SPACE_GLOBAL, ACCESS_LOAD, load_word))
        execute_load(cursor);
}

void load_argument(Cursor *cursor) {
    const Instruction *op = cursor->op;
    const uint8_t *bytes = cursor->launch->arguments.bytes + op->sources[0].index + op->offsets[0];
    lanes_fill(&cursor->registers[op->results[0].index],
               extended(get(bytes, type_bytes(op->form.type)), width_of(op->form.type)));
}

/* Both return the lanes that changed the memory. */
ALWAYS_INLINE LaneMask scatter_row(Word *row, Tag *tags, const Lanes *values) {
    LaneMask changed = 0;
#pragma GCC ivdep
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        changed |= (LaneMask)(row[lane] != (Word)values->at[lane]) << lane;
        row[lane] = (Word)values->at[lane];
    }
    if (has_undefined(tags, WARP_SIZE * sizeof *row)) /* an untouched page costs no memory */
        memset(tags, TAG_DEFINED, WARP_SIZE * sizeof *row);
    return changed;
}

ALWAYS_INLINE LaneMask scatter(const Access *access, unsigned skip, unsigned size,
                               const Lanes *values) {
    uint8_t *bytes = access->region->bytes + skip;
    Tag *tags = access->region->tags + skip;
    if (is_row_of_words(access, size))
        return scatter_row((Word *)(bytes + access->offsets.at[0]), tags + access->offsets.at[0],
                           values);
    LaneMask changed = 0;
    FOR_EACH_LANE (lane, access->lanes) {
        uint64_t offset = access->offsets.at[lane];
        uint64_t before = get(bytes + offset, size);
        put(bytes + offset, values->at[lane], size);
        changed |= (LaneMask)(get(bytes + offset, size) != before) << lane;
        put(tags + offset, TAG_DEFINED, size);
    }
    return changed;
}

static void store_taint(const Cursor *cursor, const Access *access, unsigned skip, unsigned size,
                        Taint taint) {
    const Region *region = access->region;
    if (region->kind < REGION_SHARED) {
        LaneMask computed = taint.computed & access->lanes;
        if (computed)
            report_undefined(cursor, first_lane(computed), taint.origin, USE_STORE);
        /* The host's writes to memory that it can reach are not seen, so none of it is tagged. */
        taint.undefined &= is_host_visible(region) ? 0 : ~computed;
    }
    FOR_EACH_LANE (lane, taint.undefined & access->lanes)
        memset(region->tags + access->offsets.at[lane] + skip,
               taint.origin | (taint.computed & lane_bit(lane) ? TAG_COMPUTED : 0), size);
}

ALWAYS_INLINE void store_elements(const Cursor *cursor, Access *access, unsigned size,
                                  unsigned count) {
    const Instruction *op = cursor->op;
    LaneMask changed = 0;
    for (unsigned element = 0; element < count; element++) {
        Lanes scratch;
        const Lanes *values = read_operand(cursor, op->sources[1 + element], &scratch);
        unsigned skip = element * size;
        changed |= size == 4   ? scatter(access, skip, 4, values)
                   : size == 8 ? scatter(access, skip, 8, values)
                   : size == 2 ? scatter(access, skip, 2, values)
                               : scatter(access, skip, 1, values);
        Taint taint = taint_of(cursor, op->sources[1 + element]);
        if (taint.undefined)
            store_taint(cursor, access, skip, size, taint);
    }
    access->unchanged = ~changed;
    cursor->warp->block->has_stored |= access->region->kind < REGION_SHARED;
    cursor->launch->broadcast_stores +=
        access->pattern == PATTERN_BROADCAST && access->region->kind < REGION_SHARED;
    cursor->launch->changes += changed && access->region->kind != REGION_STACK;
}

VECTORISED static void store_to_region(const Cursor *cursor, Access *access, void *context) {
    (void)context;
    store_elements(cursor, access, type_bytes(cursor->op->form.type), cursor->op->form.vector);
}

void execute_store(Cursor *cursor) {
    Form form = cursor->op->form;
    for_each_region(cursor, 0, form.space, ACCESS_STORE, type_bytes(form.type) * form.vector,
                    store_to_region, NULL);
}

ALWAYS_INLINE void store_word(const Cursor *cursor, Access *access, void *context) {
    (void)context;
    store_elements(cursor, access, 4, 1);
}

VECTORISED static void execute_word_store(Cursor *cursor) {
    if (cursor->op->form.space == SPACE_SHARED
            ? !serve_whole_warp(cursor, SPACE_SHARED, ACCESS_STORE, store_word)
            : !serve_whole_warp(cursor, SPACE_GLOBAL, ACCESS_STORE, store_word))
        execute_store(cursor);
}

void bind_load_or_store(Instruction *op) {
    Form form = op->form;
    bool is_scalar = form.vector == 1 && op->sources[0].kind == OPERAND_REGISTER &&
                     !op->sources[0].negated &&
                     (form.opcode == OP_ST || op->results[0].kind == OPERAND_REGISTER);
    bool is_word = is_scalar && type_bytes(form.type) == 4 && !is_signed(form.type) &&
                   !(form.flags & (FLAG_VOLATILE | FLAG_RELAXED | FLAG_ACQUIRE)) &&
                   (form.space == SPACE_GLOBAL || form.space == SPACE_SHARED);
    if (form.opcode == OP_ST)
        op->execute = is_word ? execute_word_store : execute_store;
    else if (is_word)
        op->execute =
            form.space == SPACE_SHARED ? execute_shared_word_load : execute_global_word_load;
    else
        op->execute = execute_load;
}

typedef struct {
    uint8_t bytes[WARP_SIZE][16];
    Tag tags[WARP_SIZE][16];
} CopyBuffer;

static void copy_in(const Cursor *cursor, Access *access, void *context) {
    CopyBuffer *buffer = context;
    FOR_EACH_LANE (lane, access->lanes) {
        memcpy(buffer->bytes[lane], access->region->bytes + access->offsets.at[lane], access->size);
        for (unsigned i = 0; i < access->size; i++)
            buffer->tags[lane][i] = undefined_tag(cursor, access, lane, i, 1);
    }
}

static void copy_out(const Cursor *cursor, Access *access, void *context) {
    const CopyBuffer *buffer = context;
    FOR_EACH_LANE (lane, access->lanes) {
        memcpy(access->region->bytes + access->offsets.at[lane], buffer->bytes[lane], access->size);
        memcpy(access->region->tags + access->offsets.at[lane], buffer->tags[lane], access->size);
    }
    cursor->launch->changes++;
}

/* A lane that asks for only part of its piece reads it byte by byte, and gets zeros for the rest.
 */
static void copy_in_part(const Cursor *cursor, unsigned lane, uint64_t count, CopyBuffer *buffer) {
    Lanes scratch;
    uint64_t address = read_operand(cursor, cursor->op->sources[1], &scratch)->at[lane] +
                       (uint64_t)cursor->op->offsets[1];
    uint64_t available = 0;
    const uint8_t *bytes = readable_bytes(cursor, lane, address, &available);
    if (available >= count)
        memcpy(buffer->bytes[lane], bytes, count);
    else
        report_bad_address(cursor, lane, address, (unsigned)count, ACCESS_LOAD,
                           region_near(address));
}

/* The copy is done at once, which is one of the orders that a GPU may choose. */
void execute_async_copy(Cursor *cursor) {
    const Instruction *op = cursor->op;
    Lanes scratch;
    uint64_t size = read_operand(cursor, op->sources[2], &scratch)->at[first_lane(cursor->lanes)];
    if (size != 4 && size != 8 && size != 16)
        report_unsupported_in_kernel(cursor, "this size of", "cp.async");
    /* A fourth operand says how many bytes to read, or as a predicate whether to read none. */
    Operand limit = op->sources[op->source_count - 1];
    require_defined(cursor, limit, USE_BRANCH);
    const Lanes *wanted = read_operand(cursor, limit, &scratch);
    CopyBuffer buffer = {0};
    Cursor whole = *cursor;
    FOR_EACH_LANE (lane, cursor->lanes) {
        uint64_t count = (uint32_t)wanted->at[lane];
        if (limit.is_predicate)
            count = count & 1 ? 0 : size;
        if (count < size)
            whole.lanes &= ~lane_bit(lane);
        if (count < size && count > 0)
            copy_in_part(cursor, lane, count, &buffer);
    }
    for_each_region(&whole, 1, SPACE_GLOBAL, ACCESS_LOAD, (unsigned)size, copy_in, &buffer);
    for_each_region(cursor, 0, SPACE_SHARED, ACCESS_STORE, (unsigned)size, copy_out, &buffer);
}
