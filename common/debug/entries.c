#include "entries.h"

#include "debug/addresses.h"
#include "locations.h"

#include <dwarf.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

/* Each entry has an abbreviation of its own, so both are written as it goes. */
typedef struct {
    FILE *out;
    const Unit *unit;
    const Function *function;  /* that is being described */
    bool hides_code;           /* within NVIDIA's functions, which gdb is not to stop in */
    unsigned entry_count, tag; /* of the latest */
} Writer;

void write_string(FILE *out, const char *text) {
    fputs(".asciz \"", out);
    for (; *text; text++)
        fprintf(out, *text < ' ' || strchr("\"\\", *text) ? "\\%03o" : "%c", (unsigned char)*text);
    fputs("\"\n", out);
}

static void declare(const Writer *writer, unsigned first, unsigned second) {
    fprintf(writer->out, ".pushsection .debug_abbrev; .uleb128 %u, %u; .popsection\n", first,
            second);
}

static void begin_entry(Writer *writer, unsigned tag, bool has_children) {
    writer->entry_count++;
    writer->tag = tag;
    fprintf(writer->out,
            ".pushsection .debug_abbrev; .uleb128 %u, %u, %d; .popsection; .uleb128 %u\n",
            writer->entry_count, tag, has_children, writer->entry_count);
}

static void end_attributes(const Writer *writer) {
    declare(writer, 0, 0);
}

__attribute__((format(printf, 4, 5))) static void
attribute(const Writer *writer, unsigned name, unsigned form, const char *format, ...) {
    declare(writer, name, form);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(writer->out, format, arguments);
    va_end(arguments);
    fputs("\n", writer->out);
}

static void string_attribute(const Writer *writer, unsigned name, const char *text) {
    declare(writer, name, DW_FORM_string);
    write_string(writer->out, text);
}

static void number_attribute(const Writer *writer, unsigned name, uint64_t number) {
    attribute(writer, name, DW_FORM_udata, ".uleb128 %" PRIu64, number);
}

static void expression_attribute(const Writer *writer, unsigned name, const char *expression) {
    attribute(writer, name, DW_FORM_exprloc, ".uleb128 2f - 1f; 1: %s\n2:", expression);
}

static void list_attribute(const Writer *writer, unsigned name, const char *section,
                           const char *list) {
    attribute(writer, name, DW_FORM_sec_offset, ".4byte 3f; .pushsection %s; 3: %s\n.popsection",
              section, list);
}

static void copy_location(const Writer *writer, Dwarf_Attribute *source) {
    Dwarf_Op *ops = NULL;
    size_t count = 0;
    bool is_single = dwarf_formblock(source, &(Dwarf_Block){0}) == 0;
    const char *text = !is_single ? translate_list(writer->unit, writer->function, source)
                       : dwarf_getlocation(source, &ops, &count) == 0
                           ? translate_expression(writer->unit, writer->function, ops, count)
                           : NULL;
    if (text && is_single)
        expression_attribute(writer, DW_AT_location, text);
    else if (text)
        list_attribute(writer, DW_AT_location, ".debug_loc", text);
}

static void copy_value(const Writer *writer, Dwarf_Attribute *source) {
    unsigned name = dwarf_whatattr(source), form = dwarf_whatform(source);
    Dwarf_Die target;
    Dwarf_Block block;
    Dwarf_Word number = 0;
    bool flag = false;
    if (dwarf_formstring(source)) {
        string_attribute(writer, name, dwarf_formstring(source));
    } else if (dwarf_formref_die(source, &target)) {
        attribute(writer, name, DW_FORM_ref4, ".4byte .L%" PRIu64 " - .Lunit",
                  dwarf_dieoffset(&target));
    } else if (dwarf_formblock(source, &block) == 0) {
        attribute(writer, name, DW_FORM_block, ".uleb128 %" PRIu64, block.length);
        for (size_t i = 0; i < block.length; i++)
            fprintf(writer->out, ".byte %u\n", block.data[i]);
    } else if (dwarf_formflag(source, &flag) == 0) {
        attribute(writer, name, DW_FORM_flag, ".byte %d", flag);
    } else if (dwarf_formudata(source, &number) == 0 && form == DW_FORM_sdata) {
        attribute(writer, name, form, ".sleb128 %" PRId64, (int64_t)number);
    } else if (number || name != DW_AT_count) { /* dynamic shared memory has no bound */
        number_attribute(writer, name, number);
    }
}

static int copy_attribute(Dwarf_Attribute *source, void *context) {
    const Writer *writer = context;
    switch (dwarf_whatattr(source)) {
    case DW_AT_sibling:
    case DW_AT_address_class:
    case DW_AT_frame_base:
    case DW_AT_low_pc:
    case DW_AT_high_pc:
    case DW_AT_ranges:
    case DW_AT_stmt_list: break;
    case DW_AT_MIPS_linkage_name: /* nvcc puts static names in a namespace of its own making */
        if (!strstr(dwarf_formstring(source), "_INTERNAL_"))
            copy_value(writer, source);
        break;
    case DW_AT_name: /* and mangles those of enumerators */
        if (writer->tag == DW_TAG_enumerator)
            string_attribute(writer, DW_AT_name, readable_name(dwarf_formstring(source)));
        else
            copy_value(writer, source);
        break;
    case DW_AT_location: copy_location(writer, source); break;
    default: copy_value(writer, source);
    }
    return DWARF_CB_OK;
}

static void copy_ranges(const Writer *writer, Dwarf_Die *entry) {
    const Unit *unit = writer->unit;
    const char *list = "";
    Dwarf_Addr base = 0, from = 0, to = 0;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &from, &to)) > 0;) {
        if (!label_of(unit, from).function || !label_of(unit, to).function)
            continue;
        from = address_at(unit, label_of(unit, from));
        to = address_at(unit, label_of(unit, to));
        if (from < to)
            list = must_format("%s.8byte %" PRIu64 ", %" PRIu64 "\n", list, from - unit->starts[0],
                               to - unit->starts[0]);
    }
    if (*list)
        list_attribute(writer, DW_AT_ranges, ".debug_ranges", must_format("%s.8byte 0, 0", list));
}

static void write_bounds(const Writer *writer, uint64_t from, uint64_t to) {
    attribute(writer, DW_AT_low_pc, DW_FORM_addr, ".8byte %#" PRIx64, from);
    attribute(writer, DW_AT_high_pc, DW_FORM_addr, ".8byte %#" PRIx64, to);
}

static Dwarf_Word number_of(Dwarf_Die *entry, unsigned name) {
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr_integrate(entry, name, &(Dwarf_Attribute){0}), &number);
    return number;
}

/* NULL if the attribute `name` does not give one of the user's files. */
static const char *users_file(const Unit *unit, Dwarf_Die *entry, unsigned name) {
    Dwarf_Word index = number_of(entry, name) - 1;
    bool is_users = index < unit->files.count && is_users_file(unit->files.items[index]);
    return is_users ? unit->files.items[index] : NULL;
}

/* A line such as `block.sync();` has no instruction of its own. */
static void place_at_call(const Unit *unit, Dwarf_Die *entry) {
    const char *file = users_file(unit, entry, DW_AT_call_file);
    Dwarf_Addr base = 0, from = 0, to = 0;
    for (ptrdiff_t at = 0; file && (at = dwarf_ranges(entry, at, &base, &from, &to)) > 0;) {
        Label first = label_of(unit, from), end = label_of(unit, to);
        for (size_t i = first.index; first.function && i < end.index; i++)
            first.function->code[i].place =
                place_intern(file, (int)number_of(entry, DW_AT_call_line));
    }
}

static void copy_code(Writer *writer, Dwarf_Die *entry) {
    const Unit *unit = writer->unit;
    if (dwarf_tag(entry) == DW_TAG_subprogram) {
        Dwarf_Addr low = 0;
        dwarf_lowpc(entry, &low);
        const Function *function = writer->function = label_of(unit, low).function;
        writer->hides_code = !function || !is_shown_function(function);
        if (!writer->hides_code)
            write_bounds(writer, unit->starts[function->number],
                         unit->starts[function->number + 1]);
        return;
    }
    if (!writer->hides_code && dwarf_tag(entry) == DW_TAG_inlined_subroutine &&
        !users_file(unit, entry, DW_AT_decl_file)) {
        place_at_call(unit, entry);
        writer->hides_code = true;
    }
    if (!writer->hides_code)
        copy_ranges(writer, entry);
}

static void copy_children(Writer *writer, Dwarf_Die *parent) { // NOLINT(misc-no-recursion)
    const Function *function = writer->function;
    bool hides_code = writer->hides_code;
    Dwarf_Die entry;
    for (int end = dwarf_child(parent, &entry); !end; end = dwarf_siblingof(&entry, &entry)) {
        fprintf(writer->out, ".L%" PRIu64 ":\n", dwarf_dieoffset(&entry));
        begin_entry(writer, (unsigned)dwarf_tag(&entry), dwarf_haschildren(&entry));
        copy_code(writer, &entry);
        dwarf_getattrs(&entry, copy_attribute, writer, 0);
        end_attributes(writer);
        if (dwarf_haschildren(&entry))
            copy_children(writer, &entry);
        writer->function = function;
        writer->hides_code = hides_code;
    }
    fputs(".byte 0\n", writer->out);
}

static void begin_typed(Writer *writer, unsigned tag, const char *name, const char *type) {
    begin_entry(writer, tag, false);
    string_attribute(writer, DW_AT_name, name);
    attribute(writer, DW_AT_type, DW_FORM_ref4, ".4byte .L%s - .Lunit", type);
}

static void begin_type(Writer *writer, unsigned tag, const char *label, const char *name,
                       size_t size) {
    fprintf(writer->out, ".L%s:\n", label);
    begin_entry(writer, tag, tag == DW_TAG_structure_type);
    string_attribute(writer, DW_AT_name, name);
    number_attribute(writer, DW_AT_byte_size, size);
}

/* nvcc leaves these to cuda-gdb. */
static void write_builtins(Writer *writer) {
    static const char *const AXES[] = {"x", "y", "z"};
    static const char *const INDICES[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
    enum { AXIS_BYTES = 4, INDEX_BYTES = 3 * AXIS_BYTES, WARP_THREADS = 32 };
    begin_type(writer, DW_TAG_base_type, "axis", "unsigned int", AXIS_BYTES);
    number_attribute(writer, DW_AT_encoding, DW_ATE_unsigned);
    end_attributes(writer);
    begin_type(writer, DW_TAG_structure_type, "index", "uint3", INDEX_BYTES);
    end_attributes(writer);
    for (size_t i = 0; i < COUNT_OF(AXES); i++) {
        begin_typed(writer, DW_TAG_member, AXES[i], "axis");
        number_attribute(writer, DW_AT_data_member_location, i * AXIS_BYTES);
        end_attributes(writer);
    }
    fputs(".byte 0\n", writer->out);
    for (size_t i = 0; i < COUNT_OF(INDICES); i++) {
        begin_typed(writer, DW_TAG_variable, INDICES[i], "index");
        expression_attribute(
            writer, DW_AT_location,
            must_format(".byte %d; .8byte %#" PRIx64, DW_OP_addr, INDEX_BASE + i * INDEX_BYTES));
        end_attributes(writer);
    }
    begin_typed(writer, DW_TAG_variable, "warpSize", "axis");
    number_attribute(writer, DW_AT_const_value, WARP_THREADS);
    end_attributes(writer);
}

void write_entries(FILE *out, const Unit *unit, Dwarf *original) {
    Writer writer = {out, unit, .hides_code = true};
    Dwarf_Die root;
    if (dwarf_get_units(original, NULL, &(Dwarf_CU *){0}, NULL, NULL, &root, NULL) != 0)
        return;
    fputs(".section .debug_info\n"
          ".Lunit: .4byte .Lunit_end - .Lunit - 4; .2byte 4; .4byte 0; .byte 8\n",
          out);
    begin_entry(&writer, DW_TAG_compile_unit, true);
    write_bounds(&writer, unit->starts[0], unit->starts[unit->module->function_count]);
    attribute(&writer, DW_AT_stmt_list, DW_FORM_sec_offset, ".4byte 0");
    dwarf_getattrs(&root, copy_attribute, &writer, 0);
    end_attributes(&writer);
    write_builtins(&writer);
    copy_children(&writer, &root);
    fputs(".Lunit_end:\n.section .debug_abbrev\n.byte 0\n", out);
}
