/* The tests of a rung. The file that includes this names its function RUNG, and says in UNIT what
 * divides m and p. */
#define ROUNDED(rows, terms, columns) SIZES(rows, UP(terms), UP(columns))
#define UP(size) (((size) + UNIT - 1) / UNIT * UNIT)

Test(rung, plain_whole_tiles) {
    TRY(RUNG, {SIZES(128, 128, 128)}, {SIZES(512, 256, 1024), .gpu_only = true});
}

Test(rung, partial_tiles) {
    TRY(RUNG, {ROUNDED(1, 1, 1)}, {ROUNDED(33, 35, 17)},
        {ROUNDED(257, 509, 383), .gpu_only = true});
}

Test(rung, tall_and_wide) {
    TRY(RUNG, {ROUNDED(261, 6, 3)}, {ROUNDED(2, 5, 261)}, {ROUNDED(32768, 5, 33), .gpu_only = true},
        {ROUNDED(35, 3, 32768), .gpu_only = true});
}
