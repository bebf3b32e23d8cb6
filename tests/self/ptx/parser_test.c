/* What the parser makes of PTX, and how it refuses what is not PTX. */
#include "shell.h"

#include "ptx/module.h"

#include <stdlib.h>

static Module *parsed(const char *text) {
    Module *module = ptx_parse(text, strlen(text));
    cr_assert_null(module->error, "%s", module->error);
    return module;
}

static Module *kernel_of(const char *body) {
    return parsed(formatted(".entry k() { .reg .b32 %%r<9>; .reg .pred %%p<3>; %s }", body));
}

static const Instruction *code_of(const Module *module) {
    return ptx_function(module, "k", 1)->code;
}

static const Variable *variable_of(const Module *module, const char *name) {
    return ptx_variable(module, name, strlen(name));
}

Test(instructions, suffixes_and_operands) {
    const Instruction *code =
        code_of(kernel_of("@!%p1 ld.volatile.shared.v2.u32 {%r1, _}, [%r2+-8];"
                          "cvt.rzi.s32.f64 %r1, %r2; vote.ballot.sync.b32 %r1, !%p2, -1;"));
    cr_expect(code[0].form.opcode == OP_LD && code[0].form.space == SPACE_SHARED);
    cr_expect(code[0].form.vector == 2 && code[0].form.flags == FLAG_VOLATILE);
    cr_expect(code[0].guard.negated && code[0].offsets[0] == -8);
    cr_expect(code[0].results[0].index == 1 && code[0].results[1].kind == OPERAND_NONE);
    cr_expect(code[1].form.type == TYPE_S32 && code[1].form.source_type == TYPE_F64);
    cr_expect(code[1].form.rounding == ROUND_ZERO);
    cr_expect(code[2].form.mode == MODE_BALLOT && code[2].sources[0].negated);
}

Test(instructions, literals) {
    static const struct {
        const char *type, *text;
        uint64_t bits;
    } LITERALS[] = {{"u32", "0x1e", 30},
                    {"u32", "017", 15},
                    {"u32", "0b101U", 5},
                    {"s64", "-1", UINT64_MAX},
                    {"f32", "0f3FC00000", 0x3FC00000},
                    {"f32", "-2.5e-1", 0xBE800000},
                    {"f32", "0d3FF8000000000000", 0x3FC00000},
                    {"f64", "0f3FC00000", 0x3FC00000},
                    {"pred", "2", 1},
                    {"u32", "WARP_SZ", 32}};
    for (size_t i = 0; i < sizeof LITERALS / sizeof LITERALS[0]; i++) {
        Module *module =
            kernel_of(formatted("mov.%s %%r1, %s;", LITERALS[i].type, LITERALS[i].text));
        cr_expect_eq(module->constants[code_of(module)->sources[0].index].value, LITERALS[i].bits,
                     "%s", LITERALS[i].text);
    }
}

Test(instructions, what_is_not_understood_spoils_only_itself) {
    static const char *const CASES[][2] = {{"mma.sync.aligned {%r1}, {%r2}", "mma.sync.aligned"},
                                           {"add.sideways.u32 %r1, %r2, 1", "add.sideways.u32"},
                                           {"add.f32.f16 %r1, %r2, %r3", "add.f32.f16"},
                                           {"mov.u32 %r1, %clusterid.x", NULL},
                                           {"add.u32 %r1, %r2", NULL},
                                           {"mov.u32 %r9, 1", NULL},
                                           {"ld.v4.u32 {%r1, %r2}, [%r3]", NULL},
                                           {"mov.b128 %r1, {%r2, %r3}", "mov.b128"},
                                           {"vote.all.pred %p1, %p2", NULL},
                                           {"add.u32 %r1, %r2, 1+2", NULL},
                                           {"mov.u32 %r1, 2-1", NULL}};
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        const Instruction *code = code_of(kernel_of(formatted("%s; exit;", CASES[i][0])));
        cr_expect_eq(code[0].form.opcode, OP_UNSUPPORTED, "%s", CASES[i][0]);
        cr_expect_str_eq(code[0].spelling, CASES[i][1] ? CASES[i][1] : CASES[i][0]);
        cr_expect_eq(code[1].form.opcode, OP_EXIT);
    }
}

Test(functions, scopes_hide_registers_and_labels) {
    const Instruction *code =
        code_of(kernel_of("{.reg .b32 %r1; again: not.b32 %r1, %r2; @%p1 bra again;}"
                          "{again: not.b32 %r1, %r2; @%p1 bra again;}"));
    cr_expect(code[0].results[0].index == 12 && code[2].results[0].index == 1);
    cr_expect(code[1].target == 0 && code[3].target == 2);
}

Test(functions, a_branch_laid_out_last_still_ranks_before_its_join) {
    const Instruction *code =
        code_of(kernel_of("@%p1 bra rare; join: exit; rare: not.b32 %r1, %r1; bra join;"));
    cr_expect(code[0].rank < code[2].rank && code[3].rank < code[1].rank);
}

Test(functions, local_arrays_become_separate_objects) {
    const Instruction *code =
        code_of(kernel_of(".local .b8 depot[40]; .reg .b64 %SP, %a;"
                          "mov.u64 %SP, depot; add.u64 %a, %SP, 16; add.u64 %a, %SP, 0;"));
    cr_expect(code[1].sources[0].index == 16 && code[1].sources[0].size == 24);
    cr_expect(code[2].sources[0].index == 0 && code[2].sources[0].size == 16);
}

Test(functions, inlined_library_code_takes_the_users_line) {
    const Instruction *code =
        code_of(parsed(".entry k() { .loc 1 5 0 .loc 2 70 3, function_name f, inlined_at 1 5 0"
                       " .loc 2 90 3, function_name g, inlined_at 2 70 3 trap; .loc 2 1 1 exit; }"
                       ".file 1 \"caf\\303\\251.cu\" .file 2 \"/usr/include/library.h\""));
    cr_expect_str_eq(place_of(code[0].place).file, "café.cu");
    cr_expect(place_of(code[0].place).line == 5 && code[1].place == NOWHERE);
}

Test(variables, sizes_and_first_values) {
    Module *module =
        parsed(".global .u16 grid[2][3] = {{0, 7}}; .const .u64 open[] = {1, generic(grid)+2};"
               ".extern .shared .align 16 .b8 dynamic[];");
    const Variable *grid = variable_of(module, "grid");
    const Variable *open = variable_of(module, "open");
    cr_expect(grid->size == 12 && grid->initializer_count == 1 && grid->initializers->offset == 2);
    cr_expect(open->size == 16 && open->space == SPACE_CONST);
    cr_expect(open->initializers[1].value.variable == grid &&
              open->initializers[1].value.value == 2);
    cr_expect(variable_of(module, "dynamic")->is_dynamic);
}

Test(modules, linking_shares_exported_names_only) {
    Module *module =
        parsed(".extern .func far(); .func own() {} .entry k() { call far; call own; }");
    const char *second = ".visible .func far() { trap; } .func own() { exit; }";
    ptx_link(module, second, strlen(second));
    cr_assert_null(module->error);
    cr_expect_eq(code_of(module)[0].call->callee->code->form.opcode, OP_TRAP);
    cr_expect_eq(code_of(module)[1].call->callee->code->form.opcode, OP_RET);
}

Test(modules, a_fault_is_named_with_its_line) {
    static const char *const CASES[][2] = {
        {".version 9.0\n.entry k() {\nbra nowhere;\n}",
         "PTX line 3: expected a defined label, found 'nowhere'"},
        {".entry k() { ret;", "expected a name, found ''"},
        {"\nint main;", "PTX line 2: expected a function or a variable, found 'int'"},
        {".entry k() { .local .b8 big[600000]; }", "at most 512 KiB"},
        {".global .u64 huge[4294967296][4294967296];", "a smaller number"},
        {".entry k() { .reg .b32 %r<99999999>; }", "a smaller number"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        const char *error = ptx_parse(CASES[i][0], strlen(CASES[i][0]))->error;
        cr_expect(error && strstr(error, CASES[i][1]), "%s gives %s", CASES[i][0], error);
    }
}

Test(fuzzing, damaged_modules_are_refused_or_sound) {
    parsed(shell("cat tests/self/ptx/fuzz/seed.ptx").output);
    Outcome outcome = shell("%s/self/ptx/damage tests/self/ptx/fuzz/seed.ptx 10000 1", build_dir());
    EXPECT_STATUS(outcome, 0);
    /* Or the damage would not be reaching past the first error. */
    cr_expect_gt(strtol(outcome.output, NULL, 10), 1000, "%s", outcome.output);
}
