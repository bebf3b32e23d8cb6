/* y = A·x, with the same work for every block, whatever the rows are like.
 *
 * Think of the product as one long walk, in which a step either takes an entry or ends a row. Each
 * block gets STEPS of them. It multiplies its entries, with every load coalesced, and then adds the
 * products up by rows in shared memory. Only its first and last row may be shared with other
 * blocks.
 */
#include "cuda_check.h"
#include "sparse.h"

enum { THREADS = 256, EACH = 5, STEPS = THREADS * EACH };
enum { WARP = 32, TEAM = 8, SHORT_ROW = 64 };
const unsigned ALL_LANES = 0xFFFFFFFF;

/* Finds the row in which each block starts. Row r has ended after row_start[r + 1] + r + 1 steps.
 * A search waits for memory at every round, so TEAM lanes share it, and look at as many rows at
 * once. */
__global__ void cut_kernel(int rows, int blocks, const int *row_start, int *first_row, float *y) {
    int block = (blockIdx.x * blockDim.x + threadIdx.x) / TEAM, member = threadIdx.x % TEAM;
    unsigned team = ((1U << TEAM) - 1) << (threadIdx.x % WARP - member);
    unsigned step = (unsigned)min(block, blocks) * STEPS;
    int ended = 0;
    for (int span = rows + 1; span > 1;) {
        span = (span + TEAM - 1) / TEAM;
        int row = ended + (member + 1) * span - 1;
        bool has_ended = row < rows && (unsigned)row_start[row + 1] + row + 1 <= step;
        ended += span * __popc(__ballot_sync(ALL_LANES, has_ended) & team);
    }
    if (member > 0 || block > blocks)
        return;
    first_row[block] = ended;
    if (ended < rows)
        y[ended] = 0; /* several blocks may add to it */
}

/* Where a row's entries begin and end. Rows from `end` on have none. */
__device__ int2 span_of(int row, int end, const int *row_start) {
    return make_int2(row_start[min(row, end)], row_start[min(row + 1, end)]);
}

/* A gap after every 32 products, so that rows of an even length do not start in the same bank. */
__device__ int padded(int i) {
    return i + i / WARP;
}

/* Every lane brings a row, and gets its sum. It adds a short row alone, and a long one with help.
 */
__device__ float sum_rows(const float *products, int begin, int end) {
    int lane = threadIdx.x % WARP;
    bool is_long = end - begin > SHORT_ROW;
    float sum = 0;
    if (!is_long)
        for (int i = begin; i < end; i++)
            sum += products[padded(i)];
    for (unsigned waiting = __ballot_sync(ALL_LANES, is_long); waiting; waiting &= waiting - 1) {
        int owner = __ffs(waiting) - 1;
        int from = __shfl_sync(ALL_LANES, begin, owner), to = __shfl_sync(ALL_LANES, end, owner);
        float part = 0;
        for (int i = from + lane; i < to; i += WARP)
            part += products[padded(i)];
        for (int distance = WARP / 2; distance > 0; distance /= 2)
            part += __shfl_xor_sync(ALL_LANES, part, distance);
        sum = lane == owner ? part : sum;
    }
    return sum;
}

__global__ void __launch_bounds__(THREADS)
    walk_kernel(int rows, int entries, const int *__restrict__ first_row,
                const int *__restrict__ row_start, const int *__restrict__ column,
                const float *__restrict__ value, const float *__restrict__ x,
                float *__restrict__ y) {
    __shared__ float products[STEPS + STEPS / WARP];
    int top = first_row[blockIdx.x], bottom = first_row[blockIdx.x + 1];
    int first = blockIdx.x * STEPS - top;
    int count = min(STEPS - (bottom - top), entries - first);
    int row = top + threadIdx.x, end = min(bottom + 1, rows), lane = threadIdx.x % WARP;
    int2 span = span_of(row, end, row_start);

    /* All loads are on their way before the first is used. The matrix is read only once, and
     * __ldcs tells the cache to keep x in its place. */
    int columns[EACH];
    float values[EACH];
#pragma unroll
    for (int k = 0; k < EACH; k++) {
        int i = k * THREADS + threadIdx.x;
        columns[k] = i < count ? __ldcs(&column[first + i]) : -1;
        values[k] = i < count ? __ldcs(&value[first + i]) : 0;
    }
#pragma unroll
    for (int k = 0; k < EACH; k++)
        values[k] *= columns[k] >= 0 ? x[columns[k]] : 0;
#pragma unroll
    for (int k = 0; k < EACH; k++)
        products[padded(k * THREADS + threadIdx.x)] = values[k];
    __syncthreads();

    for (; row - lane < end; row += THREADS, span = span_of(row, end, row_start)) {
        float sum = sum_rows(products, max(span.x - first, 0), min(span.y - first, count));
        if (row > top && row < bottom)
            y[row] = sum;
        else if (row < end)
            atomicAdd(&y[row], sum);
    }
}

/* Allocating takes longer than a small product, so the array is kept, and only grows. */
static int *work_array(int length) {
    static int *array, room;
    if (length > room) {
        CUDA_CHECK(cudaFree(array));
        CUDA_CHECK(cudaMalloc(&array, length * sizeof(int)));
        room = length;
    }
    return array;
}

void spmv_fast(int rows, int /* cols */, int entries, const int *row_start, const int *column,
               const float *value, const float *x, float *y) {
    if (rows == 0)
        return;
    int blocks = (rows + entries - 1) / STEPS + 1;
    int *first_row = work_array(blocks + 1);
    cut_kernel<<<blocks / (THREADS / TEAM) + 1, THREADS>>>(rows, blocks, row_start, first_row, y);
    CUDA_CHECK_LAUNCH();
    walk_kernel<<<blocks, THREADS>>>(rows, entries, first_row, row_start, column, value, x, y);
    CUDA_CHECK_LAUNCH();
}
