#include "shared/dot.h"

static void rules(const Dot *x) {
    require_stages(x->n, x->blocks, x->threads, BY_LOCK);
}

TASK(dot_mutex, Dot, .reference = dot, .mistakes = dot_wrongly, .rules = rules,
     .does_arithmetic = true);

Test(mutex, plain_whole_rounds) {
    TRY(dot_mutex, WHOLE_ROUNDS);
}

Test(mutex, few_terms) {
    TRY(dot_mutex, FEW_TERMS);
}

Test(mutex, odd_blocks) {
    TRY(dot_mutex, ODD_BLOCKS, LARGE_BLOCKS);
}

Test(mutex, rule_any_length) {
    TRY(dot_mutex, ANY_LENGTH);
}
