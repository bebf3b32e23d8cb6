#include "shared/ladder.h"

TASK(matmul_registers, Product, PRODUCT, .reference = multiply, .rules = require_register_tiles);

#define RUNG matmul_registers
#define UNIT 1
#include "shared/rung.h"
