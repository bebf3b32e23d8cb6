/* What this lab's graders and its benchmark share. */
#ifndef TRANSPOSING_H
#define TRANSPOSING_H

#include "suite.h"
#include "transpose.h"

SIGNATURE(Transposing, void, IN(float, in, rows, cols), OUT(float, out, cols, rows),
          VALUE(int, rows), VALUE(int, cols));

#define SHAPE(height, width) .rows = (height), .cols = (width)

static inline void transpose(Transposing *x) {
    for (size_t row = 0; row < (size_t)x->rows; row++)
        for (size_t col = 0; col < (size_t)x->cols; col++)
            x->out[col * x->rows + row] = x->in[row * x->cols + col];
}

void transpose_wrongly(Transposing *x);

/* The rules of every task, and those of tiled.cu, which include them. */
void require_shared_work(const Transposing *x);
void require_good_tiles(const Transposing *x);

#endif
