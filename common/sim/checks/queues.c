#include "checks/queues.h"

#include "base/alloc.h"

#include <stdlib.h>

struct Queue {
    Queue *next;
    unsigned number;
    bool is_blocking;
    Frontier end;
    uint64_t finished; /* the host has waited for this ticket */
    size_t position;   /* of its ticket in the frontier that join() is adding to */
};

static Queue legacy, *others;
static Frontier blocking_ends;
static uint64_t issued, all_finished;

Queue *queue_create(bool is_blocking) {
    Queue *queue = must_calloc(1, sizeof *queue);
    *queue = (Queue){
        .next = others, .number = others ? others->number + 1 : 1, .is_blocking = is_blocking};
    return others = queue;
}

Queue *legacy_queue(void) {
    return &legacy;
}

void queues_restart(void) {
    for (Queue *next = NULL; others; others = next) {
        next = others->next;
        free(others->end.tickets);
        free(others);
    }
    legacy.end.count = blocking_ends.count = 0;
    host_waits_for_all();
}

unsigned queue_number(const Queue *queue) {
    return queue->number;
}

bool has_other_queues(void) {
    return others != NULL;
}

bool is_pending(Ticket ticket) {
    return ticket.number > all_finished && ticket.number > ticket.queue->finished;
}

static void join(Frontier *into, const Frontier *from) {
    into->us = from->us > into->us ? from->us : into->us;
    size_t kept = 0;
    for (size_t i = 0; i < into->count; i++) {
        if (is_pending(into->tickets[i])) {
            into->tickets[i].queue->position = kept;
            into->tickets[kept++] = into->tickets[i];
        }
    }
    into->count = kept;
    for (size_t i = 0; i < from->count; i++) {
        Ticket ticket = from->tickets[i];
        if (!is_pending(ticket))
            continue;
        size_t at = ticket.queue->position;
        if (at >= kept || into->tickets[at].queue != ticket.queue)
            *APPEND(into->tickets, into->count) = ticket;
        else if (into->tickets[at].number < ticket.number)
            into->tickets[at] = ticket;
    }
}

const Frontier *queue_end(Queue *queue) {
    if (queue->is_blocking)
        join(&queue->end, &legacy.end);
    if (queue != &legacy)
        return &queue->end;
    join(&blocking_ends, &legacy.end);
    return &blocking_ends;
}

Ticket queue_append(Queue *queue) {
    Ticket ticket = {queue, ++issued};
    join(&queue->end, &(Frontier){&ticket, 1, 0});
    if (queue == &legacy)
        join(&legacy.end, &blocking_ends);
    if (queue->is_blocking) {
        join(&queue->end, &legacy.end);
        join(&blocking_ends, &queue->end);
    }
    return ticket;
}

Ticket queue_latest(const Queue *queue) {
    for (size_t i = 0; i < queue->end.count; i++)
        if (queue->end.tickets[i].queue == queue)
            return queue->end.tickets[i];
    return (Ticket){0};
}

void queue_ends_at(Queue *queue, double us) {
    queue->end.us = us;
    if (queue->is_blocking)
        join(&blocking_ends, &queue->end);
}

bool queue_is_busy(const Queue *queue) {
    return has_pending(&queue->end);
}

bool queue_follows(const Queue *queue, Ticket ticket) {
    for (size_t i = 0; i < queue->end.count; i++)
        if (queue->end.tickets[i].queue == ticket.queue &&
            queue->end.tickets[i].number >= ticket.number)
            return true;
    return !is_pending(ticket);
}

void queue_record(Queue *queue, Frontier *moment) {
    queue_append(queue);
    moment->count = 0;
    moment->us = 0;
    join(moment, &queue->end);
}

void queue_wait(Queue *queue, const Frontier *moment) {
    join(&queue->end, moment);
    queue_append(queue);
}

bool has_pending(const Frontier *moment) {
    for (size_t i = 0; i < moment->count; i++)
        if (is_pending(moment->tickets[i]))
            return true;
    return false;
}

void host_waits_for(const Frontier *moment) {
    for (size_t i = 0; i < moment->count; i++)
        if (is_pending(moment->tickets[i]))
            moment->tickets[i].queue->finished = moment->tickets[i].number;
}

void host_waits_for_all(void) {
    all_finished = issued;
}
