#include "shared/ladder.h"

TASK(matmul_buffered, Product, PRODUCT, .reference = multiply, .rules = require_double_buffering);

#define RUNG matmul_buffered
#define UNIT 4
#include "shared/rung.h"
