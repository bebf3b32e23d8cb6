/* The instructions of the tensor cores, whose operands are matrices spread over a warp. */
#ifndef SIM_MATRICES_H
#define SIM_MATRICES_H

#include "ptx/instruction.h"

// clang-format off
typedef SMALL_ENUM {
    ELEMENT_F16, ELEMENT_BF16, ELEMENT_TF32, ELEMENT_F32, ELEMENT_F64,
    ELEMENT_S32, ELEMENT_S8, ELEMENT_S4, ELEMENT_U8, ELEMENT_U4, ELEMENT_B1,
} Element;

typedef SMALL_ENUM {
    MATRIX_MULTIPLY, MATRIX_LOAD, MATRIX_STORE, MATRIX_LOAD_ROWS, MATRIX_TRANSPOSE,
} MatrixOperation;

/* D (m×n) = A (m×k) · B (k×n) + C (m×n) */
typedef SMALL_ENUM { ROLE_A, ROLE_B, ROLE_C, ROLE_D, ROLE_COUNT } Role;
// clang-format on

enum { MAX_FRAGMENT_REGISTERS = 8, MAX_MATRIX_ELEMENTS = 16 * 256 };

/* One lane's share of a matrix. */
typedef struct {
    Element element;
    uint8_t count;
    Operand registers[MAX_FRAGMENT_REGISTERS];
} Fragment;

/* The instruction's own sources are its address and stride, if any, and a mask of all lanes. */
struct Matrices {
    MatrixOperation operation;
    Role role; /* what is loaded or stored */
    bool is_column_major, transposes, saturates;
    unsigned m, n, k;
    unsigned step; /* how many of the k products are added before a rounding */
    Fragment fragments[ROLE_COUNT];
};

static inline unsigned element_bits(Element element) {
    static const uint8_t BITS[] = {
        [ELEMENT_F16] = 16, [ELEMENT_BF16] = 16, [ELEMENT_TF32] = 32, [ELEMENT_F32] = 32,
        [ELEMENT_F64] = 64, [ELEMENT_S32] = 32,  [ELEMENT_S8] = 8,    [ELEMENT_S4] = 4,
        [ELEMENT_U8] = 8,   [ELEMENT_U4] = 4,    [ELEMENT_B1] = 1};
    return BITS[element];
}

static inline unsigned elements_per_register(Element element) {
    return element == ELEMENT_F64 ? 1 : 32 / element_bits(element);
}

/* False unless the mnemonic is mma, wmma, ldmatrix or movmatrix in a form of sm_80. Sets all but
 * the registers, of which it gives the count. */
bool decode_matrices(const char *text, size_t length, Form *form, Matrices *matrices);

#endif
