#include "unit.h"

#include "base/process.h"
#include "debug/addresses.h"
#include "ptx/lexer.h"
#include "ptx/module.h"

#include <inttypes.h>
#include <stdlib.h>

/* A number holds a kind, then a function's or a variable's number, then an index. */
enum { KIND_SHIFT = 56, OWNER_SHIFT = 32, OWNER_MASK = 0xFFFFFF };
enum { KIND_LABEL = OPERAND_ARGUMENT + 1, KIND_VARIABLE };

static Table numbers; /* of the unit being read, by name */

static uint64_t number_for(unsigned kind, uint64_t owner, uint64_t index) {
    return (uint64_t)kind << KIND_SHIFT | owner << OWNER_SHIFT | index;
}

static uint64_t register_key(const Function *function, const char *name) {
    return hash_mix(hash_text(name, strlen(name)), function->number);
}

static void note_name(const Function *function, const char *name, size_t length, Operand operand,
                      uint32_t family_size) {
    if (operand.kind != OPERAND_REGISTER) {
        unsigned kind = operand.kind == OPERAND_NONE ? KIND_LABEL : operand.kind;
        table_put(&numbers, hash_text(name, length),
                  number_for(kind, function->number, operand.index));
    }
    for (uint32_t i = 0; i < family_size; i++) {
        char member[64];
        snprintf(member, sizeof member, "%.*s%u", (int)length, name, i);
        table_put(&numbers, register_key(function, member), operand.index + i + 1);
    }
}

Operand register_of(const Function *function, uint64_t number) {
    char name[sizeof number + 1] = "";
    size_t start = sizeof number;
    for (; number; number >>= 8)
        name[--start] = (char)number;
    uint64_t found = table_get(&numbers, register_key(function, name + start));
    return found ? (Operand){OPERAND_REGISTER, .index = (uint32_t)found - 1} : (Operand){0};
}

Label label_of(const Unit *unit, uint64_t number) {
    if (number >> KIND_SHIFT != KIND_LABEL)
        return (Label){0};
    return (Label){unit->module->functions[number >> OWNER_SHIFT & OWNER_MASK], (uint32_t)number};
}

Object object_of(const Unit *unit, uint64_t number) {
    uint64_t kind = number >> KIND_SHIFT;
    if (kind == KIND_VARIABLE)
        return (Object){.variable = unit->module->variables[number >> OWNER_SHIFT & OWNER_MASK]};
    if (kind == OPERAND_FRAME || kind == OPERAND_ARGUMENT)
        return (Object){.operand = {(OperandKind)kind, .index = (uint32_t)number}};
    return (Object){0};
}

uint64_t address_at(const Unit *unit, Label label) {
    return unit->starts[label.function->number] + code_offset(label.function, label.index);
}

static void write_word(const Module *module, Token word, FILE *out) {
    uint64_t key = hash_text(word.text, word.length), number = table_get(&numbers, key);
    uint64_t variable = table_get(&module->variable_names, key);
    if (number || variable)
        fprintf(out, "%#" PRIx64, number ? number : number_for(KIND_VARIABLE, variable - 1, 0));
    else if (word.text[0] == '$') /* a label among the sections themselves */
        fprintf(out, ".L%.*s", (int)word.length - 1, word.text + 1);
    else
        fputs("0", out);
}

/* PTX and the assembler differ only in their spelling. */
static void copy_section(const Module *module, Lexer *lexer, FILE *out) {
    static const char *const SIZES[][2] = {
        {".b8", ".byte"}, {".b16", ".2byte"}, {".b32", ".4byte"}, {".b64", ".8byte"}};
    Token token = lexer_next(lexer);
    fprintf(out, "\n.section %.*s\n", (int)token.length, token.text);
    lexer_next(lexer);
    while ((token = lexer_next(lexer)).kind != TOKEN_END && !token_is(token, "}")) {
        Lexer ahead = *lexer;
        if (token.kind == TOKEN_WORD) {
            fputs(token_is(lexer_next(&ahead), ":") ? "\n" : "", out);
            write_word(module, token, out);
        } else if (token.kind == TOKEN_DIRECTIVE) {
            size_t size = 0;
            while (size < COUNT_OF(SIZES) && !token_is(token, SIZES[size][0]))
                size++;
            fprintf(out, size < COUNT_OF(SIZES) ? "\n%s " : "%s",
                    size < COUNT_OF(SIZES) ? SIZES[size][1] : "0"); /* a section's start */
        } else {
            fwrite(token.text, 1, token.length, out);
        }
    }
    fputs("\n", out);
}

static void note_file(Unit *unit, Lexer *lexer) {
    size_t number = strtoul(lexer_next(lexer).text, NULL, 10);
    const char *path = place_of(place_intern(token_unquote(lexer_next(lexer)), 1)).file;
    while (unit->files.count < number)
        add_string(&unit->files, "?");
    if (number > 0)
        unit->files.items[number - 1] = (char *)path;
}

Unit read_unit(const char *text, uint64_t address) {
    Module *module = must_calloc(1, sizeof *module);
    module->on_name = note_name;
    table_clear(&numbers);
    ptx_link(module, text, strlen(text));
    if (module->error)
        die("the simulator cannot read this program's PTX (%s)", module->error);
    Unit unit = {module, .starts = must_calloc(module->function_count + 1, sizeof address)};
    unit.starts[0] = address;
    for (size_t i = 0; i < module->function_count; i++)
        unit.starts[i + 1] =
            unit.starts[i] + code_offset(module->functions[i], module->functions[i]->code_count);

    size_t size = 0;
    FILE *out = open_memstream(&unit.sections, &size);
    Lexer lexer = {text, text + strlen(text)};
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token_is(token, ".file"))
            note_file(&unit, &lexer);
        if (token_is(token, ".section"))
            copy_section(module, &lexer, out);
    }
    fclose(out);
    return unit;
}
