/* A graph is a list of what its captured streams were given, in that order. Each of those streams
 * is a branch with a queue of its own, so a race within a graph is found too. A node that is added
 * by hand is captured as well, from a stream made for it. */
#include "runtime/copies.h"
#include "runtime/streams.h"

#include "base/alloc.h"
#include "machine/host.h"
#include "timing/timeline.h"

#include <pthread.h>
#include <stdlib.h>

typedef enum { NODE_JOB, NODE_RECORD, NODE_WAIT } NodeKind;

typedef struct {
    NodeKind kind;
    size_t branch;
    Job *job;
    void *details;
    size_t bytes;
    bool is_awaited; /* a job that is a record too */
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

    /* Of its capture. */
    Graph *next;
    uint64_t number;
    enum cudaStreamCaptureMode mode;
    pthread_t thread;
    bool is_spoilt;
};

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
    Queue *queue = graph->branches[node->branch].queue;
    if (node->kind == NODE_JOB)
        node->job(node->details, queue);
    if (node->kind == NODE_WAIT)
        queue_wait(queue, &graph->nodes[node->record].moment);
    if (node->kind == NODE_RECORD || node->is_awaited)
        queue_record(queue, &node->moment);
}

/* The queues keep the order during the capture too, which shows a branch that is never joined. */
static size_t add_node(cudaStream_t stream, Node node) {
    Graph *graph = stream->capture;
    Branch *branch = &graph->branches[stream->branch];
    node.branch = stream->branch;
    if (node.kind == NODE_JOB)
        branch->last_job = queue_append(branch->queue);
    else
        run_node(graph, &node);
    *APPEND(graph->nodes, graph->node_count) = node;
    return graph->node_count - 1;
}

static void *copy_of(const void *memory, size_t bytes) {
    return bytes ? memcpy(must_calloc(bytes, 1), memory, bytes) : NULL;
}

void capture_job(cudaStream_t stream, Job *job, const void *details, size_t bytes) {
    add_node(stream, (Node){NODE_JOB, .job = job, .details = copy_of(details, bytes), bytes});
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
    *graph =
        (Graph){.next = captures, .number = next_serial(), .mode = mode, .thread = pthread_self()};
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

cudaError_t cudaGraphCreate(cudaGraph_t *pGraph, unsigned int flags) {
    if (!pGraph || flags)
        return noted(cudaErrorInvalidValue);
    *pGraph = object_create(sizeof **pGraph, OBJECT_GRAPH);
    (*pGraph)->graph = must_calloc(1, sizeof(Graph));
    return device_status();
}

/* A node's handle is its place in the list, from 1, so it holds for the graph's instances too. */
static cudaGraphNode_t handle_at(size_t index) {
    return (cudaGraphNode_t)(index + 1); // NOLINT(performance-no-int-to-ptr)
}

static Node *job_named(const Graph *graph, cudaGraphNode_t handle) {
    size_t index = (uintptr_t)handle - 1;
    bool is_job = index < graph->node_count && graph->nodes[index].kind == NODE_JOB;
    return is_job ? &graph->nodes[index] : NULL;
}

static bool ends_branch(const Graph *graph, const Node *node) {
    const Node *later = node + 1, *end = graph->nodes + graph->node_count;
    while (later < end && later->branch != node->branch)
        later++;
    return later == end;
}

/* A stream whose next job joins the graph after these nodes; NULL if one is not the graph's. */
static cudaStream_t stream_after(Graph *graph, const cudaGraphNode_t *earlier, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!earlier || !job_named(graph, earlier[i]))
            return NULL;
    cudaStream_t stream = object_create(sizeof *stream, OBJECT_STREAM);
    const Node *first = count > 0 ? job_named(graph, earlier[0]) : NULL;
    if (first && ends_branch(graph, first))
        *stream = (struct CUstream_st){.capture = graph, .branch = first->branch};
    else
        add_branch(graph, stream);
    for (size_t i = 0; i < count; i++) {
        Node *node = job_named(graph, earlier[i]);
        if (node->branch != stream->branch) {
            node->is_awaited = true;
            add_node(stream, (Node){NODE_WAIT, .record = (size_t)(node - graph->nodes)});
        }
    }
    return stream;
}

static cudaError_t name_last_node(cudaGraphNode_t *node, cudaStream_t stream, cudaError_t status) {
    *node = status ? NULL : handle_at(stream->capture->node_count - 1);
    object_destroy(stream);
    return status;
}

static cudaError_t launch_in(cudaStream_t stream, const struct cudaKernelNodeParams *launch) {
    const Kernel *kernel = find_kernel(launch->func);
    size_t count = kernel && launch->kernelParams ? kernel->function->parameters.count : 0;
    void **arguments = count ? must_calloc(count, sizeof *arguments) : NULL;
    if (count)
        host_read(arguments, launch->kernelParams, count * sizeof *arguments);
    cudaError_t status = cudaLaunchKernel(launch->func, launch->gridDim, launch->blockDim,
                                          arguments, launch->sharedMemBytes, stream);
    free(arguments);
    return status;
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *pGraphNode, cudaGraph_t graph,
                                   const cudaGraphNode_t *pDependencies, size_t numDependencies,
                                   const struct cudaKernelNodeParams *pNodeParams) {
    cudaStream_t stream = pGraphNode && pNodeParams && is_live(graph, OBJECT_GRAPH)
                              ? stream_after(graph->graph, pDependencies, numDependencies)
                              : NULL;
    return stream ? name_last_node(pGraphNode, stream, launch_in(stream, pNodeParams))
                  : noted(cudaErrorInvalidValue);
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *pGraphNode, cudaGraph_t graph,
                                     const cudaGraphNode_t *pDependencies, size_t numDependencies,
                                     void *dst, const void *src, size_t count,
                                     enum cudaMemcpyKind kind) {
    cudaStream_t stream = pGraphNode && count > 0 && is_live(graph, OBJECT_GRAPH)
                              ? stream_after(graph->graph, pDependencies, numDependencies)
                              : NULL;
    if (!stream)
        return noted(cudaErrorInvalidValue);
    Order order = IN_STREAM(stream);
    return name_last_node(pGraphNode, stream,
                          copy(dst, count, src, count, (Extent){count, 1}, kind, order));
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *numNodes) {
    if (!is_live(graph, OBJECT_GRAPH) || !numNodes)
        return noted(cudaErrorInvalidValue);
    size_t count = 0;
    for (size_t i = 0; i < graph->graph->node_count && (!nodes || count < *numNodes); i++) {
        if (graph->graph->nodes[i].kind != NODE_JOB)
            continue;
        if (nodes)
            nodes[count] = handle_at(i);
        count++;
    }
    for (size_t i = count; nodes && i < *numNodes; i++)
        nodes[i] = NULL;
    *numNodes = count;
    return cudaSuccess;
}

/* An instance is a copy, since either may be changed without the other. */
static Graph *instance_of(const Graph *graph) {
    Graph *instance = copy_of(graph, sizeof *graph);
    instance->branches = copy_of(graph->branches, graph->branch_count * sizeof(Branch));
    instance->nodes = copy_of(graph->nodes, graph->node_count * sizeof(Node));
    for (size_t i = 0; i < graph->node_count; i++) {
        instance->nodes[i].details = copy_of(graph->nodes[i].details, graph->nodes[i].bytes);
        instance->nodes[i].moment = (Frontier){0};
    }
    return instance;
}

static void take_details(Node *node, const Node *from) {
    free(node->details);
    node->details = copy_of(from->details, from->bytes);
    node->bytes = from->bytes;
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t hGraphExec, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *pNodeParams) {
    Node *old = is_live(hGraphExec, OBJECT_RUNNABLE) ? job_named(hGraphExec->graph, node) : NULL;
    if (!old || !pNodeParams)
        return noted(cudaErrorInvalidValue);
    Graph *draft = must_calloc(1, sizeof *draft);
    cudaStream_t stream = stream_after(draft, NULL, 0);
    cudaError_t status = name_last_node(&node, stream, launch_in(stream, pNodeParams));
    if (!status && draft->nodes->job != old->job)
        status = noted(cudaErrorInvalidValue);
    if (!status)
        take_details(old, draft->nodes);
    release(draft);
    return status;
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t hGraphExec, cudaGraph_t hGraph,
                                cudaGraphExecUpdateResultInfo *resultInfo) {
    if (!is_live(hGraphExec, OBJECT_RUNNABLE) || !is_live(hGraph, OBJECT_GRAPH) || !resultInfo)
        return noted(cudaErrorInvalidValue);
    Node *old = hGraphExec->graph->nodes, *fresh = hGraph->graph->nodes;
    size_t count = hGraph->graph->node_count;
    bool is_alike = count == hGraphExec->graph->node_count;
    for (size_t i = 0; i < count && is_alike; i++)
        is_alike = old[i].kind == fresh[i].kind && old[i].job == fresh[i].job &&
                   old[i].branch == fresh[i].branch && old[i].record == fresh[i].record;
    for (size_t i = 0; i < count && is_alike; i++)
        take_details(&old[i], &fresh[i]);
    *resultInfo = (cudaGraphExecUpdateResultInfo){
        .result = is_alike ? cudaGraphExecUpdateSuccess : cudaGraphExecUpdateErrorTopologyChanged};
    return is_alike ? cudaSuccess : noted(cudaErrorGraphExecUpdateFailure);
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
    (*pGraphExec)->graph = instance_of(graph->graph);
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
    for (size_t i = 0; i < graph->branch_count; i++)
        queue_wait(graph->branches[i].queue, queue_end(queue));
    timeline_set_in_graph(true);
    for (size_t i = 0; i < graph->node_count && !has_fault(); i++)
        run_node(graph, &graph->nodes[i]);
    timeline_set_in_graph(false);
    for (size_t i = 0; i < graph->branch_count; i++)
        queue_wait(queue, queue_end(graph->branches[i].queue));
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
