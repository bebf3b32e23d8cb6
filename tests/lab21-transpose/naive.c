#include "shared/transposing.h"

TASK(transpose_naive, Transposing, .reference = transpose, .mistakes = transpose_wrongly,
     .rules = require_shared_work);

Test(naive, plain_whole_blocks) {
    TRY(transpose_naive, {SHAPE(32, 32)}, {SHAPE(32, 64)}, {SHAPE(320, 256)});
}

Test(naive, small_and_empty) {
    TRY(transpose_naive, {SHAPE(0, 3)}, {SHAPE(3, 0)}, {SHAPE(1, 1)}, {SHAPE(2, 3)}, {SHAPE(7, 5)});
}

Test(naive, tall_and_wide) {
    TRY(transpose_naive, {SHAPE(1, 1031)}, {SHAPE(1031, 1)}, {SHAPE(67, 35)},
        {SHAPE(65535, 37), .gpu_only = true});
}
