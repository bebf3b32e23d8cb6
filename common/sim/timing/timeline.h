/* When each piece of work would start and end. The queues carry the order between streams; here the
 * card's engines are shared out. Nothing moves while estimating is off. */
#ifndef SIM_TIMELINE_H
#define SIM_TIMELINE_H

#include "checks/queues.h"
#include "estimate.h"

/* Each follows work_begin() on the queue. */
void timeline_add_kernel(Queue *queue, const char *name, const SimEstimate *estimate);
void timeline_add_copy(Queue *queue, const char *name, SimSpanKind kind, double bytes,
                       bool is_pageable);

/* A library's call takes the time of what is counted until it ends, or until the host waits. */
void timeline_begin_library_call(Queue *queue, const char *name);
void timeline_count_bytes(size_t bytes);
void timeline_count_flops(double flops, size_t element_bytes);
void timeline_count_rows_in_turn(int64_t rows);
void timeline_end_call(void);

/* A graph's work is asked for in one call. */
void timeline_set_in_graph(bool is_in_graph);

/* An event is recorded at this moment, which cannot come before the host asks for it. */
void timeline_mark(Frontier *moment);

/* For a moment, or with NULL for everything. */
void timeline_host_waits(const Frontier *moment);

/* From now on, unless it is on already. */
void start_estimating(void);

#endif
