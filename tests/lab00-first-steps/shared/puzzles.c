#include "puzzles.h"

void fill_simply(float *values, int count) {
    for (int i = 0; i < count; i++)
        values[i] = (float)(3 + random_bits() % 47) * (random_bits() % 2 ? 1.0F : -1.0F);
}

void fill_list(List *x) {
    fill_simply(x->in, x->n);
}

void fill_rectangle(Rectangle *x) {
    fill_simply(x->in, x->rows * x->cols);
}

static void require_writes(int count, int most) {
    enum { ENOUGH_TO_TELL = 64 };
    if (count < ENOUGH_TO_TELL)
        return;
    SimCounts counts = call_counts();
    uint64_t stores = counts.global_store_bytes / sizeof(float);
    if (stores < 2 * counts.global_store_requests)
        missed_rule(AT_MOST_TRAFFIC,
                    "one thread does all the work, while the others are idle. The launch takes the "
                    "place of the loop: each thread works out which element is its own");
    else if (stores > (uint64_t)most + (uint64_t)count / 4)
        missed_rule(AT_MOST_TRAFFIC,
                    "elements are done more than once: there are %d, and it writes %llu. Each "
                    "should belong to one thread",
                    count, (unsigned long long)stores);
}

void require_shared_work(int count) {
    require_writes(count, 2 * count);
}

void require_each_written_once(int count) {
    require_writes(count, count);
}
