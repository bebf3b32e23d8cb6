/* What streams.c, events.c and graphs.c share. */
#ifndef SIM_STREAMS_H
#define SIM_STREAMS_H

#include "runtime/runtime.h"

typedef enum { OBJECT_STREAM = 1, OBJECT_EVENT, OBJECT_GRAPH, OBJECT_RUNNABLE } ObjectKind;

/* Zeroed, and live until it is destroyed. */
void *object_create(size_t size, ObjectKind kind);
void object_destroy(void *object);
bool is_live(const void *object, ObjectKind kind);

/* As device_status(), or an error if the object is not a live one. */
cudaError_t object_status(const void *object, ObjectKind kind);

/* What a query of a stream or an event answers. */
cudaError_t query(const Frontier *moment, bool *was_refused);

typedef struct Graph Graph;

struct CUstream_st {
    unsigned flags;
    int priority;
    Queue *queue;
    bool was_refused; /* by its last query */
    Graph *capture;   /* which its work goes into, or NULL */
    size_t branch;    /* of that graph */
};

/* For a live stream, or a default one. */
cudaStream_t real_stream(cudaStream_t stream);

/* graphs.c: an event that was recorded during a capture. */
typedef struct {
    uint64_t capture; /* its number; 0 for an ordinary event */
    size_t node;
} CapturedEvent;

CapturedEvent capture_record(cudaStream_t stream);
cudaError_t capture_wait(cudaStream_t stream, CapturedEvent event);
void capture_job(cudaStream_t stream, Job *job, const void *details, size_t bytes);

/* As stream_status(), or an error if a capture keeps work out of the stream. */
cudaError_t submission_status(cudaStream_t stream);

/* These spoil the capture, if it goes on, and return the error. */
cudaError_t spoil_capture(Graph *graph, cudaError_t status);
cudaError_t refuse_captured_event(CapturedEvent event);

void captures_restart(void);

#endif
