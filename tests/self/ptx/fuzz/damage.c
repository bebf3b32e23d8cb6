/* usage: damage FILE ROUNDS SEED
 * Gives the fuzz target every prefix of a module, and then copies with a few pieces changed. */
#include "target.h"

#include "base/alloc.h"
#include "base/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PIECE = 40, MAX_EDITS = 4, CAPACITY = 1 << 16 };

static uint64_t state;

static size_t below(size_t limit) {
    state = hash_mix(state, 1);
    return state % limit;
}

/* A copy of the exact size, so that the sanitizer sees a read past its end. */
static void offer(const char *text, size_t length) {
    uint8_t *copy = malloc(length ? length : 1);
    memcpy(copy, text, length);
    LLVMFuzzerTestOneInput(copy, length);
    free(copy);
}

/* Replaces a piece by nothing, by a byte, by an awkward word or by another piece. */
static size_t edit(char *text, size_t length) {
    static const char *const WORDS[] = {"0",  "-1", "4294967296", "99999999999999999999",
                                        "[]", "{",  "}",          ";",
                                        "\"", "/*", ".b8",        ".v4"};
    char piece[MAX_PIECE] = {(char)below(256)};
    size_t added = below(4);
    if (added == 2)
        added = (size_t)snprintf(piece, sizeof piece, "%s", WORDS[below(COUNT_OF(WORDS))]);
    else if (added == 3)
        memcpy(piece, text + below(length - MAX_PIECE), added = below(MAX_PIECE));
    size_t removed = below(2) ? below(3) : below(MAX_PIECE);
    size_t at = below(length - removed);
    memmove(text + at + added, text + at + removed, length - at - removed);
    memcpy(text + at, piece, added);
    return length - removed + added;
}

int main(int argc, char **argv) {
    static char original[CAPACITY];
    static char text[2 * CAPACITY];
    FILE *file = argc == 4 ? fopen(argv[1], "r") : NULL;
    size_t size = file ? fread(original, 1, sizeof original, file) : 0;
    if (!file || fclose(file) != 0 || size < (size_t)MAX_PIECE * (MAX_EDITS + 1)) {
        fputs("usage: damage FILE ROUNDS SEED\n", stderr);
        return EXIT_FAILURE;
    }
    for (size_t length = 0; length <= size; length++)
        offer(original, length);
    size_t prefixes = accepted_count();
    state = strtoull(argv[3], NULL, 10);
    for (long round = strtol(argv[2], NULL, 10); round > 0; round--) {
        size_t length = size;
        memcpy(text, original, size);
        for (size_t edits = 1 + below(MAX_EDITS); edits > 0; edits--)
            length = edit(text, length);
        offer(text, length);
    }
    printf("%zu damaged modules were accepted\n", accepted_count() - prefixes);
    return EXIT_SUCCESS;
}
