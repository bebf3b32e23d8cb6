/* How many of a kernel's blocks a multiprocessor of the card holds at a time. */
#ifndef SIM_OCCUPANCY_H
#define SIM_OCCUPANCY_H

#include "estimate.h"

/* Sets the estimate's members from `occupancy` to `waves`. Its card must be set. */
void find_occupancy(SimEstimate *estimate, uint64_t blocks, unsigned warps, unsigned registers,
                    uint64_t shared_bytes);

#endif
