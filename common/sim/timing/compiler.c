#include "timing/compiler.h"

#include "base/alloc.h"
#include "ptx/matrices.h"

#include <stdlib.h>

enum { WIDEST_BYTES = 16, WIDEST_BITS = 4, MOST_PREDICATED = 12, MOST_UNROLLED = 44 };

typedef struct {
    uint32_t writers, readers;
    uint32_t writer;   /* the last */
    uint8_t zero_bits; /* so many of the lowest are known to be 0, up to WIDEST_BITS */
} Usage;

typedef struct {
    const Module *module;
    const Instruction *code;
    uint32_t count;
    Usage *usages;
    Translation *translations;
} Compiler;

static void count_usages(const Compiler *compiler) {
    uint32_t registers[MAX_REGISTERS_NAMED];
    for (uint32_t i = 0; i < compiler->count; i++) {
        for (unsigned n = registers_read(&compiler->code[i], registers); n-- > 0;) {
            compiler->usages[registers[n]].readers++;
        }
        for (unsigned n = registers_written(&compiler->code[i], registers); n-- > 0;) {
            compiler->usages[registers[n]].writers++;
            compiler->usages[registers[n]].writer = i;
            compiler->usages[registers[n]].zero_bits = WIDEST_BITS;
        }
    }
}

static uint64_t constant_of(const Compiler *compiler, Operand operand) {
    return operand.kind == OPERAND_CONSTANT ? compiler->module->constants[operand.index].value : 0;
}

static unsigned zero_bits_of(const Compiler *compiler, Operand operand) {
    if (operand.kind == OPERAND_REGISTER)
        return compiler->usages[operand.index].zero_bits;
    return operand.kind != OPERAND_CONSTANT
               ? 0
               : (unsigned)__builtin_ctzll(constant_of(compiler, operand) | WIDEST_BYTES);
}

static unsigned fewer(unsigned a, unsigned b) {
    return a < b ? a : b;
}

static unsigned zero_bits_after(const Compiler *compiler, const Instruction *op) {
    unsigned a = zero_bits_of(compiler, op->sources[0]), b = zero_bits_of(compiler, op->sources[1]);
    switch (op->form.opcode) {
    case OP_MOV:
    case OP_CVT:
    case OP_CVTA: return a;
    case OP_ADD:
    case OP_SUB:
    case OP_OR:
    case OP_XOR:
    case OP_SELP: return fewer(a, b);
    case OP_AND: return a + b - fewer(a, b);
    case OP_SHL: return a + (uint8_t)constant_of(compiler, op->sources[1]);
    case OP_MUL: return a + b;
    case OP_MAD: return fewer(a + b, zero_bits_of(compiler, op->sources[2]));
    default: return 0;
    }
}

static void find_alignments(const Compiler *compiler) {
    uint32_t registers[MAX_REGISTERS_NAMED];
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (const Instruction *op = compiler->code; op < compiler->code + compiler->count; op++) {
            unsigned bits = zero_bits_after(compiler, op);
            for (unsigned n = registers_written(op, registers); n-- > 0;) {
                Usage *usage = &compiler->usages[registers[n]];
                has_changed |= bits < usage->zero_bits;
                usage->zero_bits = (uint8_t)fewer(bits, usage->zero_bits);
            }
        }
    }
}

static bool is_plain_shared_access(const Instruction *op) {
    return (op->form.opcode == OP_LD || op->form.opcode == OP_ST) && !op->form.flags &&
           op->form.space == SPACE_SHARED && type_bytes(op->form.type) >= sizeof(float);
}

/* The access like `first` at that offset from the same base, before the code branches. */
static Translation *find_neighbour(const Compiler *compiler, uint32_t first, int64_t offset) {
    enum { FARTHEST = 1024 };
    const Instruction *model = &compiler->code[first];
    for (uint32_t i = first + 1; i < compiler->count && i < first + FARTHEST; i++) {
        const Instruction *op = &compiler->code[i];
        if (op->may_rejoin && op[-1].form.opcode <= OP_BARRIER)
            break;
        if (!is_plain_shared_access(op))
            continue;
        if (op->form.opcode != model->form.opcode)
            break;
        if (op->offsets[0] == offset && op->sources[0].kind == model->sources[0].kind &&
            op->sources[0].index == model->sources[0].index && !compiler->translations[i].is_joined)
            return &compiler->translations[i];
    }
    return NULL;
}

/* ptxas makes one wide access of several neighbours whose alignment it can prove. */
static void join_neighbours(const Compiler *compiler, uint32_t first) {
    const Instruction *op = &compiler->code[first];
    Translation *own = &compiler->translations[first];
    unsigned size = type_bytes(op->form.type) * op->form.vector;
    for (unsigned bytes = 1U << zero_bits_of(compiler, op->sources[0]); bytes > size; bytes /= 2) {
        Translation *others[WIDEST_BYTES / sizeof(float)];
        unsigned found = 0;
        for (unsigned at = 0; at < bytes; at += size) {
            int64_t offset = (op->offsets[0] & -(int64_t)bytes) + at;
            if (offset != op->offsets[0])
                found += (others[found] = find_neighbour(compiler, first, offset)) != NULL;
        }
        if (4 * (found + 1) * size < 3 * bytes ||
            (op->form.opcode == OP_ST && (found + 1) * size < bytes))
            continue;
        own->joined_bytes = (uint8_t)bytes;
        while (found-- > 0) {
            others[found]->is_joined = true;
            others[found]->cost.cycles[PIPE_ISSUE] = 0;
        }
        return;
    }
}

static bool loads_through_l1(const Instruction *op) {
    Form form = op->form;
    bool loads = form.opcode == OP_LD || form.opcode == OP_TEX ||
                 (form.opcode == OP_ATOM && !op->result_unused) ||
                 (op->matrices && op->matrices->operation == MATRIX_LOAD);
    return loads && (form.space <= SPACE_GLOBAL || form.space == SPACE_LOCAL);
}

static bool ends_stretch(const Instruction *op) {
    Opcode opcode = op->form.opcode;
    return opcode >= OP_FENCE && opcode <= OP_BARRIER;
}

/* Whether the operand was computed before the innermost loop around `index`. */
static bool is_repeated(const Compiler *compiler, uint32_t index, Operand operand) {
    if (operand.kind != OPERAND_REGISTER || compiler->usages[operand.index].writers != 1)
        return false;
    uint32_t writer = compiler->usages[operand.index].writer;
    for (uint32_t i = index; i < compiler->count; i++)
        if (compiler->code[i].form.opcode == OP_BRA && compiler->code[i].target <= index)
            return writer < compiler->code[i].target;
    return false;
}

static void translate(const Compiler *compiler, const SimCard *card, uint32_t index) {
    const Instruction *op = &compiler->code[index];
    Translation *own = &compiler->translations[index];
    bool divides = op->form.opcode == OP_DIV || op->form.opcode == OP_REM;
    own->cost = cost_of(card, op, divides && is_repeated(compiler, index, op->sources[1]));
    own->flow = ends_stretch(op) || own->cost.has_branch ? FLOW_ENDS : FLOW_STRAIGHT;
    own->bypasses_l1 = op->form.flags & (FLAG_VOLATILE | FLAG_RELAXED | FLAG_ACQUIRE) ||
                       (op->spelling && strstr(op->spelling, ".cg"));
    uint32_t registers[MAX_REGISTERS_NAMED];
    for (unsigned n = registers_read(op, registers); n-- > 0 && !own->has_absorbed;) {
        const Usage *usage = &compiler->usages[registers[n]];
        if (usage->writers != 1 || usage->writer >= index ||
            (usage->readers > 1 && compiler->code[usage->writer].form.mode != MODE_WIDE) ||
            !is_absorbed(&compiler->code[usage->writer], op))
            continue;
        Translation *producer = &compiler->translations[usage->writer];
        if (producer->has_absorbed)
            continue;
        if (compiler->code[usage->writer].form.opcode == OP_MUL && !is_float(op->form.type))
            own->cost = cost_of(card, &compiler->code[usage->writer], false);
        producer->cost = (Price){.fp64_flops = producer->cost.fp64_flops};
        own->has_absorbed = true;
    }
}

static void predicate_branch(const Compiler *compiler, uint32_t index) {
    float issued = 0;
    for (uint32_t i = index + 1; i < compiler->code[index].target; i++) {
        issued += compiler->translations[i].cost.cycles[PIPE_ISSUE];
        if (compiler->translations[i].flow > FLOW_PREDICATED || issued > MOST_PREDICATED)
            return;
    }
    Translation *own = &compiler->translations[index];
    *own = (Translation){.flow = FLOW_PREDICATED,
                         .skipped = compiler->code[index].guard.kind ? issued : 0};
}

/* What a register grows by in each round, if it only counts. */
static int32_t step_of(const Compiler *compiler, const Instruction *op) {
    bool counts = op->form.opcode == OP_ADD && !is_float(op->form.type) &&
                  op->sources[0].kind == OPERAND_REGISTER &&
                  op->sources[0].index == op->results[0].index;
    return counts ? (int32_t)constant_of(compiler, op->sources[1]) : 0;
}

/* The compiler's first stage has unrolled a loop that counts in larger steps than 1, and ptxas
 * does so again if it is small. */
static void unroll_loop(const Compiler *compiler, uint32_t end) {
    const Instruction *branch = &compiler->code[end];
    if (end - branch->target > MOST_UNROLLED || branch->guard.kind != OPERAND_REGISTER)
        return;
    uint32_t test = compiler->usages[branch->guard.index].writer;
    Operand counter = compiler->code[test].sources[0];
    if (test < branch->target || test > end || counter.kind != OPERAND_REGISTER ||
        labs(step_of(compiler, &compiler->code[compiler->usages[counter.index].writer])) < 2)
        return;
    for (uint32_t i = branch->target; i < end; i++)
        if (compiler->translations[i].flow != FLOW_STRAIGHT)
            return;
    compiler->translations[end].flow = FLOW_UNROLLED;
    for (uint32_t i = branch->target; i <= end; i++)
        compiler->translations[i].steers_loop =
            i == test || i == end || step_of(compiler, &compiler->code[i]) != 0;
}

/* Going backwards, a branch finds those within its reach already decided. */
static void shape_flow(const Compiler *compiler, Compiled *compiled) {
    for (uint32_t i = compiler->count; i-- > 0;) {
        const Instruction *op = &compiler->code[i];
        if (op->form.opcode == OP_BRA && !compiler->module->is_unoptimised)
            (op->target > i ? predicate_branch : unroll_loop)(compiler, i);
        Translation *own = &compiler->translations[i];
        bool is_last = own->flow != FLOW_STRAIGHT || i + 1 == compiler->count;
        own->straight_ahead = is_last ? 1 : own[1].straight_ahead + 1;
        if (own->straight_ahead > compiled->longest_straight)
            compiled->longest_straight = own->straight_ahead;
    }
}

static void assign_scoreboards(const Compiler *compiler, uint8_t *scoreboards) {
    uint32_t registers[MAX_REGISTERS_NAMED], loads = 0;
    for (uint32_t i = 0; i < compiler->count; i++) {
        const Instruction *op = &compiler->code[i];
        uint8_t *own = &compiler->translations[i].scoreboard;
        unsigned count = registers_written(op, registers);
        if (op->form.opcode == OP_CP_ASYNC)
            *own = COPY_SCOREBOARD;
        if (count > 0 && loads_through_l1(op)) {
            *own = scoreboards[registers[0]] ? scoreboards[registers[0]]
                                             : (uint8_t)(2 + loads++ % (SCOREBOARDS - 2));
            while (count-- > 0)
                scoreboards[registers[count]] = *own;
        } else if (count > 0 && is_renaming(op) && op->sources[0].kind == OPERAND_REGISTER &&
                   scoreboards[op->sources[0].index]) {
            scoreboards[registers[0]] = scoreboards[op->sources[0].index];
        }
    }
}

Compiled *compile(const SimCard *card, const Module *module, const Function *function) {
    Compiled *compiled = must_calloc(1, sizeof *compiled);
    *compiled = (Compiled){function, must_calloc(function->code_count, sizeof(Translation)),
                           must_calloc(function->register_count + 1, 1), 1};
    Compiler compiler = {module, function->code, (uint32_t)function->code_count,
                         must_calloc(function->register_count + 1, sizeof(Usage)),
                         compiled->translations};
    count_usages(&compiler);
    find_alignments(&compiler);
    for (uint32_t i = 0; i < compiler.count; i++)
        translate(&compiler, card, i);
    for (uint32_t i = 0; i < compiler.count && !module->is_unoptimised; i++)
        if (is_plain_shared_access(&compiler.code[i]) && !compiler.translations[i].is_joined)
            join_neighbours(&compiler, i);
    shape_flow(&compiler, compiled);
    assign_scoreboards(&compiler, compiled->scoreboards);
    free(compiler.usages);
    return compiled;
}

void compiled_free(Compiled *compiled) {
    free(compiled->translations);
    free(compiled->scoreboards);
    free(compiled);
}
