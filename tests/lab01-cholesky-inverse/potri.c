#include "shared/inversion.h"

static void check(const Inversion *x) {
    check_routines(x, "potri");
}

static void rules(const Inversion *x) {
    require_routines(x, "potri");
}

TASK(spd_inverse_potri, Inversion, INVERSION, .check = check, .rules = rules);

Test(potri, plain_even_sizes) {
    TRY(spd_inverse_potri, EVEN_SIZES);
}

Test(potri, odd_sizes) {
    TRY(spd_inverse_potri, ODD_SIZES);
}

Test(potri, not_positive_definite) {
    TRY(spd_inverse_potri, INDEFINITE);
}
