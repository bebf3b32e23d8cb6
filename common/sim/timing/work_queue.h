/* Blocks that take their work from a counter share it on a GPU. Here they run one after another, so
 * one takes nearly all, and the later ones find none left. */
#ifndef SIM_WORK_QUEUE_H
#define SIM_WORK_QUEUE_H

#include "timing/tracks.h"

typedef struct {
    TimedBlock **taker;  /* among the sample's blocks; NULL if they show no sign of a queue */
    double ticket_steps; /* for one piece of the work */
} WorkQueue;

WorkQueue find_work_queue(const Sample *sample);

#endif
