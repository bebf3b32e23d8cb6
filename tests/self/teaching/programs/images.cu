/* Textures, as courses use them. */
#include "cases.h"

enum { WIDTH = 6, HEIGHT = 4, PIXELS = WIDTH * HEIGHT };

static cudaTextureObject_t texture_of(cudaResourceDesc resource, cudaTextureDesc reading) {
    cudaTextureObject_t texture = 0;
    EXPECT_OK(cudaCreateTextureObject(&texture, &resource, &reading, NULL));
    return texture;
}

/* Neighbouring lanes read different textures, and some read past the end. */
static __global__ void interleave(const cudaTextureObject_t *textures, int *out) {
    out[threadIdx.x] = tex1Dfetch<int>(textures[threadIdx.x % 2], (int)threadIdx.x / 2);
}

CASE(linear_memory) {
    const int values[2][3] = {{1, 2, 3}, {-1, -2, -3}}, wanted[8] = {1, -1, 2, -2, 3, -3, 0, 0};
    DeviceArray<int> first(3), second(3), out(8);
    Buffer<cudaTextureObject_t> textures(2);
    for (int i = 0; i < 2; i++) {
        cudaResourceDesc resource = {};
        resource.resType = cudaResourceTypeLinear;
        resource.res.linear = {i ? second.at : first.at, cudaCreateChannelDesc<int>(), first.bytes};
        EXPECT_OK(
            cudaMemcpy(resource.res.linear.devPtr, values[i], first.bytes, cudaMemcpyDefault));
        textures.at[i] = texture_of(resource, {});
    }
    interleave<<<1, 8>>>(textures.at, out.at);
    EXPECT(memcmp(out.fetch(), wanted, sizeof wanted) == 0);
    for (int i = 0; i < 2; i++)
        EXPECT_OK(cudaDestroyTextureObject(textures.at[i]));
}

/* The mean of each pixel and its right neighbour. */
static __global__ void blur(cudaTextureObject_t image, float *out, float width, float height) {
    out[threadIdx.y * WIDTH + threadIdx.x] =
        tex2D<float>(image, ((float)threadIdx.x + 1) / width, ((float)threadIdx.y + 0.5f) / height);
}

static void expect_blurred(cudaResourceDesc resource, const float *pixels, bool wraps) {
    cudaTextureDesc reading = {};
    reading.addressMode[0] = wraps ? cudaAddressModeWrap : cudaAddressModeClamp;
    reading.filterMode = cudaFilterModeLinear;
    reading.normalizedCoords = wraps;
    cudaTextureObject_t image = texture_of(resource, reading);
    DeviceArray<float> out(PIXELS);
    blur<<<1, dim3(WIDTH, HEIGHT)>>>(image, out.at, wraps ? WIDTH : 1, wraps ? HEIGHT : 1);
    const float *blurred = out.fetch();
    for (int i = 0; i < PIXELS; i++) {
        int right = (i + 1) % WIDTH ? i + 1 : wraps ? i + 1 - WIDTH : i;
        EXPECT(blurred[i] == (pixels[i] + pixels[right]) / 2);
    }
    EXPECT_OK(cudaDestroyTextureObject(image));
}

CASE(pitched_memory_and_arrays) {
    float pixels[PIXELS], copied[PIXELS] = {};
    const size_t row = WIDTH * sizeof(float);
    for (int i = 0; i < PIXELS; i++)
        pixels[i] = (float)(i * i % 17);
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypePitch2D;
    auto &pitched = resource.res.pitch2D;
    pitched = {NULL, cudaCreateChannelDesc<float>(), WIDTH, HEIGHT, 0};
    EXPECT_OK(cudaMallocPitch(&pitched.devPtr, &pitched.pitchInBytes, row, HEIGHT));
    EXPECT_OK(cudaMemcpy2D(pitched.devPtr, pitched.pitchInBytes, pixels, row, row, HEIGHT,
                           cudaMemcpyHostToDevice));
    expect_blurred(resource, pixels, false);

    cudaArray_t array;
    EXPECT_OK(cudaMallocArray(&array, &pitched.desc, WIDTH, HEIGHT));
    EXPECT_OK(cudaMemcpy2DToArrayAsync(array, 0, 0, pitched.devPtr, pitched.pitchInBytes, row,
                                       HEIGHT, cudaMemcpyDeviceToDevice));
    EXPECT_OK(cudaFree(pitched.devPtr));
    resource = {cudaResourceTypeArray, {{array}}};
    expect_blurred(resource, pixels, true);
    EXPECT_OK(cudaMemcpy2DFromArray(copied, row, array, sizeof(float), 1, row - sizeof(float), 2,
                                    cudaMemcpyDeviceToHost));
    EXPECT(copied[0] == pixels[WIDTH + 1] && copied[WIDTH + 2] == pixels[2 * WIDTH + 3]);
    EXPECT_OK(cudaFreeArray(array));
}

int main(int argc, char **argv) {
    return run_cases(argc, argv);
}
