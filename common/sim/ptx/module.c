#include "ptx/module.h"

#include "base/alloc.h"
#include "ptx/declarations.h"
#include "ptx/function.h"
#include "ptx/locations.h"
#include "ptx/tokens.h"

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
