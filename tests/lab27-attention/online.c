#include "shared/softmax.h"

static void rules(const Softening *s) {
    require_shared_rows(s);
    if (s->cols >= LONG_ROW)
        require_loads_at_most(
            2.1, (size_t)s->rows * s->cols, "number",
            "Find the maximum and the sum in the same pass, and write each result "
            "without reading out");
}

TASK(softmax_online, Softening, SOFTENING, .rules = rules);

SOFTMAX_TESTS(online, softmax_online);

Test(online, long_rows, .description = "a row that does not fit in shared memory") {
    TRY(softmax_online, {ROWS(1, 60013)});
}
