#include "ptx/decode.h"

#include "base/alloc.h"

#include <string.h>

typedef struct {
    const char *name;
    Opcode opcode;
    uint8_t results, min_sources, max_sources;
    const char *suffixes; /* all that it may carry besides types; any other is unsupported */
} Mnemonic;

#define ROUND "rn rz rm rp ftz sat "
#define COMPARE "eq ne lt le gt ge lo ls hi hs equ neu ltu leu gtu geu num nan and or xor ftz "
#define SPACES "global shared shared::cta local const param param::entry param::func "
#define ORDER "relaxed acquire release acq_rel cta gpu sys "
#define CACHE                                                                                      \
    "ca cg cs lu cv nc wb wt weak L1::evict_normal L1::evict_first L1::evict_last "                \
    "L1::evict_unchanged L1::no_allocate L2::64B L2::128B L2::256B "
#define UPDATES "add min max inc dec and or xor noftz "

/* A name that extends another comes before it. */
static const Mnemonic MNEMONICS[] = {
    {"ld", OP_LD, 1, 1, 1, SPACES ORDER CACHE "volatile v2 v4 "},
    {"mov", OP_MOV, 1, 1, 4, ""},
    {"st", OP_ST, 0, 2, 5, SPACES ORDER CACHE "volatile v2 v4 "},
    {"add", OP_ADD, 1, 2, 2, ROUND "cc "},
    {"sub", OP_SUB, 1, 2, 2, ROUND "cc "},
    {"mul", OP_MUL, 1, 2, 2, ROUND "lo hi wide "},
    {"mad", OP_MAD, 1, 3, 3, ROUND "lo hi wide cc "},
    {"fma", OP_FMA, 1, 3, 3, ROUND "relu "},
    {"div", OP_DIV, 1, 2, 2, ROUND "approx full "},
    {"rem", OP_REM, 1, 2, 2, ""},
    {"abs", OP_ABS, 1, 1, 1, "ftz "},
    {"neg", OP_NEG, 1, 1, 1, "ftz "},
    {"min", OP_MIN, 1, 2, 2, "ftz NaN "},
    {"max", OP_MAX, 1, 2, 2, "ftz NaN "},
    {"addc", OP_ADDC, 1, 2, 2, "cc "},
    {"subc", OP_SUBC, 1, 2, 2, "cc "},
    {"madc", OP_MADC, 1, 3, 3, "lo hi cc "},
    {"mul24", OP_MUL24, 1, 2, 2, "lo hi "},
    {"mad24", OP_MAD24, 1, 3, 3, "lo hi sat "},
    {"sad", OP_SAD, 1, 3, 3, ""},
    {"dp4a", OP_DP4A, 1, 3, 3, ""},
    {"dp2a", OP_DP2A, 1, 3, 3, "lo hi "},
    {"vabsdiff2", OP_VABSDIFF2, 1, 3, 3, "add "},
    {"vabsdiff4", OP_VABSDIFF4, 1, 3, 3, "add "},
    {"popc", OP_POPC, 1, 1, 1, ""},
    {"clz", OP_CLZ, 1, 1, 1, ""},
    {"bfind", OP_BFIND, 1, 1, 1, "shiftamt "},
    {"brev", OP_BREV, 1, 1, 1, ""},
    {"bfe", OP_BFE, 1, 3, 3, ""},
    {"bfi", OP_BFI, 1, 4, 4, ""},
    {"bmsk", OP_BMSK, 1, 2, 2, "clamp wrap "},
    {"fns", OP_FNS, 1, 3, 3, ""},
    {"szext", OP_SZEXT, 1, 2, 2, "clamp wrap "},
    {"prmt", OP_PRMT, 1, 3, 3, ""},
    {"and", OP_AND, 1, 2, 2, ""},
    {"or", OP_OR, 1, 2, 2, ""},
    {"xor", OP_XOR, 1, 2, 2, ""},
    {"not", OP_NOT, 1, 1, 1, ""},
    {"cnot", OP_CNOT, 1, 1, 1, ""},
    {"lop3", OP_LOP3, 1, 4, 4, ""},
    {"shl", OP_SHL, 1, 2, 2, ""},
    {"shr", OP_SHR, 1, 2, 2, ""},
    {"shf", OP_SHF, 1, 3, 3, "l r clamp wrap "},
    {"setp", OP_SETP, 1, 2, 3, COMPARE},
    {"set", OP_SET, 1, 2, 3, COMPARE},
    {"selp", OP_SELP, 1, 3, 3, ""},
    {"slct", OP_SLCT, 1, 3, 3, ""},
    {"testp", OP_TESTP, 1, 1, 1, "finite infinite number notanumber normal subnormal "},
    {"copysign", OP_COPYSIGN, 1, 2, 2, ""},
    {"rcp", OP_RCP, 1, 1, 1, ROUND "approx "},
    {"sqrt", OP_SQRT, 1, 1, 1, ROUND "approx "},
    {"rsqrt", OP_RSQRT, 1, 1, 1, "approx ftz "},
    {"sin", OP_SIN, 1, 1, 1, "approx ftz "},
    {"cos", OP_COS, 1, 1, 1, "approx ftz "},
    {"lg2", OP_LG2, 1, 1, 1, "approx ftz "},
    {"ex2", OP_EX2, 1, 1, 1, "approx ftz "},
    {"tanh", OP_TANH, 1, 1, 1, "approx "},
    {"cvt.rna.tf32", OP_CVT_TF32, 1, 1, 1, ""},
    {"cvt", OP_CVT, 1, 1, 2, ROUND "rni rzi rmi rpi relu "},
    {"cvta", OP_CVTA, 1, 1, 1, SPACES "to "},
    {"isspacep", OP_ISSPACEP, 1, 1, 1, SPACES},
    {"tex", OP_TEX, 1, 2, 5, "1d 2d 3d a1d a2d v4 "},
    {"ldu", OP_LD, 1, 1, 1, SPACES "v2 v4 "},
    {"atom", OP_ATOM, 1, 2, 3, SPACES ORDER UPDATES "cas exch "},
    {"red", OP_ATOM, 0, 2, 2, SPACES ORDER UPDATES},
    {"membar", OP_FENCE, 0, 0, 0, "cta gl sys "},
    {"fence", OP_FENCE, 0, 0, 0, ORDER "sc "},
    {"prefetch", OP_NOTHING, 0, 1, 1, SPACES "L1 L2 "},
    {"nanosleep", OP_NOTHING, 0, 1, 1, ""},
    {"cp.async.commit_group", OP_NOTHING, 0, 0, 0, ""},
    {"cp.async.wait_group", OP_NOTHING, 0, 1, 1, ""},
    {"cp.async.wait_all", OP_NOTHING, 0, 0, 0, ""},
    {"cp.async.mbarrier.arrive", OP_MBARRIER_ASYNC, 0, 1, 1, SPACES "noinc "},
    {"cp.async", OP_CP_ASYNC, 0, 3, 4, SPACES CACHE},
    {"mbarrier.init", OP_MBARRIER_INIT, 0, 2, 2, SPACES},
    {"mbarrier.inval", OP_NOTHING, 0, 1, 1, SPACES},
    {"mbarrier.arrive", OP_MBARRIER_ARRIVE, 1, 1, 2, SPACES ORDER "noComplete "},
    {"mbarrier.test_wait", OP_MBARRIER_TEST, 1, 2, 2, SPACES ORDER "parity "},
    {"bra.uni", OP_BRA, 0, 0, 0, ""},
    {"bra", OP_BRA, 0, 0, 0, ""},
    {"brx.idx", OP_BRX, 0, 1, 1, "uni "},
    {"call", OP_CALL, 0, 0, 1, "uni "},
    {"ret", OP_RET, 0, 0, 0, "uni "},
    {"exit", OP_EXIT, 0, 0, 0, ""},
    {"trap", OP_TRAP, 0, 0, 0, ""},
    {"brkpt", OP_TRAP, 0, 0, 0, ""},
    {"bar.warp.sync", OP_SYNCWARP, 0, 1, 1, ""},
    {"bar.red", OP_BARRIER, 1, 2, 3, "popc and or "},
    {"bar.cta.red", OP_BARRIER, 1, 2, 3, "popc and or "},
    {"bar", OP_BARRIER, 0, 1, 2, "cta sync arrive "},
    {"barrier.red", OP_BARRIER, 1, 2, 3, "popc and or aligned "},
    {"barrier.cta.red", OP_BARRIER, 1, 2, 3, "popc and or aligned "},
    {"barrier", OP_BARRIER, 0, 1, 2, "cta sync arrive aligned "},
    {"shfl", OP_SHFL, 1, 4, 4, "up down bfly idx sync "},
    {"vote", OP_VOTE, 1, 2, 2, "all any uni ballot sync "},
    {"match", OP_MATCH, 1, 2, 2, "all any sync "},
    {"redux", OP_REDUX, 1, 2, 2, "add min max and or xor sync "},
    {"activemask", OP_ACTIVEMASK, 1, 0, 0, ""},
};

/* A suffix that is allowed and not listed here, such as a cache hint, changes no result. */
typedef struct {
    const char *name;
    Form sets;
} Suffix;

// clang-format off
static const Suffix SUFFIXES[] = {
    {"global", {.space = SPACE_GLOBAL}},      {"local", {.space = SPACE_LOCAL}},
    {"shared", {.space = SPACE_SHARED}},      {"shared::cta", {.space = SPACE_SHARED}},
    {"const", {.space = SPACE_CONST}},        {"param", {.space = SPACE_PARAM}},
    {"param::entry", {.space = SPACE_PARAM}}, {"param::func", {.space = SPACE_PARAM}},
    {"v2", {.vector = 2}},                    {"v4", {.vector = 4}},

    {"rz", {.rounding = ROUND_ZERO}}, {"rzi", {.rounding = ROUND_ZERO, .flags = FLAG_TO_INTEGER}},
    {"rm", {.rounding = ROUND_DOWN}}, {"rmi", {.rounding = ROUND_DOWN, .flags = FLAG_TO_INTEGER}},
    {"rp", {.rounding = ROUND_UP}},   {"rpi", {.rounding = ROUND_UP, .flags = FLAG_TO_INTEGER}},
    {"rni", {.flags = FLAG_TO_INTEGER}},

    {"ftz", {.flags = FLAG_FTZ}},             {"sat", {.flags = FLAG_SATURATE}},
    {"approx", {.flags = FLAG_APPROXIMATE}},  {"cc", {.flags = FLAG_CARRY_OUT}},
    {"clamp", {.flags = FLAG_CLAMP}},         {"shiftamt", {.flags = FLAG_SHIFT_AMOUNT}},
    {"NaN", {.flags = FLAG_KEEP_NAN}},        {"relu", {.flags = FLAG_RELU}},
    {"to", {.flags = FLAG_TO_SPACE}},         {"volatile", {.flags = FLAG_VOLATILE}},
    {"relaxed", {.flags = FLAG_RELAXED}},     {"acquire", {.flags = FLAG_ACQUIRE}},
    {"release", {.flags = FLAG_RELEASE}},     {"acq_rel", {.flags = FLAG_ACQUIRE | FLAG_RELEASE}},
    {"nc", {.flags = FLAG_READ_ONLY}},        {"arrive", {.flags = FLAG_ONLY_ARRIVES}},
    {"cta", {.flags = FLAG_BLOCK_SCOPE}},     {"parity", {.flags = FLAG_PARITY}},
    {"noinc", {.flags = FLAG_NO_INCREMENT}},

    {"eq", {.accepts = EQUAL}},               {"equ", {.accepts = EQUAL | UNORDERED}},
    {"ne", {.accepts = LESS | GREATER}},      {"neu", {.accepts = LESS | GREATER | UNORDERED}},
    {"lt", {.accepts = LESS}},                {"ltu", {.accepts = LESS | UNORDERED}},
    {"le", {.accepts = LESS | EQUAL}},        {"leu", {.accepts = LESS | EQUAL | UNORDERED}},
    {"gt", {.accepts = GREATER}},             {"gtu", {.accepts = GREATER | UNORDERED}},
    {"ge", {.accepts = GREATER | EQUAL}},     {"geu", {.accepts = GREATER | EQUAL | UNORDERED}},
    {"ls", {.accepts = LESS | EQUAL}},        {"hs", {.accepts = GREATER | EQUAL}},
    {"nan", {.accepts = UNORDERED}},          {"num", {.accepts = LESS | EQUAL | GREATER}},
    {"lo", {.accepts = LESS, .mode = MODE_LO}}, {"hi", {.accepts = GREATER, .mode = MODE_HI}},

    {"wide", {.mode = MODE_WIDE}}, {"l", {.mode = MODE_LEFT}},    {"r", {.mode = MODE_RIGHT}},
    {"add", {.mode = MODE_ADD}},   {"min", {.mode = MODE_MIN}},   {"max", {.mode = MODE_MAX}},
    {"inc", {.mode = MODE_INC}},   {"dec", {.mode = MODE_DEC}},   {"cas", {.mode = MODE_CAS}},
    {"exch", {.mode = MODE_EXCH}}, {"and", {.mode = MODE_AND}},   {"or", {.mode = MODE_OR}},
    {"xor", {.mode = MODE_XOR}},   {"popc", {.mode = MODE_POPC}}, {"up", {.mode = MODE_UP}},
    {"down", {.mode = MODE_DOWN}}, {"bfly", {.mode = MODE_BFLY}}, {"idx", {.mode = MODE_IDX}},
    {"all", {.mode = MODE_ALL}},   {"any", {.mode = MODE_ANY}},   {"uni", {.mode = MODE_UNI}},
    {"ballot", {.mode = MODE_BALLOT}},         {"finite", {.mode = MODE_FINITE}},
    {"infinite", {.mode = MODE_INFINITE}},     {"number", {.mode = MODE_NUMBER}},
    {"notanumber", {.mode = MODE_NOTANUMBER}}, {"normal", {.mode = MODE_NORMAL}},
    {"subnormal", {.mode = MODE_SUBNORMAL}},
    {"1d", {.mode = MODE_1D}},     {"2d", {.mode = MODE_2D}},     {"3d", {.mode = MODE_3D}},
    {"a1d", {.mode = MODE_LAYERS_1D}},         {"a2d", {.mode = MODE_LAYERS_2D}},
};

static const char *const TYPE_NAMES[] = {
    [TYPE_PRED] = "pred",
    [TYPE_B8] = "b8", [TYPE_B16] = "b16", [TYPE_B32] = "b32", [TYPE_B64] = "b64",
    [TYPE_U8] = "u8", [TYPE_U16] = "u16", [TYPE_U32] = "u32", [TYPE_U64] = "u64",
    [TYPE_S8] = "s8", [TYPE_S16] = "s16", [TYPE_S32] = "s32", [TYPE_S64] = "s64",
    [TYPE_F16] = "f16", [TYPE_BF16] = "bf16", [TYPE_F16X2] = "f16x2", [TYPE_BF16X2] = "bf16x2",
    [TYPE_F32] = "f32", [TYPE_F64] = "f64",
};
// clang-format on

static bool spells(const char *name, const char *text, size_t length) {
    return strlen(name) == length && memcmp(name, text, length) == 0;
}

Type decode_type(const char *text, size_t length) {
    for (unsigned type = TYPE_PRED; type < COUNT_OF(TYPE_NAMES); type++)
        if (spells(TYPE_NAMES[type], text, length))
            return (Type)type;
    return TYPE_NONE;
}

static bool is_listed(const char *list, const char *text, size_t length) {
    for (const char *end = NULL; (end = strchr(list, ' ')); list = end + 1)
        if ((size_t)(end - list) == length && memcmp(list, text, length) == 0)
            return true;
    return false;
}

static void merge(Form *form, Form sets) {
    form->flags |= sets.flags;
    form->accepts |= sets.accepts;
    /* In setp.and.lo, "lo" is the comparison and no mode. */
    form->mode = sets.mode && !(sets.accepts && form->mode) ? sets.mode : form->mode;
    form->rounding = sets.rounding ? sets.rounding : form->rounding;
    form->space = sets.space ? sets.space : form->space;
    form->vector = sets.vector ? sets.vector : form->vector;
}

static bool apply_suffix(Form *form, const Mnemonic *mnemonic, const char *text, size_t length) {
    Type type = decode_type(text, length);
    if (type != TYPE_NONE) {
        form->type = form->type == TYPE_NONE ? type : form->source_type;
        form->source_type = type;
        return true;
    }
    if (!is_listed(mnemonic->suffixes, text, length))
        return false;
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++)
        if (spells(SUFFIXES[i].name, text, length))
            merge(form, SUFFIXES[i].sets);
    return true;
}

static const Mnemonic *find_mnemonic(const char *text, size_t length) {
    for (size_t i = 0; i < COUNT_OF(MNEMONICS); i++) {
        const char *name = MNEMONICS[i].name;
        size_t stem = name[0] == text[0] ? strlen(name) : SIZE_MAX;
        if (stem <= length && memcmp(name, text, stem) == 0 &&
            (stem == length || text[stem] == '.'))
            return &MNEMONICS[i];
    }
    return NULL;
}

static bool mixes_types(Opcode opcode) {
    return opcode == OP_CVT || opcode == OP_SET || opcode == OP_SLCT || opcode == OP_TEX ||
           opcode == OP_DP4A || opcode == OP_DP2A || opcode == OP_VABSDIFF2 ||
           opcode == OP_VABSDIFF4;
}

Decoded decode_mnemonic(const char *text, size_t length) {
    const Mnemonic *mnemonic = find_mnemonic(text, length);
    if (!mnemonic)
        return (Decoded){0};
    Form form = {.opcode = mnemonic->opcode, .vector = 1};
    const char *end = text + length;
    for (const char *dot = text + strlen(mnemonic->name); dot < end;) {
        const char *next = memchr(dot + 1, '.', (size_t)(end - dot - 1));
        next = next ? next : end;
        if (!apply_suffix(&form, mnemonic, dot + 1, (size_t)(next - dot - 1)))
            return (Decoded){0};
        dot = next;
    }
    if (form.type != form.source_type && !mixes_types(form.opcode))
        return (Decoded){0};
    return (Decoded){form, mnemonic->results, mnemonic->min_sources, mnemonic->max_sources};
}
