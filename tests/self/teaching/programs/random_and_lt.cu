/* cuRAND's host calls, against its device functions, and cuBLASLt, against products done by hand.
 */
#include "cases.h"

#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_fp16.h>
#include <curand.h>
#include <curand_kernel.h>
#include <math.h>

#define EXPECT_DONE(call) EXPECT((int)(call) == 0)

static const unsigned long long SEED = 0x123456789AB;

struct Generator {
    curandGenerator_t it;
    explicit Generator(curandRngType_t type, bool is_on_host = false) : it(NULL) {
        EXPECT_DONE((is_on_host ? curandCreateGeneratorHost : curandCreateGenerator)(&it, type));
        EXPECT_DONE(curandSetPseudoRandomGeneratorSeed(it, SEED));
    }
    Generator(const Generator &) = delete;
    ~Generator() {
        EXPECT_DONE(curandDestroyGenerator(it));
    }
};

enum { STREAMS = 4096, TRIED = 3 };

/* Each call below takes a result, or a pair of normal ones, from every stream. */
__global__ void follow_stream(const float *uniform, const double *precise, const float2 *normal,
                              const double2 *log_normal) {
    int stream = (int)threadIdx.x;
    curandStateXORWOW_t state;
    curand_init(SEED, stream, 0, &state);
    EXPECT(uniform[stream] == curand_uniform(&state));
    EXPECT(precise[stream] == curand_uniform_double(&state));
    float2 pair = curand_normal2(&state);
    EXPECT(fabsf(normal[stream].x - (5 + 2 * pair.x)) < 1e-3F);
    EXPECT(fabsf(normal[stream].y - (5 + 2 * pair.y)) < 1e-3F);
    EXPECT(fabs(log(log_normal[stream].y) - curand_normal2_double(&state).y) < 1e-9);
}

CASE(xorwow) {
    Generator generator(CURAND_RNG_PSEUDO_DEFAULT);
    DeviceArray<float> uniform(STREAMS);
    DeviceArray<double> precise(STREAMS);
    DeviceArray<float2> normal(STREAMS);
    DeviceArray<double2> log_normal(STREAMS);
    const size_t both = 2 * (size_t)STREAMS;
    EXPECT_DONE(curandGenerateUniform(generator.it, uniform.at, 1));
    EXPECT_DONE(curandGenerateUniform(generator.it, uniform.at + 1, STREAMS - 1));
    EXPECT_DONE(curandGenerateUniformDouble(generator.it, precise.at, STREAMS));
    EXPECT(curandGenerateNormal(generator.it, (float *)normal.at, 3, 5, 2) ==
           CURAND_STATUS_LENGTH_NOT_MULTIPLE);
    EXPECT_DONE(curandGenerateNormal(generator.it, (float *)normal.at, both, 5, 2));
    EXPECT_DONE(curandGenerateLogNormalDouble(generator.it, (double *)log_normal.at, both, 0, 1));
    follow_stream<<<1, TRIED>>>(uniform.at, precise.at, normal.at, log_normal.at);
    EXPECT_OK(cudaDeviceSynchronize());
}

template <class State>
__global__ void expect_word(unsigned word, int stream, unsigned long long offset) {
    State state;
    curand_init(SEED, stream, offset, &state);
    EXPECT(curand(&state) == word);
}

CASE(offsets_on_the_host) {
    Generator xorwow(CURAND_RNG_PSEUDO_XORWOW, true);
    Generator philox(CURAND_RNG_PSEUDO_PHILOX4_32_10, true);
    unsigned word = 0;
    EXPECT_DONE(curandSetGeneratorOffset(xorwow.it, 11 * STREAMS + 2));
    EXPECT_DONE(curandGenerate(xorwow.it, &word, 1));
    expect_word<curandStateXORWOW_t><<<1, 1>>>(word, 2, 11);
    EXPECT_DONE(curandSetGeneratorOffset(philox.it, 4 * (65536 + 7) + 2));
    EXPECT_DONE(curandGenerate(philox.it, &word, 1));
    expect_word<curandStatePhilox4_32_10_t><<<1, 1>>>(word, 7, 4 + 2);
}

enum { M = 8, N = 16, K = 24, STRIDE = 32, STEP = STRIDE * STRIDE, BATCH = 2 };

template <class T> struct Matrices : Buffer<T> {
    cublasLtMatrixLayout_t layout;
    cublasLtOrder_t order;
    Matrices(int rows, int columns, cublasLtOrder_t order)
        : Buffer<T>(BATCH * STEP), layout(NULL), order(order) {
        const int32_t count = BATCH;
        const int64_t step = STEP;
        cudaDataType type = sizeof(T) == sizeof(float) ? CUDA_R_32F : CUDA_R_16F;
        EXPECT_DONE(cublasLtMatrixLayoutCreate(&layout, type, rows, columns, STRIDE));
        set(CUBLASLT_MATRIX_LAYOUT_ORDER, order);
        set(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, count);
        set(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, step);
        for (int i = 0; i < BATCH * STEP; i++)
            this->at[i] = (T)(float)((i + rows) % 7 - 3);
    }
    ~Matrices() {
        EXPECT_DONE(cublasLtMatrixLayoutDestroy(layout));
    }
    template <class Value> void set(cublasLtMatrixLayoutAttribute_t attribute, Value value) {
        EXPECT_DONE(cublasLtMatrixLayoutSetAttribute(layout, attribute, &value, sizeof value));
    }
    float operator()(int batch, int row, int column) const {
        bool by_rows = order == CUBLASLT_ORDER_ROW;
        return this->at[batch * STEP + (by_rows ? row * STRIDE + column : column * STRIDE + row)];
    }
};

/* D = 2 A^T B + 3 C */
template <class Input>
static void expect_product(cublasLtHandle_t handle, cublasLtOrder_t of_inputs,
                           cublasLtOrder_t of_result) {
    Matrices<Input> a(K, M, of_inputs);
    Matrices<Input> b(K, N, of_inputs);
    Matrices<float> c(M, N, of_result);
    Matrices<float> d(M, N, of_result);
    memset(d.at, 0, sizeof(float) * BATCH * STEP);
    const float alpha = 2;
    const float beta = 3;
    const cublasOperation_t turned = CUBLAS_OP_T;
    cublasLtMatmulDesc_t operation = NULL;
    cublasLtMatmulPreference_t preference = NULL;
    cublasLtMatmulHeuristicResult_t best;
    int found = 0;
    EXPECT_DONE(cublasLtMatmulDescCreate(&operation, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    EXPECT_DONE(cublasLtMatmulPreferenceCreate(&preference));
    EXPECT(cublasLtMatmul(handle, operation, &alpha, a.at, a.layout, b.at, b.layout, &beta, c.at,
                          c.layout, d.at, d.layout, NULL, NULL, 0,
                          NULL) == CUBLAS_STATUS_INVALID_VALUE);
    EXPECT_DONE(cublasLtMatmulDescSetAttribute(operation, CUBLASLT_MATMUL_DESC_TRANSA, &turned,
                                               sizeof turned));
    EXPECT_DONE(cublasLtMatmulAlgoGetHeuristic(handle, operation, a.layout, b.layout, c.layout,
                                               d.layout, preference, 1, &best, &found));
    EXPECT(found == 1);
    EXPECT_DONE(cublasLtMatmul(handle, operation, &alpha, a.at, a.layout, b.at, b.layout, &beta,
                               c.at, c.layout, d.at, d.layout, &best.algo, NULL, 0, NULL));
    EXPECT_OK(cudaDeviceSynchronize());
    int wrong = 0;
    for (int i = 0; i < BATCH * M * N; i++) {
        int batch = i / (M * N), row = i % M, column = i / M % N;
        float sum = 0;
        for (int k = 0; k < K; k++)
            sum += a(batch, k, row) * b(batch, k, column);
        wrong += d(batch, row, column) != alpha * sum + beta * c(batch, row, column);
    }
    EXPECT(wrong == 0);
    EXPECT_DONE(cublasLtMatmulPreferenceDestroy(preference));
    EXPECT_DONE(cublasLtMatmulDescDestroy(operation));
}

CASE(lt_products) {
    cublasLtHandle_t handle = NULL;
    EXPECT_DONE(cublasLtCreate(&handle));
    expect_product<float>(handle, CUBLASLT_ORDER_COL, CUBLASLT_ORDER_COL);
    expect_product<float>(handle, CUBLASLT_ORDER_ROW, CUBLASLT_ORDER_ROW);
    expect_product<__half>(handle, CUBLASLT_ORDER_COL, CUBLASLT_ORDER_ROW);
    EXPECT_DONE(cublasLtDestroy(handle));

    cublasHandle_t blas = NULL;
    EXPECT_DONE(cublasCreate(&blas));
    expect_product<float>((cublasLtHandle_t)blas, CUBLASLT_ORDER_ROW, CUBLASLT_ORDER_COL);
    EXPECT_DONE(cublasDestroy(blas));
}

int main(int argc, char **argv) {
    return run_cases(argc, argv);
}
