#include "code.h"

#include "debug/addresses.h"
#include "entries.h"

#include <dwarf.h>
#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    FILE *out;
    const Unit *unit;
    int line;
} Lines;

static void write_address(const Lines *lines, Label label) {
    fprintf(lines->out, ".byte 0, 9, %d; .8byte %#" PRIx64 "\n", DW_LNE_set_address,
            address_at(lines->unit, label));
}

static void write_row(Lines *lines, Label label, PlaceId id) {
    Place place = place_of(id);
    Strings files = lines->unit->files;
    size_t file = 0;
    while (file < files.count && strcmp(files.items[file], place.file) != 0)
        file++;
    if (file == files.count)
        return;
    write_address(lines, label);
    fprintf(lines->out, ".byte %d; .uleb128 %zu; .byte %d; .sleb128 %d; .byte %d\n",
            DW_LNS_set_file, file + 1, DW_LNS_advance_line, place.line - lines->line, DW_LNS_copy);
    lines->line = place.line;
}

/* gdb ends a step only where a row starts, so one starts wherever a branch leads. */
static void write_rows(FILE *out, const Unit *unit, const Function *function) {
    Lines lines = {out, unit, 1};
    bool *is_target = must_calloc(function->code_count, sizeof *is_target);
    for (size_t i = 0; i < function->code_count; i++)
        if (function->code[i].form.opcode == OP_BRA && function->code[i].target != i + 1)
            is_target[function->code[i].target] = true;
    PlaceId last = function->place;
    write_row(&lines, (Label){function, 0}, last);
    for (size_t i = function->body_start; i < function->code_count; i++) {
        PlaceId place = function->code[i].place ? function->code[i].place : last;
        if (place != last || is_target[i])
            write_row(&lines, (Label){function, i}, place);
        last = place;
    }
    write_address(&lines, (Label){function, function->code_count});
    fprintf(out, ".byte 0, 1, %d\n", DW_LNE_end_sequence);
    free(is_target);
}

static void begin_lines(FILE *out, const Unit *unit) {
    fputs(".section .debug_line\n"
          ".4byte .Llines_end - 1f; 1: .2byte 3; .4byte 2f - 1f; 1:\n"
          ".byte 1, 1, 0, 1, 10              /* every row is a statement; opcodes below 10 */\n"
          ".byte 0, 1, 1, 1, 1, 0, 0, 0, 1   /* their operands */\n"
          ".byte 0                           /* no folders */\n",
          out);
    for (size_t i = 0; i < unit->files.count; i++) {
        write_string(out, unit->files.items[i]);
        fputs(".byte 0, 0, 0\n", out);
    }
    fputs(".byte 0; 2:\n", out);
}

static void begin_frames(FILE *out) {
    fprintf(out,
            ".section .debug_frame\n"
            ".4byte 2f - 1f; 1: .4byte -1; .byte 1, 0, 1, 1, %d\n"
            ".byte %d, %d; .uleb128 %d\n"
            ".byte %d, %d; .sleb128 %d\n"
            ".balign 8, 0; 2:\n",
            RETURN_COLUMN, DW_CFA_def_cfa, SP_REGISTER, FRAME_BYTES, DW_CFA_offset_extended_sf,
            RETURN_COLUMN, -FRAME_BYTES);
}

static void write_function(FILE *out, const Unit *unit, const Function *function) {
    uint64_t start = unit->starts[function->number],
             size = unit->starts[function->number + 1] - start;
    if (size > 0)
        fprintf(out, ".text\n.skip %" PRIu64 "\n", size);
    if (size == 0 || !is_shown_function(function))
        return;
    fprintf(out,
            ".section .debug_frame\n.4byte 2f - 1f; 1: .4byte 0; .8byte %#" PRIx64 ", %" PRIu64
            "\n",
            start, size);
    if (function->is_kernel) /* it has no caller */
        fprintf(out, ".byte %d, %d\n", DW_CFA_undefined, RETURN_COLUMN);
    fputs(".balign 8, 0; 2:\n.section .debug_line\n", out);
    write_rows(out, unit, function);
}

void write_code(FILE *out, const Unit *unit) {
    begin_frames(out);
    begin_lines(out, unit);
    for (size_t i = 0; i < unit->module->function_count; i++)
        write_function(out, unit, unit->module->functions[i]);
    /* gdb reads a little past an address, to see what instruction is there. */
    fputs(".text\n.skip 64\n.section .debug_line\n.Llines_end:\n", out);
}
