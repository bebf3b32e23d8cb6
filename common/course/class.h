/* A class, as it passes from the download to the gradebook. */
#ifndef COURSE_CLASS_H
#define COURSE_CLASS_H

#include "settings.h"

typedef enum { PLAIN, CANVAS, MOODLE, BLACKBOARD } Platform;

/* One file that a student handed in. */
typedef struct {
    const char *path;    /* within the submission, through any archives */
    const char *attempt; /* Blackboard's time of it, or "" */
    const char *copy;    /* where its contents are, if they may be of use */
    const char *fault;   /* why it could not be read, if so */
} Handed;

/* Where a student stands on one task. */
typedef struct {
    const LabTask *task;
    const char *state; /* NULL if it was not graded */
    const char *headline, *feedback;
    Strings kinds, examples; /* of its findings, and one of each kind */
    double score;
    double speed; /* in per cent of the solution's, if the task asks for that */
    bool is_corrected;
    const char *doubt; /* why the score is not yet known, if so */
    const char *flag;  /* why the judge wants the instructor to look, if so */
} Mark;

typedef struct {
    Platform platform;
    const char *key;         /* what tells this student's files from all others */
    const char *id, *person; /* in the LMS, or "" */
    const char *name;        /* in the gradebook */
    const char *file_name;   /* in TO's folders */
    const char *attempt;     /* the latest */
    const char *group;       /* the name of the folder that is shared with others, if one is */
    const char *doubt;       /* why it is not known that the work is this student's, if so */
    bool is_late, is_in_download, is_listed;
    bool is_absent; /* there is not one file */

    Handed *files;
    size_t file_count;
    const char *passed_over; /* the first that is the workbook's, and none of this lab's work */
    size_t entries_seen, bytes_seen, bytes_copied;

    Mark *marks;      /* up to one with no task */
    Strings notes;    /* for the student and the instructor */
    Strings concerns; /* for the instructor alone */
    Strings comments; /* the instructor's, to the student */
    bool has_own_edits, has_failed, is_total_corrected;
    double corrected_total;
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
void name_and_sort(Class *class);
Strings names_of(const Class *class);
double total_of(const Student *student);
bool is_corrected(const Student *student);
char *status_of(const Student *student);

/* Adds one printable line, whatever the arguments hold. */
#define ADD_NOTE(notes, ...) add_string(notes, printable(must_format(__VA_ARGS__)))

/* Whether the score is not yet fit for the LMS. */
bool is_held(const Student *student);

/* All that the instructor should look at for this student. */
Strings concerns_of(const Student *student);

/* intake.c: reads FROM, as a class or as one student's work. */
void take_in_class(Class *class);
void take_in_one(Class *class);

/* placing.c: decides which file is which task's, and puts them in TO/files. */
bool looks_like_code(const char *path);
bool is_workbook_part(const Settings *settings, const char *path);
void place_files(const Settings *settings, Student *student);

/* pool.c: gives everyone their marks, and grades whoever has no result that is up to date. */
void grade_class(Class *class);

/* marks.c */
void read_marks(Student *student, json_t *verdicts);
char *feedback_text(const Settings *settings, const Student *student);

/* corrections.c */
void collect_corrections(const Settings *settings);
void apply_corrections(Class *class);

/* gradebook.c and page.c */
void write_gradebook(const Class *class);
void print_summary(const Class *class);
char *class_page(const Class *class);

/* gradescope.c */
void write_gradescope_results(const Settings *settings, const Student *student, const char *path);
void write_zip(const char *folder, const char *path);

#endif
