#include "signature.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <string.h>

/* A type is given as the source spells it, or as its shape: what matters to a call. */
typedef enum { SPELLING, SHAPE } Style;

enum { MAX_NESTING = 12 };

static char *describe_type_of(Dwarf_Die *owner, Style style, int nesting);

static char *describe_children(Dwarf_Die *parent, Style style, int nesting) {
    Strings list = {0};
    Dwarf_Die child;
    for (int end = dwarf_child(parent, &child); !end; end = dwarf_siblingof(&child, &child))
        if (dwarf_tag(&child) == DW_TAG_formal_parameter || dwarf_tag(&child) == DW_TAG_member)
            add_string(&list, describe_type_of(&child, style, nesting + 1));
    return join(list, ", ");
}

static char *describe_type_of(Dwarf_Die *owner, Style style, int nesting) {
    Dwarf_Attribute attribute;
    Dwarf_Die type;
    Dwarf_Word encoding = 0;
    if (nesting > MAX_NESTING ||
        !dwarf_formref_die(dwarf_attr_integrate(owner, DW_AT_type, &attribute), &type))
        return "void";
    if (style == SPELLING && dwarf_diename(&type))
        return must_format("%s", dwarf_diename(&type));
    int tag = dwarf_tag(&type);
    dwarf_formudata(dwarf_attr(&type, DW_AT_encoding, &attribute), &encoding);
    if (tag == DW_TAG_base_type || tag == DW_TAG_enumeration_type)
        return must_format("%s%d", encoding == DW_ATE_float ? "real" : "integer",
                           dwarf_bytesize(&type));
    if (tag == DW_TAG_structure_type || tag == DW_TAG_class_type)
        return must_format("{%s}", describe_children(&type, style, nesting));
    char *inner = describe_type_of(&type, style, nesting + 1);
    if (tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type)
        return must_format("%s *", inner);
    bool is_const_value = tag == DW_TAG_const_type && !strchr(inner, '*');
    return style == SPELLING && is_const_value ? must_format("const %s", inner) : inner;
}

static char *signature(Dwarf_Die *function, Style style) {
    return must_format("%s %s(%s)", describe_type_of(function, style, 0), dwarf_diename(function),
                       describe_children(function, style, 0));
}

static bool is_mangled(Dwarf_Die *function) {
    return dwarf_hasattr_integrate(function, DW_AT_linkage_name);
}

typedef struct {
    const char *name;
    Dwarf_Die function;
    bool is_found;
} Search;

/* Prefers the one that the grader would call, if the name is overloaded. */
static int consider(Dwarf_Die *function, void *context) {
    Search *search = context;
    const char *name = dwarf_diename(function);
    if (name && strcmp(name, search->name) == 0 &&
        (!search->is_found || is_mangled(&search->function)))
        *search = (Search){search->name, *function, true};
    return DWARF_CB_OK;
}

/* libdwfl applies an object's relocations, which libdw alone does not. */
static Search find_definition(const char *object, const char *name) {
    static const Dwfl_Callbacks CALLBACKS = {.section_address = dwfl_offline_section_address,
                                             .find_debuginfo = dwfl_build_id_find_debuginfo};
    Dwfl *file = dwfl_begin(&CALLBACKS);
    if (!file || !dwfl_report_offline(file, object, object, -1) ||
        dwfl_report_end(file, NULL, NULL))
        die("cannot read %s: %s", object, dwfl_errmsg(-1));
    Search search = {.name = name};
    Dwarf_Addr bias = 0;
    for (Dwarf_Die *unit = NULL; (unit = dwfl_nextcu(file, unit, &bias));)
        dwarf_getfuncs(unit, consider, &search, 0);
    return search;
}

char *signature_fault(const TaskEntry *task, const char *object, const char *contract) {
    for (size_t i = 0; i < task->listed.functions.count; i++) {
        const char *name = task->listed.functions.items[i];
        Search ours = find_definition(contract, name), theirs = find_definition(object, name);
        if (!ours.is_found)
            die("tests/%s/%s.c must include the header that declares %s", task->lab_name,
                task->listed.stem, name);
        char *wanted = signature(&ours.function, SPELLING);
        if (!theirs.is_found)
            return must_format("%s: error: it does not define %s\n  the contract: %s\n", task->path,
                               name, wanted);
        Dwarf_Die *defined = &theirs.function;
        char *spelled = signature(defined, SPELLING);
        int line = 0;
        dwarf_decl_line(defined, &line);
        /* To C++, a dropped const makes another function, with C++ linkage. */
        if (strcmp(signature(defined, SHAPE), signature(&ours.function, SHAPE)) != 0 ||
            (is_mangled(defined) && strcmp(spelled, wanted) != 0))
            return must_format("%s:%d: error: the signature of %s misses the contract\n"
                               "  yours:        %s\n  the contract: %s\n",
                               task->path, line, name, spelled, wanted);
        if (is_mangled(defined) || !dwarf_hasattr_integrate(defined, DW_AT_external))
            return must_format(
                "%s:%d: error: the grader cannot reach %s\n  Include the lab's header, or "
                "define it extern \"C\", and do not make it static.\n",
                task->path, line, name);
    }
    return NULL;
}
