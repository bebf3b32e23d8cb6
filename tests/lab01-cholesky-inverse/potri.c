#include "cholesky_inverse.h"
#include "shared/inversion.h"

CONTRACT(spd_inverse_potri);

static void try_potri(const int *sizes) {
    try_inversion(spd_inverse_potri, "spd_inverse_potri", "potri", sizes);
}

const Task TASK = {CASES(INVERSION_CASES), .try_case = try_potri, .takes_host_pointers = true,
                   .may_call_libraries = true};
