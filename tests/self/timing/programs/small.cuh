/* Launches that leave most of the card idle: tiny ones, and long ones of a few blocks. */
#include "launch.cuh"

__global__ void scale_and_add(float *y, const float *x, float factor, int n) {
    for (int i = THREAD; i < n; i += GRID_THREADS)
        y[i] += factor * x[i];
}

__global__ void dot_in_strides(float *parts, const float *v, const float *w, int n) {
    float sum = 0;
    for (int i = THREAD; i < n; i += GRID_THREADS)
        sum += v[i] * w[i];
    sum = block_sum(sum);
    if (threadIdx.x == 0)
        parts[blockIdx.x] = sum;
}

__global__ void sum_serially(float *sums, const float *from, int length) {
    float sum = 0;
    for (int i = 0; i < length; i++)
        sum += from[THREAD * length + i];
    sums[THREAD] = sum;
}

__global__ void factor_in_shared(float *matrices) {
    __shared__ float a[WARP][WARP + 1];
    float *matrix = &matrices[blockIdx.x * WARP * WARP];
    int row = LANE;
    for (int i = 0; i < WARP; i++)
        a[i][row] = matrix[i * WARP + row] + (i == row ? WARP : 0);
    __syncthreads();
    for (int j = 0; j < WARP; j++) {
        float sum = a[row][j];
        for (int k = 0; k < j; k++)
            sum -= a[row][k] * a[j][k];
        float pivot = sqrtf(__shfl_sync(ALL_LANES, sum, j));
        a[row][j] = sum / pivot;
        __syncthreads();
    }
    for (int i = 0; i < WARP; i++)
        matrix[i * WARP + row] = a[i][row];
}

__global__ void subtract(double *difference, const double *a, const double *b, size_t n) {
    for (size_t i = THREAD; i < n; i += GRID_THREADS)
        difference[i] = a[i] - b[i];
}

__global__ void largest_of_tree(float *parts, const float *from, int n) {
    __shared__ float largest[THREADS];
    float own = 0;
    for (int i = THREAD; i < n; i += GRID_THREADS)
        own = fmaxf(own, from[i]);
    largest[threadIdx.x] = own;
    for (unsigned gap = blockDim.x / 2; gap > 0; gap /= 2) {
        __syncthreads();
        if (threadIdx.x < gap)
            largest[threadIdx.x] = fmaxf(largest[threadIdx.x], largest[threadIdx.x + gap]);
    }
    if (threadIdx.x == 0)
        parts[blockIdx.x] = largest[0];
}

__global__ void sort_bitonically(float *values) {
    __shared__ float own[THREADS];
    unsigned i = threadIdx.x;
    own[i] = values[THREAD];
    for (unsigned size = 2; size <= THREADS; size *= 2) {
        for (unsigned gap = size / 2; gap > 0; gap /= 2) {
            __syncthreads();
            unsigned other = i ^ gap;
            if (other > i && (own[i] > own[other]) == ((i & size) == 0)) {
                float kept = own[i];
                own[i] = own[other];
                own[other] = kept;
            }
        }
    }
    __syncthreads();
    values[THREAD] = own[i];
}

__global__ void smooth_serially(float *values, int length) {
    float *own = &values[THREAD * length];
    for (int i = 1; i < length; i++)
        own[i] = 0.9F * own[i - 1] + 0.1F * own[i];
}

static void run_grids(const char *name, int recorded_length, int grid) {
    int n = sized(recorded_length, K);
    char version[sizeof "subtract-2147483647"];
    auto named = [&](const char *kernel) {
        snprintf(version, sizeof version, "%s-%d", kernel, grid);
        return version;
    };
    job(name);
    int used = sized(grid, 2);
    LAUNCH(named("axpy"), FIT, scale_and_add<<<used, THREADS>>>(floats(n), floats(n), 2, n));
    LAUNCH(named("dot"), FIT,
           dot_in_strides<<<used, THREADS>>>(zeros<float>(used), floats(n), floats(n), n));
    LAUNCH(named("subtract"), FRESH,
           subtract<<<used, THREADS>>>(zeros<double>(n), reals<double>(n), reals<double>(n), n));
    LAUNCH(named("largest"), FRESH,
           largest_of_tree<<<used, THREADS>>>(zeros<float>(used), floats(n), n));
}

static void run_small(void) {
    run_grids("vectors-1K", K, 4);
    run_grids("vectors-256K", 256 * K, K);
    run_grids("vectors-2M", 2 * M, 1);
    run_grids("vectors-2M", 2 * M, 24);

    job("one-warp-64K");
    int n = sized(64 * K, K);
    LAUNCH("axpy", FIT, scale_and_add<<<1, WARP>>>(floats(n), floats(n), 2, n));
    LAUNCH("serial-sum", FIT, sum_serially<<<1, 1>>>(zeros<float>(1), floats(n), n));
    LAUNCH("smooth", FRESH, smooth_serially<<<1, WARP>>>(floats(n), n / WARP));

    for (int count = 1; count <= 16 * K; count *= 16 * K) {
        int grid = sized(count, 1);
        job(count == 1 ? "one-block" : "batch-16K");
        LAUNCH("cholesky", FIT, factor_in_shared<<<grid, WARP>>>(floats(grid * WARP * WARP)));
        LAUNCH("sort", FRESH, sort_bitonically<<<grid, THREADS>>>(floats(grid * THREADS)));
    }
}
