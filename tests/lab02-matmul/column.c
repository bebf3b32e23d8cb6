#include "shared/ladder.h"

TASK(matmul_column, Product, PRODUCT, .reference = multiply, .rules = require_columns);

#define RUNG matmul_column
#define UNIT 1
#include "shared/rung.h"
