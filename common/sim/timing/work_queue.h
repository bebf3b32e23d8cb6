/* Blocks that take their work from a counter share it on a GPU. Here they run one after another, so
 * the first takes it all, and the later ones find none left. */
#ifndef SIM_WORK_QUEUE_H
#define SIM_WORK_QUEUE_H

#include "timing/tracks.h"

/* The steps that one piece of such work takes, or 0 if the followed blocks show no sign of any. */
double steps_per_ticket(const Sample *sample);

#endif
