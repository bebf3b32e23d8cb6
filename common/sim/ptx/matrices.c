#include "ptx/matrices.h"

#include "base/alloc.h"

#include <string.h>

/* The words of a mnemonic. Each is struck out when it is understood. */
typedef struct {
    char text[128];
    const char *at[16];
    size_t count;
} Words;

typedef struct {
    const char *name;
    unsigned m, n, k;
} Shape;

// clang-format off
static const Shape SHAPES[] = {
    {"m8n8k4", 8, 8, 4},       {"m8n8k16", 8, 8, 16},     {"m8n8k32", 8, 8, 32},
    {"m8n8k128", 8, 8, 128},   {"m16n8k4", 16, 8, 4},     {"m16n8k8", 16, 8, 8},
    {"m16n8k16", 16, 8, 16},   {"m16n8k32", 16, 8, 32},   {"m16n8k64", 16, 8, 64},
    {"m16n8k128", 16, 8, 128}, {"m16n8k256", 16, 8, 256}, {"m16n16k8", 16, 16, 8},
    {"m16n16k16", 16, 16, 16}, {"m32n8k16", 32, 8, 16},   {"m8n32k16", 8, 32, 16},
};

static const char *const ELEMENT_NAMES[] = {
    [ELEMENT_F16] = "f16", [ELEMENT_BF16] = "bf16", [ELEMENT_TF32] = "tf32", [ELEMENT_F32] = "f32",
    [ELEMENT_F64] = "f64", [ELEMENT_S32] = "s32",   [ELEMENT_S8] = "s8",     [ELEMENT_S4] = "s4",
    [ELEMENT_U8] = "u8",   [ELEMENT_U4] = "u4",     [ELEMENT_B1] = "b1",
};
// clang-format on

static bool split(Words *words, const char *text, size_t length) {
    if (length >= sizeof words->text)
        return false;
    memcpy(words->text, text, length);
    char *rest = words->text;
    while (rest && words->count < COUNT_OF(words->at))
        words->at[words->count++] = strsep(&rest, ".");
    return !rest;
}

static bool strike_at(Words *words, size_t position, const char *word) {
    if (position >= words->count || strcmp(words->at[position], word) != 0)
        return false;
    words->count--;
    for (size_t i = position; i < words->count; i++)
        words->at[i] = words->at[i + 1];
    return true;
}

static bool strike(Words *words, const char *word) {
    for (size_t i = 0; i < words->count; i++)
        if (strike_at(words, i, word))
            return true;
    return false;
}

static bool strike_shape(Words *words, Matrices *matrices) {
    for (const Shape *shape = SHAPES; shape < SHAPES + COUNT_OF(SHAPES); shape++) {
        if (strike(words, shape->name)) {
            matrices->m = shape->m;
            matrices->n = shape->n;
            matrices->k = shape->k;
            return true;
        }
    }
    return false;
}

/* A shape must fill whole registers, which Volta's m8n8k4 of halves does not: it is four products
 * at once. wmma gives halves eight registers whatever the shape, by repeating them. */
static bool set_fragment(Matrices *matrices, Role role, Element element, bool is_wmma) {
    unsigned elements = role == ROLE_A   ? matrices->m * matrices->k
                        : role == ROLE_B ? matrices->n * matrices->k
                                         : matrices->m * matrices->n;
    unsigned per_register = elements_per_register(element);
    unsigned count = elements / (32 * per_register);
    bool is_factor = role < ROLE_C;
    bool fits = is_factor ? matrices->k % (4 * per_register) == 0 : per_register <= 2;
    bool repeats = is_wmma && is_factor && element == ELEMENT_F16;
    matrices->fragments[role] =
        (Fragment){.element = element, .count = repeats ? MAX_FRAGMENT_REGISTERS : (uint8_t)count};
    return fits && count <= MAX_FRAGMENT_REGISTERS;
}

/* Types mean something by their order, so they are struck last, from the front. */
static bool strike_fragment(Words *words, Matrices *matrices, Role role, bool is_wmma) {
    for (size_t element = 0; element < COUNT_OF(ELEMENT_NAMES); element++)
        if (strike_at(words, 0, ELEMENT_NAMES[element]))
            return set_fragment(matrices, role, (Element)element, is_wmma);
    return false;
}

/* The layouts of A and B say how they were loaded, and make no difference in registers. */
static bool decode_product(Words *words, Form *form, Matrices *matrices, bool is_wmma) {
    matrices->operation = MATRIX_MULTIPLY;
    for (int factor = 0; factor < 2; factor++)
        if (!strike(words, "row") && !strike(words, "col"))
            return false;
    form->rounding = strike(words, "rz")   ? ROUND_ZERO
                     : strike(words, "rm") ? ROUND_DOWN
                     : strike(words, "rp") ? ROUND_UP
                                           : ROUND_NEAREST;
    strike(words, "rn");
    if (strike(words, "popc"))
        form->mode = strike(words, "xor") ? MODE_XOR : strike(words, "and") ? MODE_AND : MODE_NONE;
    matrices->saturates = strike(words, "satfinite");
    if (!strike_shape(words, matrices) || !strike_fragment(words, matrices, ROLE_D, is_wmma))
        return false;
    bool implies_halves = is_wmma && words->count == 1;
    bool has_factors = implies_halves ? set_fragment(matrices, ROLE_A, ELEMENT_F16, true) &&
                                            set_fragment(matrices, ROLE_B, ELEMENT_F16, true)
                                      : strike_fragment(words, matrices, ROLE_A, is_wmma) &&
                                            strike_fragment(words, matrices, ROLE_B, is_wmma);
    bool takes_two = is_wmma && matrices->fragments[ROLE_A].element == ELEMENT_TF32;
    matrices->step = takes_two ? matrices->k / 2 : matrices->k;
    return has_factors && strike_fragment(words, matrices, ROLE_C, is_wmma) &&
           (!matrices->saturates || matrices->fragments[ROLE_D].element == ELEMENT_S32);
}

static bool decode_transfer(Words *words, Matrices *matrices) {
    static const char *const ROLE_NAMES[] = {"a", "b", "c", "d"};
    bool stores = strike(words, "store");
    matrices->operation = stores ? MATRIX_STORE : MATRIX_LOAD;
    while (matrices->role < ROLE_COUNT && !strike(words, ROLE_NAMES[matrices->role]))
        matrices->role++;
    matrices->is_column_major = strike(words, "col");
    return (stores ? matrices->role == ROLE_D : strike(words, "load") && matrices->role < ROLE_D) &&
           (matrices->is_column_major || strike(words, "row")) && strike_shape(words, matrices) &&
           strike_fragment(words, matrices, matrices->role, true);
}

/* ldmatrix and movmatrix: each register holds a square of 8×8 elements. */
static bool decode_squares(Words *words, Matrices *matrices, MatrixOperation operation) {
    uint8_t count = strike(words, "x4") ? 4 : strike(words, "x2") ? 2 : 1;
    strike(words, "x1");
    *matrices =
        (Matrices){.operation = operation, .role = ROLE_D, .transposes = strike(words, "trans")};
    matrices->fragments[ROLE_D].count = count;
    matrices->fragments[ROLE_A].count = operation == MATRIX_TRANSPOSE;
    return strike(words, "m8n8") && strike(words, "b16");
}

bool decode_matrices(const char *text, size_t length, Form *form, Matrices *matrices) {
    Words words = {0};
    if (!split(&words, text, length) || !strike(&words, "sync"))
        return false;
    strike(&words, "aligned");
    Form decoded = {.opcode = OP_MATRIX, .source_type = TYPE_U32};
    if (strike(&words, "shared") || strike(&words, "shared::cta"))
        decoded.space = SPACE_SHARED;
    else if (strike(&words, "global"))
        decoded.space = SPACE_GLOBAL;
    *matrices = (Matrices){0};
    bool is_wmma = strike(&words, "wmma");
    bool understood = false;
    if (strike(&words, "mma"))
        understood = decode_product(&words, &decoded, matrices, is_wmma);
    else if (is_wmma)
        understood = decode_transfer(&words, matrices);
    else if (strike(&words, "ldmatrix"))
        understood = decode_squares(&words, matrices, MATRIX_LOAD_ROWS);
    else if (strike(&words, "movmatrix"))
        understood = decode_squares(&words, matrices, MATRIX_TRANSPOSE);
    if (!understood || words.count > 0)
        return false;
    *form = decoded;
    return true;
}
