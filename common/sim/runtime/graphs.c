/* Graphs by stream capture. A graph is a list of what its streams were given, in that order. Each
 * of those streams is a branch with a queue of its own, so a race within a graph is found too. */
#include "runtime/streams.h"

#include "base/alloc.h"
#include "timing/timeline.h"

#include <pthread.h>
#include <stdlib.h>

typedef enum { NODE_JOB, NODE_RECORD, NODE_WAIT } NodeKind;

typedef struct {
    NodeKind kind;
    Queue *queue;
    Job *job;
    void *details;
    Frontier moment; /* of a record */
    size_t record;   /* the node that a wait is for */
} Node;

typedef struct {
    cudaStream_t stream; /* while it is captured */
    Queue *queue;
    Ticket last_job;
} Branch;

struct Graph {
    Node *nodes;
    Branch *branches; /* the first is where the capture began */
    size_t node_count, branch_count;
    unsigned owners; /* the handles that name it */

    /* Of its capture. */
    Graph *next;
    uint64_t number;
    enum cudaStreamCaptureMode mode;
    pthread_t thread;
    bool is_spoilt;
};

/* A graph never changes, so its two kinds of handle share it. */
struct CUgraph_st {
    Graph *graph;
};

struct CUgraphExec_st {
    Graph *graph;
};

static Graph *captures; /* those that go on */

void captures_restart(void) {
    captures = NULL;
}

static void release(Graph *graph) {
    if (--graph->owners > 0)
        return;
    for (size_t i = 0; i < graph->node_count; i++) {
        free(graph->nodes[i].details);
        free(graph->nodes[i].moment.tickets);
    }
    free(graph->nodes);
    free(graph->branches);
    free(graph);
}

static void add_branch(Graph *graph, cudaStream_t stream) {
    stream->capture = graph;
    stream->branch = graph->branch_count;
    *APPEND(graph->branches, graph->branch_count) = (Branch){stream, queue_create(false), {0}};
}

static void run_node(Graph *graph, Node *node) {
    switch (node->kind) {
    case NODE_JOB: node->job(node->details, node->queue); break;
    case NODE_RECORD: queue_record(node->queue, &node->moment); break;
    case NODE_WAIT: queue_wait(node->queue, &graph->nodes[node->record].moment); break;
    }
}

/* The queues keep the order during the capture too, which shows a branch that is never joined. */
static size_t add_node(cudaStream_t stream, Node node) {
    Graph *graph = stream->capture;
    Branch *branch = &graph->branches[stream->branch];
    node.queue = branch->queue;
    if (node.kind == NODE_JOB)
        branch->last_job = queue_append(node.queue);
    else
        run_node(graph, &node);
    *APPEND(graph->nodes, graph->node_count) = node;
    return graph->node_count - 1;
}

void capture_job(cudaStream_t stream, Job *job, const void *details, size_t bytes) {
    void *copy = memcpy(must_calloc(bytes, 1), details, bytes);
    add_node(stream, (Node){NODE_JOB, .job = job, .details = copy});
}

CapturedEvent capture_record(cudaStream_t stream) {
    return (CapturedEvent){stream->capture->number, add_node(stream, (Node){.kind = NODE_RECORD})};
}

static Graph *capture_of(CapturedEvent event) {
    Graph *graph = captures;
    while (graph && graph->number != event.capture)
        graph = graph->next;
    return graph;
}

cudaError_t spoil_capture(Graph *graph, cudaError_t status) {
    graph->is_spoilt = true;
    return noted(status);
}

cudaError_t refuse_captured_event(CapturedEvent event) {
    Graph *graph = capture_of(event);
    return graph ? spoil_capture(graph, cudaErrorCapturedEvent) : noted(cudaErrorInvalidValue);
}

cudaError_t capture_wait(cudaStream_t stream, CapturedEvent event) {
    Graph *graph = capture_of(event);
    if (!event.capture)
        return spoil_capture(stream->capture, cudaErrorStreamCaptureIsolation);
    if (!graph)
        return noted(cudaErrorInvalidValue);
    if (stream->capture && stream->capture != graph)
        return spoil_capture(stream->capture, cudaErrorStreamCaptureMerge);
    if (stream->queue == legacy_queue())
        return spoil_capture(graph, cudaErrorStreamCaptureImplicit);
    if (!stream->capture)
        add_branch(graph, stream);
    add_node(stream, (Node){NODE_WAIT, .record = event.node});
    return cudaSuccess;
}

/* The capture that the legacy stream would have to wait for, if `stream` is that one. */
static Graph *capture_in_the_way(cudaStream_t stream) {
    for (Graph *graph = captures; graph && stream->queue == legacy_queue(); graph = graph->next)
        for (size_t i = 0; i < graph->branch_count; i++)
            if (graph->branches[i].stream->flags != cudaStreamNonBlocking)
                return graph;
    return NULL;
}

cudaError_t submission_status(cudaStream_t stream) {
    if (stream_status(stream))
        return cudaPeekAtLastError();
    stream = real_stream(stream);
    if (stream->capture && stream->capture->is_spoilt)
        return noted(cudaErrorStreamCaptureInvalidated);
    Graph *graph = capture_in_the_way(stream);
    return graph ? spoil_capture(graph, cudaErrorStreamCaptureImplicit) : cudaSuccess;
}

cudaError_t refuse_during_capture(bool in_any_mode) {
    cudaError_t status = cudaSuccess;
    for (Graph *graph = captures; graph; graph = graph->next)
        if (in_any_mode || graph->mode == cudaStreamCaptureModeGlobal ||
            (graph->mode != cudaStreamCaptureModeRelaxed &&
             pthread_equal(graph->thread, pthread_self())))
            status = spoil_capture(graph, cudaErrorStreamCaptureUnsupported);
    return status;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode) {
    if (stream_status(stream))
        return cudaPeekAtLastError();
    stream = real_stream(stream);
    if ((unsigned)mode > cudaStreamCaptureModeRelaxed)
        return noted(cudaErrorInvalidValue);
    if (stream->queue == legacy_queue())
        return noted(cudaErrorStreamCaptureUnsupported);
    if (stream->capture)
        return noted(cudaErrorIllegalState);
    Graph *graph = must_calloc(1, sizeof *graph);
    *graph = (Graph){.owners = 1,
                     .next = captures,
                     .number = next_serial(),
                     .mode = mode,
                     .thread = pthread_self()};
    add_branch(graph, stream);
    captures = graph;
    return cudaSuccess;
}

static cudaError_t end_capture(Graph *graph) {
    Graph **link = &captures;
    while (*link != graph)
        link = &(*link)->next;
    *link = graph->next;
    bool is_joined = true;
    for (Branch *branch = graph->branches; branch < graph->branches + graph->branch_count;
         branch++) {
        branch->stream->capture = NULL;
        is_joined &= queue_follows(graph->branches[0].queue, branch->last_job);
    }
    return noted(graph->is_spoilt ? cudaErrorStreamCaptureInvalidated
                 : is_joined      ? cudaSuccess
                                  : cudaErrorStreamCaptureUnjoined);
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *pGraph) {
    if (stream_status(stream))
        return cudaPeekAtLastError();
    Graph *graph = real_stream(stream)->capture;
    if (pGraph)
        *pGraph = NULL;
    if (!graph)
        return noted(cudaErrorIllegalState);
    if (real_stream(stream)->branch != 0)
        return spoil_capture(graph, cudaErrorStreamCaptureUnmatched);
    if (graph->mode != cudaStreamCaptureModeRelaxed &&
        !pthread_equal(graph->thread, pthread_self()))
        return spoil_capture(graph, cudaErrorStreamCaptureWrongThread);
    cudaError_t status = end_capture(graph);
    if (status || !pGraph) {
        release(graph);
        return status;
    }
    *pGraph = object_create(sizeof **pGraph, OBJECT_GRAPH);
    (*pGraph)->graph = graph;
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream,
                                  enum cudaStreamCaptureStatus *pCaptureStatus) {
    if (!pCaptureStatus || stream_status(stream))
        return pCaptureStatus ? cudaPeekAtLastError() : noted(cudaErrorInvalidValue);
    const Graph *graph = real_stream(stream)->capture;
    *pCaptureStatus = !graph             ? cudaStreamCaptureStatusNone
                      : graph->is_spoilt ? cudaStreamCaptureStatusInvalidated
                                         : cudaStreamCaptureStatusActive;
    return capture_in_the_way(real_stream(stream)) ? noted(cudaErrorStreamCaptureImplicit)
                                                   : cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *numNodes) {
    if (!is_live(graph, OBJECT_GRAPH) || !numNodes)
        return noted(cudaErrorInvalidValue);
    if (nodes)
        finding_unsupported(calling_place(), "the simulator's %s only counts the nodes", __func__);
    *numNodes = 0;
    for (size_t i = 0; i < graph->graph->node_count; i++)
        *numNodes += graph->graph->nodes[i].kind == NODE_JOB;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *pGraphExec, cudaGraph_t graph,
                                 unsigned long long flags) {
    const unsigned long long idle_flags =
        cudaGraphInstantiateFlagAutoFreeOnLaunch | cudaGraphInstantiateFlagUseNodePriority;
    if (!pGraphExec || !is_live(graph, OBJECT_GRAPH))
        return noted(cudaErrorInvalidValue);
    if (flags & ~idle_flags)
        finding_unsupported(calling_place(), "the simulator lacks the flags %#llx of %s", flags,
                            __func__);
    *pGraphExec = object_create(sizeof **pGraphExec, OBJECT_RUNNABLE);
    (*pGraphExec)->graph = graph->graph;
    graph->graph->owners++;
    return device_status();
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *pGraphExec, cudaGraph_t graph,
                                          unsigned long long flags) {
    return cudaGraphInstantiate(pGraphExec, graph, flags);
}

cudaError_t cudaGraphUpload(cudaGraphExec_t graphExec, cudaStream_t stream) {
    return is_live(graphExec, OBJECT_RUNNABLE) ? stream_status(stream)
                                               : noted(cudaErrorInvalidValue);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t graphExec, cudaStream_t stream) {
    if (!is_live(graphExec, OBJECT_RUNNABLE))
        return noted(cudaErrorInvalidValue);
    if (submission_status(stream))
        return cudaPeekAtLastError();
    Graph *graph = graphExec->graph;
    Queue *queue = uncaptured_queue(stream, __func__);
    queue_append(queue);
    queue_wait(graph->branches[0].queue, queue_end(queue));
    timeline_set_in_graph(true);
    for (size_t i = 0; i < graph->node_count && !has_fault(); i++)
        run_node(graph, &graph->nodes[i]);
    timeline_set_in_graph(false);
    queue_wait(queue, queue_end(graph->branches[0].queue));
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    if (!is_live(graph, OBJECT_GRAPH))
        return noted(cudaErrorInvalidValue);
    release(graph->graph);
    object_destroy(graph);
    return device_status();
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graphExec) {
    if (!is_live(graphExec, OBJECT_RUNNABLE))
        return noted(cudaErrorInvalidValue);
    release(graphExec->graph);
    object_destroy(graphExec);
    return device_status();
}
