/* The arrays that a task is given. All last for one try. */
#ifndef CASES_BUFFERS_H
#define CASES_BUFFERS_H

#include "element.h"

enum { MAX_BUFFERS = 16, MAX_MARGIN = 16 };

typedef struct {
    const char *name;
    Element element;
    size_t count; /* of elements */
    bool on_host, is_pinned, is_input, may_change;
    size_t margin;         /* bytes of the allocation that lie before `pointer` */
    size_t prefix;         /* bytes of zeros between `pointer` and the elements */
    void *pointer;         /* what the task is given; NULL for the value that it returns */
    void *before;          /* the elements as it was given them: an input's values, or poison */
    void *after;           /* as read_back() last found them */
    const size_t *extents; /* of its dimensions, if it was declared with any */
    size_t extent_count;
} Buffer;

extern Buffer buffers[MAX_BUFFERS];
extern size_t buffer_count;

/* Too long to hold values; see sim_vast_array(). */
bool is_vast(size_t count);

/* Allocates it unless it has a `pointer`, and fills it from `before`, or if that is NULL with
 * poison. */
Buffer *place_buffer(Buffer wanted);

/* Around the call, for the arrays in host memory. */
void send_host_buffers(void);
void take_back_pinned_buffers(void); /* before any wait, which is the task's to make */
void read_back(Buffer *buffer);
void check_inputs_unchanged(void);
void release_buffers(bool has_task);

size_t numbers_in(const Buffer *buffer);
size_t bytes_in(const Buffer *buffer);
bool is_as_before(const Buffer *buffer, size_t number);

#endif
