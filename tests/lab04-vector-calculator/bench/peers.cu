#include "peers.h"

#include "bench/transform.cuh"

struct Add {
    __device__ float operator()(float a, float b) const {
        return a + b;
    }
};

void add_by_cub(VectorOp /* op */, const float *a, const float *b, float *out, size_t n) {
    library_transform(a, b, out, n, Add());
}
