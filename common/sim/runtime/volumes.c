/* Pitched memory in three dimensions, as a stack of rectangles, and copies between peers. */
#include "runtime/arrays.h"
#include "runtime/copies.h"

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitchedDevPtr, struct cudaExtent extent) {
    size_t rows = 0;
    if (!pitchedDevPtr)
        return noted(cudaErrorInvalidValue);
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

static cudaError_t copy_volume(const struct cudaMemcpy3DParms *p, Order order) {
    p = without_arrays(p, &(struct cudaMemcpy3DParms){0});
    if (!p || p->srcArray || p->dstArray || !slices_fit(p->srcPtr, p->srcPos, p->extent) ||
        !slices_fit(p->dstPtr, p->dstPos, p->extent))
        return noted(cudaErrorInvalidValue);
    cudaError_t status = stream_status(order.stream);
    for (size_t z = 0; z < p->extent.depth && status == cudaSuccess; z++)
        status = copy(slice_at(p->dstPtr, p->dstPos, z), p->dstPtr.pitch,
                      slice_at(p->srcPtr, p->srcPos, z), p->srcPtr.pitch,
                      (Extent){p->extent.width, p->extent.height}, p->kind, order);
    return status;
}

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *p, cudaStream_t stream) {
    return copy_volume(p, IN_STREAM(stream));
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *p) {
    return copy_volume(p, AT_ONCE);
}

static cudaError_t fill_volume(struct cudaPitchedPtr volume, int value, struct cudaExtent extent,
                               Order order) {
    cudaError_t status = stream_status(order.stream);
    for (size_t z = 0; z < extent.depth && status == cudaSuccess; z++)
        status = fill(slice_at(volume, (struct cudaPos){0}, z), volume.pitch, value,
                      (Extent){extent.width, extent.height}, order);
    return status;
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr pitchedDevPtr, int value,
                              struct cudaExtent extent, cudaStream_t stream) {
    return fill_volume(pitchedDevPtr, value, extent, IN_STREAM(stream));
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr pitchedDevPtr, int value, struct cudaExtent extent) {
    return fill_volume(pitchedDevPtr, value, extent, AT_ONCE);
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
