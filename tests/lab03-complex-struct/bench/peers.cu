#include "peers.h"

#include "bench/transform.cuh"

struct Multiply {
    __device__ float2 operator()(float2 a, float2 b) const {
        return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
    }
};

/* As float2, so that the library knows of the alignment that the contract promises. */
void multiply_by_cub(const Complex *a, const Complex *b, Complex *out, size_t n) {
    library_transform((const float2 *)a, (const float2 *)b, (float2 *)out, n, Multiply());
}
