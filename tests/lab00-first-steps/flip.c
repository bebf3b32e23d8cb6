#include "shared/puzzles.h"

static void reference(Rectangle *x) {
    for (int row = 0; row < x->rows; row++)
        for (int col = 0; col < x->cols; col++)
            x->out[row * x->cols + col] = x->in[(x->rows - 1 - row) * x->cols + col];
}

static void rules(const Rectangle *x) {
    require_shared_work(x->rows * x->cols);
}

TASK(puzzle_flip, Rectangle, .fill = fill_rectangle, .reference = reference, .rules = rules);

Test(flip, plain_sizes) {
    TRY(puzzle_flip, {SHAPE(4, 8)}, {SHAPE(32, 32)});
}

Test(flip, spare_threads) {
    TRY(puzzle_flip, {SHAPE(3, 5), .drawn = true}, {SHAPE(1, 17)}, {SHAPE(37, 43)});
}
