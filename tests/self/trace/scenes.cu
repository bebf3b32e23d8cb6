/* A launch for each thing that a trace must show; page_test.c looks at them. Some are wrong on
 * purpose. This comment must stay text: </script><!-- <img src=x onerror="document.title='run'"> */
#include <stdlib.h>

enum { ROWS = 12, COLUMNS = 20, SIDE = 32, MANY = 1 << 16 };

struct Complex {
    float re, im;
};

struct Vector {
    int length;
    double *data;
};

__constant__ short weights[2][3] = {{1, 2, 3}, {-4, 5, 6}};

__global__ void number(int *matrix) {
    unsigned row = blockIdx.y * 8 + threadIdx.y, column = blockIdx.x * 8 + threadIdx.x;
    if (row < ROWS && column < COLUMNS) /* </script><b id="markup"> */
        matrix[row * COLUMNS + column] = 100 * row + column;
}

__global__ void transpose(float *square) {
    __shared__ float tile[SIDE][SIDE];
    tile[threadIdx.y][threadIdx.x] = square[threadIdx.x * SIDE + threadIdx.y];
    __syncthreads();
    square[threadIdx.x * SIDE + threadIdx.y] = tile[threadIdx.x][threadIdx.y];
}

__device__ float through_shared(float value) {
    __shared__ float stage[3][7];
    stage[threadIdx.x][6] = value;
    __syncthreads();
    return stage[2 - threadIdx.x][6];
}

__global__ void members(Complex *z, Vector v) {
    z[threadIdx.x].im = through_shared(0.5f * threadIdx.x);
    v.data[threadIdx.x] = weights[1][threadIdx.x];
}

__global__ void race(int *out) {
    __shared__ int seats[64];
    seats[threadIdx.x] = threadIdx.x;
    __syncthreads();
    if (threadIdx.x == 40)
        seats[3] = 7;
    out[threadIdx.x] = seats[threadIdx.x];
}

__global__ void overrun(int *many) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    many[i + (i == MANY - 1 || i == 40000 ? MANY - i : 0)] = 1;
}

__global__ void row_sums(const float *matrix, float *sums, int rows, int columns) {
    extern __shared__ char raw[];
    double *own = (double *)raw + threadIdx.x;
    *own = 0;
    for (int column = 0; column < columns; column++)
        *own += matrix[threadIdx.x * columns + column];
    __syncthreads();
    sums[threadIdx.x] = ((double *)raw)[rows - 1 - threadIdx.x];
}

/* Every request has scattered addresses and new values, which cost the page most. */
__global__ void scatter(unsigned *many, int rounds) {
    unsigned own = (blockIdx.x * blockDim.x + threadIdx.x) * 40503U % MANY;
    for (int round = 0; round < rounds; round++) {
        many[own] = own * round;
        __syncthreads();
    }
}

template <typename T> static T *zeros(size_t count) {
    T *array = NULL;
    cudaMalloc(&array, count * sizeof(T));
    cudaMemset(array, 0, count * sizeof(T));
    return array;
}

int main(int argc, char **argv) {
    if (argc > 1 && argv[1][0] == 'n')
        return EXIT_SUCCESS;
    number<<<dim3(3, 2), dim3(8, 8)>>>(zeros<int>(ROWS * COLUMNS));
    transpose<<<1, dim3(SIDE, SIDE)>>>(zeros<float>(SIDE * SIDE));
    members<<<1, 3>>>(zeros<Complex>(3), Vector{3, zeros<double>(3)});
    race<<<1, 64>>>(zeros<int>(64));
    overrun<<<MANY / 64, 64>>>(zeros<int>(MANY));
    row_sums<<<1, ROWS, ROWS * sizeof(double)>>>(zeros<float>(ROWS * COLUMNS), zeros<float>(ROWS),
                                                 ROWS, COLUMNS);
    unsigned *many = zeros<unsigned>(MANY);
    for (int i = 0; i < 12; i++)
        scatter<<<8, 256>>>(many, 200);
    abort(); /* the page must not depend on an orderly end */
}
