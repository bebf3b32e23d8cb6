#include "ptx/names.h"

#include "base/alloc.h"
#include "ptx/tokens.h"

#include <ctype.h>
#include <string.h>

static bool is_family_member(const Local *family, Token name, uint32_t *number) {
    if (name.length <= family->name.length || name.length > family->name.length + 7)
        return false;
    *number = 0;
    for (size_t i = family->name.length; i < name.length; i++) {
        if (!isdigit((unsigned char)name.text[i]))
            return false;
        *number = *number * 10 + (uint32_t)(name.text[i] - '0');
    }
    return *number < family->family_size;
}

bool find_local(const Parser *parser, Token name, Operand *operand) {
    for (size_t i = parser->local_count; i-- > 0;) {
        const Local *local = &parser->locals[i];
        uint32_t number = 0;
        bool fits = local->family_size ? is_family_member(local, name, &number)
                                       : name.length == local->name.length;
        if (fits && memcmp(name.text, local->name.text, local->name.length) == 0) {
            *operand = local->operand;
            operand->index += number;
            return true;
        }
    }
    return false;
}

uint64_t label_key(Token name, uint32_t scope) {
    return hash_mix(hash_text(name.text, name.length), scope);
}

void use_label(Parser *parser, Token name, size_t index, bool in_table) {
    *APPEND(parser->label_uses, parser->label_use_count) =
        (LabelUse){name, parser->scope, index, in_table};
}

void resolve_labels(Parser *parser) {
    Function *function = parser->function;
    for (size_t i = 0; i < parser->label_use_count; i++) {
        const LabelUse *use = &parser->label_uses[i];
        uint64_t found = 0;
        for (uint32_t scope = use->scope; scope && !found; scope = parser->scopes[scope - 1].parent)
            found = table_get(&parser->labels, label_key(use->name, scope));
        if (!found) {
            parser->token = use->name;
            parser_fail(parser, "a defined label");
        }
        *(use->in_table ? &function->jump_targets[use->index]
                        : &function->code[use->index].target) = (uint32_t)(found - 1);
    }
}
