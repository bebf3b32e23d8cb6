/* cuBLASLt, as far as a plain or strided product. Its descriptors are handles that keep numbers. */
#include "libraries/blas.h"

#include "base/alloc.h"
#include "machine/host.h"

#include <cublasLt.h>
#include <stdlib.h>

enum { MAX_ATTRIBUTES = 16 };

/* The size of each attribute that is modelled. */
typedef struct {
    const char *noun;
    uint8_t bytes[MAX_ATTRIBUTES];
} Kind;

static const Kind LAYOUT = {"cuBLASLt matrix layout",
                            {[CUBLASLT_MATRIX_LAYOUT_TYPE] = 4,
                             [CUBLASLT_MATRIX_LAYOUT_ORDER] = 4,
                             [CUBLASLT_MATRIX_LAYOUT_ROWS] = 8,
                             [CUBLASLT_MATRIX_LAYOUT_COLS] = 8,
                             [CUBLASLT_MATRIX_LAYOUT_LD] = 8,
                             [CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT] = 4,
                             [CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET] = 8}};

static const Kind OPERATION = {"cuBLASLt matmul descriptor",
                               {[CUBLASLT_MATMUL_DESC_COMPUTE_TYPE] = 4,
                                [CUBLASLT_MATMUL_DESC_SCALE_TYPE] = 4,
                                [CUBLASLT_MATMUL_DESC_POINTER_MODE] = 4,
                                [CUBLASLT_MATMUL_DESC_TRANSA] = 4,
                                [CUBLASLT_MATMUL_DESC_TRANSB] = 4,
                                [CUBLASLT_MATMUL_DESC_TRANSC] = 4,
                                [CUBLASLT_MATMUL_DESC_EPILOGUE] = 4,
                                [CUBLASLT_MATMUL_DESC_BIAS_POINTER] = 8,
                                [CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET] = 4}};

/* These only guide the choice of an algorithm, and there is one. */
static const Kind PREFERENCE = {"cuBLASLt preference",
                                {[CUBLASLT_MATMUL_PREF_SEARCH_MODE] = 4,
                                 [CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES] = 8,
                                 [CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK] = 4,
                                 [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES] = 4,
                                 [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES] = 4,
                                 [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES] = 4,
                                 [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES] = 4,
                                 [CUBLASLT_MATMUL_PREF_MAX_WAVES_COUNT] = 4,
                                 [CUBLASLT_MATMUL_PREF_IMPL_MASK] = 8}};

typedef struct {
    int64_t of[MAX_ATTRIBUTES];
} Values;

static cublasStatus_t create(void *descriptor, const Kind *kind, Values values) {
    if (!descriptor)
        return CUBLAS_STATUS_INVALID_VALUE;
    Handle *handle = *(Handle **)descriptor = handle_create(kind->noun);
    handle->state = memcpy(must_calloc(1, sizeof values), &values, sizeof values);
    return CUBLAS_STATUS_SUCCESS;
}

/* NULL unless it is a live descriptor of that kind. */
static Values *values_of(const void *descriptor, const Kind *kind, const char *function) {
    const Handle *handle = handle_find(descriptor, function);
    return handle && handle->noun == kind->noun ? handle->state : NULL;
}

/* Nothing on the device needs a descriptor, so unlike a library's handle it goes without a wait. */
static cublasStatus_t destroy(const void *descriptor, const char *function) {
    Handle *handle = handle_find(descriptor, function);
    if (handle) {
        handle->is_destroyed = true;
        free(handle->state);
    }
    return CUBLAS_STATUS_SUCCESS;
}

static size_t attribute_bytes(const Kind *kind, unsigned attribute) {
    if (attribute >= MAX_ATTRIBUTES || kind->bytes[attribute] == 0)
        finding_unsupported(calling_place(), "the simulator lacks attribute %u of a %s", attribute,
                            kind->noun);
    return kind->bytes[attribute];
}

static cublasStatus_t set(Values *values, unsigned attribute, size_t bytes, const void *buffer,
                          size_t given) {
    if (!values || !buffer || given != bytes)
        return CUBLAS_STATUS_INVALID_VALUE;
    values->of[attribute] = 0;
    host_read(&values->of[attribute], buffer, bytes);
    return CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t get(const Values *values, unsigned attribute, size_t bytes, void *buffer,
                          size_t given, size_t *written) {
    if (!values || (given == 0 ? !written : !buffer || given != bytes))
        return CUBLAS_STATUS_INVALID_VALUE;
    if (given > 0)
        host_write(buffer, &values->of[attribute], bytes);
    if (written)
        *written = bytes;
    return CUBLAS_STATUS_SUCCESS;
}

// NOLINTBEGIN(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name)
#define DESCRIPTOR(name, Attribute, kind)                                                          \
    cublasStatus_t name##Destroy(name##_t descriptor) {                                            \
        return destroy(descriptor, __func__);                                                      \
    }                                                                                              \
    cublasStatus_t name##SetAttribute(name##_t descriptor, Attribute attr, const void *buf,        \
                                      size_t sizeInBytes) {                                        \
        return set(values_of(descriptor, &kind, __func__), attr, attribute_bytes(&kind, attr),     \
                   buf, sizeInBytes);                                                              \
    }                                                                                              \
    cublasStatus_t name##GetAttribute(name##_t descriptor, Attribute attr, void *buf,              \
                                      size_t sizeInBytes, size_t *sizeWritten) {                   \
        return get(values_of(descriptor, &kind, __func__), attr, attribute_bytes(&kind, attr),     \
                   buf, sizeInBytes, sizeWritten);                                                 \
    }

DESCRIPTOR(cublasLtMatrixLayout, cublasLtMatrixLayoutAttribute_t, LAYOUT)
DESCRIPTOR(cublasLtMatmulDesc, cublasLtMatmulDescAttributes_t, OPERATION)
DESCRIPTOR(cublasLtMatmulPreference, cublasLtMatmulPreferenceAttributes_t, PREFERENCE)
// NOLINTEND(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name)

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *matLayout, cudaDataType type,
                                          uint64_t rows, uint64_t cols, int64_t ld) {
    return create(matLayout, &LAYOUT,
                  (Values){{[CUBLASLT_MATRIX_LAYOUT_TYPE] = type,
                            [CUBLASLT_MATRIX_LAYOUT_ROWS] = (int64_t)rows,
                            [CUBLASLT_MATRIX_LAYOUT_COLS] = (int64_t)cols,
                            [CUBLASLT_MATRIX_LAYOUT_LD] = ld,
                            [CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT] = 1}});
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *matmulDesc,
                                        cublasComputeType_t computeType, cudaDataType_t scaleType) {
    return create(matmulDesc, &OPERATION,
                  (Values){{[CUBLASLT_MATMUL_DESC_COMPUTE_TYPE] = computeType,
                            [CUBLASLT_MATMUL_DESC_SCALE_TYPE] = scaleType,
                            [CUBLASLT_MATMUL_DESC_EPILOGUE] = CUBLASLT_EPILOGUE_DEFAULT}});
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *pref) {
    enum { ALIGNMENT = 256 };
    return create(
        pref, &PREFERENCE,
        (Values){{[CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK] = CUBLASLT_REDUCTION_SCHEME_MASK,
                  [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES] = ALIGNMENT,
                  [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES] = ALIGNMENT,
                  [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES] = ALIGNMENT,
                  [CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES] = ALIGNMENT,
                  [CUBLASLT_MATMUL_PREF_IMPL_MASK] = -1}});
}

cublasStatus_t cublasLtCreate(cublasLtHandle_t *lightHandle) {
    return blas_status(library_create(lightHandle, "cuBLASLt handle") ? CALL_NO_HANDLE : CALL_GOOD);
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t lightHandle) {
    return blas_status(library_destroy(lightHandle, __func__));
}

size_t cublasLtGetVersion(void) {
    return CUBLAS_VERSION;
}

static bool is_by_rows(const Values *layout) {
    if (layout->of[CUBLASLT_MATRIX_LAYOUT_ORDER] > CUBLASLT_ORDER_ROW)
        finding_unsupported(calling_place(), "the simulator's cuBLASLt lacks the tiled orders");
    return layout->of[CUBLASLT_MATRIX_LAYOUT_ORDER] == CUBLASLT_ORDER_ROW;
}

/* A matrix that is stored by rows is its transpose stored by columns. */
static Factor factor_of(const char *name, const Values *layout, bool is_transposed) {
    int64_t rows = layout->of[CUBLASLT_MATRIX_LAYOUT_ROWS];
    int64_t columns = layout->of[CUBLASLT_MATRIX_LAYOUT_COLS];
    bool by_rows = is_by_rows(layout);
    return (Factor){whole(name, NULL, by_rows ? columns : rows, by_rows ? rows : columns,
                          layout->of[CUBLASLT_MATRIX_LAYOUT_LD]),
                    is_transposed != by_rows ? CblasTrans : CblasNoTrans};
}

static Type type_in(const Values *layout) {
    return element_type((cudaDataType)layout->of[CUBLASLT_MATRIX_LAYOUT_TYPE]);
}

enum { A, B, C, D, MATRICES };

typedef struct {
    Product product; /* with no pointers yet */
    bool is_swapped; /* for a result by rows, whose transpose is B's times A's */
    int count, pointer_mode;
    long long steps[MATRICES];
} Plan;

static void require_plain(const Values *operation) {
    const char *extra =
        operation->of[CUBLASLT_MATMUL_DESC_EPILOGUE] != CUBLASLT_EPILOGUE_DEFAULT ? "epilogues"
        : operation->of[CUBLASLT_MATMUL_DESC_POINTER_MODE] > CUBLASLT_POINTER_MODE_DEVICE
            ? "vectors of scalars"
            : NULL;
    if (extra)
        finding_unsupported(calling_place(), "the simulator's cuBLASLt lacks %s", extra);
}

static cublasStatus_t make_plan(const char *function, cublasLtMatmulDesc_t descriptor,
                                const cublasLtMatrixLayout_t descriptors[MATRICES], Plan *plan) {
    const Values *operation = values_of(descriptor, &OPERATION, function);
    const Values *layouts[MATRICES];
    for (int i = A; i < MATRICES; i++) {
        layouts[i] = values_of(descriptors[i], &LAYOUT, function);
        if (!operation || !layouts[i])
            return CUBLAS_STATUS_INVALID_VALUE;
        plan->steps[i] = layouts[i]->of[CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET];
    }
    require_plain(operation);
    int64_t of_a = operation->of[CUBLASLT_MATMUL_DESC_TRANSA];
    int64_t of_b = operation->of[CUBLASLT_MATMUL_DESC_TRANSB];
    bool swaps = plan->is_swapped = is_by_rows(layouts[D]);
    Factor a = factor_of("A", layouts[A], (of_a != CUBLAS_OP_N) != swaps);
    Factor b = factor_of("B", layouts[B], (of_b != CUBLAS_OP_N) != swaps);
    Product *p = &plan->product;
    *p = (Product){.input = type_in(layouts[A]),
                   .output = type_in(layouts[D]),
                   .scalars =
                       element_type((cudaDataType)operation->of[CUBLASLT_MATMUL_DESC_SCALE_TYPE]),
                   .a = swaps ? b : a,
                   .b = swaps ? a : b,
                   .addend = factor_of("C", layouts[C], false).stored,
                   .c = factor_of("D", layouts[D], false).stored};
    plan->pointer_mode = (int)operation->of[CUBLASLT_MATMUL_DESC_POINTER_MODE];
    plan->count = (int)layouts[D]->of[CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT];
    cublasComputeType_t compute =
        (cublasComputeType_t)operation->of[CUBLASLT_MATMUL_DESC_COMPUTE_TYPE];
    if (of_a > CUBLAS_OP_C || of_b > CUBLAS_OP_C || !has_room(a.stored) || !has_room(b.stored) ||
        !has_room(p->addend) || !has_room(p->c) || rows_of(p->a) != p->c.rows ||
        columns_of(p->a) != rows_of(p->b) || columns_of(p->b) != p->c.columns)
        return CUBLAS_STATUS_INVALID_VALUE;
    if (is_by_rows(layouts[C]) != swaps || type_in(layouts[B]) != p->input ||
        p->addend.rows != p->c.rows || p->addend.columns != p->c.columns)
        return CUBLAS_STATUS_INVALID_VALUE;
    for (int i = A; i < D; i++)
        if (layouts[i]->of[CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT] != plan->count)
            return CUBLAS_STATUS_INVALID_VALUE;
    if (operation->of[CUBLASLT_MATMUL_DESC_TRANSC] != CUBLAS_OP_N ||
        type_in(layouts[C]) != p->output || !types_agree(*p, p->input, compute))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(
    cublasLtHandle_t lightHandle, cublasLtMatmulDesc_t operationDesc, cublasLtMatrixLayout_t Adesc,
    cublasLtMatrixLayout_t Bdesc, cublasLtMatrixLayout_t Cdesc, cublasLtMatrixLayout_t Ddesc,
    cublasLtMatmulPreference_t preference, int requestedAlgoCount,
    cublasLtMatmulHeuristicResult_t heuristicResultsArray[], int *returnAlgoCount) {
    if (!handle_find(lightHandle, __func__))
        return CUBLAS_STATUS_NOT_INITIALIZED;
    if (!values_of(preference, &PREFERENCE, __func__) || requestedAlgoCount <= 0 ||
        !heuristicResultsArray || !returnAlgoCount)
        return CUBLAS_STATUS_INVALID_VALUE;
    Plan plan;
    cublasStatus_t status = make_plan(
        __func__, operationDesc, (cublasLtMatrixLayout_t[]){Adesc, Bdesc, Cdesc, Ddesc}, &plan);
    if (status != CUBLAS_STATUS_SUCCESS)
        return status;
    *returnAlgoCount = 1;
    heuristicResultsArray[0] = (cublasLtMatmulHeuristicResult_t){.wavesCount = 1};
    return status;
}

static cublasStatus_t run_plan(Call call, Plan plan, const void *const matrices[MATRICES]) {
    int left = plan.is_swapped ? B : A;
    int right = plan.is_swapped ? A : B;
    Product p = plan.product;
    for (int i = 0; i < plan.count && is_good(&call); i++) {
        p.a.stored.pointer = moved(matrices[left], i * plan.steps[left], p.input);
        p.b.stored.pointer = moved(matrices[right], i * plan.steps[right], p.input);
        p.addend.pointer = moved(matrices[C], i * plan.steps[C], p.output);
        p.c.pointer = moved(matrices[D], i * plan.steps[D], p.output);
        multiply(&call, p);
    }
    return blas_status(call.state);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cublasStatus_t cublasLtMatmul(cublasLtHandle_t lightHandle, cublasLtMatmulDesc_t computeDesc,
                              const void *alpha, const void *a, cublasLtMatrixLayout_t Adesc,
                              const void *b, cublasLtMatrixLayout_t Bdesc, const void *beta,
                              const void *c, cublasLtMatrixLayout_t Cdesc, void *d,
                              cublasLtMatrixLayout_t Ddesc, const cublasLtMatmulAlgo_t *algo,
                              void *workspace, size_t workspaceSizeInBytes, cudaStream_t stream) {
    (void)algo;
    Handle *handle = handle_find(lightHandle, __func__);
    if (!handle)
        return CUBLAS_STATUS_NOT_INITIALIZED;
    Plan plan;
    cublasStatus_t status = make_plan(
        __func__, computeDesc, (cublasLtMatrixLayout_t[]){Adesc, Bdesc, Cdesc, Ddesc}, &plan);
    if (status != CUBLAS_STATUS_SUCCESS)
        return status;
    if (c == d && plan.product.addend.stride != plan.product.c.stride)
        return CUBLAS_STATUS_INVALID_VALUE;
    plan.product.alpha = alpha;
    plan.product.beta = beta;

    /* A cuBLAS handle serves too, and keeps its own settings. */
    Handle kept = *handle;
    handle->stream = stream;
    handle->pointer_mode = plan.pointer_mode;
    Call call = call_begin(__func__, handle, 0);
    call_needs_workspace(&call, workspace, (int64_t)workspaceSizeInBytes,
                         workspace ? workspaceSizeInBytes : 0);
    status = run_plan(call, plan, (const void *[]){a, b, c, d});
    *handle = kept;
    return status;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
