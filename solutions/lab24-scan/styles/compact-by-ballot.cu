/* No scan_any: warps count by ballot, and one thread adds up the warps' counts. */
#include "scan.h"

__global__ void vote(const int *in, int *out, size_t n, unsigned *starts, bool moves) {
    size_t at = (size_t)blockIdx.x * 32 + threadIdx.x;
    bool keeps = at < n && in[at] > 0;
    unsigned kept = __ballot_sync(~0U, keeps);
    if (!moves && threadIdx.x == 0)
        starts[blockIdx.x + 1] = __popc(kept);
    if (moves && keeps)
        out[starts[blockIdx.x] + __popc(kept & ((1U << threadIdx.x) - 1))] = in[at];
}

__global__ void add_up(unsigned *starts, size_t warps) {
    starts[0] = 0;
    for (size_t warp = 0; warp < warps; warp++)
        starts[warp + 1] += starts[warp];
}

size_t compact_positive(const int *in, int *out, size_t n) {
    size_t warps = n / 32 + 1;
    unsigned *starts, kept;
    cudaMalloc(&starts, (warps + 1) * sizeof *starts);
    vote<<<warps, 32>>>(in, out, n, starts, false);
    add_up<<<1, 1>>>(starts, warps);
    vote<<<warps, 32>>>(in, out, n, starts, true);
    cudaMemcpy(&kept, starts + warps, sizeof kept, cudaMemcpyDeviceToHost);
    cudaFree(starts);
    return kept;
}
