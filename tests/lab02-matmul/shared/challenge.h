/* The tests of both challenges. The file that includes this names its function CHALLENGE. */
Test(challenge, plain_whole_tiles) {
    TRY(CHALLENGE, {SIZES(32, 64, 32)}, {SIZES(128, 128, 128)},
        {SIZES(512, 256, 1024), .gpu_only = true}, {SIZES(2048, 64, 2048), .gpu_only = true});
}

Test(challenge, partial_tiles) {
    TRY(CHALLENGE, {SIZES(1, 1, 1)}, {SIZES(3, 67, 2)}, {SIZES(33, 35, 17)}, {SIZES(5, 3, 7)},
        {SIZES(257, 509, 383), .gpu_only = true}, {SIZES(2047, 37, 1999), .gpu_only = true});
}

Test(challenge, tall_and_wide) {
    TRY(CHALLENGE, {SIZES(131, 6, 3)}, {SIZES(2, 5, 261)}, MANY_TILES,
        {SIZES(32768, 5, 33), .gpu_only = true}, {SIZES(35, 3, 32768), .gpu_only = true},
        {SIZES(5, 32768, 7), .gpu_only = true});
}

Test(challenge, misaligned_pointers) {
    TRY(CHALLENGE, {SIZES(8, 16, 8), .shifts = {1, 1, 1}}, {SIZES(4, 8, 12), .shifts = {0, 1, 0}},
        {SIZES(2001, 51, 2036), .shifts = {1, 0, 0}, .gpu_only = true});
}

Test(challenge, values_far_apart) {
    TRY(CHALLENGE,
        {SIZES(9, 20, 12), .variant = LINES_FAR_APART, .note = "on values from 1e-12 to 1e12"},
        {SIZES(9, 20, 12), .variant = TERMS_FAR_APART,
         .note = "on values from 1e-12 to 1e12 within a row"});
}

Test(challenge, rule_speed) {
    TRY(CHALLENGE, {SIZES(2048, 2048, 2048), .timed = true});
}
