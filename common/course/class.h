/* A class, as it passes from the download to the gradebook. */
#ifndef COURSE_CLASS_H
#define COURSE_CLASS_H

#include "settings.h"

#include "base/files.h"

/* Where a student's written answers lie, in their folder of TO/files. */
#define ANSWERS_FILE "answers.md"
#define HIDDEN_CASES_NOTE                                                                          \
    "The instructor's own cases were tried too, so your copy may pass where this fails.\n"
#define WAITS_FOR_MARKS "written answers wait for their marks"

typedef enum { PLAIN, CANVAS, MOODLE, BLACKBOARD } Platform;

/* One file that a student handed in. */
typedef struct {
    const char *path;    /* within the submission, through any archives */
    const char *attempt; /* Blackboard's time of it, or "" */
    const char *copy;    /* where its contents are, if they may be of use */
    const char *fault;   /* why it could not be read, if so */
} Handed;

/* Where a student stands on one task, or one question. */
typedef struct {
    const LabTask *task;
    const char *state; /* NULL if it was not graded */
    const char *headline, *feedback;
    Strings kinds, examples; /* of its findings, and one of each kind */
    double score;
    double speed; /* in per cent of the solution's, if the task asks for that */
    bool is_corrected;
    const char *doubt;   /* why the score is not yet known, if so */
    const char *flag;    /* why the judge wants the instructor to look, if so */
    uint64_t answer_sum; /* of a question's answer */
} Mark;

/* What the download and the roster say of when the work came. See times.h. */
typedef struct {
    time_t submitted, extension;
    time_t overdue; /* how late Moodle says that it was, in seconds */
    bool is_marked_late, is_excused;
} Timing;

/* What the course's policy makes of that. */
typedef struct {
    bool is_late, is_excused;
    bool is_undated;        /* it is late by nobody knows how much, and that matters */
    bool waits_for_earlier; /* so is an earlier lab, which may have taken the slip days */
    int days_late, slip_days, slip_days_left;
    double penalty;
} Standing;

typedef struct {
    Platform platform;
    const char *key;                 /* what tells this student's files from all others */
    const char *id, *person, *email; /* in the LMS, or "" */
    const char *name;                /* in the gradebook */
    const char *spelling;            /* that name, composed */
    const char *file_name;           /* in TO's folders */
    const char *attempt;             /* the latest */
    const char *group;       /* the name of the folder that is shared with others, if one is */
    const char *doubt;       /* why it is not known that the work is this student's, if so */
    const char *return_path; /* of the feedback in the LMS's zip, if it has a way there */
    const char *attachment;  /* the student's name for the file that Canvas shows it as */
    Timing timing;
    Standing standing;
    bool is_in_download, is_listed;
    bool is_absent; /* there is not one file */

    Handed *files;
    size_t file_count;
    const char *passed_over; /* the first that is the workbook's, and none of this lab's work */
    size_t entries_seen, bytes_seen, bytes_copied;

    Mark *marks;      /* up to one with no task */
    Strings notes;    /* for the student and the instructor */
    Strings concerns; /* for the instructor alone */
    Strings comments; /* the instructor's, to the student */
    Strings holds;    /* concerns that keep the score from the LMS, even if it was corrected */
    bool has_own_edits, has_failed, is_total_corrected;
    bool is_card_withheld; /* from the feedback, which others read too */
    double corrected_total, extra;
} Student;

typedef struct {
    const Settings *settings;
    Student *students;
    size_t count;
    Strings problems; /* that belong to no one student */
} Class;

// NOLINTBEGIN(bugprone-macro-parentheses): `student` is declared here
#define FOR_EACH_STUDENT(student, class)                                                           \
    for (Student *student = (class)->students; student < (class)->students + (class)->count;       \
         student++)
// NOLINTEND(bugprone-macro-parentheses)

/* class.c. Adding a student moves the others. */
Student *find_student(const Class *class, Platform platform, const char *key);
Student *add_student(Class *class, Platform platform, const char *key, const char *name);
void rename_student(Student *student, const char *name);
void give_files(Student *student, const Student *owner);
void name_and_sort(Class *class);
Strings names_of(const Class *class); /* composed */
double earned_by(const Student *student);
double total_of(const Student *student); /* less any penalty */
bool is_corrected(const Student *student);
char *status_of(const Student *student);

/* Adds one printable line, whatever the arguments hold. */
void add_note(Strings *notes, char *text);
#define ADD_NOTE(notes, ...) add_note(notes, must_format(__VA_ARGS__))

/* Whether the score is not yet fit for the LMS. */
bool is_held(const Student *student);
bool is_held_before_policy(const Student *student);

/* Whether the LMS gets the score. It has its own rules for work that never came. */
bool is_sent(const Student *student);

/* All that the instructor should look at for this student. */
Strings concerns_of(const Student *student);

/* intake.c: reads FROM, as a class or as one student's work. */
void take_in_class(Class *class);
void take_in_one(Class *class);

/* placing.c: decides which file is which task's, and puts them in TO/files. */
bool looks_like_code(const char *path);
bool holds_answers(const Settings *settings, const char *path);
bool is_workbook_part(const Settings *settings, const char *path);
void place_files(const Settings *settings, Student *student);

/* pool.c: gives everyone their marks, and grades whoever has no result that is up to date. */
void grade_class(Class *class);

/* marks.c */
void read_marks(const Settings *settings, Student *student, json_t *verdicts);
char *scorecard(const Settings *settings, const Student *student);
char *feedback_text(const Settings *settings, const Student *student);

/* listing.c and returns.c */
Bytes feedback_listing(const Settings *settings, const Student *student, bool is_html);
void write_feedback_zips(Class *class);

/* answers.c */
void read_answers(const Settings *settings, Student *student);
void write_answers_page(const Class *class);

/* edits.c and corrections.c */
void collect_corrections(const Settings *settings);
void apply_corrections(Class *class);

/* standing.c and term.c */
void apply_policy(Class *class);
void write_term(Settings *settings);

/* gradebook.c and page.c */
void write_gradebook(const Class *class);
Strings class_concerns(const Class *class); /* those that are no one student's */
Strings own_concerns(const Student *student);
void print_summary(const Class *class);
void print_files(const Settings *settings, const char *names);
char *class_page(const Class *class);

/* similar.c. `tool` is copydetect's command. The page is freed if another is returned. */
void write_similarity(const Settings *settings, int percent, char **tool);
char *with_similarity_link(const Settings *settings, char *page);

/* gradescope.c */
void write_gradescope_results(const Settings *settings, const Student *student, const char *path);

#endif
