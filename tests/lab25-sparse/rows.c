#include "shared/products.h"

static void rules(const Product *p) {
    if (p->rows < SHARED_ROWS)
        return;
    require_parallel_work();
    SimCounts counts = call_counts();
    if (counts.atomics + counts.shuffles > 0)
        missed_rule(
            counts.atomics ? AT_MOST_ATOMICS : AT_LAUNCH,
            "it uses %s; in this task one thread sums a whole row, in a variable of its own",
            counts.atomics ? "atomics" : "shuffles");
}

TASK(spmv_rows, Product, .fill = fill_matrix, .reference = multiply, .rules = rules,
     .does_arithmetic = true);

PRODUCT_TESTS(rows, spmv_rows, MATRIX);

Test(rows, rule_a_thread_for_each_row) {
    TRY(spmv_rows, {MATRIX(NARROW_BAND, SHARED_ROWS, SHARED_ROWS)});
}
