#include "debug/condition.h"

#include "debug/addresses.h"
#include "debug/link.h"
#include "debug/view.h"

#include <stdlib.h>

// clang-format off
typedef enum {
    AX_ADD = 0x02, AX_SUB, AX_MUL, AX_DIV_SIGNED, AX_DIV_UNSIGNED, AX_REM_SIGNED, AX_REM_UNSIGNED,
    AX_LSH, AX_RSH_SIGNED, AX_RSH_UNSIGNED,
    AX_LOG_NOT = 0x0E, AX_BIT_AND, AX_BIT_OR, AX_BIT_XOR, AX_BIT_NOT,
    AX_EQUAL, AX_LESS_SIGNED, AX_LESS_UNSIGNED, AX_EXT, AX_REF8, AX_REF16, AX_REF32, AX_REF64,
    AX_IF_GOTO = 0x20, AX_GOTO, AX_CONST8, AX_CONST16, AX_CONST32, AX_CONST64, AX_REG, AX_END,
    AX_DUP, AX_POP, AX_ZERO_EXT, AX_SWAP,
} Bytecode;
// clang-format on

enum { STACK_DEPTH = 64, WORD_BITS = 64 };

typedef struct {
    const char *code; /* in hexadecimal */
    size_t length, at, depth;
    uint64_t stack[STACK_DEPTH];
    bool has_failed;
} Evaluator;

static uint64_t fetch(Evaluator *evaluator, unsigned bytes) {
    uint64_t value = 0;
    evaluator->has_failed |= evaluator->at + bytes > evaluator->length;
    for (uint8_t byte = 0; bytes > 0 && !evaluator->has_failed; bytes--) {
        read_hex(&byte, evaluator->code + 2 * evaluator->at++, 1);
        value = value << 8 | byte;
    }
    return value;
}

static void push(Evaluator *evaluator, uint64_t value) {
    if (evaluator->depth < STACK_DEPTH)
        evaluator->stack[evaluator->depth++] = value;
    else
        evaluator->has_failed = true;
}

static uint64_t pop(Evaluator *evaluator) {
    evaluator->has_failed |= evaluator->depth == 0;
    return evaluator->depth > 0 ? evaluator->stack[--evaluator->depth] : 0;
}

static void combine(Evaluator *evaluator, Bytecode code) {
    uint64_t b = pop(evaluator), a = pop(evaluator);
    if (code >= AX_DIV_SIGNED && code <= AX_REM_UNSIGNED && (b == 0 || b == UINT64_MAX)) {
        evaluator->has_failed = true;
        return;
    }
    switch (code) {
    case AX_ADD: a += b; break;
    case AX_SUB: a -= b; break;
    case AX_MUL: a *= b; break;
    case AX_DIV_SIGNED: a = (uint64_t)((int64_t)a / (int64_t)b); break;
    case AX_DIV_UNSIGNED: a /= b; break;
    case AX_REM_SIGNED: a = (uint64_t)((int64_t)a % (int64_t)b); break;
    case AX_REM_UNSIGNED: a %= b; break;
    case AX_LSH: a <<= b % WORD_BITS; break;
    case AX_RSH_SIGNED: a = (uint64_t)((int64_t)a >> b % WORD_BITS); break;
    case AX_RSH_UNSIGNED: a >>= b % WORD_BITS; break;
    case AX_BIT_AND: a &= b; break;
    case AX_BIT_OR: a |= b; break;
    case AX_BIT_XOR: a ^= b; break;
    case AX_EQUAL: a = a == b; break;
    case AX_LESS_SIGNED: a = (int64_t)a < (int64_t)b; break;
    case AX_LESS_UNSIGNED: a = a < b; break;
    case AX_SWAP: push(evaluator, b); break;
    default: evaluator->has_failed = true;
    }
    push(evaluator, a);
}

static void extend(Evaluator *evaluator, bool is_signed) {
    uint64_t spare = (WORD_BITS - fetch(evaluator, 1)) % WORD_BITS;
    uint64_t raised = pop(evaluator) << spare;
    push(evaluator, is_signed ? (uint64_t)((int64_t)raised >> spare) : raised >> spare);
}

static void perform(Evaluator *evaluator, Bytecode code, Thread thread) {
    uint64_t value = 0;
    if (code >= AX_CONST8 && code <= AX_CONST64) {
        push(evaluator, fetch(evaluator, 1U << (code - AX_CONST8)));
    } else if (code >= AX_REF8 && code <= AX_REF64) {
        size_t size = (size_t)1 << (code - AX_REF8);
        evaluator->has_failed |= view_read(thread, pop(evaluator), &value, size) < size;
        push(evaluator, value);
    } else if (code == AX_GOTO || code == AX_IF_GOTO) {
        value = fetch(evaluator, 2);
        evaluator->at = code == AX_GOTO || pop(evaluator) ? value : evaluator->at;
    } else if (code == AX_REG) {
        evaluator->has_failed |= fetch(evaluator, 2) != SP_REGISTER;
        push(evaluator, sp_of(thread));
    } else if (code == AX_EXT || code == AX_ZERO_EXT) {
        extend(evaluator, code == AX_EXT);
    } else if (code == AX_LOG_NOT || code == AX_BIT_NOT) {
        value = pop(evaluator);
        push(evaluator, code == AX_LOG_NOT ? !value : ~value);
    } else if (code == AX_DUP) {
        value = pop(evaluator);
        push(evaluator, value);
        push(evaluator, value);
    } else if (code == AX_POP) {
        pop(evaluator);
    } else {
        combine(evaluator, code);
    }
}

bool any_condition_holds(const char *list, Thread thread) {
    while (*list == 'X') {
        char *comma = NULL;
        Evaluator evaluator = {.length = strtoul(list + 1, &comma, 16)};
        evaluator.code = comma + 1;
        for (Bytecode code;
             !evaluator.has_failed && (code = (Bytecode)fetch(&evaluator, 1)) != AX_END;)
            perform(&evaluator, code, thread);
        if (pop(&evaluator) || evaluator.has_failed)
            return true;
        list = evaluator.code + 2 * evaluator.length;
    }
    return false;
}
