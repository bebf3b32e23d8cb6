#include "shared/products.h"

/* The second call gets the same sizes with the full row elsewhere, which shows what was kept. */
static void fill(CountedProduct *p) {
    fill_counted(p);
    if (p->variant != ONE_FULL_ROW || !is_second_call())
        return;
    for (int row = p->rows / 4 + 1; row <= p->rows / 2; row++)
        p->row_start[row] = p->entries;
}

TASK(spmv_fast, CountedProduct, .fill = fill, .reference = multiply_counted,
     .does_arithmetic = true);

PRODUCT_TESTS(fast, spmv_fast, COUNTED);

Test(fast, many_blocks, .description = "rows, and runs of empty rows, that span several blocks") {
    TRY(spmv_fast, {COUNTED(ONE_FULL_ROW, 10007, 9001)}, {COUNTED(NARROW_BAND, 4099, 4099)},
        {COUNTED(WIDE_BAND, 131, 300)}, {COUNTED(POWER_LAW, 2053, 4099)});
}

Test(fast, rule_speed) {
    TRY(spmv_fast, {COUNTED(POWER_LAW, 1 << 17, 1 << 17), .timed = true},
        {COUNTED(ONE_FULL_ROW, 64, 1 << 20), .timed = true});
}
