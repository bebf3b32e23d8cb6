#include "shared/inversion.h"

static void check(const Inversion *x) {
    check_routines(x, "potrs");
}

static void rules(const Inversion *x) {
    require_routines(x, "potrs");
}

TASK(spd_inverse_solve, Inversion, INVERSION, .check = check, .rules = rules);

Test(solve, plain_even_sizes) {
    TRY(spd_inverse_solve, EVEN_SIZES);
}

Test(solve, odd_sizes) {
    TRY(spd_inverse_solve, ODD_SIZES);
}

Test(solve, not_positive_definite) {
    TRY(spd_inverse_solve, INDEFINITE);
}
