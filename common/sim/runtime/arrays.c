/* cudaArrays. Each is a device allocation of packed rows, behind a handle. */
#include "runtime/arrays.h"

#include "base/alloc.h"

typedef struct Array {
    struct Array *next;
    const Handle *handle;
    struct cudaChannelFormatDesc format;
    struct cudaExtent extent;
    unsigned flags;
    Texels texels;
} Array;

static Array *arrays;

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind f) {
    return (struct cudaChannelFormatDesc){x, y, z, w, f};
}

bool set_channels(Texels *texels, struct cudaChannelFormatDesc format) {
    if (format.f > cudaChannelFormatKindNone)
        finding_unsupported(calling_place(), "the simulator lacks the cudaChannelFormatKind %d",
                            (int)format.f);
    int bits = format.x;
    texels->channels = format.z ? 4 : format.y ? 2 : 1;
    texels->channel_bytes = (unsigned)bits / 8;
    texels->kind = (ChannelKind)format.f;
    bool are_alike = format.y == (texels->channels > 1 ? bits : 0) && format.w == format.z &&
                     format.z == (format.z ? bits : 0);
    return are_alike && format.f != cudaChannelFormatKindNone &&
           (bits == 32 || bits == 16 || (bits == 8 && format.f != cudaChannelFormatKindFloat));
}

static const Array *find_array(cudaArray_const_t handle, const char *function) {
    const Array *array = handle_find(handle, function) ? arrays : NULL;
    while (array && array->handle != (const void *)handle)
        array = array->next;
    return array;
}

const Texels *array_texels(cudaArray_const_t array, const char *function) {
    const Array *found = find_array(array, function);
    return found ? &found->texels : NULL;
}

static bool is_possible(struct cudaExtent extent, bool is_layered) {
    if (is_layered)
        return extent.width <= 32768 && extent.height <= 32768 && extent.depth - 1 < 2048;
    size_t side = extent.depth > 16384 ? 8192 : 16384;
    if (extent.depth > 0)
        return extent.width <= side && extent.height - 1 < side && extent.depth <= 32768;
    return extent.width <= 131072 && extent.height <= 65536;
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *desc,
                              struct cudaExtent extent, unsigned int flags) {
    if (flags & ~(unsigned)(cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayTextureGather))
        finding_unsupported(calling_place(), "the simulator lacks cudaArrays with the flags 0x%x",
                            flags);
    if (!array || !desc || extent.width == 0 || !is_possible(extent, flags & cudaArrayLayered))
        return noted(cudaErrorInvalidValue);
    Texels texels = {.sizes = {(uint32_t)extent.width, extent.height ? (uint32_t)extent.height : 1,
                               extent.depth ? (uint32_t)extent.depth : 1}};
    if (!set_channels(&texels, *desc))
        return noted(cudaErrorInvalidChannelDescriptor);
    texels.pitch = extent.width * texels.channels * texels.channel_bytes;
    void *memory = NULL;
    cudaError_t status = cudaMalloc(&memory, texels.pitch * texels.sizes[1] * texels.sizes[2]);
    if (status)
        return status;
    texels.address = (uintptr_t)memory;
    region_near(texels.address)->name = "cudaArray";
    region_near(texels.address)->announced_at = NULL;
    Handle *handle = handle_create("cudaArray");
    Array *added = must_calloc(1, sizeof *added);
    *added = (Array){arrays, handle, *desc, extent, flags, texels};
    arrays = added;
    *array = (cudaArray_t)handle;
    return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *desc,
                            size_t width, size_t height, unsigned int flags) {
    return cudaMalloc3DArray(array, desc, (struct cudaExtent){width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    if (!array)
        return device_status();
    const Texels *texels = array_texels(array, __func__);
    if (!texels)
        return noted(cudaErrorInvalidResourceHandle);
    handle_find(array, __func__)->is_destroyed = true;
    return cudaFree(as_pointer(texels->address));
}

cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *desc, struct cudaExtent *extent,
                             unsigned int *flags, cudaArray_t array) {
    const Array *found = find_array(array, __func__);
    if (!found)
        return noted(cudaErrorInvalidResourceHandle);
    if (desc)
        *desc = found->format;
    if (extent)
        *extent = found->extent;
    if (flags)
        *flags = found->flags;
    return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *desc, cudaArray_const_t array) {
    return desc ? cudaArrayGetInfo(desc, NULL, NULL, (cudaArray_t)array)
                : noted(cudaErrorInvalidValue);
}

/* The part of an array that a copy uses. */
typedef struct {
    cudaError_t status;
    void *start;
    size_t pitch;
} Window;

static bool fits(size_t offset, size_t length, size_t size) {
    return length <= size && offset <= size - length;
}

/* The corner's x and the width are in bytes. */
static Window window_of(const Texels *texels, struct cudaPos corner, struct cudaExtent extent,
                        const char *function) {
    if (!texels)
        return (Window){noted(cudaErrorInvalidResourceHandle), NULL, 0};
    if (fits(corner.x, extent.width, texels->pitch) &&
        fits(corner.y, extent.height, texels->sizes[1]) &&
        fits(corner.z, extent.depth, texels->sizes[2])) {
        size_t row = corner.z * texels->sizes[1] + corner.y;
        return (Window){cudaSuccess, as_pointer(texels->address + row * texels->pitch + corner.x),
                        texels->pitch};
    }
    if (finding_begin(FINDING_OUT_OF_BOUNDS, calling_place(),
                      "%s goes past the edge of a cudaArray of %u × %u × %u texels", function,
                      texels->sizes[0], texels->sizes[1], texels->sizes[2]))
        finding_end("A 2D copy counts its width in bytes and its height in rows. A 3D copy to or "
                    "from a cudaArray counts all in texels.");
    return (Window){noted(cudaErrorInvalidValue), NULL, 0};
}

/* `wrong` is the direction that would put the array on the host. */
static Window rectangle(cudaArray_const_t array, size_t x, size_t y, size_t width, size_t height,
                        enum cudaMemcpyKind kind, enum cudaMemcpyKind wrong, const char *function) {
    if (kind != wrong && kind != cudaMemcpyHostToHost)
        return window_of(array_texels(array, function), (struct cudaPos){x, y, 0},
                         (struct cudaExtent){width, height, 1}, function);
    if (finding_begin(FINDING_BAD_COPY, calling_place(), "%s is given the opposite direction",
                      function))
        finding_end("A cudaArray is on the device.");
    return (Window){noted(cudaErrorInvalidMemcpyDirection), NULL, 0};
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                                size_t spitch, size_t width, size_t height,
                                enum cudaMemcpyKind kind) {
    Window to =
        rectangle(dst, wOffset, hOffset, width, height, kind, cudaMemcpyDeviceToHost, __func__);
    return to.status ? to.status
                     : cudaMemcpy2D(to.start, to.pitch, src, spitch, width, height, kind);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t dst, size_t wOffset, size_t hOffset,
                                     const void *src, size_t spitch, size_t width, size_t height,
                                     enum cudaMemcpyKind kind, cudaStream_t stream) {
    Window to =
        rectangle(dst, wOffset, hOffset, width, height, kind, cudaMemcpyDeviceToHost, __func__);
    return to.status
               ? to.status
               : cudaMemcpy2DAsync(to.start, to.pitch, src, spitch, width, height, kind, stream);
}

cudaError_t cudaMemcpy2DFromArray(void *dst, size_t dpitch, cudaArray_const_t src, size_t wOffset,
                                  size_t hOffset, size_t width, size_t height,
                                  enum cudaMemcpyKind kind) {
    Window from =
        rectangle(src, wOffset, hOffset, width, height, kind, cudaMemcpyHostToDevice, __func__);
    return from.status ? from.status
                       : cudaMemcpy2D(dst, dpitch, from.start, from.pitch, width, height, kind);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *dst, size_t dpitch, cudaArray_const_t src,
                                       size_t wOffset, size_t hOffset, size_t width, size_t height,
                                       enum cudaMemcpyKind kind, cudaStream_t stream) {
    Window from =
        rectangle(src, wOffset, hOffset, width, height, kind, cudaMemcpyHostToDevice, __func__);
    return from.status ? from.status
                       : cudaMemcpy2DAsync(dst, dpitch, from.start, from.pitch, width, height, kind,
                                           stream);
}

/* Deprecated, but still in many courses. The bytes run on from row to row. */
cudaError_t cudaMemcpyToArray(cudaArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                              size_t count, enum cudaMemcpyKind kind) {
    Window to = rectangle(dst, wOffset, hOffset, 0, 0, kind, cudaMemcpyDeviceToHost, __func__);
    return to.status ? to.status : cudaMemcpy(to.start, src, count, kind);
}

cudaError_t cudaMemcpyFromArray(void *dst, cudaArray_const_t src, size_t wOffset, size_t hOffset,
                                size_t count, enum cudaMemcpyKind kind) {
    Window from = rectangle(src, wOffset, hOffset, 0, 0, kind, cudaMemcpyHostToDevice, __func__);
    return from.status ? from.status : cudaMemcpy(dst, from.start, count, kind);
}

/* Puts the array's memory in its place, and gives the copy's width in bytes; 0 if it cannot. */
static size_t replace_array(cudaArray_t *array, struct cudaPitchedPtr *pointer,
                            struct cudaPos *corner, struct cudaExtent extent) {
    const Texels *texels = array_texels(*array, "cudaMemcpy3D");
    if (!texels || pointer->ptr)
        return 0;
    size_t texel_bytes = (size_t)texels->channels * texels->channel_bytes;
    corner->x *= texel_bytes;
    extent.width *= texel_bytes;
    *array = NULL;
    *pointer = (struct cudaPitchedPtr){as_pointer(texels->address), texels->pitch, texels->pitch,
                                       texels->sizes[1]};
    return window_of(texels, *corner, extent, "cudaMemcpy3D").status ? 0 : extent.width;
}

const struct cudaMemcpy3DParms *without_arrays(const struct cudaMemcpy3DParms *copy,
                                               struct cudaMemcpy3DParms *plain) {
    if (!copy || (!copy->srcArray && !copy->dstArray))
        return copy;
    *plain = *copy;
    size_t from = SIZE_MAX, to = SIZE_MAX;
    if (copy->srcArray)
        plain->extent.width = from =
            replace_array(&plain->srcArray, &plain->srcPtr, &plain->srcPos, copy->extent);
    if (copy->dstArray)
        plain->extent.width = to =
            replace_array(&plain->dstArray, &plain->dstPtr, &plain->dstPos, copy->extent);
    /* A GPU takes the layers of a 1D array from neighbouring rows, whatever ysize says. */
    const Array *array =
        find_array(copy->srcArray ? copy->srcArray : copy->dstArray, "cudaMemcpy3D");
    if (array && array->extent.height == 0 && !(copy->srcArray && copy->dstArray))
        (copy->srcArray ? &plain->dstPtr : &plain->srcPtr)->ysize = 1;
    bool widths_agree = from == to || !copy->srcArray || !copy->dstArray;
    return widths_agree && (plain->extent.width > 0 || copy->extent.width == 0) ? plain : NULL;
}
