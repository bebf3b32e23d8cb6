#include "cholesky_inverse.h"
#include "shared/inversion.h"

CONTRACT(spd_inverse_solve);

static void try_solve(const int *sizes) {
    try_inversion(spd_inverse_solve, "spd_inverse_solve", "potrs", sizes);
}

const Task TASK = {CASES(INVERSION_CASES), .try_case = try_solve, .takes_host_pointers = true,
                   .may_call_libraries = true};
