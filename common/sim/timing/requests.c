/* What one access of a warp asks of L1, and of the memory behind it. */
#include "timing/tracks.h"

#include "base/alloc.h"
#include "timing/fitted.h"

/* L2 takes atomics one sector at a time for each piece of memory of this size. */
enum { ATOMIC_UNIT_BYTES = 512 };

/* For each lane, how many lanes before it are at the same address. */
VECTORISED static void count_repeats(const Access *access, unsigned repeats[WARP_SIZE]) {
    uint32_t offsets[WARP_SIZE];
    FOR_ALL_LANES (lane) {
        offsets[lane] = (uint32_t)access->offsets.at[lane];
        repeats[lane] = 0;
    }
    FOR_EACH_LANE (earlier, access->lanes)
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            repeats[lane] += (unsigned)(lane > earlier) & (offsets[lane] == offsets[earlier]);
}

/* L1 serves a row of banks at a time, so a wide access takes several wavefronts at best. */
static unsigned least_wavefronts(const Lanes *addresses, LaneMask lanes, unsigned size,
                                 bool may_pair) {
    unsigned group = access_group(addresses, lanes, size, may_pair), count = 0;
    for (unsigned first = 0; first < WARP_SIZE; first += group)
        count += (lanes >> first & ALL_LANES >> (WARP_SIZE - group)) != 0;
    return count;
}

static Pending shared_atomic(const Instruction *op, const Access *access, const Module *module) {
    unsigned repeats[WARP_SIZE], depths[BANKS] = {0};
    unsigned deepest = 0, most_repeats = 0;
    /* Adding 1 counts the lanes. There is no adder for floats, so each is a loop of tries. */
    bool counts = op->form.mode == MODE_ADD && op->form.type == TYPE_U32 &&
                  op->sources[1].kind == OPERAND_CONSTANT &&
                  module->constants[op->sources[1].index].value == 1;
    bool loops = is_float(op->form.type) || access->size > BANK_BYTES;
    count_repeats(access, repeats);
    FOR_EACH_LANE (lane, access->lanes) {
        unsigned *depth = &depths[access->offsets.at[lane] / BANK_BYTES % BANKS];
        *depth += !counts || repeats[lane] == 0;
        deepest = *depth > deepest ? *depth : deepest;
        most_repeats = repeats[lane] > most_repeats ? repeats[lane] : most_repeats;
    }
    float wavefronts = (float)(deepest * sim_card()->shared_atomic_cycles);
    float tries = loops ? (float)most_repeats + 1 : 0;
    return (Pending){
        .wavefronts = wavefronts * (1 + tries), .replays = wavefronts - 1, .retries = tries};
}

static Pending shared_access(const Translation *translation, const Access *access) {
    if (translation->is_joined)
        return (Pending){0};
    unsigned size = translation->joined_bytes ? translation->joined_bytes : access->size;
    if (size <= BANK_BYTES && spans_at_most(access, (uint64_t)BANKS * BANK_BYTES))
        return (Pending){.wavefronts = 1};
    Lanes addresses;
    FOR_ALL_LANES (lane)
        addresses.at[lane] = (access->region->base + access->offsets.at[lane]) & -(uint64_t)size;
    unsigned conflicts = count_conflicts(&addresses, access->lanes, size, access->kind);
    unsigned least = least_wavefronts(&addresses, access->lanes, size, access->kind == ACCESS_LOAD);
    return (Pending){.wavefronts = (float)(least + conflicts), .replays = (float)conflicts};
}

static Touch *touch_line(Sample *sample, Request *request, uint64_t line) {
    TimedBlock *block = sample->block;
    for (size_t i = block->touch_count; i-- > request->first_touch;)
        if (block->touches[i].line == line)
            return &block->touches[i];
    request->touch_count++;
    sample->track->touch_count++;
    Touch *touch = APPEND(block->touches, block->touch_count);
    touch->line = line;
    return touch;
}

/* A warp's local memory has a line for each word, in which the lanes lie side by side. */
static uint64_t local_line(const Sample *sample, uint64_t word) {
    return (uint64_t)1 << 56 | sample->block->number << 25 |
           (uint64_t)(sample->track - sample->block->tracks) << 20 | word;
}

static Pending new_access(const Sample *sample, AccessKind kind, unsigned array, PlaceId place) {
    return (Pending){.request = {.first_touch = (uint32_t)sample->block->touch_count,
                                 .place = place,
                                 .kind = (uint8_t)kind,
                                 .array = (uint8_t)array}};
}

Pending spill_access(Sample *sample, AccessKind kind, unsigned word, PlaceId place) {
    Pending spill = new_access(sample, kind, LOCAL_ARRAY, place);
    touch_line(sample, &spill.request, local_line(sample, MAX_STACK_BYTES - word))->sectors =
        (1 << LINE_SECTORS) - 1;
    sample->local_wavefronts += spill.wavefronts = 1;
    sample->usage[place][SIM_L1]++;
    return spill;
}

static Pending local_access(Sample *sample, const Cursor *cursor, const Access *access) {
    Pending local = new_access(sample, access->kind, LOCAL_ARRAY, cursor_place(cursor));
    for (unsigned skip = 0; skip < access->size; skip += BANK_BYTES)
        FOR_EACH_LANE (lane, access->lanes) {
            uint64_t word =
                (access->offsets.at[lane] - (uint64_t)lane * cursor->warp->stack_stride + skip) /
                BANK_BYTES;
            touch_line(sample, &local.request, local_line(sample, word))->sectors |=
                (uint8_t)(1 << lane * BANK_BYTES / SECTOR_BYTES);
        }
    local.wavefronts = (float)fmax(ceil((double)access->size / BANK_BYTES),
                                   local.request.touch_count / sim_card()->l1_lines_per_cycle);
    sample->local_wavefronts += local.wavefronts;
    return local;
}

static Array *array_of(Sample *sample, const Region *region) {
    for (unsigned i = 0; i < sample->array_count; i++)
        if (sample->arrays[i].region == region)
            return &sample->arrays[i];
    if (sample->array_count < MAX_ARRAYS) /* the last stands for any more */
        sample->arrays[sample->array_count++] = (Array){region, .lowest = UINT64_MAX};
    return &sample->arrays[sample->array_count - 1];
}

static void heat(Sample *sample, uint64_t key, double ns, PlaceId place) {
    uint64_t number = table_get(&sample->hotspot_numbers, key);
    if (!number) {
        APPEND(sample->hotspots, sample->hotspot_count)->place = place;
        table_put(&sample->hotspot_numbers, key, number = sample->hotspot_count);
    }
    Hotspot *spot = &sample->hotspots[number - 1];
    spot->blocks += spot->blocks == 0 || spot->last_block != (uint32_t)sample->block->number;
    spot->last_block = (uint32_t)sample->block->number;
    spot->ns += ns;
}

/* A pass serves one lane for each address of a sector. Whoever wins a compare-and-swap, or hands a
 * lock on, has kept all others waiting for some trips to L2. */
static void contend(Sample *sample, const Cursor *cursor, const Access *access, Request *request) {
    const SimCard *card = sim_card();
    Form form = cursor->op->form;
    bool swaps = form.mode == MODE_CAS || form.mode == MODE_EXCH;
    request->draws = draws_from_counter(cursor->op);
    sample->has_draws |= request->draws;
    unsigned repeats[WARP_SIZE], passes[WARP_SIZE][LINE_SECTORS] = {0};
    count_repeats(access, repeats);
    /* Into one lane's, by the compiler, if it can see that they share an address. */
    bool is_combined =
        !is_float(form.type) && !swaps && !cursor->op->has_varying_address &&
        repeats[WARP_SIZE - 1 - __builtin_clz(access->lanes)] + 1U == lane_count(access->lanes);
    FOR_EACH_LANE (lane, is_combined ? lane_bit(first_lane(access->lanes)) : access->lanes) {
        uint64_t address = access->region->base + access->offsets.at[lane];
        if (swaps && !(access->unchanged & lane_bit(lane)))
            heat(sample, address << 2,
                 (form.mode == MODE_CAS ? SWAP_TRIPS : LOCK_TRIPS) * card->l2_latency * 1e3 /
                     card->clock_mhz,
                 request->place);
        Touch *touch = touch_line(sample, request, address / LINE_BYTES);
        unsigned *of_sector = &passes[touch - sample->block->touches - request->first_touch]
                                     [address % LINE_BYTES / SECTOR_BYTES];
        if (repeats[lane] < *of_sector)
            continue;
        ++*of_sector;
        touch->passes++;
        heat(sample, address / ATOMIC_UNIT_BYTES << 2 | 1, card->integer_atomic_ns, request->place);
        if (is_float(form.type))
            heat(sample, address / SECTOR_BYTES << 2 | 2, card->float_atomic_ns, request->place);
    }
}

/* The lanes lie between two addresses, and leave no sector out. */
static void touch_range(Sample *sample, Request *request, uint64_t lowest, uint64_t highest) {
    for (uint64_t line = lowest / LINE_BYTES; line <= highest / LINE_BYTES; line++) {
        uint64_t first = line == lowest / LINE_BYTES ? lowest % LINE_BYTES / SECTOR_BYTES : 0;
        uint64_t end =
            line == highest / LINE_BYTES ? highest % LINE_BYTES / SECTOR_BYTES + 1 : LINE_SECTORS;
        touch_line(sample, request, line)->sectors = (uint8_t)((1U << end) - (1U << first));
    }
}

/* Returns the wavefronts. L1 has the banks of shared memory, and their conflicts. */
static double touch_lanes(Sample *sample, const Access *access, Request *request, uint64_t *lowest,
                          uint64_t *highest) {
    Lanes addresses;
    FOR_ALL_LANES (lane)
        addresses.at[lane] = access->region->base + access->offsets.at[lane];
    uint64_t before = 0, stride = 0;
    unsigned surprises = 0; /* long steps from lane to lane, each unlike the last */
    Touch *touch = NULL;
    FOR_EACH_LANE (lane, access->lanes) {
        uint64_t address = addresses.at[lane];
        if (!touch || touch->line != address / LINE_BYTES) {
            surprises += touch && address - before != stride;
            stride = address - before;
            touch = touch_line(sample, request, address / LINE_BYTES);
            *lowest = address < *lowest ? address : *lowest;
            *highest = address > *highest ? address : *highest;
        }
        touch->sectors |= (uint8_t)(1 << address % LINE_BYTES / SECTOR_BYTES);
        before = address;
    }
    if (surprises > WARP_SIZE / 4 && 4 * surprises > 3U * request->touch_count)
        request->scatter = (float)(*highest - *lowest);
    unsigned conflicts = request->touch_count == 1 ? 0
                                                   : count_conflicts(&addresses, access->lanes,
                                                                     access->size, ACCESS_STORE);
    return fmax(least_wavefronts(&addresses, access->lanes, access->size, false) + conflicts,
                request->touch_count / sim_card()->l1_lines_per_cycle);
}

static Pending global_access(Sample *sample, const Cursor *cursor, const Access *access) {
    Array *array = array_of(sample, access->region);
    Pending global =
        new_access(sample, access->kind, (unsigned)(array - sample->arrays), cursor_place(cursor));
    uint64_t lowest = access->region->base + access->offsets.at[first_lane(access->lanes)],
             highest = lowest;
    if (access->pattern == PATTERN_OTHER) {
        global.wavefronts = (float)touch_lanes(sample, access, &global.request, &lowest, &highest);
    } else {
        highest = access->region->base + access->offsets.at[WARP_SIZE - 1];
        touch_range(sample, &global.request, lowest, highest);
        global.wavefronts = access->size > BANK_BYTES ? (float)access->size / BANK_BYTES : 1;
    }
    array->lowest = lowest < array->lowest ? lowest : array->lowest;
    array->highest = highest > array->highest ? highest : array->highest;
    array->stored_bytes +=
        access->kind == ACCESS_LOAD ? 0 : access->size * lane_count(access->lanes);
    if (access->kind == ACCESS_ATOMIC)
        contend(sample, cursor, access, &global.request);
    return global;
}

/* The constant cache serves one address at a time. */
static Pending constant_access(const Access *access) {
    unsigned repeats[WARP_SIZE];
    float others = -1;
    if (access->pattern == PATTERN_BROADCAST)
        return (Pending){0};
    count_repeats(access, repeats);
    FOR_EACH_LANE (lane, access->lanes)
        others += repeats[lane] == 0;
    return (Pending){.wavefronts = 2 * others, .replays = 2 * others};
}

void track_access(Sample *sample, const Cursor *cursor, const Access *access) {
    Track *track = sample->track;
    const Launch *launch = sample->launch;
    uint64_t ahead = launch->steps - sample->since;
    RegionKind kind = access->region->kind;
    if (!track || track->is_full || ahead == 0 || kind == REGION_ARGUMENTS ||
        (kind == REGION_STACK &&
         (cursor->op->form.space == SPACE_PARAM ||
          (launch->request.resources.registers && !launch->request.resources.local_bytes))))
        return;
    /* The cursor's own instruction may be a part of a larger one, such as a load of a matrix. */
    const Instruction *op = sample->first + ahead - 1;
    const Compiled *compiled = track->route.compiled;
    if (!compiled || compiled->function != sample->function)
        compiled = compiled_for(launch, sample->function);
    const Translation *translation = translation_of(compiled, op);
    Pending pending = kind == REGION_STACK      ? local_access(sample, cursor, access)
                      : kind == REGION_CONSTANT ? constant_access(access)
                      : kind != REGION_SHARED   ? global_access(sample, cursor, access)
                      : access->kind == ACCESS_ATOMIC
                          ? shared_atomic(op, access, launch->request.loaded->module)
                          : shared_access(translation, access);
    if (op->form.opcode == OP_CP_ASYNC && kind != REGION_SHARED)
        pending.wavefronts = 0; /* it goes straight into shared memory */
    if (pending.wavefronts == 0 && pending.request.touch_count == 0)
        return;
    pending.step = track->steps + ahead - 1;
    pending.request.scoreboard = translation->scoreboard;
    pending.request.bypasses_l1 = translation->bypasses_l1 || access->kind == ACCESS_ATOMIC;
    sample->conflicts += kind == REGION_SHARED ? pending.replays : 0;
    sample->usage[cursor_place(cursor)][SIM_L1] += pending.wavefronts;
    if (track->pending_count == track->pending_room)
        APPEND(track->pending, track->pending_room)->step = 0;
    track->pending[track->pending_count++] = pending;
}
