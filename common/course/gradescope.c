/* Gradescope's results.json. */
#include "class.h"

#include "base/files.h"
#include "judge/judge.h"

static json_t *test_entry(const char *name, double score, double points, const char *output) {
    bool is_full = points > 0 && score > points - 1e-6;
    return json_pack("{s:s, s:o, s:o, s:s, s:o, s:s, s:s}", "name", name, "score",
                     json_points(score), "max_score", json_points(points), "status",
                     is_full ? "passed" : "failed", "output", json_text(output), "output_format",
                     "text", "visibility", "visible");
}

void write_gradescope_results(const Settings *settings, const Student *student, const char *path) {
    json_t *tests = json_array();
    for (const Mark *mark = student->marks; mark->task; mark++) {
        char *output = must_format("%s\n%s%s", mark->state ? mark->state : "not graded",
                                   mark->feedback, mark->doubt && !mark->flag ? mark->doubt : "");
        json_array_append_new(tests, test_entry(path_in(settings->lab, mark->task->stem),
                                                mark->score, mark->task->points, output));
    }
    Strings concerns = concerns_of(student);
    if (concerns.count > 0) {
        json_t *entry = test_entry("For the instructor", 0, 0, join(concerns, "\n"));
        json_object_set_new(entry, "visibility", json_string("hidden"));
        json_array_append_new(tests, entry);
    }
    char *summary =
        must_format("%s  %s\nBack end: simulator.\n%s%s%s", settings->lab, settings->title,
                    settings->has_hidden_cases ? HIDDEN_CASES_NOTE : "",
                    student->has_failed  ? "The autograder failed; tell the instructor.\n"
                    : student->is_absent ? "Nothing was handed in.\n"
                                         : "",
                    join(student->notes, "\n"));
    json_t *results = json_pack(
        "{s:o, s:o, s:s, s:s, s:o}", "score", json_points(total_of(student)), "output",
        json_text(summary), "output_format", "text", "stdout_visibility", "hidden", "tests", tests);
    for (const Mark *mark = student->marks; mark->task; mark++)
        if (mark->task->speed.is_asked)
            add_to_leaderboard(results, mark->task->name, mark->state, mark->speed);
    write_bytes(path, text_bytes(json_dumps(results, JSON_INDENT(2) | POINTS_PRECISION)));
}
