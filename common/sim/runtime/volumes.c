/* Pitched memory in three dimensions, as a stack of rectangles, and copies between peers. */
#include "runtime/arrays.h"

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitchedDevPtr, struct cudaExtent extent) {
    size_t rows = 0;
    if (__builtin_mul_overflow(extent.height, extent.depth, &rows))
        return noted(cudaErrorMemoryAllocation);
    *pitchedDevPtr = (struct cudaPitchedPtr){.xsize = extent.width, .ysize = extent.height};
    return cudaMallocPitch(&pitchedDevPtr->ptr, &pitchedDevPtr->pitch, extent.width, rows);
}

static void *slice_at(struct cudaPitchedPtr volume, struct cudaPos corner, size_t slice) {
    size_t row = (corner.z + slice) * volume.ysize + corner.y;
    return as_pointer((uintptr_t)volume.ptr + row * volume.pitch + corner.x);
}

static bool slices_fit(struct cudaPitchedPtr volume, struct cudaPos corner,
                       struct cudaExtent extent) {
    return extent.depth <= 1 || corner.y + extent.height <= volume.ysize;
}

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *p, cudaStream_t stream) {
    p = without_arrays(p, &(struct cudaMemcpy3DParms){0});
    if (!p || p->srcArray || p->dstArray || !slices_fit(p->srcPtr, p->srcPos, p->extent) ||
        !slices_fit(p->dstPtr, p->dstPos, p->extent))
        return noted(cudaErrorInvalidValue);
    cudaError_t status = stream_status(stream);
    for (size_t z = 0; z < p->extent.depth && status == cudaSuccess; z++)
        status = cudaMemcpy2D(slice_at(p->dstPtr, p->dstPos, z), p->dstPtr.pitch,
                              slice_at(p->srcPtr, p->srcPos, z), p->srcPtr.pitch, p->extent.width,
                              p->extent.height, p->kind);
    return status;
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *p) {
    return cudaMemcpy3DAsync(p, NULL);
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr pitchedDevPtr, int value,
                              struct cudaExtent extent, cudaStream_t stream) {
    cudaError_t status = stream_status(stream);
    for (size_t z = 0; z < extent.depth && status == cudaSuccess; z++)
        status = cudaMemset2D(slice_at(pitchedDevPtr, (struct cudaPos){0}, z), pitchedDevPtr.pitch,
                              value, extent.width, extent.height);
    return status;
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr pitchedDevPtr, int value, struct cudaExtent extent) {
    return cudaMemset3DAsync(pitchedDevPtr, value, extent, NULL);
}

cudaError_t cudaMemcpyPeerAsync(void *dst, int dstDevice, const void *src, int srcDevice,
                                size_t count, cudaStream_t stream) {
    if (dstDevice != 0 || srcDevice != 0)
        return noted(cudaErrorInvalidDevice);
    return cudaMemcpyAsync(dst, src, count, cudaMemcpyDeviceToDevice, stream);
}

cudaError_t cudaMemcpyPeer(void *dst, int dstDevice, const void *src, int srcDevice, size_t count) {
    return cudaMemcpyPeerAsync(dst, dstDevice, src, srcDevice, count, NULL);
}
