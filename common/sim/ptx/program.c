#include "ptx/program.h"

#include <stdlib.h>

static void free_function(Function *function) {
    for (size_t i = 0; i < function->code_count; i++) {
        CallSite *call = function->code[i].call;
        if (call) {
            free(call->arguments.items);
            free(call->results.items);
        }
        free(call);
        free(function->code[i].matrices);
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
