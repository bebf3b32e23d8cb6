/* How a value that nobody wrote spreads through registers. Definedness is kept by register, not by
 * bit, so where an instruction may keep only some bits its result gets the benefit of the doubt. */
#include "machine/execute.h"

static Taint limited(Taint taint, LaneMask lanes) {
    return (Taint){taint.undefined & lanes, taint.computed & lanes, taint.origin};
}

static Taint either(Taint a, Taint b) {
    return (Taint){a.undefined | b.undefined, a.computed | b.computed,
                   a.undefined ? a.origin : b.origin};
}

static Taint of_any_source(const Cursor *cursor) {
    Taint taint = {0};
    for (unsigned i = 0; i < cursor->op->source_count; i++)
        taint = either(taint, taint_of(cursor, cursor->op->sources[i]));
    return taint;
}

/* For instructions that join fields: a defined field makes the whole count as defined. */
static Taint of_all_sources(const Cursor *cursor, Taint any) {
    for (unsigned i = 0; i < cursor->op->source_count; i++) {
        Operand source = cursor->op->sources[i];
        if (source.kind == OPERAND_REGISTER || cursor->op->form.opcode == OP_OR)
            any = limited(any, taint_of(cursor, source).undefined);
    }
    return any;
}

static LaneMask true_lanes(const Cursor *cursor, unsigned position) {
    Lanes scratch;
    return lanes_true(read_operand(cursor, cursor->op->sources[position], &scratch));
}

/* false && x and true || x do not depend on x. */
static Taint of_logic(const Cursor *cursor, Taint any) {
    for (unsigned i = 0; i < 2; i++) {
        LaneMask value = true_lanes(cursor, i);
        LaneMask decides = cursor->op->form.opcode == OP_OR ? value : ~value;
        any = limited(any, ~decides | taint_of(cursor, cursor->op->sources[i]).undefined);
    }
    return any;
}

static Taint of_selection(const Cursor *cursor) {
    const Operand *sources = cursor->op->sources;
    LaneMask first = true_lanes(cursor, 2);
    Taint chosen = either(limited(taint_of(cursor, sources[0]), first),
                          limited(taint_of(cursor, sources[1]), ~first));
    return either(chosen, taint_of(cursor, sources[2]));
}

/* A shift by whole bytes moves a field. Any other is how the compiler multiplies and divides. */
static Taint of_shift(const Cursor *cursor, Taint any) {
    Lanes scratch;
    const Lanes *amounts = read_operand(cursor, cursor->op->sources[1], &scratch);
    if (amounts->at[first_lane(any.undefined)] % 8)
        any.computed = any.undefined;
    return any;
}

static Taint of_result(const Cursor *cursor) {
    Form form = cursor->op->form;
    Taint any = of_any_source(cursor);
    if (!any.undefined)
        return any;
    switch (form.opcode) {
    case OP_MOV:
    case OP_UNPACK:
    case OP_CVTA:
    case OP_BFE: return any;
    case OP_SHL:
    case OP_SHR: return of_shift(cursor, any);
    case OP_SELP: return of_selection(cursor);
    case OP_AND:
    case OP_OR: return form.type == TYPE_PRED ? of_logic(cursor, any) : of_all_sources(cursor, any);
    case OP_PACK:
    case OP_BFI:
    case OP_PRMT:
    case OP_SHF:
    case OP_LOP3: return of_all_sources(cursor, any);
    default:
        if (form.opcode != OP_CVT || is_float(form.type) || is_float(form.source_type))
            any.computed = any.undefined;
        return any;
    }
}

void spread_taint(const Cursor *cursor) {
    Taint taint = of_result(cursor);
    if (taint.computed && taint.origin == TAG_UNSET_VARIABLE)
        taint.origin = origin_of_variable(cursor);
    for (unsigned i = 0; i < cursor->op->result_count; i++)
        set_taint(cursor, cursor->op->results[i], cursor->lanes, taint);
}
