#include "debug/control.h"

#include "debug/condition.h"
#include "debug/debugger.h"
#include "debug/link.h"
#include "debug/points.h"
#include "machine/events.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

/* In the words of gdb's protocol. */
static const char STOPPED[] = "T00", INTERRUPTED[] = "T02", STEPPED[] = "T05",
                  AT_BREAKPOINT[] = "T05swbreak:;";

typedef enum {
    RUN_FREELY,
    RUN_STEP,
    RUN_CALL,     /* until the focus returns from a call */
    RUN_CATCH_UP, /* a new focus goes to where the last one stood */
} Run;

typedef struct {
    Run run;
    Thread focus, other, wanted, blamed, latest;
    bool has_focus, has_other, has_wanted, has_blamed, has_raced;
    bool returns_to_host;     /* the focus was stepped off its kernel's end */
    uint64_t from, to;        /* of a step */
    const Instruction *start; /* where the focus was resumed, until it has moved */
    const Instruction *goal;
    uint64_t goal_block;
    PlaceId polled_at;
} Control;

static Control control;
static atomic_bool is_interrupted;

Thread viewed_thread(View view) {
    return view == VIEW_OTHER ? control.other : control.focus;
}

unsigned view_count(void) {
    return link_is_paused() && debugged_launch ? 1U + control.has_other : 0;
}

void note_shown(void) {
    const Path *path = path_of(control.focus);
    control.returns_to_host = false;
    if (!path)
        return;
    marks_of(control.focus)->shown |= path->lanes;
    marks_of(control.focus)->was_visited = true;
}

void ask_for_focus(Thread thread) {
    control.wanted = thread;
    control.has_wanted = true;
}

bool interrupt_kernel(void) {
    is_interrupted = debugged_launch != NULL;
    return is_interrupted;
}

/* A warp that the user has not looked at, and that is not waiting, has yet to have its turn. */
static bool is_behind(Thread thread) {
    const Path *path = path_of(thread);
    return !has_started(thread.block) ||
           (path && path->state < PATH_AT_BARRIER && !marks_of(thread)->was_visited);
}

static const char *move_focus(void) {
    control.goal = position_of(control.focus).op;
    control.goal_block = control.focus.block;
    control.focus = control.wanted;
    control.has_wanted = false;
    if (!is_behind(control.focus))
        return STOPPED;
    control.run = RUN_CATCH_UP;
    control.start = NULL;
    debugged_launch->debugger_wants_block = !has_started(control.focus.block);
    return NULL;
}

const char *resume(Resume how, uint64_t from, uint64_t to) {
    if (view_count() > 0) {
        if (how == RESUME_OTHER)
            return STOPPED;
        if (how == RESUME_ALONE && !(pc_of(control.focus) & PC_BEGUN)) {
            control.focus.pc = pc_of(control.focus) | PC_BEGUN;
            return STEPPED;
        }
        const Path *path = path_of(control.focus);
        control.start = path ? path->at : NULL;
        control.run = how != RESUME_CONTINUE ? RUN_STEP : awaits_return() ? RUN_CALL : RUN_FREELY;
        control.from = from;
        control.to = to;
        control.focus.pc = 0;
        if (path && path->state < PATH_AT_BARRIER)
            marks_of(control.focus)->offered |= lane_bit(lane_of(control.focus));
        if (control.has_wanted && move_focus())
            return STOPPED;
        if (control.run == RUN_FREELY)
            forget_visits();
        control.has_other = false;
    }
    link_resume();
    return NULL;
}

static void stop_in(Thread thread, const char *stop) {
    control.focus = thread;
    control.has_focus = true;
    is_interrupted = false;
    link_pause(stop);
}

static void stop_for_watch(Thread thread, const Point *point) {
    const char *kind = point->kind == POINT_READ ? "r" : point->kind == POINT_ACCESS ? "a" : "";
    char stop[40];
    snprintf(stop, sizeof stop, "T05%swatch:%" PRIx64 ";", kind, point->address);
    stop_in(thread, stop);
}

static void notice_end_of_focus(void) {
    static char name[MESSAGE_BYTES];
    if (control.run == RUN_FREELY || !has_started(control.focus.block) || path_of(control.focus))
        return;
    name[0] = '\0';
    add_thread_name(name, control.focus);
    fprintf(stderr, "[%s has finished]\n", name);
    control.run = RUN_FREELY;
    control.returns_to_host = true;
}

/* Whether a warp other than the focus's must run for the focus to get on. */
static bool is_needed(const Warp *warp) {
    const Resident *resident = resident_of(control.focus.block);
    if (!resident)
        return false;
    bool can_move = marks_of(control.focus)->is_held;
    for (unsigned i = 0; i < debugged_launch->warp_count; i++) {
        const Warp *member = &resident->block->warps[i];
        for (const Path *path = member->paths; path < member->paths + member->path_count; path++) {
            if (path->state == PATH_YIELDED && !resident->warps[i].is_held)
                return true; /* it polls for something that any thread might do */
            can_move |= path->state == PATH_READY && i == control.focus.thread / WARP_SIZE;
        }
    }
    return !can_move && warp->block == resident->block;
}

static bool stops_at_breakpoint(const Warp *warp, LaneMask lanes, uint64_t address) {
    const Point *point = breakpoint_at(address);
    if (!point)
        return false;
    Thread thread = {warp->block->number, thread_of(warp, 0), 0};
    WarpMarks *marks = marks_of(thread);
    lanes &= ~marks->offered & (point->conditions ? ALL_LANES : ~marks->shown);
    /* The focus is kept where it can be. */
    LaneMask first = warp == warp_of(control.focus) ? lane_bit(lane_of(control.focus)) : 0;
    for (; lanes; lanes &= ~marks->offered) {
        thread.thread = thread_of(warp, first_lane(lanes & first ? first : lanes));
        marks->offered |= lane_bit(lane_of(thread));
        if (!point->conditions || any_condition_holds(point->conditions, thread)) {
            stop_in(thread, AT_BREAKPOINT);
            return true;
        }
    }
    return false;
}

/* It stops short of its end, and of a barrier that would move the last focus on. */
static bool has_caught_up(const Path *path) {
    Opcode opcode = path->at->form.opcode;
    return path->at == control.goal || opcode == OP_EXIT ||
           (opcode == OP_RET && !path->frame->parent) ||
           (opcode == OP_BARRIER && control.focus.block == control.goal_block);
}

static bool stops_focus(const Path *path, uint64_t address) {
    const Instruction *op = path->at;
    Thread focus = control.focus;
    if (op == control.start)
        return false;
    uint64_t returned = address - INSTRUCTION_BYTES + PC_RETURNED;
    if (control.run == RUN_CALL && breakpoint_at(returned)) {
        focus.pc = returned;
        stop_in(focus, AT_BREAKPOINT);
        return true;
    }
    const Point *watch = op->place != control.polled_at ? watch_on_frame() : NULL;
    control.polled_at = op->place;
    if (watch) {
        stop_for_watch(focus, watch);
        return true;
    }
    if (control.run == RUN_STEP && (address < control.from || address >= control.to)) {
        stop_in(focus, STEPPED);
        return true;
    }
    return false;
}

/* The address of the instruction that is next, or 0 if gdb is not to see it. */
static uint64_t shown_address(const Path *path) {
    static const Function *last;
    static uint64_t start, launch_steps;
    const Function *function = path->frame->function;
    size_t index = (size_t)(path->at - function->code);
    if (function != last || debugged_launch->steps <= launch_steps)
        start = is_shown_function(function) ? function_address(function) : 0;
    last = function;
    launch_steps = debugged_launch->steps;
    return start && index >= function->body_start ? start + code_offset(function, index) : 0;
}

/* True after a stop, when anything may have changed. */
static bool stops_before(const Warp *warp, const Path *path, bool has_focus) {
    Thread thread = {0};
    Point point;
    if (take_watched_access(&point, &thread)) {
        stop_for_watch(thread, &point);
        return true;
    }
    if (control.run == RUN_CATCH_UP && has_focus && has_caught_up(path)) {
        stop_in(control.focus, STOPPED);
        return true;
    }
    uint64_t address = shown_address(path);
    if (is_interrupted ||
        (!control.has_focus && address && awaits_entry(warp->root.function, address))) {
        stop_in(has_focus ? control.focus : control.latest, is_interrupted ? INTERRUPTED : STOPPED);
        return true;
    }
    if (!address || control.run == RUN_CATCH_UP)
        return false;
    if (has_focus && stops_focus(path, address))
        return true;
    LaneMask focus = has_focus ? lane_bit(lane_of(control.focus)) : 0;
    return stops_at_breakpoint(warp, control.run == RUN_FREELY ? path->lanes : focus, address);
}

bool debugger_holds(Warp *warp, const Path *path) {
    control.latest = (Thread){warp->block->number, thread_of(warp, first_lane(path->lanes)), 0};
    WarpMarks *marks = marks_of(control.latest);
    bool has_focus = false;
    do {
        notice_end_of_focus();
        bool is_focus_warp = control.has_focus && warp->block->number == control.focus.block &&
                             warp->index == control.focus.thread / WARP_SIZE;
        has_focus = is_focus_warp && path->lanes & lane_bit(lane_of(control.focus));
        marks->is_held = control.run != RUN_FREELY && !is_focus_warp && !is_needed(warp);
        if (marks->is_held)
            return true;
    } while (stops_before(warp, path, has_focus));
    marks->offered &= ~path->lanes;
    marks->shown &= ~path->lanes;
    control.start = has_focus ? NULL : control.start;
    Cursor cursor = cursor_at(debugged_launch, warp, path);
    note_watched_accesses(&cursor, control.focus);
    return false;
}

void debugger_launch_began(Launch *launch) {
    launch->is_debugged = link_is_open();
    if (!launch->is_debugged)
        return;
    control = (Control){.focus.block = control.focus.block};
    threads_begin(launch);
}

void debugger_launch_ended(void) {
    static char stop[MESSAGE_BYTES];
    notice_end_of_focus();
    bool returns_to_host = control.returns_to_host || control.run != RUN_FREELY;
    for (Point point; take_watched_access(&point, &control.latest);)
        continue;
    threads_end();
    is_interrupted = false;
    if (!returns_to_host)
        return;
    Trace trace = trace_here();
    snprintf(stop, sizeof stop, "R");
    for (int i = 0; i < trace.depth; i++)
        add_text(stop, " %" PRIxPTR, (uintptr_t)trace.returns[i]);
    link_pause(stop);
}

uint64_t debugger_admits(Block *block) {
    bool is_wanted = debugged_launch->debugger_wants_block;
    debugged_launch->debugger_wants_block = false;
    return threads_admit(block, is_wanted ? &control.focus : NULL);
}

void debugger_block_ended(Block *block) {
    threads_retire(block);
}

void debugger_blame(uint64_t block, unsigned thread) {
    control.blamed = (Thread){block, thread, 0};
    control.has_blamed = true;
    control.has_raced = false;
}

void debugger_blame_other(uint64_t block, unsigned thread, PlaceId place) {
    uint64_t address = debugged_launch ? address_of_place(place) : 0;
    control.other = (Thread){block, thread, address ? address | PC_BEGUN : 0};
    control.has_raced = debugged_launch && pc_of(control.other);
}

bool sim_stop_in_kernel(void) {
    if (!debugged_launch)
        return false;
    Thread thread = control.has_blamed && warp_of(control.blamed) ? control.blamed : control.latest;
    if (!warp_of(thread))
        return false;
    thread.pc = pc_of(thread) | PC_BEGUN;
    control.has_other = control.has_raced;
    control.has_blamed = control.has_raced = false;
    if (control.has_other)
        fputs("[gdb's 'info threads' lists both threads of this race]\n", stderr);
    stop_in(thread, STOPPED);
    return true;
}

void debugger_thread_failed(const Cursor *cursor, unsigned lane) {
    debugger_blame(cursor->warp->block->number, thread_of(cursor->warp, lane));
    sim_stop_in_kernel();
}

void debugger_stop_at_finding(void) {
    if (link_is_open() && !sim_stop_in_kernel())
        raise(SIGTRAP);
}
