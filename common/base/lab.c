#include "base/lab.h"

#include "base/process.h"

#include <stdlib.h>
#include <string.h>

/* From the words: task|challenge FILE POINTS SHARE... FUNCTION... */
static LabTask read_task(Strings words) {
    enum { FIRST_SHARE = 3, FIRST_FUNCTION = FIRST_SHARE + SHARE_COUNT };
    const char *name = words.items[1];
    LabTask task = {name, must_format("%.*s", (int)strcspn(name, "."), name),
                    .is_challenge = strcmp(words.items[0], "challenge") == 0,
                    .points = strtod(words.items[2], NULL),
                    .functions = {words.items + FIRST_FUNCTION, words.count - FIRST_FUNCTION}};
    for (size_t i = 0; i < SHARE_COUNT; i++)
        task.shares[i] = strtod(words.items[FIRST_SHARE + i], NULL);
    return task;
}

/* From the words: speed FILE FLOOR FULL MICROSECONDS */
static SpeedTerms read_speed(Strings words) {
    return (SpeedTerms){true, strtod(words.items[2], NULL), strtod(words.items[3], NULL),
                        strtod(words.items[4], NULL)};
}

/* From the words: question NUMBER POINTS */
static LabTask read_question(Strings words) {
    return (LabTask){must_format("question %s", words.items[1]), must_format("q%s", words.items[1]),
                     .points = strtod(words.items[2], NULL)};
}

Lab read_lab(const char *name) {
    char *list = must_format("labs/%s/tasks.txt", name);
    char *text = output_of((char *[]){"awk", "-f", "common/make/tasks.awk", list, NULL});
    if (!text)
        die("cannot read %s", list);
    Lab lab = {.title = name};
    Strings lines = split(text, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i], *rest = strchrnul(line, ' ');
        if (starts_with(line, "title "))
            lab.title = rest + 1;
        else if (starts_with(line, "order "))
            lab.order = (int)strtol(rest, NULL, 10);
        else if (starts_with(line, "elective "))
            lab.is_elective = true;
        else if (starts_with(line, "given "))
            add_string(&lab.given, rest + 1);
        else if (starts_with(line, "question "))
            *APPEND(lab.questions, lab.question_count) = read_question(split(line, " "));
        else if (starts_with(line, "task ") || starts_with(line, "challenge "))
            *APPEND(lab.tasks, lab.task_count) = read_task(split(line, " "));
        else if (starts_with(line, "speed ") && lab.task_count > 0)
            lab.tasks[lab.task_count - 1].speed = read_speed(split(line, " "));
    }
    free(text);
    return lab;
}
