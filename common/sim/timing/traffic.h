/* From the followed blocks to the whole grid: what must come from DRAM, and how long the busiest
 * address keeps atomics waiting. `scale` is the grid's work over theirs. */
#ifndef SIM_TRAFFIC_H
#define SIM_TRAFFIC_H

#include "timing/tracks.h"

/* Marks the touches, and fills in the arrays. L2 is empty at the start. Returns the share of what
 * is written that must leave it before the end. */
double estimate_traffic(Sample *sample, double scale);

/* The chance that a line is not in L2, if the lines in use are picked at random from so many bytes.
 */
double chance_of_miss(double bytes, bool is_written);

double atomics_us(Sample *sample, double scale);

#endif
