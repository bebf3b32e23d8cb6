#include "shared/softmax.h"

TASK(softmax_rows, Softening, SOFTENING, .rules = require_shared_rows);

SOFTMAX_TESTS(softmax, softmax_rows);
