#include "timing/memory_system.h"

#include "base/alloc.h"
#include "timing/fitted.h"
#include "timing/traffic.h"

enum { WAYS = 4 };

void memory_system_start(MemorySystem *memory, double l1_bytes) {
    memory->set_count = (uint32_t)fmax(1, l1_bytes / LINE_BYTES / WAYS);
    memory->lines = must_calloc((size_t)memory->set_count * WAYS, sizeof(CacheLine));
}

/* Takes the place of the line that was used longest ago, if it is absent. */
static CacheLine *find_line(MemorySystem *memory, uint64_t tag, double now) {
    uint64_t hash = tag * 0x9E3779B97F4A7C15U >> 32;
    CacheLine *set = &memory->lines[(hash * memory->set_count >> 32) * WAYS], *line = set;
    for (CacheLine *way = set; way < set + WAYS && line->tag != tag; way++)
        line = way->tag == tag || way->used_at < line->used_at ? way : line;
    if (line->tag != tag)
        *line = (CacheLine){.tag = tag};
    line->used_at = now;
    return line;
}

/* What one request sends beyond L1. */
typedef struct {
    unsigned lines, sectors, bursts, fresh_bursts, passes;
} Misses;

/* A burst is fresh if the block has not asked for it before, or so long ago that it is gone. */
static void add_miss(const MemorySystem *memory, const Instance *instance, const Request *request,
                     const Touch *touch, unsigned sectors, Misses *misses) {
    unsigned bursts = bursts_of(sectors);
    misses->lines++;
    misses->sectors += lane_count(sectors);
    misses->bursts += lane_count(bursts);
    misses->passes += touch->passes;
    if (request->array == LOCAL_ARRAY)
        return;
    Visit *visit = &instance->visits[touch->number];
    if ((memory->dram_bytes - visit->dram_bytes) * memory->crowd >
        RECENT_L2 * memory->card->l2_bytes)
        visit->bursts = 0;
    bursts <<= request->kind == ACCESS_LOAD ? 0 : 2;
    misses->fresh_bursts += lane_count(bursts & ~(visit->bursts | visit->bursts >> 2U));
    *visit = (Visit){(uint8_t)(visit->bursts | bursts), (float)memory->dram_bytes};
}

static double l2_ns(const SimCard *card, AccessKind kind, Misses misses) {
    if (kind == ACCESS_ATOMIC)
        return misses.passes / card->l2_atomics_per_ns;
    double sector = SECTOR_BYTES /
                    (kind == ACCESS_LOAD ? card->l2_read_gbs / L2_READ_SLACK : card->l2_write_gbs);
    double lone = 1 / (kind == ACCESS_LOAD ? card->l2_reads_per_ns : card->l2_writes_per_ns);
    if (kind == ACCESS_LOAD)
        return latest(misses.sectors * sector, misses.lines * lone);
    return latest(misses.sectors * sector,
                  misses.sectors * sector + (misses.lines * LINE_SECTORS - misses.sectors) *
                                                (lone - sector) / (LINE_SECTORS - 1));
}

/* The bursts that a request moves to or from DRAM, and the chance that it must wait for any. */
typedef struct {
    double bursts, ns, chance;
} Trip;

static Trip trip_to_dram(const MemorySystem *memory, const Request *request, Misses misses) {
    const SimCard *card = memory->card;
    const Array *array = &memory->sample->arrays[request->array];
    if (request->array == LOCAL_ARRAY)
        return (Trip){0};
    if (array->region->kind >= REGION_PINNED) /* the host's memory, across the bus */
        return (Trip){0, misses.sectors * SECTOR_BYTES / card->pinned_gbs, 1};
    bool stores = request->kind != ACCESS_LOAD;
    double share = array->dram_share[stores], bursts = misses.fresh_bursts * share;
    double evicted = request->scatter > 0 ? chance_of_miss(request->scatter, stores) : 0;
    if (evicted > 0) {
        double all_hit = 1;
        for (unsigned i = 0; i < misses.lines; i++)
            all_hit *= 1 - evicted;
        bursts = latest(bursts, evicted * misses.bursts);
        return (Trip){bursts, bursts * (stores ? 2 : 1) / card->dram_reads_per_ns, 1 - all_hit};
    }
    double read_ns = BURST_BYTES / card->dram_gbs;
    double write_ns = 2 * BURST_BYTES / card->dram_copy_gbs - read_ns;
    if (stores) {
        double read = array->has_gaps || request->kind == ACCESS_ATOMIC ? bursts : 0;
        double written = bursts * memory->written_back;
        return (Trip){read + written, read * read_ns + written * write_ns,
                      misses.fresh_bursts ? share : 0};
    }
    /* Blocks that run side by side all wait for a line that the first of them asks for. */
    double chance = request->scatter > 0 ? 2 * share : latest(share, memory->first_wave);
    return (Trip){bursts, bursts * read_ns, misses.fresh_bursts ? chance : 0};
}

static Answer go_beyond_l1(MemorySystem *memory, const Instance *instance, const Request *request,
                           Misses misses, double now) {
    enum { RECENT_CYCLES = 1000 };
    const SimCard *card = memory->card;
    double per_ns = memory->crowd * card->clock_mhz / 1e3, bytes = misses.sectors * SECTOR_BYTES;
    double l2 = l2_ns(card, request->kind, misses) * per_ns;
    double port = request->kind == ACCESS_LOAD ? bytes / card->sm_read_bytes_per_cycle
                                               : bytes / card->sm_write_bytes_per_cycle;
    double done = serve(request->kind == ACCESS_LOAD ? &memory->reads : &memory->writes, now,
                        latest(port, latest(misses.lines, misses.passes)));
    done = latest(done, serve(&memory->l2, now, l2));
    Trip trip = trip_to_dram(memory, request, misses);
    bool waits =
        trip.chance > (request->scatter > 0 ? next_fraction(&memory->luck) : instance->luck);
    if (trip.ns > 0) {
        bool leaves = trip.bursts == 0 && request->kind == ACCESS_STORE; /* the bus has two ways */
        double served = serve(leaves ? &memory->to_host : &memory->dram, now, trip.ns * per_ns);
        done = waits || request->kind != ACCESS_LOAD ? latest(done, served) : done;
        memory->load =
            memory->load / (1 + (now - memory->load_at) / RECENT_CYCLES) +
            trip.ns * per_ns / RECENT_CYCLES * (request->kind == ACCESS_LOAD ? 1 : WRITE_CROWDING);
        memory->load_at = now;
    }
    memory->l2_bytes += bytes;
    memory->dram_bytes += trip.bursts * BURST_BYTES;
    double *usage = memory->sample->usage[request->place];
    usage[SIM_L2] += l2;
    usage[SIM_DRAM] += trip.ns;
    if (request->kind == ACCESS_STORE)
        return (Answer){done, 0};

    /* Lines lie nearer and farther, and a request is as slow as its farthest. */
    double farthest = 1 - next_fraction(&memory->spread) * 2 / (misses.lines + 1);
    double usual = waits ? card->dram_latency : card->l2_latency;
    double unloaded = usual * (1 + LATENCY_SPREAD * (farthest - 0.5));
    unloaded +=
        waits && farthest > 1 - REFRESH_CHANCE && misses.lines == 1 ? usual * REFRESH_DELAY : 0;
    double load = memory->load < 1 ? memory->load : 1;
    double crowding = waits ? usual * CROWDING_DELAY * load * load : 0;
    return (Answer){latest(done + unloaded, now + unloaded + crowding), unloaded};
}

Answer memory_request(MemorySystem *memory, const Instance *instance, const Request *request,
                      double now) {
    const Touch *touches = &instance->block->touches[request->first_touch];
    double *arriving[LINE_SECTORS * WARP_SIZE * 4];
    unsigned arriving_count = 0;
    Misses misses = {0};
    double ready = now + memory->card->l1_latency * L1_HIT_COST;
    for (const Touch *touch = touches; touch < touches + request->touch_count; touch++) {
        if (request->bypasses_l1) {
            add_miss(memory, instance, request, touch, touch->sectors, &misses);
            continue;
        }
        CacheLine *line =
            find_line(memory, touch->line + (touch->is_common ? 0 : instance->salt), now);
        unsigned absent = 0;
        FOR_EACH_LANE (sector, touch->sectors) {
            if (line->ready_at[sector] == 0) {
                absent |= 1U << sector;
                arriving[arriving_count++] = &line->ready_at[sector];
            }
            ready = latest(ready, line->ready_at[sector]);
        }
        if (absent || request->kind == ACCESS_STORE) /* L1 passes every store on */
            add_miss(memory, instance, request, touch,
                     request->kind == ACCESS_STORE ? touch->sectors : absent, &misses);
    }
    Answer answer = {ready, memory->card->l1_latency};
    if (misses.lines > 0)
        answer = go_beyond_l1(memory, instance, request, misses, now);
    while (arriving_count > 0)
        *arriving[--arriving_count] = request->kind == ACCESS_STORE ? now + 1 : answer.at;
    answer.at = request->kind == ACCESS_STORE ? answer.at : latest(answer.at, ready);
    return answer;
}
