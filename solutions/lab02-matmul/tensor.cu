/* C (n×p) = A (n×m) · B (m×p) on tensor cores, as accurately as in float.
 *
 * Tensor cores multiply numbers that keep 11 of a float's 24 bits. So each operand is split as
 * high + low, and
 *
 *     a·b ≈ a_low·b_high + a_high·b_low + a_high·b_high.
 *
 * The fourth product is below 2⁻²² of the whole. A tensor core truncates its sum, always towards
 * zero, and along all of m that would add up to many times float's error. So it sums only a short
 * stretch, small products first, and the float units keep the totals.
 *
 * 1. tensor_tf32.cuh does that in TF32, with one kernel. On an H200, 540³ takes 20 µs.
 * 2. tensor_split.cuh and tensor_half.cuh do it in half precision, which has to prepare its
 *    operands. 540³ then takes 43 µs, but 2048³ falls from 331 to 153. Tiles for which the range of
 *    a half was too narrow are done again by step 1.
 * 3. One launch prepares them in place of three, and C leaves by way of shared memory.
 *    1020³ falls from 53 to 41 µs, and 2048³ to 133.
 *
 * Three products can pay only where tensor cores are well over three times as fast as the float
 * units, as they are on data-centre cards.
 */
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
#error "TF32 needs a GPU of the Ampere generation (sm_80) or later"
#endif

#include "matmul.h"
#include "tensor_half.cuh"
#include "tensor_tf32.cuh"

typedef tf32::Shape<64, 64, 2, 3, 2> Large;
typedef tf32::Shape<48, 32, 4, 3, 2> Small;
static const Option IN_TF32[] = {tf32::option<Large>(3.97, 42, 0.5),
                                 tf32::option<Small>(3.81, 83, 0.87)};

static void multiply_in_halves(Product x) {
    static_assert((int)halves::BM == tf32::WANTED, "both steps mean the same tiles by a flag");
    static Scratch flags;
    int tiles = pieces(x.n, halves::BM) * pieces(x.p, halves::BN);
    int *is_unsafe = (int *)at_least(tiles * sizeof(int), &flags);
    halves::multiply(x, is_unsafe);
    tf32::launch_where<Large>(x, pieces(x.m, Large::BK), is_unsafe);
}

// NOLINTNEXTLINE(readability-non-const-parameter): c is written through x
void matmul_tensor(const float *a, const float *b, float *c, int n, int m, int p) {
    Product x = {a, b, c, n, m, p};
    Plan plan = best_plan(IN_TF32, x);
    double narrow_copies = tf32::is_aligned(x) ? 1 : 1.08;
    if (halves::expected_us(x) < plan.us * narrow_copies)
        multiply_in_halves(x);
    else
        plan.option->launch(x, plan.each);
}
