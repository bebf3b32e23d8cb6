#include "shared/products.h"

TASK(spmv_fast, CountedProduct, .fill = fill_counted, .reference = multiply_counted,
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
