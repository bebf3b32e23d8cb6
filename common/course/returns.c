/* The feedback of a whole class, as the one zip that Canvas or Moodle hands out. */
#include "class.h"
#include "packing.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool shares_work(const Student *a, const Student *b) {
    return a == b || (a->group && b->group && strcmp(a->group, b->group) == 0);
}

/* The LMS gives one file to all of a group, so it must tell nothing that is one member's alone.
 * Returns false unless `first` is the first member whose grade is sent. */
static bool speak_for_group(const Class *class, const Student *first, Student *reader) {
    *reader = *first;
    reader->name = first->group;
    reader->standing.slip_days_left = 0;
    FOR_EACH_STUDENT (member, class) {
        if (!shares_work(member, first))
            continue;
        if (member < first && is_sent(member))
            return false;
        Student alike = *member;
        alike.name = reader->name;
        alike.standing.slip_days_left = 0;
        char *card = scorecard(class->settings, &alike),
             *common = scorecard(class->settings, reader);
        reader->is_card_withheld |= strcmp(card, common) != 0;
        free(card);
        free(common);
    }
    return true;
}

/* Canvas shows the feedback under the name of the student's own file, so it must open as that does:
 * as text, or as an archive of that kind with the page in it. */
static Bytes as_attachment(const Settings *settings, const Student *student) {
    char *path = state_path(settings, "attachment");
    struct archive *archive = begin_archive(path, student->return_path);
    Bytes feedback = feedback_listing(settings, student, archive != NULL);
    if (archive) {
        pack_file(archive, "feedback.html", feedback, false);
        end_archive(archive);
        free(feedback.data);
        feedback = read_bytes(path);
        unlink(path);
    }
    free(path);
    return feedback;
}

static void write_returns(Class *class, Platform platform, const char *name) {
    const Settings *settings = class->settings;
    char *path = path_in(settings->to, name), *unfinished = state_path(settings, name);
    struct archive *zip = NULL;
    FOR_EACH_STUDENT (student, class) {
        Student reader = *student;
        if (student->platform != platform || !student->is_in_download || !is_sent(student) ||
            (student->group && !speak_for_group(class, student, &reader)))
            continue;
        if (!student->return_path) {
            ADD_NOTE(&class->problems,
                     "%s: the LMS has no way to return a file for this work; send "
                     "feedback/%s.html yourself",
                     reader.name, student->file_name);
            continue;
        }
        zip = zip ? zip : begin_archive(unfinished, name);
        Bytes feedback = platform == CANVAS ? as_attachment(settings, &reader)
                                            : feedback_listing(settings, &reader, true);
        pack_file(zip, student->return_path, feedback, false);
        free(feedback.data);
    }
    if (!zip) {
        unlink(path);
        return;
    }
    end_archive(zip);
    move_file(unfinished, path);
}

void write_feedback_zips(Class *class) {
    write_returns(class, CANVAS, "canvas-feedback.zip");
    write_returns(class, MOODLE, "moodle-feedback.zip");
}
