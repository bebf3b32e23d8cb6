#include "operands.h"

#include <float.h>
#include <math.h>

Array *operand(const char *name, size_t n, int variant, size_t repeat) {
    static const double SPECIAL[SPECIAL_COUNT] = {0, 1, -3, INFINITY, FLT_MAX, FLT_MIN / 4, NAN};
    double *values = random_values(n);
    for (size_t i = 0; i < n && variant == SPECIAL_VALUES; i++)
        values[i] = SPECIAL[i / repeat % SPECIAL_COUNT];
    return input_array(name, DEVICE_FLOATS, values, n);
}

Array *output_for(Array *a, int variant) {
    a->may_change = variant == IN_PLACE;
    return a->may_change ? a : output_array("out", DEVICE_FLOATS, a->count);
}

const char *variant_note(int variant) {
    return variant == IN_PLACE         ? ", in place"
           : variant == SPECIAL_VALUES ? ", on zeros, infinities and NaN"
                                       : "";
}
