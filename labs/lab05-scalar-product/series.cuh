/** @file
 * Two series that are costly on purpose. Each is √i times a factor that Newton's method drives to
 * 1, so v(i)·w(i) = i, and the first n products add up to n(n−1)/2.
 *
 * Both iterations start from a value that depends on i. From a fixed start, the compiler would do
 * the steps once for all elements.
 */
#ifndef SERIES_CUH
#define SERIES_CUH

#include <math.h>
#include <stddef.h>

/** Steps for each element. About six would do: the rest is there to keep the arithmetic busy. */
#define SERIES_NEWTON_STEPS 200

/** v(i) = (x / ∛3)·√i, where x solves x³ = 3. */
static inline __host__ __device__ double series_v(size_t i) {
    const double cube_root_of_3 = 1.4422495703074083;
    double x = 1.0 + 1.0 / (1.0 + (double)i);
    for (int step = 0; step < SERIES_NEWTON_STEPS; step++)
        x -= (x * x * x - 3.0) / (3.0 * x * x);
    return x / cube_root_of_3 * sqrt((double)i);
}

/** w(i) = (y / d)·√i, where y solves cos y = y, and d is that solution. */
static inline __host__ __device__ double series_w(size_t i) {
    const double d = 0.7390851332151607; /* with only 7 digits here, the sum would have only 7 */
    double y = fabs(cos((double)i));
    for (int step = 0; step < SERIES_NEWTON_STEPS; step++)
        y += (cos(y) - y) / (sin(y) + 1.0);
    return y / d * sqrt((double)i);
}

#endif
