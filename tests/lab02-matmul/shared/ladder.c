#include "ladder.h"

enum { WARP = 32, BK = 16 };

void require_tiles(const Product *x) {
    double naive_bytes = naive_bytes_to_beat(x);
    SimCounts counts = call_counts();
    double per_cent = naive_bytes > 0 ? 100 * (double)counts.global_load_bytes / naive_bytes : 0;
    if (naive_bytes > 0 && counts.shared_load_bytes < counts.global_load_bytes / 2)
        avoided_exercise(
            AT_MOST_TRAFFIC,
            "the products are not computed from tiles in shared memory: it loads %.3g%% "
            "of what the naive kernel loads from global memory",
            per_cent);
    else if (per_cent > 12.5)
        missed_rule(
            AT_MOST_TRAFFIC,
            "it loads %.3g%% of what the naive kernel loads from global memory, and an eighth, "
            "12.5%%, is the most allowed. Load each tile once, and make the tiles larger",
            per_cent);
}

static void require_reuse(const Product *x, double most, const char *advice) {
    require_tiles(x);
    double multiply_adds = naive_bytes_to_beat(x) / 2 / sizeof(float);
    if (multiply_adds == 0)
        return;
    SimCounts counts = call_counts();
    double shared = (double)counts.shared_load_bytes / sizeof(float) / multiply_adds;
    if (shared > most)
        missed_rule(AT_NO_LINE,
                    "it loads %.3g floats from shared memory for each multiply-add, and %g is the "
                    "most allowed. %s",
                    shared, most, advice);
    else if ((double)counts.local_load_bytes / sizeof(float) > multiply_adds / 2)
        missed_rule(AT_NO_LINE,
                    "the sums lie in local memory, not in registers. Put #pragma unroll "
                    "before every loop that indexes them");
}

void require_columns(const Product *x) {
    require_reuse(x, 1.25, "Let each float of B that a thread reads serve 4 or more of its sums");
}

void require_register_tiles(const Product *x) {
    require_reuse(x, 0.5, "Give each thread at least 4 rows and 4 columns of C");
}

static double bytes_a_lane(uint64_t bytes, uint64_t requests) {
    return (double)bytes / (double)requests / WARP;
}

void require_wide_loads(const Product *x) {
    require_register_tiles(x);
    if (naive_bytes_to_beat(x) == 0)
        return;
    SimCounts counts = call_counts();
    double global = bytes_a_lane(counts.global_load_bytes, counts.global_load_requests);
    double shared = bytes_a_lane(counts.shared_load_bytes, counts.shared_load_requests);
    if (global < 12)
        missed_rule(AT_MOST_TRAFFIC,
                    "its loads from global memory average %.1f bytes a lane. Load both A and B as "
                    "float4, which is 16",
                    global);
    else if (shared < 12)
        missed_rule(AT_NO_LINE,
                    "its loads from shared memory average %.1f bytes a lane. Read both tiles as "
                    "float4, which is 16; for that, store A's transposed",
                    shared);
}

/* How many lanes of one warp have elements in the first row of C. */
static int lanes_across(const Product *x) {
    const float *c = as_given(x->c);
    int corner = sim_last_writer(c);
    unsigned lanes = 0;
    for (int col = 0; col < x->p; col++) {
        int writer = sim_last_writer(c + col);
        if (writer >= 0 && writer / WARP == corner / WARP)
            lanes |= 1U << writer % WARP;
    }
    return __builtin_popcount(lanes);
}

void require_warp_tiles(const Product *x) {
    require_wide_loads(x);
    if (naive_bytes_to_beat(x) == 0)
        return;
    SimCounts counts = call_counts();
    int across = lanes_across(x);
    if (across > 0 && across != 4 && across != 8)
        missed_rule(AT_NO_LINE,
                    "a warp's lanes lie %d across C and %d down. Lay them out 8 across and 4 down, "
                    "so that the warp's tile is nearly square",
                    across, WARP / across);
    else if (counts.shared_load_conflicts > 0)
        missed_rule(AT_NO_LINE,
                    "its loads from shared memory have %.2g bank conflicts for each request. Let "
                    "neighbouring lanes read neighbouring float4s",
                    (double)counts.shared_load_conflicts / (double)counts.shared_load_requests);
}

static uint64_t barriers_per_thread(void) {
    uint64_t most = 0;
    for (size_t i = 0; call_launch(i); i++) {
        const SimLaunch *launch = call_launch(i);
        uint64_t each = launch->counts.barriers;
        for (int axis = 0; axis < 3; axis++)
            each /= (uint64_t)launch->grid[axis] * launch->block[axis];
        most = each > most ? each : most;
    }
    return most;
}

void require_double_buffering(const Product *x) {
    require_warp_tiles(x);
    if (naive_bytes_to_beat(x) == 0)
        return;
    uint64_t passed = barriers_per_thread();
    int most = x->m / BK + 2;
    if (passed > (uint64_t)most)
        missed_rule(
            AT_NO_LINE,
            "a thread passes %llu barriers, and m / %d + 2 = %d is the most allowed. Take BK "
            "= %d, and fill one pair of tiles while the other is read: then a phase needs "
            "only one",
            (unsigned long long)passed, BK, most, BK);
}
