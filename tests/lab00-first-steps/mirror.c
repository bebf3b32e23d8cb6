#include "shared/puzzles.h"

static void reference(Rectangle *x) {
    for (int row = 0; row < x->rows; row++)
        for (int col = 0; col < x->cols; col++)
            x->out[row * x->cols + col] = x->in[row * x->cols + x->cols - 1 - col];
}

static void rules(const Rectangle *x) {
    require_shared_work(x->rows * x->cols);
}

TASK(puzzle_mirror, Rectangle, .fill = fill_rectangle, .reference = reference, .rules = rules);

Test(mirror, plain_sizes) {
    TRY(puzzle_mirror, {SHAPE(4, 4)}, {SHAPE(32, 32)});
}

Test(mirror, other_shapes) {
    TRY(puzzle_mirror, {SHAPE(3, 4), .drawn = true}, {SHAPE(13, 1)}, {SHAPE(5, 67)});
}
