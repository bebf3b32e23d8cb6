/* The maths library, the intrinsics and the 16-bit types, against the host's own arithmetic. */
#include "cases.h"

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <math.h>

// clang-format off
#define LIBRARY(X)                                                                                 \
    X(sqrt(x)) X(cbrt(x)) X(exp(y)) X(exp2(y)) X(exp10(y)) X(expm1(y)) X(log(x)) X(log2(x))        \
    X(log10(x)) X(log1p(x)) X(sin(x)) X(cos(x)) X(tan(y)) X(sin(x * 1048576)) X(asin(y))           \
    X(acos(y)) X(atan(x)) X(atan2(y, x)) X(sinh(y)) X(cosh(y)) X(tanh(y)) X(asinh(x))              \
    X(acosh(x + 1)) X(atanh(y)) X(pow(x, y)) X(hypot(x, y)) X(erf(y)) X(erfc(y)) X(tgamma(x))      \
    X(lgamma(x + 3)) X(fmod(x * 64, y)) X(remainder(x * 64, y)) X(floor(x)) X(ceil(y)) X(round(x)) \
    X(trunc(-x)) X(rint(x)) X(fabs(y)) X(fmin(x, y)) X(fmax(x, y)) X(fdim(x, y))                   \
    X(copysign(x, y)) X(ldexp(x, 5)) X(logb(x)) X(fma(x, y, x)) X(llround(x * 8)) X(x / y)         \
    X(isnan(log(y))) X(isinf(x / (y - y))) X(signbit(y))

/* Each of the device's own functions beside what it should be close to. */
#define INTRINSICS(X)                                                                              \
    X(__sinf(y), sin(y)) X(__cosf(y), cos(y)) X(__tanf(y), tan(y)) X(__expf(y), exp(y))            \
    X(__logf(x), log(x)) X(__powf(x, y), pow(x, y)) X(__fdividef(x, y), x / y)                     \
    X(rsqrtf(x), 1 / sqrt(x)) X(rsqrt((double)x), 1 / sqrt(x)) X(__frcp_rn(x), 1 / x)              \
    X(__saturatef(y), fmax(y, 0)) X(sinpif(y), sin(M_PI * y)) X(erff(erfinvf(y)), y)               \
    X(normcdff(y), erfc(-y / M_SQRT2) / 2) X(norm3df(x, y, 1), sqrt(x * x + y * y + 1))            \
    X(__fmul_rz(x, y), x * y) X(__dadd_ru(x, y), x + y) X(__dsqrt_rd(x), sqrt(x))                  \
    X(j0f(x), j0(x)) X(cuCabsf(cuCmulf(make_cuComplex(x, y), make_cuComplex(0, 2))), 2 * hypot(x, y))
// clang-format on

enum { POINTS = 32, ROOM = 64 };

static __host__ __device__ float x_at(unsigned i) {
    return 0.125F + (float)i * 0.3125F;
}

static __host__ __device__ float y_at(unsigned i) {
    return ((float)i - 15.5F) / 16;
}

#define STORE(expression) *out++ = (double)(expression);
#define STORE_FIRST(expression, reference) STORE(expression)

template <class Real> __global__ void call_library(double *out) {
    Real x = x_at(threadIdx.x);
    Real y = y_at(threadIdx.x);
    out += (size_t)threadIdx.x * ROOM;
    LIBRARY(STORE)
}

static __global__ void call_intrinsics(double *out) {
    float x = x_at(threadIdx.x);
    float y = y_at(threadIdx.x);
    out += (size_t)threadIdx.x * ROOM;
    INTRINSICS(STORE_FIRST)
}

static void expect_close(const char *text, double found, double wanted, double tolerance) {
    bool is_close = fabs(found - wanted) <= tolerance * fmax(1, fabs(wanted));
    if (!is_close)
        printf("%s is %.17g, not %.17g\n", text, found, wanted);
    EXPECT(is_close);
}

#define COMPARE(expression, reference)                                                             \
    expect_close(#expression, *found++, (double)(reference), tolerance);
#define COMPARE_WITH_HOST(expression) COMPARE(expression, expression)

static void check(void (*kernel)(double *), double tolerance) {
    Buffer<double> out((size_t)POINTS * ROOM);
    kernel<<<1, POINTS>>>(out.at);
    EXPECT_OK(cudaDeviceSynchronize());
    for (unsigned i = 0; i < POINTS; i++) {
        double x = x_at(i);
        double y = y_at(i);
        const double *found = out.at + (size_t)i * ROOM;
        if (kernel == call_intrinsics) {
            INTRINSICS(COMPARE)
        } else {
            LIBRARY(COMPARE_WITH_HOST)
        }
    }
}

CASE(floats) {
    check(call_library<float>, 1e-6);
}

CASE(doubles) {
    check(call_library<double>, 4e-15);
}

CASE(fast_intrinsics) {
    check(call_intrinsics, 1e-5);
}

static __global__ void use_integer_intrinsics(unsigned word) { /* 0x12345680 */
    EXPECT(__popc(word) == 10 && __clz((int)word) == 3 && __ffs((int)word) == 8);
    EXPECT(__brev(word) == 0x016A2C48 && __byte_perm(word, 0, 0x0123) == 0x80563412);
    EXPECT(__popcll(~(unsigned long long)word) == 54 && __clzll(word) == 35);
    EXPECT(__umulhi(word, 256) == 0x12 && __mul24((int)word, 2) == 0x68AD00);
    EXPECT(__umul64hi((unsigned long long)word << 32, 16) == 1);
    EXPECT(__funnelshift_l(word, word, 8) == 0x34568012 && __usad(word, word + 5, 1) == 6);
    EXPECT(__dp4a(word, 0x01010101U, 0U) == 0x11C && __hadd((int)word, 0) == 0x091A2B40);
    EXPECT(__vadd4(word, 0x010101FF) == 0x1335577F && __vmaxu2(word, 0x20000001) == 0x20005680);
    EXPECT(__vabsdiffu4(word, 0x20202020) == 0x0E143660 && __vsadu4(word, 0) == 0x11C);
    EXPECT(__vcmpgtu4(word, 0x40404040) == 0xFFFF && __vaddus4(word, word) == 0x2468ACFF);
    EXPECT(__vimax3_s32((int)word, 1, 2) == (int)word && __vavgu4(word, 0) == 0x091A2B40);
    EXPECT(__float2int_rd(-(float)(word & 0xFF) / 100) == -2);
    EXPECT(__double2hiint(__hiloint2double((int)word, 0)) == (int)word);
}

CASE(integer_intrinsics) {
    use_integer_intrinsics<<<1, 1>>>(0x12345680);
}

/* Small multiples of a quarter are exact in both types. */
template <class Half, class Pair> __global__ void use_halves(Half *sum, Pair *sums) {
    float x = (float)(threadIdx.x % 8 + 1) / 4;
    Half h = x;
    Half two = 2.0F;
    Pair pair(h, two);
    EXPECT((float)(h * two + h - two) == 3 * x - 2 && (float)(-h / two) == -x / 2);
    EXPECT((h < two) == (x < 2) && (float)__hmax(h, (Half)1.0F) == fmaxf(x, 1) && !__hisnan(h));
    EXPECT((float)hsqrt(h * h) == x && (float)hfloor(h) == floorf(x) && (int)h == (int)x);
    EXPECT(fabsf((float)hexp(h) - expf(x)) < 0.04F && fabsf((float)hsin(h) - sinf(x)) < 0.01F);
    EXPECT(fabsf((float)hlog(h) - logf(x)) < 0.01F && fabsf((float)hrcp(h) - 1 / x) < 0.01F);
    Pair result = __hfma2(pair, pair, __lowhigh2highlow(pair));
    EXPECT(__low2float(result) == x * x + 2 && __high2float(result) == 4 + x);
    EXPECT(__hbeq2(__habs2(-pair), pair) && __high2float(__hgt2(pair + pair, pair)) == 1);
    EXPECT((float)__shfl_xor_sync(0xFFFFFFFF, h, 8) == x && (Half)(double)x == h);
    atomicAdd(sum, h);
    atomicAdd(sums, pair);
}

template <class Half, class Pair> static void check_halves(void) {
    Buffer<Half> sum(2); /* an atomic on one bfloat16 swaps the whole word */
    Buffer<Pair> sums(1);
    use_halves<<<1, 32>>>(sum.at, sums.at);
    EXPECT_OK(cudaDeviceSynchronize());
    EXPECT((float)*sum.at == 36 && (float)sums.at->x == 36 && (float)sums.at->y == 64);
}

CASE(half_precision) {
    check_halves<__half, __half2>();
}

CASE(bfloat16) {
    check_halves<__nv_bfloat16, __nv_bfloat162>();
}

int main(int argc, char **argv) {
    return run_cases(argc, argv);
}
