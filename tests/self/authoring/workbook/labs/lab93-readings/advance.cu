/* ON_HOST, THROUGH_KERNEL and NARROW_STAMP each choose a wrong way. */
#include "readings.h"

#include "cuda_check.h"

#ifdef NARROW_STAMP
typedef double Stamp;
#else
typedef uint64_t Stamp;
#endif

/* Member by member, so that the padding is never written. */
static __host__ __device__ void advance_one(const Reading *in, Reading *out) {
    out->level = (int8_t)(in->level / 2);
    out->counts[0] = in->counts[1];
    out->counts[1] = in->counts[0];
    out->gain = in->gain * 3;
    out->value = in->value * in->gain + in->offset;
    out->stamp = (uint64_t)((Stamp)in->stamp + 1);
    out->offset = in->offset - in->level;
    out->is_valid = !in->is_valid;
}

__global__ void advance_kernel(const Reading *in, Reading *out, size_t n, bool only_copies) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && only_copies)
        out[i] = in[i];
    else if (i < n)
        advance_one(&in[i], &out[i]);
}

static inline void pass_through_device(const Reading *in, Reading *out, size_t n,
                                       bool only_copies) {
    if (n == 0)
        return;
    Reading *from = NULL, *to = NULL;
    CUDA_CHECK(cudaMalloc(&from, n * sizeof *in));
    CUDA_CHECK(cudaMalloc(&to, n * sizeof *in));
    CUDA_CHECK(cudaMemcpy(from, in, n * sizeof *in, cudaMemcpyHostToDevice));
    advance_kernel<<<(n + 127) / 128, 128>>>(from, to, n, only_copies);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpy(out, to, n * sizeof *in, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(from));
    CUDA_CHECK(cudaFree(to));
}

void advance(const Reading *in, Reading *out, size_t n) {
#ifdef ON_HOST
    for (size_t i = 0; i < n; i++)
        advance_one(&in[i], &out[i]);
#ifdef THROUGH_KERNEL
    pass_through_device(out, out, n, true);
#endif
#else
    pass_through_device(in, out, n, false);
#endif
}
