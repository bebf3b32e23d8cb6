#include "shared/softmax.h"

/* A row's maximum or sum, which all lanes load together, is no pass over the row. Then fewer bytes
 * move than are loaded, and those tell the passes, if the rows start at a sector. */
static bool is_excused_by_sectors(const Softening *s) {
    enum { SECTOR = 32 };
    SimCounts counts = call_counts();
    size_t moved = SECTOR * counts.global_load_sectors, row = s->cols * sizeof(float);
    return (s->rows > 1 && row % SECTOR != 0) ||
           (moved < counts.global_load_bytes && moved < 3 * row * s->rows);
}

static void rules(const Softening *s) {
    require_shared_rows(s);
    if (s->cols >= LONG_ROW && !is_excused_by_sectors(s))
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
