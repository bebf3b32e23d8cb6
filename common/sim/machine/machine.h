/* The state of a running kernel. A launch has blocks, a block has warps, and a warp's lanes are
 * grouped into paths: the lanes of one path stand at the same instruction of the same call. */
#ifndef SIM_MACHINE_H
#define SIM_MACHINE_H

#include "machine/cubin.h"
#include "machine/lanes.h"
#include "machine/memory.h"
#include "ptx/program.h"

typedef struct {
    unsigned x, y, z;
} Dim;

/* Why a kernel stopped early. */
typedef enum {
    FAULT_NONE,
    FAULT_ADDRESS,
    FAULT_ALIGNMENT,
    FAULT_ASSERTION,
    FAULT_TRAP,
    FAULT_NO_PROGRESS,
} Fault;

typedef struct {
    Module *module;
    Lanes *constants;
    uint32_t window_count;
} LoadedModule;

/* The lanes of a register that hold a value nobody gave it; see Tag. */
typedef struct {
    LaneMask undefined, computed;
    Tag origin;
} Taint;

/* One call, shared by the lanes of a warp that reached it the same way. */
typedef struct Frame {
    struct Frame *parent, *next; /* `next` lists a warp's frames */
    const Function *function;
    const Instruction *call;
    uint32_t register_base, stack_base, depth;
    LaneMask lanes;
    PlaceId place;  /* the innermost of the user's lines among its callers */
    uint64_t route; /* a hash of the calls that led here */
} Frame;

typedef enum { PATH_READY, PATH_YIELDED, PATH_AT_BARRIER, PATH_AT_COLLECTIVE } PathState;

typedef struct {
    LaneMask lanes;
    PathState state;
    const Instruction *at;
    Frame *frame;
} Path;

typedef struct Warp {
    Lanes carry;
    struct Block *block;
    unsigned index;
    LaneMask live;
    unsigned path_count;
    Path paths[WARP_SIZE];
    Frame root; /* the kernel's; heads the list */
    Lanes *registers;
    Taint *taints;
    uint32_t register_capacity;
    bool is_tainted; /* while false, all of `taints` is clear */
    Region stack;    /* the lanes' stacks, back to back */
    uint32_t stack_stride;

    /* A loop whose atomics and volatile loads see the same twice is waiting for another thread. */
    uint64_t polled, polled_before;
    bool may_hold_lock, was_preempted;

    uint64_t walk;           /* the bytes a lane of all its loads */
    LaneMask shared_loaders; /* whose last shared access is a load, when barriers are supplied */
    double vast_position;    /* in a sample: of its latest access, from 0 to 1 */
} Warp;

/* A barrier with a thread count. */
typedef struct {
    uint32_t waiting;  /* a bit for each warp */
    unsigned arrivals; /* of warps, those that went on too */
} CountedBarrier;

enum { BARRIER_COUNT = 16, RECENT_REGIONS = 16 };

/* A kernel's clock only has to advance, and fast enough to end a delay loop soon. */
enum { CYCLES_PER_STEP = 64 };

typedef struct Block {
    struct Block *next;
    uint64_t number; /* in the grid, x fastest */
    Dim index;
    Warp *warps;
    Region *shared; /* as Launch.shared_slots numbers them */
    uint64_t slice; /* steps that it may run before others get a turn */
    bool gives_way, has_stored;
    CountedBarrier barriers[BARRIER_COUNT];
    uint64_t accesses;         /* to global memory, by lane */
    uint64_t steps;            /* so far; kept by the time model */
    struct BlockOrder *order;  /* kept by the race check */
    struct TimedBlock *timing; /* NULL unless the time model follows this block */
} Block;

typedef struct {
    const char *name;
    uint64_t window, size;
    uint64_t skew; /* from its window's own address; see loader.c */
} SharedObject;

/* What the caller asks for. */
typedef struct {
    const LoadedModule *loaded;
    const Function *kernel;
    const char *name;
    Resources resources;
    Dim grid, block;
    uint64_t dynamic_shared;
    const uint8_t *arguments; /* laid out as the kernel's parameters */
    Trace trace;
    SimEstimate *estimate; /* to be filled in, or NULL */
} LaunchRequest;

typedef struct {
    LaunchRequest request;
    unsigned threads, warp_count;
    Lanes *thread_index; /* x, y and z for each warp */
    Region arguments;
    SharedObject *shared;
    size_t shared_count;
    uint16_t *shared_slots; /* by window: the index in `shared`, plus one */
    uint64_t static_shared;
    bool only_estimates; /* see settings.h */
    bool uses_cub_or_thrust, reads_block_index, spoils_arithmetic, supplies_barriers;
    unsigned habits;                        /* of the kernel and all that it may call; see Habit */
    bool is_recorded;                       /* see recorder/ */
    bool is_debugged, debugger_wants_block; /* see debug/ */
    Fault fault;
    Region *recent_regions[RECENT_REGIONS]; /* see addressing.h */

    uint64_t steps;    /* warp instructions so far */
    uint64_t atomics;  /* by lane; each takes the simulator as long as some two steps */
    uint64_t deadline; /* the step at which a running path must yield */
    uint64_t changes;  /* grows whenever something happens that a waiting thread might see */
    uint64_t printed, storing_blocks, polls, broadcast_stores;
    uint64_t longest_walk;
    uint64_t accesses, most_in_a_block; /* to global memory, by lane */

    /* The outermost loop seen since the kernel began to look endless. */
    bool looks_endless;
    struct {
        uint32_t depth, rank;
        PlaceId place;
        uint64_t block;
        unsigned thread;
    } loop;

    SimCounts *counts;     /* by place; kept by the counters */
    uint64_t times_from;   /* the step at which the running block proves long enough to be timed */
    struct Timing *timing; /* kept by the time model; NULL unless there is an estimate */
} Launch;

/* Some lanes of a warp at one instruction. */
typedef struct Cursor {
    Launch *launch;
    Warp *warp;
    const Frame *frame;
    const Instruction *op;
    LaneMask lanes;
    Lanes *registers;
    Taint *taints;
    const Lanes *constants;
} Cursor;

static inline PlaceId cursor_place(const Cursor *cursor) {
    return cursor->op->place ? cursor->op->place : cursor->frame->place;
}

/* A kernel of Thrust's or CUB's own. These race and compute on garbage where it does no harm. */
static inline bool is_library_kernel(const Launch *launch) {
    return launch->uses_cub_or_thrust && launch->request.kernel->place == NOWHERE;
}

/* An atomic that steps a counter, and whose result is used. */
static inline bool draws_from_counter(const Instruction *op) {
    return (op->form.mode == MODE_ADD || op->form.mode == MODE_INC) && !op->result_unused;
}

/* The block's accesses so far count as one block's share of the launch's. */
static inline void end_share(Launch *launch, Block *block) {
    if (block->accesses > launch->most_in_a_block)
        launch->most_in_a_block = block->accesses;
    block->accesses = 0;
}

static inline unsigned thread_of(const Warp *warp, unsigned lane) {
    return warp->index * WARP_SIZE + lane;
}

/* All but the block's last warp are full. */
static inline LaneMask lanes_of_warp(const Launch *launch, const Warp *warp) {
    unsigned threads = launch->threads - warp->index * WARP_SIZE;
    return threads >= WARP_SIZE ? ALL_LANES : lane_bit(threads) - 1;
}

static inline Dim unflatten(uint64_t number, Dim shape) {
    return (Dim){(unsigned)(number % shape.x), (unsigned)(number / shape.x % shape.y),
                 (unsigned)(number / shape.x / shape.y)};
}

static inline uint64_t volume(Dim shape) {
    return (uint64_t)shape.x * shape.y * shape.z;
}

static inline Cursor cursor_at(Launch *launch, Warp *warp, const Path *path) {
    uint32_t base = path->frame->register_base;
    return (Cursor){.launch = launch,
                    .warp = warp,
                    .frame = path->frame,
                    .op = path->at,
                    .lanes = path->lanes,
                    .registers = warp->registers + base,
                    .taints = warp->taints + base,
                    .constants = launch->request.loaded->constants};
}

/* Moves `lanes`, some but not all of the path's, into a path of their own. */
static inline Path *split_path(Warp *warp, Path *path, LaneMask lanes) {
    Path *parted = &warp->paths[warp->path_count++];
    *parted = *path;
    parted->lanes = lanes;
    path->lanes &= ~lanes;
    return parted;
}

/* Gives a parsed module its memory and binds its instructions. NULL if memory runs out. */
LoadedModule *module_load(Module *module);

void module_free(LoadedModule *loaded);

/* Puts the module's variables back to their first values. */
void module_reset(const LoadedModule *loaded);

/* The bytes of __shared__ variables that a kernel can reach. */
uint64_t kernel_static_shared(const LoadedModule *loaded, const Function *kernel);

/* Runs a kernel, whose configuration must be valid, to its end. */
Fault launch_run(const LaunchRequest *request);

#endif
