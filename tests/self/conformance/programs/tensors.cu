/* usage: tensors [TEXT]
 * Runs each instruction of the tensor cores on seeded operands, and prints a hash of its results.
 * Given some text, prints each lane's operands and results for the instructions that contain it. */
#include "cuda_check.h"
#include "hashing.cuh"

#include <string.h>
#include <vector>

enum { WARP = 32, WARPS = 24, REGISTERS = 8, TILE_WORDS = 768 };

typedef struct {
    uint64_t a[REGISTERS], b[REGISTERS], c[REGISTERS], d[REGISTERS];
} Lane;

typedef struct {
    Lane lanes[WARP];
    uint64_t tile[TILE_WORDS]; /* what wmma loads from and stores to */
} Warp;

/* How an element is coded. One without an exponent is just bits. */
typedef struct {
    unsigned exponent_bits, fraction_bits;
} Format;

static const Format f16 = {5, 10}, bf16 = {8, 7}, f32 = {8, 23}, tf32 = f32, f64 = {11, 52},
                    s32 = {0, 31};

typedef struct {
    const char *text;
    Format factors, sums;
    void (*kernel)(Warp *warps);
} Form;

static std::vector<Form> forms;

// clang-format off
#define D1 "{%0}"
#define D2 "{%0, %1}"
#define D4 "{%0, %1, %2, %3}"
#define D8 "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define A1 "{%8}"
#define A2 "{%8, %9}"
#define A4 "{%8, %9, %10, %11}"
#define A8 "{%8, %9, %10, %11, %12, %13, %14, %15}"
#define B1 "{%16}"
#define B2 "{%16, %17}"
#define B4 "{%16, %17, %18, %19}"
#define B8 "{%16, %17, %18, %19, %20, %21, %22, %23}"
#define C2 "{%24, %25}"
#define C4 "{%24, %25, %26, %27}"
#define C8 "{%24, %25, %26, %27, %28, %29, %30, %31}"
#define TILE "[%32]"
#define ROW "[%33]"
#define EIGHT(way, x) way((x)[0]), way((x)[1]), way((x)[2]), way((x)[3]), \
                      way((x)[4]), way((x)[5]), way((x)[6]), way((x)[7])

#define KERNEL(number, Word, way, factors, sums, text, operands)                                   \
    static __global__ void form##number(Warp *warps) {                                             \
        __shared__ uint4 rows[WARP];                                                               \
        Lane *lane = &warps[blockIdx.x].lanes[threadIdx.x];                                        \
        Word a[REGISTERS], b[REGISTERS], c[REGISTERS], d[REGISTERS] = {};                          \
        for (int i = 0; i < REGISTERS; i++)                                                        \
            a[i] = (Word)lane->a[i], b[i] = (Word)lane->b[i], c[i] = (Word)lane->c[i];             \
        rows[threadIdx.x] = make_uint4(a[0], a[1], a[2], a[3]);                                    \
        __syncwarp();                                                                              \
        asm volatile(text " " operands ";" : EIGHT("+" way, d)                                     \
                     : EIGHT(way, a), EIGHT(way, b), EIGHT(way, c), "l"(warps[blockIdx.x].tile),   \
                       "r"((unsigned)__cvta_generic_to_shared(&rows[threadIdx.x * 5 % WARP]))      \
                     : "memory");                                                                  \
        for (int i = 0; i < REGISTERS; i++)                                                        \
            lane->d[i] = d[i];                                                                     \
    }                                                                                              \
    static const bool is_listed##number = (forms.push_back({text, factors, sums, form##number}), true);
#define NUMBERED(...) KERNEL(__VA_ARGS__)
#define NARROW(...) NUMBERED(__COUNTER__, uint32_t, "r", __VA_ARGS__)
#define WIDE(...) NUMBERED(__COUNTER__, uint64_t, "l", f64, f64, __VA_ARGS__)

/* `d`, `a` and `b` count registers. */
#define OPERANDS(d, a, b) D##d ", " A##a ", " B##b ", " C##d
#define MMA(shape, sums, factors, d, a, b)                                                         \
    NARROW(factors, sums, "mma.sync.aligned." #shape ".row.col." #sums "." #factors "." #factors "." #sums, OPERANDS(d, a, b))
#define INTEGER_MMA(shape, types, d, a, b)                                                         \
    NARROW(s32, s32, "mma.sync.aligned." #shape ".row.col." types, OPERANDS(d, a, b))
#define WMMA(shape, layouts, types, factors, sums, operands)                                       \
    NARROW(factors, sums, "wmma.mma.sync.aligned." layouts "." #shape "." types, operands)
#define LOAD(matrix, layout, shape, type, d, stride)                                               \
    NARROW(s32, s32, "wmma.load." #matrix ".sync.aligned." #layout "." #shape "." #type, D##d ", " TILE stride)
#define STORE(layout, shape, type, c, stride)                                                      \
    NARROW(s32, s32, "wmma.store.d.sync.aligned." #layout "." #shape "." #type, TILE ", " C##c stride)
#define FACTORS(shape, type, in_a, in_b)                                                           \
    LOAD(a, row, shape, type, in_a, ", 48") LOAD(a, col, shape, type, in_a, "")                    \
    LOAD(b, row, shape, type, in_b, "") LOAD(b, col, shape, type, in_b, ", 48")
#define SUMS(shape, type, count)                                                                   \
    LOAD(c, row, shape, type, count, "") LOAD(c, col, shape, type, count, ", 48")                  \
    STORE(row, shape, type, count, ", 48") STORE(col, shape, type, count, "")

/* The three shapes of wmma whose k is 16, with the registers that bytes and bfloats take. */
#define WMMA_SHAPE(shape, a8, b8, a16, b16)                                                        \
    FACTORS(shape, f16, 8, 8) FACTORS(shape, bf16, a16, b16) FACTORS(shape, s8, a8, b8)            \
    SUMS(shape, f16, 4) SUMS(shape, f32, 8) SUMS(shape, s32, 8)                                    \
    WMMA(shape, "row.col", "f32.f32", f16, f32, OPERANDS(8, 8, 8))                                 \
    WMMA(shape, "col.row", "f16.f16", f16, f16, OPERANDS(4, 8, 8))                                 \
    WMMA(shape, "row.row", "f32.f16", f16, f16, D8 ", " A8 ", " B8 ", " C4)                        \
    WMMA(shape, "col.col", "f16.f32", f16, f32, D4 ", " A8 ", " B8 ", " C8)                        \
    WMMA(shape, "row.col", "f32.bf16.bf16.f32", bf16, f32, OPERANDS(8, a16, b16))                  \
    WMMA(shape, "col.row", "f32.bf16.bf16.f32", bf16, f32, OPERANDS(8, a16, b16))                  \
    WMMA(shape, "row.col", "s32.s8.s8.s32", s32, s32, OPERANDS(8, a8, b8))                         \
    WMMA(shape, "col.row", "s32.u8.u8.s32.satfinite", s32, s32, OPERANDS(8, a8, b8))

MMA(m16n8k8, f32, f16, 4, 2, 1)  MMA(m16n8k16, f32, f16, 4, 4, 2)
MMA(m16n8k8, f16, f16, 2, 2, 1)  MMA(m16n8k16, f16, f16, 2, 4, 2)
MMA(m16n8k8, f32, bf16, 4, 2, 1) MMA(m16n8k16, f32, bf16, 4, 4, 2)
MMA(m16n8k4, f32, tf32, 4, 2, 1) MMA(m16n8k8, f32, tf32, 4, 4, 2)
WIDE("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64", OPERANDS(2, 1, 1))
WIDE("mma.sync.aligned.m8n8k4.row.col.rz.f64.f64.f64.f64", OPERANDS(2, 1, 1))
INTEGER_MMA(m8n8k16, "s32.s8.u8.s32", 2, 1, 1)
INTEGER_MMA(m16n8k16, "s32.u8.s8.s32", 4, 2, 1)
INTEGER_MMA(m16n8k32, "s32.u8.u8.s32", 4, 4, 2)
INTEGER_MMA(m16n8k32, "satfinite.s32.s8.s8.s32", 4, 4, 2)
INTEGER_MMA(m8n8k32, "s32.s4.u4.s32", 2, 1, 1)
INTEGER_MMA(m16n8k32, "s32.u4.s4.s32", 4, 2, 1)
INTEGER_MMA(m16n8k64, "s32.s4.s4.s32", 4, 4, 2)
INTEGER_MMA(m16n8k64, "satfinite.s32.u4.u4.s32", 4, 4, 2)
INTEGER_MMA(m8n8k128, "s32.b1.b1.s32.xor.popc", 2, 1, 1)
INTEGER_MMA(m16n8k128, "s32.b1.b1.s32.and.popc", 4, 2, 1)
INTEGER_MMA(m16n8k256, "s32.b1.b1.s32.xor.popc", 4, 4, 2)

NARROW(s32, s32, "ldmatrix.sync.aligned.m8n8.x1.shared.b16", D1 ", " ROW)
NARROW(s32, s32, "ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16", D2 ", " ROW)
NARROW(s32, s32, "ldmatrix.sync.aligned.m8n8.x4.shared.b16", D4 ", " ROW)
NARROW(s32, s32, "ldmatrix.sync.aligned.x4.trans.m8n8.shared.b16", D4 ", " ROW)
NARROW(s32, s32, "movmatrix.sync.aligned.m8n8.trans.b16", "%0, %8")

WMMA_SHAPE(m16n16k16, 2, 2, 4, 4) WMMA_SHAPE(m32n8k16, 4, 1, 8, 2) WMMA_SHAPE(m8n32k16, 1, 4, 2, 8)

FACTORS(m16n16k8, tf32, 4, 4) SUMS(m16n16k8, f32, 8)
WMMA(m16n16k8, "row.col", "f32.tf32.tf32.f32", tf32, f32, OPERANDS(8, 4, 4))
WMMA(m16n16k8, "col.row", "f32.tf32.tf32.f32", tf32, f32, OPERANDS(8, 4, 4))

WIDE("wmma.load.a.sync.aligned.row.m8n8k4.f64", D1 ", " TILE)
WIDE("wmma.load.a.sync.aligned.col.m8n8k4.f64", D1 ", " TILE ", 48")
WIDE("wmma.load.b.sync.aligned.row.m8n8k4.f64", D1 ", " TILE)
WIDE("wmma.load.c.sync.aligned.col.m8n8k4.f64", D2 ", " TILE)
WIDE("wmma.store.d.sync.aligned.row.m8n8k4.f64", TILE ", " C2 ", 48")
WIDE("wmma.mma.sync.aligned.row.col.m8n8k4.rp.f64.f64.f64.f64", OPERANDS(2, 1, 1))

LOAD(a, row, m8n8k32, s4, 1, ", 64") LOAD(b, col, m8n8k32, u4, 1, "") SUMS(m8n8k32, s32, 2)
WMMA(m8n8k32, "row.col", "s32.s4.s4.s32", s32, s32, OPERANDS(2, 1, 1))
LOAD(a, row, m8n8k128, b1, 1, "") LOAD(b, col, m8n8k128, b1, 1, ", 256")
NARROW(s32, s32, "wmma.mma.xor.popc.sync.aligned.row.col.m8n8k128.s32.b1.b1.s32", OPERANDS(2, 1, 1))
    // clang-format on

    /* Warps take turns at numbers near 1, widely spread, tiny, huge, mostly zero, and not finite.
     */
    static uint64_t real(Format format, unsigned warp, bool is_sum) {
    uint64_t top = (1U << format.exponent_bits) - 1, bias = top / 2;
    uint64_t exponent = bias + below(5) - 2, fraction = below(1ULL << format.fraction_bits);
    switch (warp % 8) {
    case 1: exponent = bias + below(15) - 7; break;
    case 2: exponent = below(top); break;
    case 3: exponent = is_sum ? below(3) : bias / 2 - below(bias / 8 + 7); break;
    case 4: exponent = is_sum ? top - 1 - below(3) : bias + bias / 2 - below(2); break;
    case 5: exponent = below(2) ? 0 : exponent; break;
    case 6: exponent *= below(4) == 0, fraction *= exponent != 0; break;
    case 7: exponent = below(40) ? exponent : top, fraction >>= below(2) ? below(64) : 0; break;
    default: break;
    }
    return (below(2) << format.exponent_bits | exponent) << format.fraction_bits | fraction;
}

/* Some integer sums start next to where they overflow. */
static uint64_t word(Format format, unsigned warp, bool is_sum) {
    if (format.exponent_bits == 0)
        return is_sum && warp % 2 ? INT32_MAX - 20000 + below(40000) : below(1ULL << 32);
    uint64_t low = real(format, warp, is_sum);
    return format.fraction_bits < 16 ? low | real(format, warp, is_sum) << 16 : low;
}

static void fill(Warp *warp, unsigned number, Form form) {
    for (Lane &lane : warp->lanes) {
        for (int i = 0; i < REGISTERS; i++) {
            lane.a[i] = word(form.factors, number, false);
            lane.b[i] = word(form.factors, number, false);
            lane.c[i] = word(form.sums, number, true);
        }
    }
    for (uint64_t &bits : warp->tile)
        bits = below(UINT64_MAX);
}

static void print_lanes(const Warp *warp) {
    for (const Lane &lane : warp->lanes) {
        for (const uint64_t *operand : {lane.a, lane.b, lane.c, lane.d})
            for (int i = 0; i < REGISTERS; i++)
                printf("%s%llx", i ? " " : " | ", (unsigned long long)operand[i]);
        putchar('\n');
    }
}

int main(int argc, char **argv) {
    static Warp warps[WARPS];
    Warp *on_device;
    CUDA_CHECK(cudaMalloc(&on_device, sizeof warps));
    for (Form form : forms) {
        if (argc > 1 && !strstr(form.text, argv[1]))
            continue;
        restart_draws();
        for (unsigned i = 0; i < WARPS; i++)
            fill(&warps[i], i, form);
        CUDA_CHECK(cudaMemcpy(on_device, warps, sizeof warps, cudaMemcpyHostToDevice));
        form.kernel<<<WARPS, WARP>>>(on_device);
        CUDA_CHECK(cudaMemcpy(warps, on_device, sizeof warps, cudaMemcpyDeviceToHost));
        printf("%s\t%08x\n", form.text, hash_of(warps, sizeof warps));
        for (unsigned i = 0; argc > 1 && i < WARPS; i++)
            print_lanes(&warps[i]);
    }
    CUDA_CHECK(cudaFree(on_device));
}
