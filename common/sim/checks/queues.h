/* What orders the work in streams. The simulator does each piece of work when it is asked for, but
 * it counts as pending until the host has waited for it, and as unordered with other pending work
 * unless the runtime's rules put one after the other. A wait by one host thread counts for all. */
#ifndef SIM_QUEUES_H
#define SIM_QUEUES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A stream, or a branch of a graph. It lasts until queues_restart(). */
typedef struct Queue Queue;

/* A place in a queue. A zeroed one is long past. */
typedef struct {
    Queue *queue;
    uint64_t number;
} Ticket;

/* All that comes before some moment, as the latest pending ticket of each queue. */
typedef struct {
    Ticket *tickets;
    size_t count;
    double us; /* when it is reached, on the estimated timeline */
} Frontier;

/* A blocking queue and the legacy one wait for each other. */
Queue *queue_create(bool is_blocking);
Queue *legacy_queue(void);
void queues_restart(void);

unsigned queue_number(const Queue *queue); /* 0 for the legacy one */

/* Whether there is any queue but the legacy one. */
bool has_other_queues(void);

Ticket queue_append(Queue *queue);
Ticket queue_latest(const Queue *queue);
void queue_ends_at(Queue *queue, double us); /* the work just appended, by estimate */
bool queue_is_busy(const Queue *queue);      /* with work of its own, or that work's forerunners */
bool queue_follows(const Queue *queue, Ticket ticket);

/* As for an event: `moment` becomes the queue's present end, and a queue waits for a moment. */
void queue_record(Queue *queue, Frontier *moment);
void queue_wait(Queue *queue, const Frontier *moment);

/* All that the queue's next work would follow. */
const Frontier *queue_end(Queue *queue);

bool is_pending(Ticket ticket);
bool has_pending(const Frontier *moment);

void host_waits_for(const Frontier *moment);
void host_waits_for_all(void);

#endif
