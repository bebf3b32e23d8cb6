/* The shapes of the matrices. A shape and a size fix each row's length, so that the arrays can be
 * declared; the seed picks the rest. */
#ifndef SHAPES_H
#define SHAPES_H

#include <math.h>
#include <stdint.h>

typedef enum { NARROW_BAND, BAND, WIDE_BAND, RAGGED, POWER_LAW, ONE_FULL_ROW, NO_ENTRIES } Shape;

/* How far a band reaches from the diagonal; 0 for the shapes whose entries are scattered. */
static inline int reach_of(Shape shape) {
    return shape == NARROW_BAND ? 1 : shape == BAND ? 16 : shape == WIDE_BAND ? 128 : 0;
}

static inline int band_start(Shape shape, int row) {
    return row > reach_of(shape) ? row - reach_of(shape) : 0;
}

/* From 0 to 1, evenly spread, and far from that of the next row. */
static inline double rank_of(int row) {
    return ((uint32_t)(row + 1) * 2654435761U + 0.5) / 4294967296.0;
}

static inline int row_length(Shape shape, int row, int rows, int cols) {
    double rank = rank_of(row), length = 0;
    if (reach_of(shape))
        length = fmin(row + reach_of(shape) + 1, cols) - band_start(shape, row);
    else if (shape == RAGGED)
        length = 100 * rank - 30;
    else if (shape == POWER_LAW) /* half are under 4 long, and the mean is near 17 */
        length = 6 / sqrt(rank * sqrt(rank)) - 6;
    else if (shape == ONE_FULL_ROW)
        length = row == rows / 2 ? cols : 0;
    return length < 0 ? 0 : length < cols ? (int)length : cols;
}

static inline int entry_count(Shape shape, int rows, int cols) {
    int count = 0;
    for (int row = 0; row < rows; row++)
        count += row_length(shape, row, rows, cols);
    return count;
}

/* A scattered row has one entry in each of `length` equal stretches, so none comes twice. */
static inline void lay_out(Shape shape, int rows, int cols, int *row_start, int *column,
                           uint64_t (*random)(void)) {
    row_start[0] = 0;
    for (int row = 0; row < rows; row++) {
        int length = row_length(shape, row, rows, cols), *next = column + row_start[row];
        row_start[row + 1] = row_start[row] + length;
        for (int i = 0; i < length; i++)
            next[i] = reach_of(shape)
                          ? band_start(shape, row) + i
                          : (int)((int64_t)i * cols / length) +
                                (int)((random() >> 32) * (uint64_t)(cols / length) >> 32);
    }
}

#endif
