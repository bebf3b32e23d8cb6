/* Kernels of the sort that a course's projects hold, each mixing several costs. */
#include "launch.cuh"

enum { CLUSTERS = 16, TAPS = 33, BINS = 64 };

static __constant__ float weights[TAPS];

template <typename T> __global__ void normalise(T *values, int rounds) {
    T x = values[THREAD];
    for (int i = 0; i < rounds; i++)
        x = (x + 2) / sqrt(x * x + 1);
    values[THREAD] = x;
}

__global__ void add_to_shared_bins(float *sums, const int *keys, int n) {
    __shared__ float own[BINS];
    if (threadIdx.x < BINS)
        own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = THREAD; i < n; i += GRID_THREADS)
        atomicAdd(&own[keys[i]], 0.5F);
    __syncthreads();
    if (threadIdx.x < BINS)
        atomicAdd(&sums[threadIdx.x], own[threadIdx.x]);
}

__global__ void total_under_lock(float *total, int *lock, const float *from) {
    float sum = block_sum(from[THREAD]);
    if (threadIdx.x != 0)
        return;
    while (atomicCAS(lock, 0, 1) != 0)
        continue;
    __threadfence();
    *total += sum;
    __threadfence();
    atomicExch(lock, 0);
}

__global__ void add_to_bins(double *sums, const int *keys) {
    atomicAdd(&sums[keys[THREAD]], 0.5);
}

__global__ void largest_in_bins(int *largest, const int *keys, int n) {
    __shared__ int own[BINS];
    if (threadIdx.x < BINS)
        own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = THREAD; i < n; i += GRID_THREADS)
        atomicMax(&own[keys[i]], i);
    __syncthreads();
    if (threadIdx.x < BINS)
        atomicMax(&largest[threadIdx.x], own[threadIdx.x]);
}

__global__ void dot_of_doubles(double *total, const double *v, const double *w, int n) {
    double sum = 0;
    for (int i = THREAD; i < n; i += GRID_THREADS)
        sum += v[i] * w[i];
    for (int gap = WARP / 2; gap > 0; gap /= 2)
        sum += __shfl_down_sync(ALL_LANES, sum, gap);
    if (LANE == 0)
        atomicAdd(total, sum);
}

__global__ void softmax_by_warps(float *to, const float *from, int width) {
    int start = THREAD / WARP * width;
    float sum = 0;
    for (int i = LANE; i < width; i += WARP)
        sum += expf(from[start + i]);
    sum = __shfl_sync(ALL_LANES, warp_sum(sum), 0);
    for (int i = LANE; i < width; i += WARP)
        to[start + i] = expf(from[start + i]) / sum;
}

__global__ void softmax_by_threads(float *to, const float *from, int width) {
    int start = THREAD * width;
    float sum = 0;
    for (int i = 0; i < width; i++)
        sum += expf(from[start + i]);
    for (int i = 0; i < width; i++)
        to[start + i] = expf(from[start + i]) / sum;
}

__global__ void price_options(float *prices, const float *stocks, const float *years) {
    float stock = 20 + 20 * stocks[THREAD], time = 0.25F + years[THREAD],
          spread = 0.3F * sqrtf(time);
    float d = (logf(stock / 30) + 0.065F * time) / spread;
    prices[THREAD] = stock * normcdff(d) - 30 * expf(-0.02F * time) * normcdff(d - spread);
}

__global__ void nearest_centres(int *labels, const float4 *points, const float4 *centres) {
    float4 point = points[THREAD];
    float least = INFINITY;
    int label = 0;
    for (int i = 0; i < CLUSTERS; i++) {
        float x = point.x - centres[i].x, y = point.y - centres[i].y, z = point.z - centres[i].z;
        float distance = x * x + y * y + z * z;
        if (distance < least)
            least = distance, label = i;
    }
    labels[THREAD] = label;
}

__global__ void filter_with_constants(float *to, const float *from) {
    float sum = 0;
    for (int i = 0; i < TAPS; i++)
        sum += weights[i] * from[THREAD + i];
    to[THREAD] = sum;
}

__global__ void to_grey(unsigned char *grey, const unsigned char *colours) {
    const unsigned char *pixel = &colours[3 * THREAD];
    grey[THREAD] = (unsigned char)(0.3F * pixel[0] + 0.59F * pixel[1] + 0.11F * pixel[2]);
}

__global__ void live(unsigned char *next, const unsigned char *cells, int side) {
    int neighbours = 0, own = cells[THREAD_Y * side + THREAD];
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            neighbours += cells[(THREAD_Y + dy + side) % side * side + (THREAD + dx + side) % side];
    next[THREAD_Y * side + THREAD] = neighbours == 3 || (own && neighbours == 4);
}

__global__ void throw_darts(int *hits, int darts) {
    unsigned long long state = THREAD;
    int inside = 0;
    for (int i = 0; i < darts; i++) {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        float x = (float)(state >> 40) * 0x1p-24F, y = (float)(state >> 16 & 0xFFFFFF) * 0x1p-24F;
        inside += x * x + y * y < 1;
    }
    hits[THREAD] = inside;
}

__global__ void multiply_complex(double2 *products, const double2 *a, const double2 *b) {
    double2 x = a[THREAD], y = b[THREAD];
    products[THREAD] = make_double2(x.x * y.x - x.y * y.y, x.x * y.y + x.y * y.x);
}

static void run_contended(void) {
    job("bins-4M-in-64");
    int n = sized(4 * M, K), grid = sized(4 * SMS, 2);
    LAUNCH("shared-floats", FIT,
           add_to_shared_bins<<<grid, THREADS>>>(zeros<float>(BINS), integers(n, BINS), n));
    LAUNCH("global-doubles", FRESH,
           add_to_bins<<<blocks(n), THREADS>>>(zeros<double>(BINS), integers(n, BINS)));
    LAUNCH("shared-largest", FRESH,
           largest_in_bins<<<grid, THREADS>>>(zeros<int>(BINS), integers(n, BINS), n));

    job("locked-total");
    for (int count = 32; count <= 512; count *= 16)
        LAUNCH(count == 32 ? "32-blocks" : "512-blocks", FIT,
               total_under_lock<<<sized(count, 2), THREADS>>>(zeros<float>(1), zeros<int>(1),
                                                              floats(count * THREADS)));

    job("dot-4M-doubles");
    for (int each = 1; each <= 32; each *= 32)
        LAUNCH(each == 1 ? "one-each" : "32-each", FRESH,
               dot_of_doubles<<<blocks(n / each), THREADS>>>(zeros<double>(1), reals<double>(n),
                                                             reals<double>(n), n));
}

static void run_applications(void) {
    run_contended();

    job("normalise-1M");
    int n = sized(M, K), rounds = sized(64, 2);
    LAUNCH("float", FIT, normalise<<<blocks(n), THREADS>>>(floats(n), rounds));
    LAUNCH("double", FIT, normalise<<<blocks(n), THREADS>>>(reals<double>(n), rounds));
    job("darts-1M");
    LAUNCH("plain", FRESH, throw_darts<<<blocks(n), THREADS>>>(zeros<int>(n), 4 * rounds));

    job("softmax-16Kx256");
    int rows = sized(16 * K, THREADS), width = sized(256, WARP);
    n = rows * width;
    LAUNCH("warps", FRESH,
           softmax_by_warps<<<blocks(rows * WARP), THREADS>>>(zeros<float>(n), floats(n), width));
    LAUNCH("threads", FRESH,
           softmax_by_threads<<<blocks(rows), THREADS>>>(zeros<float>(n), floats(n), width));

    job("elements-4M");
    n = sized(4 * M, K);
    LAUNCH("options", FRESH,
           price_options<<<blocks(n), THREADS>>>(zeros<float>(n), floats(n), floats(n)));
    LAUNCH("centres", FRESH,
           nearest_centres<<<blocks(n), THREADS>>>(zeros<int>(n), (float4 *)floats(4 * n),
                                                   (float4 *)floats(4 * CLUSTERS)));
    LAUNCH("filter", FRESH,
           filter_with_constants<<<blocks(n), THREADS>>>(zeros<float>(n), floats(n + TAPS)));
    LAUNCH("grey", FRESH,
           to_grey<<<blocks(n), THREADS>>>(zeros<unsigned char>(n), zeros<unsigned char>(3 * n)));
    LAUNCH("complex", FRESH,
           multiply_complex<<<blocks(n), THREADS>>>(zeros<double2>(n),
                                                    (double2 *)reals<double>(2 * n),
                                                    (double2 *)reals<double>(2 * n)));

    job("life-4096");
    int side = sized(4 * K, WARP);
    for (int wide = 32; wide >= 2; wide /= 16) {
        dim3 block(wide, wide == 32 ? 8 : 32);
        LAUNCH(wide == 32 ? "32x8" : "2x32", FRESH,
               live<<<square_grid(side, block), block>>>(zeros<unsigned char>(side * side),
                                                         zeros<unsigned char>(side * side), side));
    }
}
