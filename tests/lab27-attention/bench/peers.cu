/* cuDNN's fused attention, through its graph interface: a graph of one operation. */
#include "peers.h"

#if __has_include(<cudnn.h>)
#include "bench/cudnn_check.h"
#endif

#if defined(CUDNN_VERSION) && CUDNN_VERSION >= 91300
#include "buffers.h"

#include <initializer_list>
#include <math.h>

typedef cudnnBackendDescriptor_t Descriptor;

enum : int64_t { Q = 1, K, V, OUT, SCALE };

struct Attribute {
    cudnnBackendAttributeName_t name;
    cudnnBackendAttributeType_t type;
    const void *values;
    int64_t count = 1;
};

static Descriptor describe(cudnnBackendDescriptorType_t type,
                           std::initializer_list<Attribute> attributes) {
    Descriptor made;
    CUDNN_CHECK(cudnnBackendCreateDescriptor(type, &made));
    for (const Attribute &a : attributes)
        CUDNN_CHECK(cudnnBackendSetAttribute(made, a.name, a.type, a.count, a.values));
    if (attributes.size() > 0)
        CUDNN_CHECK(cudnnBackendFinalize(made));
    return made;
}

static Descriptor tensor(int64_t id, int64_t heads, int64_t n, int64_t d) {
    const bool is_on_host = id == SCALE;
    const cudnnDataType_t type = is_on_host ? CUDNN_DATA_FLOAT : CUDNN_DATA_HALF;
    const int64_t sizes[] = {1, heads, n, d}, strides[] = {heads * n * d, n * d, d, 1};
    const int64_t alignment = 16;
    return describe(CUDNN_BACKEND_TENSOR_DESCRIPTOR,
                    {{CUDNN_ATTR_TENSOR_UNIQUE_ID, CUDNN_TYPE_INT64, &id},
                     {CUDNN_ATTR_TENSOR_DATA_TYPE, CUDNN_TYPE_DATA_TYPE, &type},
                     {CUDNN_ATTR_TENSOR_DIMENSIONS, CUDNN_TYPE_INT64, sizes, 4},
                     {CUDNN_ATTR_TENSOR_STRIDES, CUDNN_TYPE_INT64, strides, 4},
                     {CUDNN_ATTR_TENSOR_BYTE_ALIGNMENT, CUDNN_TYPE_INT64, &alignment},
                     {CUDNN_ATTR_TENSOR_IS_BY_VALUE, CUDNN_TYPE_BOOLEAN, &is_on_host}});
}

/* With the engine that cuDNN itself ranks first. */
static Descriptor make_plan(cudnnHandle_t handle, int heads, int n, int d) {
    const cudnnBackendAttributeType_t link = CUDNN_TYPE_BACKEND_DESCRIPTOR;
    Descriptor q = tensor(Q, heads, n, d), k = tensor(K, heads, n, d), v = tensor(V, heads, n, d);
    Descriptor out = tensor(OUT, heads, n, d), scale = tensor(SCALE, 1, 1, 1);
    Descriptor operation = describe(CUDNN_BACKEND_OPERATION_SDPA_FWD_DESCRIPTOR,
                                    {{CUDNN_ATTR_OPERATION_SDPA_FWD_QDESC, link, &q},
                                     {CUDNN_ATTR_OPERATION_SDPA_FWD_KDESC, link, &k},
                                     {CUDNN_ATTR_OPERATION_SDPA_FWD_VDESC, link, &v},
                                     {CUDNN_ATTR_OPERATION_SDPA_FWD_ODESC, link, &out},
                                     {CUDNN_ATTR_OPERATION_SDPA_FWD_SCALEDESC, link, &scale}});
    Descriptor graph = describe(CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR,
                                {{CUDNN_ATTR_OPERATIONGRAPH_HANDLE, CUDNN_TYPE_HANDLE, &handle},
                                 {CUDNN_ATTR_OPERATIONGRAPH_OPS, link, &operation}});
    const cudnnBackendHeurMode_t mode = CUDNN_HEUR_MODE_A;
    Descriptor ranking = describe(CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR,
                                  {{CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH, link, &graph},
                                   {CUDNN_ATTR_ENGINEHEUR_MODE, CUDNN_TYPE_HEUR_MODE, &mode}});
    Descriptor engine = describe(CUDNN_BACKEND_ENGINECFG_DESCRIPTOR, {});
    int64_t count = 0;
    CUDNN_CHECK(
        cudnnBackendGetAttribute(ranking, CUDNN_ATTR_ENGINEHEUR_RESULTS, link, 1, &count, &engine));
    if (count == 0)
        errx(EXIT_FAILURE, "cuDNN has no fused attention for this GPU");
    return describe(CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR,
                    {{CUDNN_ATTR_EXECUTION_PLAN_HANDLE, CUDNN_TYPE_HANDLE, &handle},
                     {CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG, link, &engine}});
}

// NOLINTNEXTLINE(readability-non-const-parameter): cuDNN writes `out`
void attend_by_cudnn(const Half *q, const Half *k, const Half *v, Half *out, int heads, int n,
                     int d) {
    static cudnnHandle_t handle;
    static Descriptor plan, arrays;
    static int last_n, last_d;
    static float scale;
    if (!handle)
        CUDNN_CHECK(cudnnCreate(&handle));
    if (n != last_n || d != last_d) {
        last_n = n, last_d = d, scale = 1 / sqrtf((float)d);
        plan = make_plan(handle, heads, n, d);
        int64_t bytes = 0, count = 0;
        CUDNN_CHECK(cudnnBackendGetAttribute(plan, CUDNN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE,
                                             CUDNN_TYPE_INT64, 1, &count, &bytes));
        const int64_t ids[] = {Q, K, V, OUT, SCALE};
        const void *pointers[] = {q, k, v, out, &scale}, *workspace = device_array(bytes + 1, 1);
        arrays =
            describe(CUDNN_BACKEND_VARIANT_PACK_DESCRIPTOR,
                     {{CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS, CUDNN_TYPE_INT64, ids, 5},
                      {CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS, CUDNN_TYPE_VOID_PTR, pointers, 5},
                      {CUDNN_ATTR_VARIANT_PACK_WORKSPACE, CUDNN_TYPE_VOID_PTR, &workspace}});
    }
    CUDNN_CHECK(cudnnBackendExecute(handle, plan, arrays));
}
#endif
