/* The top level of a module. */
#include "ptx/parser.h"

#include "base/alloc.h"

#include <stdlib.h>

static void skip_section(Parser *parser) {
    while (!take_if(parser, "}"))
        take(parser);
}

static void parse_target(Parser *parser) {
    do {
        if (token_is(expect_word(parser), "debug"))
            parser->module->is_unoptimised = true;
    } while (take_if(parser, ","));
}

static void skip_file(Parser *parser) {
    take(parser);
    do
        take(parser);
    while (take_if(parser, ","));
}

static Linkage parse_linkage(Parser *parser) {
    if (take_if(parser, ".visible") || take_if(parser, ".weak") || take_if(parser, ".common"))
        return LINKAGE_EXPORTED;
    return take_if(parser, ".extern") ? LINKAGE_EXTERN : LINKAGE_PRIVATE;
}

static void parse_definition(Parser *parser) {
    Linkage linkage = parse_linkage(parser);
    if (take_if(parser, ".entry"))
        parse_function(parser, true, linkage);
    else if (take_if(parser, ".func"))
        parse_function(parser, false, linkage);
    else if (take_if(parser, ".global"))
        parse_variable(parser, SPACE_GLOBAL, linkage);
    else if (take_if(parser, ".const"))
        parse_variable(parser, SPACE_CONST, linkage);
    else if (take_if(parser, ".shared"))
        parse_variable(parser, SPACE_SHARED, linkage);
    else
        parser_fail(parser, "a function or a variable");
}

static void parse_module(Parser *parser) {
    collect_files(parser);
    while (parser->token.kind != TOKEN_END) {
        if (take_if(parser, ".version") || take_if(parser, ".address_size"))
            take(parser);
        else if (take_if(parser, ".target"))
            parse_target(parser);
        else if (take_if(parser, ".file"))
            skip_file(parser);
        else if (take_if(parser, ".section"))
            skip_section(parser);
        else if (take_if(parser, ".pragma"))
            skip_statement(parser);
        else
            parse_definition(parser);
    }
}

static void free_parser(Parser *parser) {
    for (size_t i = 0; i < parser->file_count; i++)
        free(parser->files[i].path);
    free(parser->files);
    free(parser->locals);
    free(parser->scopes);
    free(parser->label_uses);
    table_clear(&parser->constants);
    table_clear(&parser->spellings);
    table_clear(&parser->file_numbers);
    table_clear(&parser->located);
    table_clear(&parser->labels);
    table_clear(&parser->jump_tables);
    free(parser);
}

void ptx_link(Module *module, const char *text, size_t length) {
    Parser *const parser = must_calloc(1, sizeof *parser);
    parser->module = module;
    parser->first_function = module->function_count;
    parser->text = text;
    parser->lexer = (Lexer){text, text + length};
    parser->token = lexer_next(&parser->lexer);
    if (setjmp(parser->failure) == 0)
        parse_module(parser);
    free_parser(parser);
}

Module *ptx_parse(const char *text, size_t length) {
    Module *module = must_calloc(1, sizeof *module);
    ptx_link(module, text, length);
    return module;
}

static void free_function(Function *function) {
    for (size_t i = 0; i < function->code_count; i++) {
        CallSite *call = function->code[i].call;
        if (call) {
            free(call->arguments.items);
            free(call->results.items);
        }
        free(call);
    }
    free(function->name);
    free(function->parameters.items);
    free(function->results.items);
    free(function->code);
    free(function->jump_targets);
    free(function->shared);
    free(function);
}

void ptx_free(Module *module) {
    for (size_t i = 0; i < module->function_count; i++)
        free_function(module->functions[i]);
    for (size_t i = 0; i < module->variable_count; i++) {
        free(module->variables[i]->name);
        free(module->variables[i]->initializers);
        free(module->variables[i]);
    }
    for (size_t i = 0; i < module->spelling_count; i++)
        free(module->spellings[i]);
    free(module->spellings);
    free(module->functions);
    free(module->variables);
    free(module->constants);
    table_clear(&module->function_names);
    table_clear(&module->variable_names);
    free(module->error);
    free(module);
}

Function *ptx_function(const Module *module, const char *name, size_t length) {
    uint64_t number = table_get(&module->function_names, hash_text(name, length));
    return number ? module->functions[number - 1] : NULL;
}

Variable *ptx_variable(const Module *module, const char *name, size_t length) {
    uint64_t number = table_get(&module->variable_names, hash_text(name, length));
    return number ? module->variables[number - 1] : NULL;
}
