/* The sparse vector clocks, against plain arrays. */
#include "checks/clock.h"
#include "random.h"

#include <criterion/criterion.h>

enum { CLOCKS = 6, KEYS = 40, STEPS = 3000 };

static bool has_time(const Clock *clock, uint64_t key, Tick tick) {
    return !clock_is_past(clock, &key, 1, tick) &&
           (!tick || clock_is_past(clock, &key, 1, tick - 1));
}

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
                if (!has_time(clocks[c], keys[i], model[c][i]))
                    cr_assert_fail("step %u, clock %u, key %u", step, c, i);
        }
    }
}

Test(clocks, too_unlike_to_merge_are_still_exact) {
    enum { MANY = 3000 };
    Clock *clocks[3] = {0};
    for (Tick key = 0; key < MANY; key++)
        clock_raise(&clocks[key % 3], key, key + 1);
    clock_join(&clocks[0], clocks[1]);
    clock_raise(&clocks[0], MANY, 7);
    for (Tick key = 0; key < MANY; key++)
        cr_assert(has_time(clocks[0], key, key % 3 == 2 ? 0 : key + 1), "key %u", key);
    cr_assert(has_time(clocks[0], MANY, 7));
}

Test(clocks, too_tangled_to_search_forget_no_order) {
    enum { MANY = 500, JOINS = 100000 };
    Random random = {11};
    Clock *clocks[MANY] = {0};
    for (Tick tick = 1; tick <= JOINS; tick++) {
        Clock **clock = &clocks[random_next(&random) % MANY];
        clock_join(clock, clocks[random_next(&random) % MANY]);
        clock_raise(clock, tick, tick);
        clock_join(&clocks[0], *clock);
    }
    for (uint64_t key = 1; key <= JOINS; key += 97)
        cr_assert(clock_is_past(clocks[0], &key, 1, (Tick)key - 1), "key %u", (unsigned)key);
    cr_assert_not(clock_is_past(clocks[0], &(uint64_t){JOINS}, 1, JOINS));
}
