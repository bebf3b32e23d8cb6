/* Plays the followed blocks on the card's busiest multiprocessor, with as many at a time as it
 * holds. Its warps wait for their loads, for barriers, and for their turn at each pipe. */
#ifndef SIM_REPLAY_H
#define SIM_REPLAY_H

#include "timing/tracks.h"

/* Sets the estimate's time, needs and traffic, but for the launch's own cost. Its occupancy must be
 * set. `steps` are those of the whole grid, and `most_steps` those of its longest block. */
void replay(Sample *sample, double steps, double most_steps, SimEstimate *estimate);

#endif
