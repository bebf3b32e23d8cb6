/* The way from one multiprocessor to DRAM: its L1, its port, and its share of L2 and DRAM. Each is
 * a queue that serves in order of arrival. Times are in cycles. */
#ifndef SIM_MEMORY_SYSTEM_H
#define SIM_MEMORY_SYSTEM_H

#include "timing/tracks.h"

typedef struct {
    double free_at, busy;
} Server;

/* Returns when the work will be done. */
static inline double serve(Server *server, double now, double cycles) {
    server->busy += cycles;
    return server->free_at = (server->free_at > now ? server->free_at : now) + cycles;
}

/* fmax() is a call, since it must mind NaNs. */
static inline double latest(double a, double b) {
    return a > b ? a : b;
}

typedef struct {
    uint64_t tag;
    double used_at, ready_at[LINE_SECTORS]; /* 0 for a sector that is absent */
} CacheLine;

typedef struct {
    Sample *sample;
    const SimCard *card;
    double crowd;        /* the card's work over this multiprocessor's */
    double first_wave;   /* the share of the blocks that are in it */
    double written_back; /* see estimate_traffic() */
    CacheLine *lines;
    uint32_t set_count;
    Server reads, writes, l2, dram, to_host;
    double load, load_at; /* how busy DRAM has lately been, from 0 to 1 */
    double luck, spread;  /* evenly spread numbers from 0 to 1, in place of random ones */
    double l2_bytes, dram_bytes;
} MemorySystem;

/* What a running block has had to do with a line in L2. */
typedef struct {
    uint8_t bursts;   /* that it has asked for: a bit each for loads, and then for stores */
    float dram_bytes; /* the multiprocessor's traffic at the last time */
} Visit;

/* A block as it runs: the same one may stand for several, whose lines differ by the `salt`. */
typedef struct {
    const TimedBlock *block;
    uint64_t salt;
    double luck;   /* from 0 to 1: whether others have brought its lines into L2 before it */
    Visit *visits; /* by Touch.number */
} Instance;

typedef struct {
    double at;       /* when a load's data is there, or a store has left the multiprocessor */
    double unloaded; /* how long it would take with no queue */
} Answer;

void memory_system_start(MemorySystem *memory, double l1_bytes);
Answer memory_request(MemorySystem *memory, const Instance *instance, const Request *request,
                      double now);

/* The next of a sequence that covers 0 to 1 evenly, however early it is cut off. */
static inline double next_fraction(double *state) {
    *state += 0.6180339887498949;
    return *state -= *state >= 1;
}

#endif
