/* What the graders of the three convolutions share. */
#ifndef FILTERS_H
#define FILTERS_H

#include "convolution.h"
#include "suite.h"

#include <math.h>

SIGNATURE(Filtering, void, IN(float, image, rows, cols), OUT(float, out, rows, cols),
          VALUE(int, rows), VALUE(int, cols),
          HOST_IN(float, filter, 2 * radius + 1, 2 * radius + 1), VALUE(int, radius));

#define SIZE(height, width, reach) .rows = (height), .cols = (width), .radius = (reach)

typedef enum {
    RIGHTLY,
    FLIPPED,
    TRANSPOSED,
    EDGE_REPEATED,
    ROWS_JOINED,
    OFF_CENTRE,
    WIDEST_ROWS,
    QUARTER_COPIED,
    WAY_COUNT
} Way;

static inline double pixel_at(const Filtering *x, int row, int col, Way way) {
    if (way == EDGE_REPEATED) {
        row = row < 0 ? 0 : row < x->rows ? row : x->rows - 1;
        col = col < 0 ? 0 : col < x->cols ? col : x->cols - 1;
    }
    int at = row * x->cols + col;
    bool is_in_row = way == ROWS_JOINED || (col >= 0 && col < x->cols);
    return is_in_row && row >= 0 && row < x->rows && at >= 0 && at < x->rows * x->cols
               ? x->image[at]
               : 0;
}

static inline double weight_at(const Filtering *x, int i, int j, Way way) {
    int width = 2 * x->radius + 1, taps = width * width;
    int tap = way == TRANSPOSED ? j * width + i : i * (way == WIDEST_ROWS ? MAX_WIDTH : width) + j;
    int copied = way == QUARTER_COPIED ? taps / (int)sizeof(float) : taps;
    return tap < copied ? x->filter[way == FLIPPED ? taps - 1 - tap : tap] : 0;
}

static inline void convolve_in_way(Filtering *x, Way way) {
    int width = 2 * x->radius + 1, taps = width * width, back = way == OFF_CENTRE ? 0 : x->radius;
    double *tolerances = tolerances_of(x->out);
    for (int at = 0; at < x->rows * x->cols; at++) {
        int top = at / x->cols - back, left = at % x->cols - back;
        double sum = 0, size = 0;
        for (int i = 0; i < width; i++) {
            for (int j = 0; j < width; j++) {
                double term = weight_at(x, i, j, way) * pixel_at(x, top + i, left + j, way);
                sum += term;
                size += fabs(term);
            }
        }
        x->out[at] = (float)sum;
        tolerances[at] = float_error((size_t)taps + 1) * size;
    }
}

static inline void convolve(Filtering *x) {
    convolve_in_way(x, RIGHTLY);
}

static inline void convolve_wrongly(Filtering *x) {
    static const char *const CAUSES[] = {
        [FLIPPED] = "the filter is flipped; its first weight belongs to the pixel up and left.",
        [TRANSPOSED] = "the filter's rows and columns are swapped.",
        [EDGE_REPEATED] = "the edge is repeated; pixels outside the image count as 0.",
        [ROWS_JOINED] = "a column past the edge reads the next row; test rows and columns apart.",
        [OFF_CENTRE] = "the filter's corner lies on the pixel; step back by the radius.",
        [WIDEST_ROWS] = "the weights are read in rows of MAX_WIDTH, but were copied with no gaps.",
        [QUARTER_COPIED] = "only a quarter of the filter was copied; a copy's size is in bytes."};
    for (Way way = FLIPPED; way < WAY_COUNT; way++) {
        convolve_in_way(x, way);
        could_be(CAUSES[way]);
    }
}

#define FILTERING .reference = convolve, .mistakes = convolve_wrongly, .does_arithmetic = true

/* The contract's: from this size on, many threads in many blocks share the work. */
enum { SHARED_POINTS = 16384 };

/* The tests that every convolution takes. */
#define FILTER_TESTS(suite, function)                                                              \
    Test(suite, plain_whole_tiles) {                                                               \
        TRY(function, {SIZE(32, 32, 1)}, {SIZE(32, 64, 2)});                                       \
    }                                                                                              \
    Test(suite, small_images, .description = "images smaller than the filter") {                   \
        TRY(function, {SIZE(0, 5, 1)}, {SIZE(5, 0, 1)}, {SIZE(1, 1, 0)}, {SIZE(3, 5, 1)},          \
            {SIZE(1, 1, 3)}, {SIZE(2, 3, 7)});                                                     \
    }                                                                                              \
    Test(suite, partial_tiles) {                                                                   \
        TRY(function, {SIZE(1, 131, 2)}, {SIZE(67, 1, 4)}, {SIZE(37, 67, 0)}, {SIZE(67, 37, 3)},   \
            {SIZE(9, 20, 5)}, {SIZE(9, 20, 6)}, {SIZE(35, 41, 7)},                                 \
            {SIZE(1031, 1543, 2), .gpu_only = true});                                              \
    }                                                                                              \
    _Static_assert(1, "")

#endif
