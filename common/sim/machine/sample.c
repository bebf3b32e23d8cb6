#include "machine/sample.h"

#include "machine/settings.h"

/* For all the launches of one sample, and so a fraction of a second. */
enum { MOST_STEPS = 6000000, STEPS_BETWEEN_LOOKS = 20000 };
enum { FEWEST_BLOCKS = 8, MOST_BLOCKS = 4096, BLOCKS_THAT_TELL = 3 };

static SimSample sample;
static uint64_t steps_so_far, longest_array;
static unsigned unreached_arrays;

void *sim_vast_array(size_t bytes) {
    Region *region = region_create(REGION_DEVICE, VAST_PERIOD, NULL);
    if (!region)
        return NULL;
    region_make_vast(region, bytes);
    unreached_arrays++;
    longest_array = bytes > longest_array ? bytes : longest_array;
    return (void *)(uintptr_t)region->base; // NOLINT(performance-no-int-to-ptr)
}

SimSample sim_take_sample(void) {
    SimSample taken = sample;
    taken.has_reached_all = unreached_arrays == 0;
    sample = (SimSample){0};
    steps_so_far = longest_array = unreached_arrays = 0;
    return taken;
}

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

uint64_t spread_evenly(uint64_t turn, uint64_t total) {
    uint64_t step = (uint64_t)((double)total * 0.381966) + 1;
    while (common_divisor(total, step) != 1)
        step++;
    return (uint64_t)(__extension__(unsigned __int128) turn * step % total);
}

uint64_t block_in_turn(uint64_t started, uint64_t total) {
    SimSchedule schedule = settings()->schedule;
    if (schedule.samples)
        return total - 1 - spread_evenly(started, total);
    return schedule.reverses_blocks ? total - 1 - started : started;
}

void sample_access(Warp *warp, Access *access) {
    Region *region = access->region;
    double position = (double)access->offsets.at[first_lane(access->lanes)] / (double)region->size;
    if (position > 0.51 && !region->is_reached) {
        region->is_reached = true;
        unreached_arrays--;
    }
    sample.has_wrapped |= warp->vast_position > 0.49 && position < 0.01;
    sample.farthest = position > sample.farthest ? position : sample.farthest;
    warp->vast_position = position;
    FOR_ALL_LANES (lane)
        access->offsets.at[lane] %= VAST_PERIOD;
    if (!spans_at_most(access, VAST_PERIOD - access->offsets.at[0])) {
        access->pattern = access->in_fours = PATTERN_OTHER;
        access->spread = UNKNOWN_SPREAD;
    }
}

uint64_t sample_checkpoint(const Launch *launch) {
    return launch->steps + STEPS_BETWEEN_LOOKS;
}

/* With about a thread for each element, a block has no cause to run for long. */
static bool is_grid_vast(const Launch *launch) {
    return (double)volume(launch->request.grid) * (double)volume(launch->request.block) * 64 >=
           (double)longest_array;
}

bool sample_is_over(const Launch *launch, uint64_t started) {
    if (steps_so_far + launch->steps >= MOST_STEPS || started > MOST_BLOCKS)
        return true;
    return unreached_arrays == 0 && (started > FEWEST_BLOCKS || !is_grid_vast(launch));
}

void sample_launch_ended(const Launch *launch, uint64_t finished_blocks) {
    bool is_cut_short = finished_blocks < volume(launch->request.grid);
    bool is_slow = launch->steps >= MOST_STEPS / 2 && finished_blocks < FEWEST_BLOCKS;
    /* A block that waits for one outside the sample is slow too, but goes nowhere. */
    sample.has_runaway |= is_slow && is_grid_vast(launch) && launch->accesses > MOST_STEPS / 4 &&
                          launch->polls < launch->steps / 100;
    sample.is_unsure |= launch->fault || (is_cut_short && finished_blocks < BLOCKS_THAT_TELL);
    steps_so_far += launch->steps;
}
