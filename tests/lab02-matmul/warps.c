#include "shared/ladder.h"

TASK(matmul_warps, Product, PRODUCT, .reference = multiply, .rules = require_warp_tiles);

#define RUNG matmul_warps
#define UNIT 4
#include "shared/rung.h"
