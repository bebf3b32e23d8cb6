#include "types.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <string.h>

enum { MOST_NUMBERS = 16 };

/* Of variables, functions and array types. */
static Dwarf_Die *entries;
static size_t entry_count;

static void collect(Dwarf_Die *parent) {
    Dwarf_Die die;
    for (int end = dwarf_child(parent, &die); !end; end = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_variable || tag == DW_TAG_subprogram || tag == DW_TAG_array_type)
            *APPEND(entries, entry_count) = die;
        collect(&die);
    }
}

void read_types(const char *cubin) {
    Dwarf *dwarf = dwarf_begin(open(cubin, O_RDONLY), DWARF_C_READ);
    Dwarf_Die top;
    for (Dwarf_CU *unit = NULL;
         dwarf && dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &top, NULL) == 0;)
        collect(&top);
}

static Dwarf_Die *entry_of(const char *symbol) {
    for (Dwarf_Die *die = entries; die < entries + entry_count; die++) {
        Dwarf_Attribute attribute;
        const char *name = dwarf_formstring(dwarf_attr(die, DW_AT_MIPS_linkage_name, &attribute));
        if (name && strcmp(name, symbol) == 0)
            return die;
    }
    return NULL;
}

static size_t number_in(Dwarf_Die *die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    return dwarf_formudata(dwarf_attr(die, name, &attribute), &number) == 0 ? number : 0;
}

/* Without its typedefs and qualifiers. */
static bool type_of(Dwarf_Die *die, Dwarf_Die *type) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type) &&
           dwarf_peel_type(type, type) == 0;
}

static size_t bytes_of(Dwarf_Die *type) {
    Dwarf_Word bytes = 0;
    return dwarf_aggregate_size(type, &bytes) == 0 ? bytes : 0;
}

static size_t offset_of(Dwarf_Die *member) {
    Dwarf_Attribute attribute;
    Dwarf_Op *steps = NULL;
    size_t count = 0;
    dwarf_getlocation(dwarf_attr(member, DW_AT_data_member_location, &attribute), &steps, &count);
    return steps && count == 1 ? steps->number : 0;
}

static bool is_member(Dwarf_Die *die) {
    return dwarf_tag(die) == DW_TAG_member && dwarf_diename(die) &&
           dwarf_hasattr(die, DW_AT_data_member_location);
}

static const char *kind_of(Dwarf_Die *type) {
    switch (number_in(type, DW_AT_encoding)) {
    case DW_ATE_float: return "real";
    case DW_ATE_signed:
    case DW_ATE_signed_char: return "signed";
    case 0: return "bits";
    default: return "unsigned";
    }
}

static void add_numbers(json_t *numbers, Dwarf_Die *type, const char *label, size_t offset) {
    const char *name = dwarf_diename(type);
    bool is_half = name && matches(name, "^(__half|__nv_bfloat16)$", NULL);
    Dwarf_Die part, member;
    if (dwarf_tag(type) == DW_TAG_array_type && type_of(type, &part) && bytes_of(&part) > 0) {
        for (size_t i = 0; i * bytes_of(&part) < bytes_of(type) && i <= MOST_NUMBERS; i++)
            add_numbers(numbers, &part, must_format("%s[%zu]", label, i),
                        offset + i * bytes_of(&part));
    } else if (!is_half &&
               (dwarf_tag(type) == DW_TAG_structure_type || dwarf_tag(type) == DW_TAG_class_type)) {
        for (int end = dwarf_child(type, &member); !end; end = dwarf_siblingof(&member, &member))
            if (is_member(&member) && type_of(&member, &part))
                add_numbers(numbers, &part, must_format("%s.%s", label, dwarf_diename(&member)),
                            offset + offset_of(&member));
    } else if (json_array_size(numbers) <= MOST_NUMBERS) {
        const char *kind = !is_half ? kind_of(type) : strstr(name, "half") ? "real" : "bfloat";
        json_array_append_new(numbers, json_pack("{s:o, s:I, s:I, s:s}", "label", json_text(label),
                                                 "offset", (json_int_t)offset, "bytes",
                                                 (json_int_t)bytes_of(type), "kind", kind));
    }
}

static json_t *describe(Dwarf_Die type, json_t *extents) {
    for (Dwarf_Die range; dwarf_tag(&type) == DW_TAG_array_type;) {
        for (int end = dwarf_child(&type, &range); !end; end = dwarf_siblingof(&range, &range))
            json_array_append_new(extents,
                                  json_integer((json_int_t)number_in(&range, DW_AT_count)));
        if (!type_of(&type, &type))
            return NULL;
    }
    if (bytes_of(&type) == 0) /* void */
        return json_object();
    json_t *numbers = json_array();
    add_numbers(numbers, &type, "", 0);
    return json_pack("{s:{s:I, s:o}, s:o}", "element", "bytes", (json_int_t)bytes_of(&type),
                     "numbers", numbers, "extents", extents);
}

/* nvcc leaves out some shared variables, such as those of a __device__ function, but not their
 * types. One is taken only if no other array of the same size could be meant. */
static json_t *describe_by_size(size_t bytes) {
    json_t *found = NULL;
    for (Dwarf_Die *die = entries; die < entries + entry_count; die++) {
        if (dwarf_tag(die) != DW_TAG_array_type || bytes_of(die) != bytes)
            continue;
        json_t *next = describe(*die, json_array());
        if (found && !json_equal(found, next))
            return NULL;
        found = next;
    }
    return found;
}

json_t *describe_variable(const char *symbol, size_t bytes) {
    Dwarf_Die *variable = entry_of(symbol), type;
    if (variable && type_of(variable, &type))
        return describe(type, json_array());
    return starts_with(symbol, "_ZZ") ? describe_by_size(bytes) : NULL;
}

/* The pointer that lies `offset` bytes into a parameter or a member. */
static json_t *describe_pointer(Dwarf_Die *holder, const char *name, size_t offset) {
    Dwarf_Die type, part, member;
    if (!type_of(holder, &type))
        return NULL;
    if (dwarf_tag(&type) == DW_TAG_pointer_type && offset == 0) {
        json_t *found = type_of(&type, &part) ? describe(part, json_pack("[i]", 0)) : json_object();
        json_object_set_new(found, "name", json_text(name));
        return found;
    }
    for (int end = dwarf_child(&type, &member); !end; end = dwarf_siblingof(&member, &member))
        if (is_member(&member) && type_of(&member, &part) &&
            offset - offset_of(&member) < bytes_of(&part))
            return describe_pointer(&member, must_format("%s.%s", name, dwarf_diename(&member)),
                                    offset - offset_of(&member));
    return NULL;
}

json_t *describe_argument(const char *kernel_symbol, size_t parameter, size_t offset) {
    Dwarf_Die *kernel = entry_of(kernel_symbol), die;
    for (int end = !kernel || dwarf_child(kernel, &die); !end; end = dwarf_siblingof(&die, &die))
        if (dwarf_tag(&die) == DW_TAG_formal_parameter && parameter-- == 0)
            return dwarf_diename(&die) ? describe_pointer(&die, dwarf_diename(&die), offset) : NULL;
    return NULL;
}
