/* Written answers: finding each in a student's file, and one page of them all, by question. */
#include "class.h"
#include "html.h"
#include "publish.h"
#include "spelling.h"
#include "table.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ANSWER_BYTES = 20000 };

#define NAMED                                                                                      \
    "^[#* ]*(question|q|answer) ?([0-9]{1,2})([.:)*]+| |$)( ?\\([0-9.]+ points?\\))?[.:* ]*"
#define NUMBERED "^([#* ]{0,4})\\(?([0-9]{1,2})([.:)]\\**( |$)|$)()"

/* The number of the question that the line opens, or 0. Then `rest` is what follows the label. */
static int label_of(const char *line, const char *pattern, const char **rest) {
    char start[48];
    snprintf(start, sizeof start, "%.*s", (int)strcspn(line, "\r\n"), line);
    Strings parts;
    if (!matches(start, pattern, &parts))
        return 0;
    *rest = line + strlen(parts.items[0]);
    /* A number alone on its line is an answer, unless it is a heading. */
    int number = !*parts.items[3] && !*parts.items[1] ? 0 : (int)strtol(parts.items[2], NULL, 10);
    free_strings(parts);
    return number;
}

/* "Question 4" opens an answer; in a file with no such line, "4." does. NULL if it has neither. */
static const char *labels_in(const char *text) {
    const char *pattern = NULL, *rest = NULL;
    for (const char *line = text; *line; line = next_line(line)) {
        if (label_of(line, NAMED, &rest))
            return NAMED;
        pattern = label_of(line, NUMBERED, &rest) ? NUMBERED : pattern;
    }
    return pattern;
}

static char *trimmed(char *text) {
    size_t start = strspn(text, " \t\r\n"), end = strlen(text);
    while (end > start && strchr(" \t\r\n", text[end - 1]))
        end--;
    memmove(text, text + start, end - start);
    text[end - start] = '\0';
    return text;
}

/* Less the quoted question that follows its label. NULL if the text has no such label. */
static char *section_of(const char *text, int number) {
    const char *pattern = labels_in(text);
    Bytes answer = {0};
    FILE *out = open_memstream(&answer.data, &answer.size);
    int present = 0;
    bool is_found = false, has_begun = false;
    for (const char *line = text; pattern && *line; line = next_line(line)) {
        const char *rest = line;
        int label = label_of(line, pattern, &rest);
        /* A list within an answer starts again from 1. */
        if (label && (strcmp(pattern, NAMED) == 0 || label > present))
            present = label;
        else
            rest = line;
        if (present != number || (!has_begun && *rest == '>'))
            continue;
        is_found = true;
        has_begun |= strspn(rest, " \t\r\n") < strcspn(rest, "\n");
        fwrite(rest, 1, (size_t)(next_line(line) - rest), out);
    }
    fclose(out);
    if (is_found)
        return trimmed(answer.data);
    free(answer.data);
    return NULL;
}

/* Where the question's label is not found, all of the file is shown: the answer may be anywhere. */
static char *answer_of(const Settings *settings, const Student *student, size_t slot) {
    char *path = must_format("%s/files/%s/" ANSWERS_FILE, settings->to, student->file_name);
    char *text = read_typed(path).data;
    free(path);
    if (!text)
        return must_format("%s", "");
    char *answer = section_of(text, (int)strtol(settings->tasks[slot].stem + 1, NULL, 10));
    if (!answer && *trimmed(text))
        answer = must_format("[No answer has this number. The whole file:]\n%s", text);
    if (answer)
        free(text);
    return answer ? answer : text;
}

void read_answers(const Settings *settings, Student *student) {
    for (size_t slot = settings->task_count; slot < settings->mark_count; slot++) {
        char *answer = answer_of(settings, student, slot);
        Mark *mark = &student->marks[slot];
        mark->state = *answer ? "answered" : "not answered";
        mark->answer_sum = hash_bytes(0, text_bytes(answer));
        if (*answer)
            mark->doubt = WAITS_FOR_MARKS;
        free(answer);
    }
}

/* A question of the handout, or its answer in solutions/; "" if there is none. */
static char *under_questions(const char *path, const LabTask *question) {
    char *text = strstr(read_text(path, 1 << 18), "\n## Questions");
    char *end = text ? strstr(text + 1, "\n## ") : NULL;
    if (end)
        *end = '\0';
    char *request = text ? strstr(text, "\n\n[") : NULL; /* for the folded answers */
    if (request)
        *request = '\0';
    char *section = text ? section_of(text, (int)strtol(question->stem + 1, NULL, 10)) : NULL;
    Strings words = split(section ? section : "", " \n");
    return join(words, " ");
}

static char *question_text(const Settings *settings, const LabTask *question) {
    return under_questions(must_format("handouts/labs/%s.md", settings->lab), question);
}

static void put_answers(FILE *out, const Class *class, size_t slot) {
    const Settings *settings = class->settings;
    const LabTask *question = &settings->tasks[slot];
    const char *model =
        under_questions(must_format("solutions/%s/answers.md", settings->lab), question);
    fprintf(out,
            "<h2 id=%s>Question %s <span class=aside>%s points, in the column %s</span></h2>\n"
            "<blockquote>%s</blockquote>\n",
            question->stem, question->stem + 1, score_text(question->points), question->stem,
            html(question_text(settings, question)));
    if (*model)
        fprintf(out, "<details><summary>The workbook's answer</summary><p>%s</p></details>\n",
                html(model));
    size_t unanswered = 0;
    FOR_EACH_STUDENT (student, class) {
        char *answer = answer_of(settings, student, slot);
        unanswered += !*answer;
        if (*answer) {
            fputs("<div class=answer>", out);
            put_link(out, student->file_name, student->name);
            fputs(" <span class=aside>", out);
            if (student->group)
                fprintf(out, "of %s, ", html(printable(student->group)));
            fputs(student->marks[slot].is_corrected ? score_text(student->marks[slot].score)
                                                    : "not marked",
                  out);
            fputs("</span><pre>", out);
            put_text(out, answer, strnlen(answer, MAX_ANSWER_BYTES), true);
            fprintf(out, "%s</pre></div>\n",
                    strlen(answer) > MAX_ANSWER_BYTES ? "\n[The rest is in files/.]" : "");
        }
        free(answer);
    }
    fprintf(out, "<p class=\"answer aside\">Without an answer: %zu.</p>\n", unanswered);
}

void write_answers_page(const Class *class) {
    const Settings *settings = class->settings;
    Bytes page = {0};
    if (settings->mark_count > settings->task_count) {
        FILE *out = open_memstream(&page.data, &page.size);
        begin_page(out, settings->lab, must_format("%s: written answers", settings->title));
        fputs("<p class=aside>Enter the marks in grades.csv or corrections.csv, and run the same "
              "command again.</p>\n<p>",
              out);
        for (size_t slot = settings->task_count; slot < settings->mark_count; slot++)
            fprintf(out, "<a href=#%s>Question %s</a> &nbsp; ", settings->tasks[slot].stem,
                    settings->tasks[slot].stem + 1);
        fputs("</p>\n", out);
        for (size_t slot = settings->task_count; slot < settings->mark_count; slot++)
            put_answers(out, class, slot);
        fputs("</html>\n", out);
        fclose(out);
    }
    publish(settings, "answers.html", page);
    free(page.data);
}
