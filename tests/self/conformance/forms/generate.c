/* Turns forms.txt, on standard input, into CUDA kernels and a table of them. */
#include "forms.h"

#include "base/alloc.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    int bits;
    Pool pool;
} Kind;

#define POOL_KIND(name, bits) {#name, bits, POOL_##name},
// clang-format off
static const Kind KINDS[] = {
    POOLS(POOL_KIND)
    {"u8", 16, POOL_b16}, {"u16", 16, POOL_b16}, {"u32", 32, POOL_b32}, {"u64", 64, POOL_b64},
    {"s8", 16, POOL_b16}, {"s16", 16, POOL_b16}, {"s32", 32, POOL_b32}, {"s64", 64, POOL_b64},
};
// clang-format on

/* In the order of the asm statement's operands. */
static const char LETTERS[] = "dqabce";
enum { RESULT, SECOND_RESULT, FIRST_INPUT, OPERANDS = FIRST_INPUT + INPUTS };

typedef struct {
    const char *text;
    bool is_expression, has_cell;
    const Kind *first_type, *last_type;
    const Kind *operands[OPERANDS];
} Form;

static FILE *table;
static size_t form_count;
static char *bounds;

static _Noreturn void refuse(const char *text) {
    fprintf(stderr, "forms.txt: cannot understand: %s\n", text);
    exit(EXIT_FAILURE);
}

static const Kind *kind_at(const char *text) {
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789");
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (strlen(KINDS[i].name) == length && memcmp(KINDS[i].name, text, length) == 0)
            return &KINDS[i];
    return NULL;
}

static void find_types(Form *form) {
    for (const char *at = form->text; *at && *at != ' '; at++) {
        const Kind *kind = *at == '.' ? kind_at(at + 1) : NULL;
        form->first_type = form->first_type ? form->first_type : kind;
        form->last_type = kind ? kind : form->last_type;
    }
}

/* Writes the operand whose letter is at `at`, and returns what follows it. */
static const char *write_operand(Form *form, const char *at, FILE *out) {
    const char *letter = *at ? strchr(LETTERS, *at) : NULL;
    if (!letter)
        refuse(form->text);
    int position = (int)(letter - LETTERS);
    const Kind *given = at[1] == '.' ? kind_at(at + 2) : NULL;
    const Kind *kind = given ? given : position < FIRST_INPUT ? form->first_type : form->last_type;
    if (!kind)
        refuse(form->text);
    form->operands[position] = kind;
    if (form->is_expression) {
        form->last_type = form->last_type ? form->last_type : kind;
        const char *reader = kind->pool == POOL_f64   ? "as_f64"
                             : kind->pool == POOL_f32 ? "as_f32"
                                                      : "(int)";
        fprintf(out, "%s(INPUT(%d, %d))", reader, kind->pool, position - FIRST_INPUT);
    } else {
        fprintf(out, kind->bits == 1 ? "p%d" : "%%%d", position);
    }
    return at + 1 + (given ? 1 + strlen(given->name) : 0);
}

static char *with_operands(Form *form) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    for (const char *at = form->text + form->is_expression; *at;) {
        if (*at != '$') {
            fputc(*at++, out);
        } else if (at[1] == 'T' && form->first_type) {
            fputs(form->first_type->name, out);
            at += 2;
        } else if (at[1] == 'm') {
            form->has_cell = true;
            fprintf(out, "%%%d", OPERANDS);
            at += 2;
        } else {
            at = write_operand(form, at + 1, out);
        }
    }
    fclose(out);
    return text;
}

/* A predicate, or an absent operand, passes through a 32-bit register. */
static int register_bits(const Kind *kind) {
    return kind && kind->bits > 1 ? kind->bits : 32;
}

static char constraint(const Kind *kind) {
    return "hr l"[register_bits(kind) / 16 - 1];
}

static bool is_predicate(const Kind *kind) {
    return kind && kind->bits == 1;
}

static void write_assembly(const Form *form, const char *code) {
    const Kind *const *kinds = form->operands;
    printf("asm volatile(\"{ .reg .pred p<%d>; .reg .b%d t; ", OPERANDS,
           register_bits(form->first_type));
    for (int i = FIRST_INPUT; i < OPERANDS; i++)
        if (is_predicate(kinds[i]))
            printf("setp.ne.u32 p%d, %%%d, 0; ", i, i);
    printf("%s; ", code);
    for (int i = 0; i < FIRST_INPUT; i++)
        if (is_predicate(kinds[i]))
            printf("selp.u32 %%%d, 1, 0, p%d; ", i, i);
    printf("}\" : \"=%c\"(d), \"=%c\"(q) : ", constraint(kinds[RESULT]),
           constraint(kinds[SECOND_RESULT]));
    for (int i = FIRST_INPUT; i < OPERANDS; i++)
        if (kinds[i])
            printf("\"%c\"((uint%d_t)INPUT(%d, %d)), ", constraint(kinds[i]),
                   register_bits(kinds[i]), kinds[i]->pool, i - FIRST_INPUT);
        else
            printf("\"n\"(0), ");
}

static void write_instructions(Form *form, const char *code) {
    bool is_shared = strstr(form->text, ".shared");
    const char *cell = is_shared ? "*shared_cell" : "*global_cell";
    const Kind *const *kinds = form->operands;
    printf("[[maybe_unused]] uint%d_t d; [[maybe_unused]] uint%d_t q; ",
           register_bits(kinds[RESULT]), register_bits(kinds[SECOND_RESULT]));
    if (form->has_cell) {
        form->operands[FIRST_INPUT] = form->last_type;
        printf("%s = INPUT(%d, 0); ", cell, form->last_type->pool);
    }
    write_assembly(form, code);
    if (form->has_cell)
        printf("%s : \"memory\"", is_shared ? "\"r\"(SHARED_ADDRESS)" : "\"l\"(global_cell)");
    else
        printf("\"n\"(0)");
    printf("); RESULT(%zu) = both(%s, %s);", form_count % KERNEL_FORMS, kinds[RESULT] ? "d" : "0",
           form->has_cell         ? cell
           : kinds[SECOND_RESULT] ? "q"
                                  : "0");
}

static void list_form(const Form *form) {
    fprintf(table, "{\"%s\", ", form->text + (form->is_expression ? 2 : 0));
    if (bounds)
        fprintf(table, "\"%s %s\", {",
                (form->first_type ? form->first_type : form->last_type)->name, bounds);
    else
        fputs("NULL, {", table);
    for (int i = FIRST_INPUT; i < OPERANDS; i++)
        fprintf(table, "%d, ", form->operands[i] ? (int)form->operands[i]->pool : -1);
    fputs("}},\n", table);
}

static void write_form(const char *text) {
    Form form = {.text = text, .is_expression = text[0] == '='};
    find_types(&form);
    char *code = with_operands(&form);
    if (!form.last_type)
        refuse(text);
    if (form_count % KERNEL_FORMS == 0)
        printf("%sBEGIN_KERNEL(forms%zu)\n", form_count ? "END_KERNEL\n" : "",
               form_count / KERNEL_FORMS);
    printf("{ ");
    if (form.is_expression)
        printf("RESULT(%zu) = bits_of(%s);", form_count % KERNEL_FORMS, code);
    else
        write_instructions(&form, code);
    puts(" }");
    list_form(&form);
    form_count++;
    free(code);
}

/* Writes a form for each way of choosing among <these|those>. */
static void expand(const char *pattern) {
    const char *open = strchr(pattern, '<');
    if (!open) {
        write_form(pattern);
        return;
    }
    const char *close = strchr(open, '>');
    if (!close)
        refuse(pattern);
    for (const char *choice = open + 1; choice <= close; choice += strcspn(choice, "|>") + 1) {
        char *chosen = must_format("%.*s%.*s%s", (int)(open - pattern), pattern,
                                   (int)strcspn(choice, "|>"), choice, close + 1);
        expand(chosen);
        free(chosen);
    }
}

int main(void) {
    char *listed = NULL;
    char *line = NULL;
    size_t listed_length = 0;
    size_t capacity = 0;
    table = open_memstream(&listed, &listed_length);
    puts("#include \"kernel.cuh\"");
    while (getline(&line, &capacity, stdin) > 0) {
        line[strcspn(line, "#\n")] = '\0';
        bool is_bounded = strncmp(line, "within ", strlen("within ")) == 0;
        if (is_bounded || strcmp(line, "exact") == 0) {
            free(bounds);
            bounds = is_bounded ? strdup(line + strlen("within ")) : NULL;
        } else if (line[0]) {
            expand(line);
        }
    }
    fclose(table);
    printf("END_KERNEL\nconst TestedForm FORMS[] = {\n%s};\n", listed);
    printf("const size_t FORM_COUNT = %zu;\nFormKernel *const KERNELS[] = {\n", form_count);
    for (size_t kernel = 0; kernel * KERNEL_FORMS < form_count; kernel++)
        printf("forms%zu,\n", kernel);
    puts("};");
    free(line);
    free(listed);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
