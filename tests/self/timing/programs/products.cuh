/* Work over all pairs: products of square matrices, whose side is a multiple of every tile's, and
 * the forces between bodies. */
#include "launch.cuh"

template <bool X_IS_ROW>
__global__ void multiply_directly(float *c, const float *a, const float *b, int n) {
    int row = X_IS_ROW ? THREAD : THREAD_Y, column = X_IS_ROW ? THREAD_Y : THREAD;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

template <typename T, int TILE>
__global__ void multiply_tiles(T *c, const T *a, const T *b, int n) {
    __shared__ T a_tile[TILE][TILE], b_tile[TILE][TILE];
    int x = (int)threadIdx.x, y = (int)threadIdx.y;
    T sum = 0;
    for (int start = 0; start < n; start += TILE) {
        a_tile[y][x] = a[THREAD_Y * n + start + x];
        b_tile[y][x] = b[(start + y) * n + THREAD];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += a_tile[y][k] * b_tile[k][x];
        __syncthreads();
    }
    c[THREAD_Y * n + THREAD] = sum;
}

/* A block of BN x BK threads makes BN x BN results, and each thread a column of TM. */
template <int BN, int BK>
__global__ void multiply_strips(float *c, const float *a, const float *b, int n) {
    enum { TM = BN / BK };
    __shared__ float a_tile[BN][BK], b_tile[BK][BN];
    int x = (int)threadIdx.x, y = (int)threadIdx.y, own = y * BN + x, top = (int)blockIdx.y * BN;
    float sums[TM] = {};
    for (int start = 0; start < n; start += BK) {
        a_tile[own / BK][own % BK] = a[(top + own / BK) * n + start + own % BK];
        b_tile[y][x] = b[(start + y) * n + THREAD];
        __syncthreads();
        for (int k = 0; k < BK; k++)
            for (int i = 0; i < TM; i++)
                sums[i] += a_tile[y * TM + i][k] * b_tile[k][x];
        __syncthreads();
    }
    for (int i = 0; i < TM; i++)
        c[(top + y * TM + i) * n + THREAD] = sums[i];
}

/* A block of 16 x 16 threads, each of which keeps TM x TM results in registers. */
template <int TM>
__global__ void multiply_in_registers(float *c, const float *a, const float *b, int n) {
    enum { SIDE = 16, BN = SIDE * TM, BK = 8 };
    __shared__ float a_tile[BN][BK], b_tile[BK][BN];
    int x = (int)threadIdx.x, y = (int)threadIdx.y;
    int top = (int)blockIdx.y * BN, left = (int)blockIdx.x * BN;
    float sums[TM][TM] = {};
    for (int start = 0; start < n; start += BK) {
        for (int i = y * SIDE + x; i < BN * BK; i += SIDE * SIDE) {
            a_tile[i / BK][i % BK] = a[(top + i / BK) * n + start + i % BK];
            b_tile[i / BN][i % BN] = b[(start + i / BN) * n + left + i % BN];
        }
        __syncthreads();
        for (int k = 0; k < BK; k++)
            for (int i = 0; i < TM; i++)
                for (int j = 0; j < TM; j++)
                    sums[i][j] += a_tile[y + i * SIDE][k] * b_tile[k][x + j * SIDE];
        __syncthreads();
    }
    for (int i = 0; i < TM; i++)
        for (int j = 0; j < TM; j++)
            c[(top + y + i * SIDE) * n + left + x + j * SIDE] = sums[i][j];
}

/* A body's w is its mass. */
static __device__ void add_pull(float4 *force, float4 body, float4 other) {
    float x = other.x - body.x, y = other.y - body.y, z = other.z - body.z;
    float nearness = rsqrtf(x * x + y * y + z * z + 0.01F);
    float pull = other.w * nearness * nearness * nearness;
    force->x += pull * x;
    force->y += pull * y;
    force->z += pull * z;
}

__global__ void attract_directly(float4 *forces, const float4 *bodies, int n) {
    float4 body = bodies[THREAD], force = {};
    for (int i = 0; i < n; i++)
        add_pull(&force, body, bodies[i]);
    forces[THREAD] = force;
}

__global__ void attract_in_tiles(float4 *forces, const float4 *bodies, int n) {
    __shared__ float4 tile[THREADS];
    float4 body = bodies[THREAD], force = {};
    for (int start = 0; start < n; start += THREADS) {
        tile[threadIdx.x] = bodies[start + threadIdx.x];
        __syncthreads();
        for (int i = 0; i < THREADS; i++)
            add_pull(&force, body, tile[i]);
        __syncthreads();
    }
    forces[THREAD] = force;
}

template <typename T>
static void launch_product(const char *version, Set set,
                           void (*kernel)(T *, const T *, const T *, int), int tile, dim3 block,
                           int recorded_side) {
    int n = sized(recorded_side, tile);
    LAUNCH(version, set,
           kernel<<<dim3(n / tile, n / tile), block>>>(zeros<T>(n * n), reals<T>(n * n),
                                                       reals<T>(n * n), n));
}

static void run_matrix_products(const char *name, int n) {
    dim3 square(16, 16);
    job(name);
    launch_product("direct", FIT, multiply_directly<false>, 16, square, n);
    launch_product("tiles-16", HELD_OUT, multiply_tiles<float, 16>, 16, square, n);
    launch_product("strips", FIT, multiply_strips<64, 8>, 64, dim3(64, 8), n);
    launch_product("registers-8x8", HELD_OUT, multiply_in_registers<8>, 128, square, n);
}

static void run_products(void) {
    run_matrix_products("matmul-256", 256);
    run_matrix_products("matmul-1536", 1536);

    int n = 768;
    dim3 square(16, 16);
    run_matrix_products("matmul-768", n);
    launch_product("x-is-row", FIT, multiply_directly<true>, 16, square, n);
    launch_product("tiles-32", HELD_OUT, multiply_tiles<float, 32>, 32, dim3(32, 32), n);
    launch_product("tiles-16-double", HELD_OUT, multiply_tiles<double, 16>, 16, square, n);
    launch_product("registers-4x4", HELD_OUT, multiply_in_registers<4>, 64, square, n);

    job("bodies-16K");
    n = sized(16 * K, THREADS);
    LAUNCH("direct", FIT,
           attract_directly<<<blocks(n), THREADS>>>(zeros<float4>(n), (float4 *)floats(4 * n), n));
    LAUNCH("tiles", HELD_OUT,
           attract_in_tiles<<<blocks(n), THREADS>>>(zeros<float4>(n), (float4 *)floats(4 * n), n));
}
