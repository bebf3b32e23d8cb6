/* What the tests of gdb step through. They name a line by the word in its comment. */
#include <assert.h>
#include <cooperative_groups.h>
#include <stdio.h>
#include <string.h>

namespace shapes {
enum Side { LEFT, RIGHT };
}

struct Pair {
    float value;
    int tag;
};

__device__ int counter;
__constant__ float weights[2] = {0.5f, 1.5f};

static __device__ float square(float x) {
    return x * x; /* square */
}

__device__ Pair pair_of(float x, int tag) {
    Pair pair = {square(x), tag}; /* pair */
    return pair;
}

__device__ __forceinline__ int at_most(int value, int limit) {
    int less = value > limit ? limit : value;
    return less; /* inlined */
}

template <typename Value, int COUNT> __global__ void sum(const Value *in, Value *out) {
    __shared__ Value tile[COUNT];
    unsigned i = blockIdx.x * COUNT + threadIdx.x; /* first */
    tile[threadIdx.x] = in[i];
    cooperative_groups::this_thread_block().sync(); /* barrier */
    for (unsigned half = COUNT / 2; half > 0; half /= 2) {
        if (threadIdx.x < half)
            tile[threadIdx.x] += tile[threadIdx.x + half]; /* fold */
        __syncthreads();
    }
    if (threadIdx.x == 0)
        out[blockIdx.x] = tile[0];
}

__global__ void cube(Pair *out, Pair base) {
    extern __shared__ float room[];
    int me = threadIdx.x + 4 * (threadIdx.y + 4 * threadIdx.z);
    shapes::Side side = me % 2 ? shapes::RIGHT : shapes::LEFT;
    room[me] = me + 100 * blockIdx.y;
    __syncthreads();
    int capped = at_most(me, 5);
    Pair pair = pair_of(base.value + capped, side); /* call */
    pair.value += weights[1] * room[0];
    out[64 * blockIdx.y + me] = pair;
    atomicAdd(&counter, 1);
}

__global__ void race(int *out) {
    __shared__ int cells[64];
    int me = threadIdx.x;
    cells[me] = me;           /* write */
    out[me] = cells[63 - me]; /* read */
}

__global__ void overrun(int *out, int forbidden) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    assert(i != forbidden);
    out[i] = i; /* stray */
}

/* The simulator has a function of this name too. */
__global__ void wait_for(const volatile int *flag) {
    for (int turns = 0; turns == 0 || *flag == 1;)
        turns++;
}

int main(int argc, char **argv) {
    const char *scene = argc > 1 ? argv[1] : ""; /* main */
    int numbers[256], *in, *out;
    Pair *pairs;
    for (int i = 0; i < 256; i++)
        numbers[i] = i;
    cudaMalloc(&in, sizeof numbers);
    cudaMalloc(&out, 100 * sizeof *out);
    cudaMalloc(&pairs, 128 * sizeof *pairs);
    cudaMemcpy(in, numbers, sizeof numbers, cudaMemcpyHostToDevice);
    sum<int, 64><<<4, 64>>>(in, out); /* launch */
    cube<<<dim3(1, 2), dim3(4, 4, 4), 64 * sizeof(float)>>>(pairs, Pair{1, 7});
    if (strcmp(scene, "mistakes") == 0) {
        race<<<1, 64>>>(out);
        overrun<<<4, 32>>>(out, -1);
    }
    if (strcmp(scene, "assertion") == 0)
        overrun<<<2, 32>>>(out, 40);
    if (strcmp(scene, "endless") == 0)
        wait_for<<<1, 1>>>(in + 1);
    if (strcmp(scene, "input") == 0)
        printf("read %c\n", getchar());
    cudaFree(in);
    cudaFree(out);
    cudaFree(pairs);
    return 0;
}
