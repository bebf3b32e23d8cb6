/* The sparse vector clocks, against plain arrays. */
#include "checks/clock.h"
#include "random.h"

#include <criterion/criterion.h>

enum { CLOCKS = 6, KEYS = 40, STEPS = 3000 };

Test(clocks, agree_with_arrays_over_random_raises_joins_and_drops) {
    Random random = {2026};
    uint64_t keys[KEYS];
    for (unsigned i = 0; i < KEYS; i++)
        keys[i] = i % 2 ? i : random_next(&random) >> i | 1024;
    Clock *clocks[CLOCKS] = {0};
    Tick model[CLOCKS][KEYS] = {0};
    for (unsigned step = 0; step < STEPS; step++) {
        uint64_t into = random_next(&random) % CLOCKS, from = random_next(&random) % CLOCKS;
        uint64_t key = random_next(&random) % KEYS, action = random_next(&random) % 8;
        Tick tick = (Tick)(random_next(&random) % (step + 1));
        if (action == 0)
            clock_drop(&clocks[into]);
        else if (action < 3)
            clock_join(&clocks[into], clocks[from]);
        else
            clock_raise(&clocks[into], keys[key], tick);
        for (unsigned i = 0; i < KEYS; i++) {
            Tick offered = action < 3 ? model[from][i] : i == key ? tick : 0;
            model[into][i] = action == 0 ? 0 : offered > model[into][i] ? offered : model[into][i];
            for (unsigned c = 0; c < CLOCKS; c++)
                if (clock_get(clocks[c], keys[i]) != model[c][i])
                    cr_assert_fail("step %u, clock %u, key %u", step, c, i);
        }
    }
}
