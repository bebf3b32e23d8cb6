/* One decoded instruction. */
#ifndef SIM_INSTRUCTION_H
#define SIM_INSTRUCTION_H

#include "base/place.h"

#include <string.h>

#define SMALL_ENUM enum __attribute__((packed))

// clang-format off
typedef SMALL_ENUM {
    TYPE_NONE, TYPE_PRED,
    TYPE_B8, TYPE_B16, TYPE_B32, TYPE_B64,
    TYPE_U8, TYPE_U16, TYPE_U32, TYPE_U64,
    TYPE_S8, TYPE_S16, TYPE_S32, TYPE_S64,
    TYPE_F16, TYPE_BF16, TYPE_F16X2, TYPE_BF16X2, TYPE_F32, TYPE_F64,
} Type;

typedef SMALL_ENUM {
    OP_UNSUPPORTED,
    /* Each lane computes one result from its own operands. */
    OP_ADD, OP_SUB, OP_MUL, OP_MAD, OP_FMA, OP_DIV, OP_REM, OP_ABS, OP_NEG, OP_MIN, OP_MAX,
    OP_MUL24, OP_MAD24, OP_SAD, OP_DP4A, OP_DP2A, OP_VABSDIFF2, OP_VABSDIFF4,
    OP_POPC, OP_CLZ, OP_BFIND, OP_BREV, OP_BFE, OP_BFI, OP_BMSK, OP_FNS, OP_SZEXT, OP_PRMT,
    OP_AND, OP_OR, OP_XOR, OP_NOT, OP_CNOT, OP_LOP3, OP_SHL, OP_SHR, OP_SHF,
    OP_SELP, OP_SLCT, OP_TESTP, OP_COPYSIGN,
    OP_RCP, OP_SQRT, OP_RSQRT, OP_SIN, OP_COS, OP_LG2, OP_EX2, OP_TANH,
    OP_MOV, OP_CVT, OP_CVT_TF32, OP_CVTA, OP_ISSPACEP, OP_SETP, OP_SET,
    /* The same, with a carry or with several results. */
    OP_ADDC, OP_SUBC, OP_MADC, OP_PACK, OP_UNPACK, OP_ACTIVEMASK,
    /* Memory. */
    OP_TEX, OP_LD, OP_ST, OP_ATOM, OP_CP_ASYNC, OP_FENCE, OP_NOTHING,
    OP_MBARRIER_INIT, OP_MBARRIER_ARRIVE, OP_MBARRIER_ASYNC, OP_MBARRIER_TEST,
    /* From here on, an instruction may part or hold up the lanes of a warp. */
    OP_BRA, OP_BRX, OP_CALL, OP_RET, OP_EXIT, OP_TRAP, OP_BARRIER,
    OP_SYNCWARP, OP_SHFL, OP_VOTE, OP_MATCH, OP_REDUX, OP_MATRIX,
    OPCODE_COUNT
} Opcode;

/* The variant of an instruction; each takes only its own few. */
typedef SMALL_ENUM {
    MODE_NONE,
    MODE_LO, MODE_HI, MODE_WIDE, MODE_LEFT, MODE_RIGHT,
    MODE_ADD, MODE_MIN, MODE_MAX, MODE_INC, MODE_DEC, MODE_CAS, MODE_EXCH,
    MODE_AND, MODE_OR, MODE_XOR, MODE_POPC,
    MODE_UP, MODE_DOWN, MODE_BFLY, MODE_IDX, MODE_ALL, MODE_ANY, MODE_UNI, MODE_BALLOT,
    MODE_FINITE, MODE_INFINITE, MODE_NUMBER, MODE_NOTANUMBER, MODE_NORMAL, MODE_SUBNORMAL,
    MODE_1D, MODE_2D, MODE_3D, MODE_LAYERS_1D, MODE_LAYERS_2D,
} Mode;

typedef SMALL_ENUM {
    SPECIAL_TID_X, SPECIAL_TID_Y, SPECIAL_TID_Z,
    SPECIAL_NTID_X, SPECIAL_NTID_Y, SPECIAL_NTID_Z,
    SPECIAL_CTAID_X, SPECIAL_CTAID_Y, SPECIAL_CTAID_Z,
    SPECIAL_NCTAID_X, SPECIAL_NCTAID_Y, SPECIAL_NCTAID_Z,
    SPECIAL_LANEID, SPECIAL_WARPID, SPECIAL_NWARPID, SPECIAL_SMID, SPECIAL_NSMID,
    SPECIAL_LANEMASK_EQ, SPECIAL_LANEMASK_LT, SPECIAL_LANEMASK_LE,
    SPECIAL_LANEMASK_GT, SPECIAL_LANEMASK_GE,
    SPECIAL_CLOCK, SPECIAL_DYNAMIC_SMEM_SIZE, SPECIAL_TOTAL_SMEM_SIZE, SPECIAL_RESERVED_SMEM,
    SPECIAL_WORKSPACE_HIGH, SPECIAL_WORKSPACE_LOW,
} Special;

typedef SMALL_ENUM {
    SPACE_GENERIC, SPACE_GLOBAL, SPACE_SHARED, SPACE_LOCAL, SPACE_CONST, SPACE_PARAM,
} Space;

typedef SMALL_ENUM { ROUND_NEAREST, ROUND_ZERO, ROUND_DOWN, ROUND_UP } Rounding;

typedef SMALL_ENUM {
    OPERAND_NONE, /* absent, or a result that is thrown away */
    OPERAND_REGISTER,
    OPERAND_CONSTANT, /* an index into Module.constants */
    OPERAND_SPECIAL,
    OPERAND_FRAME,    /* the address of a local variable or of a call's parameter */
    OPERAND_ARGUMENT, /* the address of a kernel's parameter */
} OperandKind;
// clang-format on

typedef enum {
    FLAG_FTZ = 1 << 0,
    FLAG_SATURATE = 1 << 1,
    FLAG_APPROXIMATE = 1 << 2,
    FLAG_TO_INTEGER = 1 << 3, /* .rni and its kin */
    FLAG_CARRY_OUT = 1 << 4,
    FLAG_CLAMP = 1 << 5,
    FLAG_SHIFT_AMOUNT = 1 << 6,
    FLAG_KEEP_NAN = 1 << 7,
    FLAG_RELU = 1 << 8,
    FLAG_TO_SPACE = 1 << 9, /* cvta.to */
    FLAG_VOLATILE = 1 << 10,
    FLAG_RELAXED = 1 << 11,
    FLAG_ACQUIRE = 1 << 12,
    FLAG_RELEASE = 1 << 13,
    FLAG_READ_ONLY = 1 << 29,    /* ld.global.nc */
    FLAG_ONLY_ARRIVES = 1 << 30, /* bar.arrive */
    FLAG_BLOCK_SCOPE = 1 << 14,
    FLAG_PARITY = 1 << 15,
    FLAG_NO_INCREMENT = 1 << 16,
} InstructionFlag;

/* A comparison is the set of outcomes that it accepts. */
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

typedef struct {
    OperandKind kind;
    bool negated;
    bool is_predicate;
    uint32_t index;
    uint32_t size; /* of a frame's object, whose offset is `index` */
} Operand;

/* What an instruction's suffixes say. Small, so that a loop over lanes can keep it in registers. */
typedef struct {
    Opcode opcode;
    Type type, source_type; /* the last two that it names, or both its only one */
    Mode mode;
    Rounding rounding;
    Space space;
    uint8_t accepts; /* of a comparison */
    uint8_t vector;  /* elements in a load or store */
    uint32_t flags;
} Form;

enum { MAX_RESULTS = 4, MAX_SOURCES = 5 };

typedef struct CallSite CallSite;
typedef struct Matrices Matrices;
struct Cursor;
struct Lanes;

/* Computes `out` from up to four operands for the `active` lanes, and perhaps for the others. */
typedef void Lanewise(Form form, struct Lanes *out, const struct Lanes *const in[4],
                      uint32_t active);

/* See role.h. A value that is used in several ways has the last of their roles. */
typedef enum __attribute__((packed)) {
    ROLE_DATA,     /* it decides nothing */
    ROLE_TESTED,   /* it is compared, or goes where it might be */
    ROLE_RETESTED, /* it is compared in a loop */
    ROLE_AWAITED,  /* it decides whether a loop goes on */
    ROLE_RETURNED, /* it leaves the function, so any of these may be true */
} LoadRole;

/* What a function does somewhere, so that the race check can spare itself work where none does. */
typedef enum {
    HABIT_VOLATILE = 1 << 0,
    HABIT_TESTS_FLAGS = 1 << 1, /* a volatile or atomic load decides something */
    HABIT_ORDERS_SOME = 1 << 2, /* it can order some of a block's threads and not the others */
} Habit;

typedef struct {
    Form form;
    uint8_t result_count, source_count;
    bool may_rejoin;            /* parted lanes can meet here */
    bool result_unused;         /* no instruction reads its result */
    bool meets_no_shared_write; /* a plain load between barriers that no such write can share */
    bool has_varying_address;   /* its first source may differ from lane to lane */
    LoadRole role;              /* of a volatile or atomic access */
    Operand guard;
    Operand results[MAX_RESULTS];
    Operand sources[MAX_SOURCES]; /* addresses come first */
    int64_t offsets[2];           /* added to the addresses */
    uint32_t target;              /* of a branch; for brx.idx, the start of its table */
    uint32_t target_count;
    uint32_t rank; /* among parted lanes, those at the lowest rank run first */
    PlaceId place; /* NOWHERE inside NVIDIA's code, where the caller's line stands in */
    CallSite *call;
    Matrices *matrices;
    const char *spelling; /* its mnemonic, or all of it if its operands were not understood */

    /* Set by the machine when it loads the module. */
    void (*execute)(struct Cursor *cursor);
    Lanewise *lanewise;
    uint8_t flops;
    bool is_straight;  /* all of a path's lanes run it, and go on to the next */
    bool shares_line;  /* with the next, which is straight too and no meeting point */
    bool is_invariant; /* see invariants.c */
} Instruction;

/* The operands are the barrier's number, perhaps a count, and in a reduction a vote. */
static inline bool is_counted_barrier(const Instruction *op) {
    return op->source_count - op->result_count > 1;
}

/* `bar`, which __syncthreads() becomes, is short for `barrier.aligned`. */
static inline bool is_aligned_barrier(const Instruction *op) {
    return !strstr(op->spelling, "barrier") || strstr(op->spelling, ".aligned");
}

static inline bool is_signed(Type type) {
    return type >= TYPE_S8 && type <= TYPE_S64;
}

static inline bool is_float(Type type) {
    return type >= TYPE_F16;
}

static inline bool is_half(Type type) {
    return type >= TYPE_F16 && type <= TYPE_BF16X2;
}

static inline bool is_half_pair(Type type) {
    return type == TYPE_F16X2 || type == TYPE_BF16X2;
}

static inline unsigned type_bytes(Type type) {
    if (type <= TYPE_PRED)
        return 1;
    if (type <= TYPE_S64)
        return 1U << ((unsigned)(type - TYPE_B8) % 4);
    if (type <= TYPE_BF16)
        return 2;
    return type == TYPE_F64 ? 8 : 4;
}

#endif
