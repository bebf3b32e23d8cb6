/* Comparing a task's functions with the contract. C linkage carries no types, so a wrong signature
 * would link and then read the wrong arguments. Both objects' debug information does carry them. */
#include "judge.h"

#include <stdlib.h>
#include <string.h>

/* One DWARF entry, as `readelf --debug-dump=info` prints it. */
typedef struct {
    unsigned long offset, type;
    int depth, size, line;
    char *tag, *name;
    bool is_real, is_declaration, is_external, is_mangled;
} Entry;

typedef struct {
    Entry *entries;
    size_t count;
} DebugInfo;

static void read_attribute(Entry *entry, const char *attribute) {
    const char *colon = strrchr(attribute, ':');
    if (!colon || !colon[1])
        return;
    const char *value = colon + 2;
    char key[32];
    snprintf(key, sizeof key, "%.*s", (int)strcspn(attribute, " :"), attribute);
    if (strcmp(key, "name") == 0)
        entry->name = must_format("%.*s", (int)strcspn(value, "\n"), value);
    else if (strcmp(key, "type") == 0)
        entry->type = strtoul(value + 1, NULL, 16);
    else if (strcmp(key, "byte_size") == 0)
        entry->size = (int)strtol(value, NULL, 0);
    else if (strcmp(key, "decl_line") == 0)
        entry->line = (int)strtol(value, NULL, 0);
    entry->is_real |= strcmp(key, "encoding") == 0 && strstr(value, "float");
    entry->is_declaration |= strcmp(key, "declaration") == 0;
    entry->is_external |= strcmp(key, "external") == 0;
    entry->is_mangled |= strcmp(key, "linkage_name") == 0;
}

static DebugInfo read_debug_info(const char *object) {
    FILE *dump = read_command((char *[]){"readelf", "--debug-dump=info", strdup(object), NULL});
    DebugInfo info = {0};
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, dump) > 0) {
        const char *attribute = strstr(line, "DW_AT_");
        const char *tag = strstr(line, "(DW_TAG_");
        if (attribute && info.count > 0) {
            read_attribute(&info.entries[info.count - 1], attribute + strlen("DW_AT_"));
        } else if (tag) { /* " <1><2d>: Abbrev Number: 2 (DW_TAG_subprogram)" */
            Entry *entry = APPEND(info.entries, info.count);
            char *rest = NULL;
            entry->depth = (int)strtol(line + strlen(" <"), &rest, 10);
            entry->offset = strtoul(rest + strlen("><"), NULL, 16);
            tag += strlen("(DW_TAG_");
            entry->tag = must_format("%.*s", (int)strcspn(tag, ")"), tag);
        }
    }
    fclose(dump);
    return info;
}

static bool is(const Entry *entry, const char *tag) {
    return strcmp(entry->tag, tag) == 0;
}

/* NULL for void. */
static const Entry *type_of(DebugInfo info, const Entry *entry) {
    for (size_t i = 0; entry->type && i < info.count; i++)
        if (info.entries[i].offset == entry->type)
            return &info.entries[i];
    return NULL;
}

/* A type is given as the source spells it, or as its shape: what matters to a call. */
typedef enum { SPELLING, SHAPE } Style;

enum { MAX_NESTING = 12 };

static char *describe(DebugInfo info, const Entry *type, Style style, int nesting);

static char *describe_children(DebugInfo info, const Entry *parent, Style style, int nesting) {
    char *list = "";
    const Entry *end = info.entries + info.count;
    for (const Entry *child = parent + 1; child < end && child->depth > parent->depth; child++)
        if (child->depth == parent->depth + 1 &&
            (is(child, "formal_parameter") || is(child, "member")))
            list = must_format("%s%s%s", list, list[0] ? ", " : "",
                               describe(info, type_of(info, child), style, nesting + 1));
    return list;
}

static char *describe(DebugInfo info, const Entry *type, Style style, int nesting) {
    if (!type || nesting > MAX_NESTING)
        return "void";
    if (style == SPELLING && type->name)
        return type->name;
    if (is(type, "base_type") || is(type, "enumeration_type"))
        return must_format("%s%d", type->is_real ? "real" : "integer", type->size);
    if (is(type, "structure_type") || is(type, "class_type"))
        return must_format("{%s}", describe_children(info, type, style, nesting));
    char *inner = describe(info, type_of(info, type), style, nesting + 1);
    if (is(type, "pointer_type") || is(type, "reference_type"))
        return must_format("%s *", inner);
    bool is_const_value = is(type, "const_type") && !strchr(inner, '*');
    return style == SPELLING && is_const_value ? must_format("const %s", inner) : inner;
}

static char *signature(DebugInfo info, const Entry *function, const char *name, Style style) {
    return must_format("%s %s(%s)", describe(info, type_of(info, function), style, 0), name,
                       describe_children(info, function, style, 0));
}

static const Entry *contract_for(DebugInfo info, const char *name) {
    const char *variable = must_format("contract_%s", name);
    const Entry *entry = info.entries;
    while (entry < info.entries + info.count &&
           !(entry->name && strcmp(entry->name, variable) == 0))
        entry++;
    if (entry == info.entries + info.count)
        die("the grader lacks CONTRACT(%s)", name);
    while (!is(entry, "subroutine_type"))
        entry = type_of(info, entry);
    return entry;
}

/* Prefers the one that the grader would call, if the name is overloaded. */
static const Entry *definition_of(DebugInfo info, const char *name) {
    const Entry *found = NULL;
    for (const Entry *entry = info.entries; entry < info.entries + info.count; entry++)
        if (is(entry, "subprogram") && !entry->is_declaration && entry->name &&
            strcmp(entry->name, name) == 0 && (!found || found->is_mangled))
            found = entry;
    return found;
}

char *signature_fault(const TaskEntry *task, const char *object) {
    DebugInfo theirs = read_debug_info(object);
    DebugInfo ours = read_debug_info(task->contract_object);
    if (ours.count == 0) /* theirs has none if the file is empty */
        die("readelf finds no debug information in %s", task->contract_object);
    for (size_t i = 0; i < task->function_count; i++) {
        const char *name = task->functions[i];
        const Entry *contract = contract_for(ours, name);
        const Entry *defined = definition_of(theirs, name);
        char *wanted = signature(ours, contract, name, SPELLING);
        if (!defined)
            return must_format("%s: error: it does not define %s\n  the contract: %s\n", task->path,
                               name, wanted);
        char *spelled = signature(theirs, defined, name, SPELLING);
        /* To C++, a dropped const makes another function, with C++ linkage. */
        if (strcmp(signature(theirs, defined, name, SHAPE),
                   signature(ours, contract, name, SHAPE)) != 0 ||
            (defined->is_mangled && strcmp(spelled, wanted) != 0))
            return must_format("%s:%d: error: the signature of %s misses the contract\n"
                               "  yours:        %s\n  the contract: %s\n",
                               task->path, defined->line, name, spelled, wanted);
        if (defined->is_mangled || !defined->is_external)
            return must_format(
                "%s:%d: error: the grader cannot reach %s\n  Include the lab's header, or "
                "define it extern \"C\", and do not make it static.\n",
                task->path, defined->line, name);
    }
    return NULL;
}
