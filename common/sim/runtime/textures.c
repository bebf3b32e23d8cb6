/* Texture objects. Each is a handle, by whose address the machine knows it. */
#include "runtime/arrays.h"

enum { START_ALIGNMENT = 512, PITCH_ALIGNMENT = 32 };

/* As on a GPU, whether the memory is there shows only when it is read. */
static cudaError_t describe_memory(Texels *texels, const void *start,
                                   struct cudaChannelFormatDesc format, size_t width,
                                   size_t height) {
    if (!set_channels(texels, format))
        return cudaErrorInvalidChannelDescriptor;
    if (!start)
        return cudaErrorInvalidValue;
    if ((uintptr_t)start % START_ALIGNMENT || texels->pitch % PITCH_ALIGNMENT) {
        if (finding_begin(FINDING_MISALIGNED, calling_place(),
                          "a texture must start at a multiple of %d bytes, with a pitch that is a "
                          "multiple of %d",
                          START_ALIGNMENT, PITCH_ALIGNMENT))
            finding_end("Memory from cudaMallocPitch has both.");
        return cudaErrorInvalidValue;
    }
    texels->address = (uintptr_t)start;
    texels->sizes[0] = (uint32_t)width;
    texels->sizes[1] = (uint32_t)height;
    texels->sizes[2] = 1;
    return cudaSuccess;
}

static size_t texel_bytes(struct cudaChannelFormatDesc format) {
    size_t bytes = ((size_t)format.x + (size_t)format.y + (size_t)format.z + (size_t)format.w) / 8;
    return bytes ? bytes : 1;
}

static cudaError_t describe_resource(Texels *texels, const struct cudaResourceDesc *resource) {
    enum { LONGEST_BUFFER = 1 << 28, WIDEST = 131072, TALLEST = 65000 };
    if (resource->resType == cudaResourceTypeLinear) {
        struct cudaChannelFormatDesc format = resource->res.linear.desc;
        size_t length = resource->res.linear.sizeInBytes / texel_bytes(format);
        return length > LONGEST_BUFFER
                   ? cudaErrorInvalidValue
                   : describe_memory(texels, resource->res.linear.devPtr, format, length, 1);
    }
    if (resource->resType == cudaResourceTypePitch2D) {
        struct cudaChannelFormatDesc format = resource->res.pitch2D.desc;
        size_t width = resource->res.pitch2D.width, height = resource->res.pitch2D.height;
        texels->pitch = resource->res.pitch2D.pitchInBytes;
        return width > WIDEST || height > TALLEST
                   ? cudaErrorInvalidValue
                   : describe_memory(texels, resource->res.pitch2D.devPtr, format, width, height);
    }
    if (resource->resType != cudaResourceTypeArray)
        return cudaErrorInvalidValue;
    const Texels *of_array = array_texels(resource->res.array.array, "cudaCreateTextureObject");
    if (!of_array)
        return cudaErrorInvalidResourceHandle;
    *texels = *of_array;
    return cudaSuccess;
}

static cudaError_t describe_reading(Texture *texture, const struct cudaTextureDesc *reading) {
    bool is_real = texture->texels.kind == CHANNEL_REAL;
    texture->filters = reading->filterMode == cudaFilterModeLinear;
    texture->has_unit_coordinates = reading->normalizedCoords;
    texture->has_unit_values = reading->readMode == cudaReadModeNormalizedFloat;
    if (texture->has_unit_values && (is_real || texture->texels.channel_bytes == 4))
        return cudaErrorInvalidNormSetting;
    if (texture->filters && !is_real && !texture->has_unit_values)
        return cudaErrorInvalidFilterSetting;
    for (unsigned axis = 0; axis < AXES; axis++) {
        Edge edge = (Edge)reading->addressMode[axis];
        if (edge > EDGE_BORDER)
            return cudaErrorInvalidValue;
        /* Only normalised coordinates can repeat. */
        texture->edges[axis] = edge == EDGE_BORDER || reading->normalizedCoords ? edge : EDGE_CLAMP;
    }
    texture->filters &= !texture->is_buffer;
    for (unsigned channel = 0; channel < CHANNELS && !texture->is_buffer; channel++)
        texture->border[channel] = border_bits(texture, reading->borderColor[channel]);
    return cudaSuccess;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *pTexObject,
                                    const struct cudaResourceDesc *pResDesc,
                                    const struct cudaTextureDesc *pTexDesc,
                                    const struct cudaResourceViewDesc *pResViewDesc) {
    if (device_status())
        return device_status();
    if (!pTexObject || !pResDesc || !pTexDesc)
        return noted(cudaErrorInvalidValue);
    if (pResViewDesc || pTexDesc->sRGB)
        finding_unsupported(calling_place(), "the simulator lacks textures with %s",
                            pResViewDesc ? "a cudaResourceViewDesc" : "sRGB");
    Texture texture = {.is_buffer = pResDesc->resType == cudaResourceTypeLinear};
    cudaError_t status = describe_resource(&texture.texels, pResDesc);
    status = status ? status : describe_reading(&texture, pTexDesc);
    if (status)
        return noted(status);
    *pTexObject = (uintptr_t)handle_create("texture object");
    texture_add(*pTexObject, &texture);
    return cudaSuccess;
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texObject) {
    Handle *handle = handle_find(as_pointer(texObject), __func__);
    Texture *texture = texture_find(texObject);
    if (!handle || !texture)
        return texObject ? noted(cudaErrorInvalidValue) : device_status();
    handle->is_destroyed = texture->is_destroyed = true;
    return device_status();
}
