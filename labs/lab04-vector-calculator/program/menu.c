#include "menu.h"

#include "arguments.h"
#include "backend.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* Operations are numbered from 1, between these two. */
enum { QUIT = 0, NEW_LENGTH = OPERATION_COUNT + 1 };

/* Reading whole lines keeps a typo from jamming the input, as it would jam scanf("%d"). */
typedef struct {
    char *line;
    size_t room;
} Input;

/* The next line without the blanks around it, or NULL at the end of the input. */
static const char *ask(Input *input, const char *prompt) {
    printf("%s ", prompt);
    fflush(stdout);
    ssize_t length = getline(&input->line, &input->room, stdin);
    if (length < 0 || !isatty(STDIN_FILENO))
        printf("\n"); /* no terminal has echoed a new line */
    if (length < 0)
        return NULL;
    while (length > 0 && isspace((unsigned char)input->line[length - 1]))
        input->line[--length] = '\0';
    return input->line + strspn(input->line, " \t");
}

static int ask_choice(Input *input) {
    printf("\n");
    for (Operation operation = ADD; operation < OPERATION_COUNT; operation++)
        printf("%d %s   ", (int)operation + 1, operation_name(operation));
    printf("%d length   %d quit\n", NEW_LENGTH, QUIT);

    for (const char *answer; (answer = ask(input, "Choice:"));) {
        long long number;
        Operation operation;
        if (parse_whole(answer, QUIT, NEW_LENGTH, &number))
            return (int)number;
        if (operation_find(answer, &operation))
            return (int)operation + 1;
        if (strcasecmp(answer, "length") == 0)
            return NEW_LENGTH;
        if (strcasecmp(answer, "quit") == 0 || strcasecmp(answer, "q") == 0)
            return QUIT;
        printf("\"%s\" is not on the menu; type a number from %d to %d\n", answer, QUIT,
               NEW_LENGTH);
    }
    return QUIT;
}

/* These two return false at the end of the input. */
static bool ask_factor(Input *input, float *factor) {
    const char *answer;
    while ((answer = ask(input, "Factor:")) && !parse_factor(answer, factor))
        printf("\"%s\" is not a number that a float holds; type one such as 2.5\n", answer);
    return answer != NULL;
}

static bool ask_length(Input *input, long long *length) {
    int limit = backend_is_simulator() ? MAX_SIMULATED_LENGTH : MAX_LENGTH;
    const char *answer;
    while ((answer = ask(input, "Length of the new vectors:")) &&
           !parse_whole(answer, 0, limit, length))
        printf("\"%s\" is not a whole number from 0 to %d\n", answer, limit);
    return answer != NULL;
}

void menu_run(Calculator *calculator) {
    Input input = {0};
    for (int choice; (choice = ask_choice(&input)) != QUIT;) {
        if (choice == NEW_LENGTH) {
            long long length;
            if (!ask_length(&input, &length))
                break;
            vectors_free(&calculator->vectors);
            calculator->vectors = vectors_generate((size_t)length);
            continue;
        }
        Operation operation = (Operation)(choice - 1);
        float factor = 1;
        if (operation == SCALE && !ask_factor(&input, &factor))
            break;
        calculator_run(calculator, operation, factor);
    }
    free(input.line);
}
