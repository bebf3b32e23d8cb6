#include "corrections.h"
#include "publish.h"
#include "spelling.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static char *versions_path(const Settings *settings) {
    return state_path(settings, "versions.json");
}

/* A task depends on its own file and the headers, or on anything if its file was not found. */
static bool bears_on(const Settings *settings, size_t slot, Strings files, const char *file) {
    if (slot >= settings->mark_count)
        return true;
    const char *task = settings->tasks[slot].name, *place = strchr(file, '/');
    if (strcmp(file, ANSWERS_FILE) == 0)
        return false;
    if (starts_with(file, settings->lab))
        return strcmp(place + 1, task) == 0 || !has_string(settings->task_files, place + 1);
    char *own = path_in(settings->lab, task);
    bool is_missing = !has_string(files, own);
    free(own);
    return is_missing;
}

/* For each slot but the questions', a sum of the files as the student handed them in. */
static json_t *file_versions(const Settings *settings, const char *file_name) {
    char *folder = must_format("%s/.state/written/files/%s", settings->to, file_name);
    Strings files = list_files(folder);
    uint64_t *sums = must_calloc(total_slot(settings) + 1, sizeof *sums);
    for (size_t i = 0; i < files.count; i++) {
        char *path = path_in(folder, files.items[i]);
        Bytes text = read_bytes(path);
        uint64_t sum = hash_bytes(hash_bytes(0, text_bytes(files.items[i])), text);
        for (size_t slot = 0; slot <= total_slot(settings); slot++)
            if (slot < settings->task_count || slot >= settings->mark_count)
                sums[slot] += bears_on(settings, slot, files, files.items[i]) ? sum : 0;
        free(text.data);
        free(path);
    }
    json_t *versions = json_object();
    for (size_t slot = 0; slot <= total_slot(settings); slot++)
        if (slot < settings->task_count || slot == total_slot(settings))
            json_object_set_new(versions, slot_name(settings, slot),
                                json_sprintf("%" PRIx64, sums[slot]));
    free(sums);
    free(folder);
    free_strings(files);
    return versions;
}

static json_t *present_versions(const Settings *settings, const Student *student) {
    json_t *versions = file_versions(settings, student->file_name);
    for (size_t i = settings->task_count; i < settings->mark_count; i++)
        json_object_set_new(versions, settings->tasks[i].stem,
                            json_sprintf("%" PRIx64, student->marks[i].answer_sum));
    return versions;
}

void remember_earlier_files(const Settings *settings) {
    if (exists(versions_path(settings)))
        return;
    Table grades = read_table(written_path(settings, "grades.csv"), has_scores);
    Versions versions = {settings, .known = json_object()};
    for (size_t row = 1; row < grades.count; row++) {
        const char *name = field(&grades, row, "student");
        json_object_set_new(
            versions.known, composed(name),
            json_pack("{s:o}", "shown", file_versions(settings, file_name_for(name))));
    }
    save_versions(&versions);
}

Versions read_versions(const Settings *settings) {
    json_t *known = json_load_file(versions_path(settings), 0, NULL);
    return (Versions){settings, known ? known : json_object(), json_object()};
}

/* To write a row once more is to confirm it, for the files that are shown by then. */
bool is_for_present_files(Versions *versions, const Student *student, size_t slot, double score) {
    const Settings *settings = versions->settings;
    const char *name =
        slot_name(settings, slot == extra_slot(settings) ? total_slot(settings) : slot);
    char *key = must_format("%s %s", slot_name(settings, slot), score_text(score));
    const json_t *known = json_object_get(versions->known, student->spelling);
    const json_t *earlier = json_object_get(json_object_get(known, "rows"), key);
    int copies = number_field(json_object_get(versions->rows, key), "copies") + 1;
    json_t *present = present_versions(settings, student);
    const char *version = copies <= number_field(earlier, "copies")
                              ? text_field(earlier, "for")
                              : text_field(json_object_get(known, "shown"), name);
    version = *version ? version : text_field(present, name);
    json_object_set_new(versions->rows, key,
                        json_pack("{s:s, s:i}", "for", version, "copies", copies));
    bool is_present = field_is(present, name, version);
    json_decref(present);
    free(key);
    return is_present;
}

void finish_student(Versions *versions, const Student *student) {
    json_t *entry = json_pack("{s:o}", "shown", present_versions(versions->settings, student));
    if (json_object_size(versions->rows) > 0) {
        json_object_set_new(entry, "rows", versions->rows);
        versions->rows = json_object();
    }
    json_object_set_new(versions->known, student->spelling, entry);
}

void save_versions(Versions *versions) {
    char *text = json_dumps(versions->known, JSON_COMPACT);
    write_bytes(versions_path(versions->settings), text_bytes(text));
    free(text);
    json_decref(versions->known);
    json_decref(versions->rows);
}
