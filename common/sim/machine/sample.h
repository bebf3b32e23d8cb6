/* Trying a few blocks of a launch on vast arrays, to see whether its indices reach far enough. */
#ifndef SIM_SAMPLE_H
#define SIM_SAMPLE_H

#include "machine/events.h"

/* The number of the block that starts after `started` others, as the schedule has it. */
uint64_t block_in_turn(uint64_t started, uint64_t total);

/* Notes how far an access to a vast array goes, and folds it into the bytes that stand for all. */
void sample_access(Warp *warp, Access *access);

/* The step of a launch by which it is to be asked again whether it is over. */
uint64_t sample_checkpoint(const Launch *launch);
bool sample_is_over(const Launch *launch, uint64_t started);
void sample_launch_ended(const Launch *launch, uint64_t finished_blocks);

/* Steps of the golden section from 0, which soon spread evenly and come to each number once. */
uint64_t spread_evenly(uint64_t turn, uint64_t total);

#endif
