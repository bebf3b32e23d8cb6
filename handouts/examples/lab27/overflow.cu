/* The softmax of (s, s + 1), straight from the formula, for several s. */
#include "cuda_check.h"

__global__ void soften_pair(float s) {
    float first = expf(s), second = expf(s + 1);
    printf("s = %6.0f: %f %f\n", s, first / (first + second), second / (first + second));
}

int main(void) {
    const float shifts[] = {0, 80, 88, 10000, -103, -10000};
    for (float s : shifts)
        soften_pair<<<1, 1>>>(s);
    CUDA_CHECK(cudaDeviceSynchronize());
}
