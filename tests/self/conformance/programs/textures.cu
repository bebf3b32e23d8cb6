/* usage: textures [TEXT]
 * Samples textures of each kind at seeded places and prints a hash of the results, and then the
 * statuses of wrong calls. Given some text, prints the samples of the textures whose name has it.
 */
#include "cuda_check.h"
#include "hashing.cuh"

#include <string>

enum { WIDTH = 7, HEIGHT = 5, DEPTH = 3, PITCH = 512, SAMPLES = 1024 };

typedef enum { LINEAR, PITCHED, ARRAY_1D, ARRAY_2D, ARRAY_3D, LAYERS_1D, LAYERS_2D, SHAPES } Shape;

static const char *const SHAPE_NAMES[] = {"linear", "pitched",   "1D",       "2D",
                                          "3D",     "1D layers", "2D layers"};
static const char *const MODE_NAMES[] = {"wrap", "clamp", "mirror", "border"};

typedef struct {
    const char *name;
    cudaChannelFormatDesc format;
    cudaTextureReadMode reading;
} Texel;

static const cudaChannelFormatKind REAL = cudaChannelFormatKindFloat,
                                   SIGNED = cudaChannelFormatKindSigned,
                                   UNSIGNED = cudaChannelFormatKindUnsigned;
static const Texel TEXELS[] = {
    {"float", {32, 0, 0, 0, REAL}, cudaReadModeElementType},
    {"float4", {32, 32, 32, 32, REAL}, cudaReadModeElementType},
    {"half2", {16, 16, 0, 0, REAL}, cudaReadModeElementType},
    {"int2", {32, 32, 0, 0, SIGNED}, cudaReadModeElementType},
    {"char", {8, 0, 0, 0, SIGNED}, cudaReadModeElementType},
    {"ushort4", {16, 16, 16, 16, UNSIGNED}, cudaReadModeElementType},
    {"uchar4 as float", {8, 8, 8, 8, UNSIGNED}, cudaReadModeNormalizedFloat},
    {"char2 as float", {8, 8, 0, 0, SIGNED}, cudaReadModeNormalizedFloat},
    {"ushort as float", {16, 0, 0, 0, UNSIGNED}, cudaReadModeNormalizedFloat},
    {"short as float", {16, 0, 0, 0, SIGNED}, cudaReadModeNormalizedFloat},
};

typedef struct {
    float x, y, z;
    int index;
    uint4 result;
} Sample;

template <class Value>
static __device__ Value fetch(cudaTextureObject_t t, Shape shape, Sample at) {
    switch (shape) {
    case LINEAR: return tex1Dfetch<Value>(t, at.index);
    case ARRAY_1D: return tex1D<Value>(t, at.x);
    case ARRAY_3D: return tex3D<Value>(t, at.x, at.y, at.z);
    case LAYERS_1D: return tex1DLayered<Value>(t, at.x, at.index);
    case LAYERS_2D: return tex2DLayered<Value>(t, at.x, at.y, at.index);
    default: return tex2D<Value>(t, at.x, at.y);
    }
}

template <class Value>
static __global__ void sample(cudaTextureObject_t t, Shape shape, Sample *all) {
    Value value = fetch<Value>(t, shape, all[threadIdx.x]);
    memcpy(&all[threadIdx.x].result, &value, sizeof value);
}

static bool gives_floats(Texel texel) {
    return texel.format.f == REAL || texel.reading == cudaReadModeNormalizedFloat;
}

/* Real texels are whole numbers, so that only the filter's weights are rounded. */
static void fill_texels(void *device, cudaChannelFormatDesc format) {
    static uint32_t words[DEPTH * HEIGHT * PITCH / 4];
    for (uint32_t &word : words) {
        float whole = (float)below(256) - 100;
        word = (uint32_t)below(1ULL << 32);
        if (format.f == REAL && format.x == 32)
            memcpy(&word, &whole, sizeof word);
        else if (format.f == REAL)
            word = (word & 0x87008700U) | 0x48004800U;
    }
    if (format.f != REAL)
        words[0] = 0x80007F80U;
    CUDA_CHECK(cudaMemcpy(device, words, sizeof words, cudaMemcpyHostToDevice));
}

static cudaResourceDesc make_resource(Shape shape, cudaChannelFormatDesc format, void *texels) {
    cudaResourceDesc resource = {};
    if (shape == LINEAR) {
        resource.resType = cudaResourceTypeLinear;
        resource.res.linear = {texels, format,
                               (size_t)(format.x + format.y + format.z + format.w) / 8 * WIDTH};
        return resource;
    }
    if (shape == PITCHED) {
        resource.resType = cudaResourceTypePitch2D;
        resource.res.pitch2D = {texels, format, WIDTH, HEIGHT, PITCH};
        return resource;
    }
    size_t height = shape == ARRAY_1D || shape == LAYERS_1D ? 0 : HEIGHT;
    size_t depth = shape >= ARRAY_3D ? DEPTH : 0;
    CUDA_CHECK(cudaMalloc3DArray(&resource.res.array.array, &format, {WIDTH, height, depth},
                                 shape >= LAYERS_1D ? cudaArrayLayered : 0));
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = {texels, PITCH, WIDTH, HEIGHT};
    copy.dstArray = resource.res.array.array;
    copy.extent = {WIDTH, height ? height : 1, depth ? depth : 1};
    copy.kind = cudaMemcpyDeviceToDevice;
    CUDA_CHECK(cudaMemcpy3D(&copy));
    return resource;
}

/* From two sizes before the texture to two past it. Every fourth is on a quarter of a texel. */
static float coordinate(int size, bool is_normalised, int number) {
    int steps = number % 4 ? 4096 : 4, reach = number % 8 < 6 ? 0 : 2 * size;
    float texels = (float)((int)below((size + 2 * reach) * steps + 1) - reach * steps) / steps;
    return is_normalised ? texels / size : texels;
}

static const char *wanted;

static void try_texture(Shape shape, Texel texel, cudaTextureDesc reading) {
    static Sample samples[SAMPLES];
    std::string name = std::string(SHAPE_NAMES[shape]) + ", " + texel.name + ", " +
                       MODE_NAMES[reading.addressMode[0]] +
                       (reading.normalizedCoords ? ", normalised" : "") +
                       (reading.filterMode ? ", filtered" : "");
    if (wanted && !strstr(name.c_str(), wanted))
        return;
    void *texels;
    Sample *on_device;
    CUDA_CHECK(cudaMalloc(&texels, DEPTH * HEIGHT * PITCH));
    CUDA_CHECK(cudaMalloc(&on_device, sizeof samples));
    restart_draws();
    fill_texels(texels, texel.format);
    for (int i = 0; i < SAMPLES; i++)
        samples[i] = {coordinate(WIDTH, reading.normalizedCoords, i),
                      coordinate(HEIGHT, reading.normalizedCoords, i),
                      coordinate(DEPTH, reading.normalizedCoords, i),
                      i % 11 - 2,
                      {}};
    samples[0].x = NAN, samples[1].x = INFINITY, samples[2].x = -INFINITY, samples[3].x = 1e20f;
    CUDA_CHECK(cudaMemcpy(on_device, samples, sizeof samples, cudaMemcpyHostToDevice));

    cudaResourceDesc resource = make_resource(shape, texel.format, texels);
    cudaTextureObject_t texture;
    reading.readMode = texel.reading;
    CUDA_CHECK(cudaCreateTextureObject(&texture, &resource, &reading, NULL));
    (gives_floats(texel) ? sample<float4> : sample<int4>)<<<1, SAMPLES>>>(texture, shape,
                                                                          on_device);
    CUDA_CHECK(cudaMemcpy(samples, on_device, sizeof samples, cudaMemcpyDeviceToHost));
    printf("%s\t%08x\n", name.c_str(), hash_of(samples, sizeof samples));
    for (const Sample *at = samples; wanted && at < samples + SAMPLES; at++)
        printf("%a %a %a %d -> %x %x %x %x\n", at->x, at->y, at->z, at->index, at->result.x,
               at->result.y, at->result.z, at->result.w);
    CUDA_CHECK(cudaDestroyTextureObject(texture));
    if (resource.resType == cudaResourceTypeArray)
        CUDA_CHECK(cudaFreeArray(resource.res.array.array));
    CUDA_CHECK(cudaFree(on_device));
    CUDA_CHECK(cudaFree(texels));
}

/* Each axis has another address mode. */
static cudaTextureDesc reading_with(int mode, bool is_normalised, bool is_filtered) {
    cudaTextureDesc reading = {};
    for (int axis = 0; axis < 3; axis++) {
        reading.addressMode[axis] = (cudaTextureAddressMode)((mode + axis) % 4);
        reading.borderColor[axis] = mode == cudaAddressModeBorder ? 0.25f * (float)(axis + 1) : 0;
    }
    reading.normalizedCoords = is_normalised;
    reading.filterMode = is_filtered ? cudaFilterModeLinear : cudaFilterModePoint;
    return reading;
}

#define SHOW(call) printf("%s\t%s\n", #call, cudaGetErrorName(call))

static cudaError_t create(cudaResourceDesc resource, cudaTextureDesc reading = {}) {
    cudaTextureObject_t texture;
    cudaError_t status = cudaCreateTextureObject(&texture, &resource, &reading, NULL);
    return status ? status : cudaDestroyTextureObject(texture);
}

static cudaResourceDesc linear(void *texels, cudaChannelFormatDesc format, size_t bytes) {
    cudaResourceDesc resource = {cudaResourceTypeLinear, {}};
    resource.res.linear = {texels, format, bytes};
    return resource;
}

static cudaResourceDesc pitched(void *texels, cudaChannelFormatDesc format, size_t width,
                                size_t height, size_t pitch) {
    cudaResourceDesc resource = {cudaResourceTypePitch2D, {}};
    resource.res.pitch2D = {texels, format, width, height, pitch};
    return resource;
}

static cudaError_t allocate(cudaChannelFormatDesc format, cudaExtent extent, unsigned flags = 0) {
    cudaArray_t array = NULL;
    cudaError_t status = cudaMalloc3DArray(&array, &format, extent, flags);
    return status ? status : cudaFreeArray(array);
}

static void try_wrong_calls(void) {
    const cudaChannelFormatDesc floats = TEXELS[0].format, ints = TEXELS[3].format,
                                chars = TEXELS[4].format;
    cudaTextureDesc filtered = reading_with(1, false, true), scaled = {};
    scaled.readMode = cudaReadModeNormalizedFloat;
    static char host[4096];
    char *device;
    cudaArray_t array;
    CUDA_CHECK(cudaMalloc(&device, sizeof host));
    SHOW(create(linear(device + 4, floats, 64)));
    SHOW(create(linear(device + 256, floats, 64)));
    SHOW(create(linear(device + 512, floats, 64)));
    SHOW(create(linear(device, floats, 0)));
    SHOW(create(linear(device, floats, 6)));
    SHOW(create(linear(device, floats, 8192)));
    SHOW(create(linear(NULL, floats, 64)));
    SHOW(create(linear(host + (-(uintptr_t)host & 511), floats, 64)));
    SHOW(create(linear(device, {32, 32, 32, 0, REAL}, 48)));
    SHOW(create(linear(device, {8, 0, 0, 0, REAL}, 48)));
    SHOW(create(linear(device, {64, 0, 0, 0, REAL}, 48)));
    SHOW(create(linear(device, {}, 48)));
    SHOW(create(linear(device, ints, 64), filtered));
    SHOW(create(linear(device, floats, 64), scaled));
    SHOW(create(pitched(device, floats, 4, 4, 16)));
    SHOW(create(pitched(device, floats, 4, 4, 32)));
    SHOW(create(pitched(device, floats, 9, 4, 32)));
    SHOW(create(pitched(device, floats, 0, 4, 32)));
    SHOW(create(pitched(device, floats, 4, 0, 32)));
    SHOW(create(pitched(device + 32, floats, 4, 4, 32)));
    SHOW(create(pitched(device, ints, 4, 4, 32), filtered));
    SHOW(create(pitched(device, chars, 4, 4, 32), filtered));
    SHOW(create(pitched(device, ints, 4, 4, 32), scaled));
    SHOW(create(pitched(device, floats, 4, 4, 32), scaled));
    SHOW(create(pitched(device, TEXELS[2].format, 4, 4, 32), scaled));
    SHOW(create({}));
    SHOW(cudaDestroyTextureObject(0));
    SHOW(allocate(floats, {0, 0, 0}));
    SHOW(allocate(floats, {4, 0, 4}));
    SHOW(allocate(floats, {4, 4, 0}, cudaArrayLayered));
    SHOW(allocate(floats, {131072, 0, 0}));
    SHOW(allocate(floats, {131073, 0, 0}));
    SHOW(allocate(floats, {1, 65537, 0}));
    SHOW(allocate(floats, {1, 1, 16385}));
    SHOW(allocate({8, 8, 8, 0, UNSIGNED}, {4, 4, 0}));
    SHOW(allocate({8, 16, 0, 0, UNSIGNED}, {4, 4, 0}));
    SHOW(cudaFreeArray(NULL));
    SHOW(cudaMallocArray(&array, &floats, 4, 4));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, host, 16, 16, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, host, 32, 20, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(array, 0, 1, host, 16, 16, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, host, 4, 16, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(array, 1, 0, host, 16, 4, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, host, 16, 3, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, host, 16, 16, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy2DToArray(NULL, 0, 0, host, 16, 16, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DFromArray(host, 16, array, 4, 0, 16, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy2DFromArray(host, 16, array, 0, 0, 16, 4, cudaMemcpyHostToDevice));
    SHOW(cudaFreeArray(array));
    CUDA_CHECK(cudaFree(device));
}

int main(int argc, char **argv) {
    wanted = argc > 1 ? argv[1] : NULL;
    for (int shape = 0; shape < SHAPES; shape++)
        for (int way = 0; way < 16; way++)
            try_texture((Shape)shape, TEXELS[0], reading_with(way % 4, way & 4, way & 8));
    for (const Texel *texel = TEXELS + 1; texel < TEXELS + sizeof TEXELS / sizeof *TEXELS; texel++)
        for (Shape shape : {LINEAR, ARRAY_1D, ARRAY_2D})
            for (int is_filtered = 0; is_filtered <= gives_floats(*texel); is_filtered++)
                try_texture(shape, *texel, reading_with(cudaAddressModeBorder, false, is_filtered));
    try_wrong_calls();
    fflush(stdout);
    _Exit(EXIT_SUCCESS); /* whatever findings the wrong calls drew */
}
