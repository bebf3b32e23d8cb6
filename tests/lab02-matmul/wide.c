#include "shared/ladder.h"

TASK(matmul_wide, Product, PRODUCT, .reference = multiply, .rules = require_wide_loads);

#define RUNG matmul_wide
#define UNIT 4
#include "shared/rung.h"
