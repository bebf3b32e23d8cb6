#include "random.h"

#include <criterion/criterion.h>

Test(random, gives_the_splitmix64_sequence) {
    Random random = {0};
    cr_expect_eq(random_next(&random), 0xe220a8397b1dcdafU);
    cr_expect_eq(random_next(&random), 0x6e789e6aa1b965f4U);
}

Test(random, fills_its_range_evenly) {
    Random random = {7};
    int in_unit[5] = {0};
    for (int i = 0; i < 5000; i++) {
        double x = random_between(&random, -2, 3);
        cr_assert(x >= -2 && x < 3);
        in_unit[(int)(x + 2)]++;
    }
    for (int unit = 0; unit < 5; unit++)
        cr_expect(in_unit[unit] > 900 && in_unit[unit] < 1100, "%d of 5000", in_unit[unit]);
}
