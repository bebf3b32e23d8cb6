/* A grid in two dimensions. Each thread writes its block's name where it stands in the grid. */
#include "cuda_check.h"

enum { WIDTH = 12, HEIGHT = 4 };

__global__ void sign(char *picture) {
    int across = blockIdx.x * blockDim.x + threadIdx.x;
    int down = blockIdx.y * blockDim.y + threadIdx.y;
    picture[down * WIDTH + across] = (char)('A' + blockIdx.y * gridDim.x + blockIdx.x);
}

int main(void) {
    char picture[HEIGHT][WIDTH], *on_device;
    CUDA_CHECK(cudaMalloc(&on_device, sizeof picture));

    dim3 threads(4, 2); /* x comes first: 4 wide and 2 high */
    dim3 blocks(3, 2);
    sign<<<blocks, threads>>>(on_device);
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(picture, on_device, sizeof picture, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(on_device));
    for (int line = 0; line < HEIGHT; line++)
        printf("%.*s\n", WIDTH, picture[line]);
}
