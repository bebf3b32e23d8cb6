#include "shared/products.h"

static void rules(const Product *p) {
    if (p->variant != WIDE_BAND)
        return;
    require_parallel_work();
    SimCounts counts = call_counts();
    double least = 12.0 * p->row_start[p->rows] / 32;
    double moved = (double)(counts.global_load_sectors + counts.global_store_sectors);
    if (moved > 2 * least)
        missed_rule(AT_MOST_TRAFFIC,
                    "it moves %.1f times the sectors that the entries need, and at most twice is "
                    "allowed. At each step, a warp's lanes should take neighbouring entries of one "
                    "row",
                    moved / least);
    if (counts.shuffles == 0)
        missed_rule(AT_LAUNCH, "it makes no shuffle; in this task the lanes add up their sums with "
                               "__shfl_down_sync or one of its kin");
}

TASK(spmv_warps, Product, .fill = fill_matrix, .reference = multiply, .mistakes = multiply_wrongly,
     .rules = rules, .does_arithmetic = true);

PRODUCT_TESTS(warps, spmv_warps, MATRIX);

Test(warps, rule_a_warp_for_each_row) {
    TRY(spmv_warps, {MATRIX(WIDE_BAND, 300, 450)});
}
