/* What the files of the debugger share.
 *
 * A script is stopped by not returning from Lua's hook, and requests are served from there. All the
 * debugger's own Lua runs on one thread of its own, `work`, so the stopped stacks stay as they are.
 */
#pragma once
#include "bindings/debug/debug.h"
#include "bindings/host.h"
#include "platform/platform.h"
#include "session/debug_client.h"

enum { GAME_THREAD_ID = 1 };

/* A point in the game's run that is the same whenever its tick is played again. A stretch lasts
 * until a Lua function begins, a coroutine switches or a script interrupts itself, which is cheap
 * to count. Lines are dear, but wherever a script stops they have been counted since its stretch
 * began. */
typedef struct {
    uint64_t tick, stretch;
    uint32_t line; /* even as a line begins, and odd once a function has returned from it */
} Moment;

#define AFTER_TICK UINT64_MAX  /* a stretch */
#define AFTER_LINES UINT32_MAX /* a line */

static inline bool moment_is_before(Moment a, Moment b) {
    if (a.tick != b.tick) return a.tick < b.tick;
    return a.stretch != b.stretch ? a.stretch < b.stretch : a.line < b.line;
}

typedef struct {
    const char *reason; /* one of the protocol's */
    char text[1024];    /* may be empty */
    int breakpoint;     /* its id, or zero */
} Cause;

typedef struct {
    int id, asked_line;
    int line; /* the first from that one on that has code; zero if there is none */
    char *condition, *message;
    char comparison[3]; /* of `hits` with `wanted_hits`; empty for every hit */
    uint64_t hits, wanted_hits;
    const char *mistake;
} Breakpoint;

typedef struct {
    char *path; /* as the editor names it */
    Name label; /* NULL while it is none of the game's */
    size_t label_length;
    ARRAY(Breakpoint) breakpoints;
} BreakpointFile;

/* The function at a level of a thread's stack; none without a thread. */
typedef struct {
    lua_State *thread;
    int level;
} StackFrame;

typedef enum { CONTAINER_LOCALS, CONTAINER_UPVALUES, CONTAINER_VALUE } ContainerKind;

/* What a `variablesReference` stands for. */
typedef struct {
    ContainerKind kind;
    StackFrame frame;
    int value;    /* a reference */
    json_t *path; /* see fields.c; NULL if it has none */
} Container;

typedef struct {
    bool is_on, goes_in;
    lua_State *thread; /* NULL: the next line anywhere will do */
    int anchor;        /* keeps that alive */
    bool is_run;
    int deepest;    /* how many Lua functions may be on its stack */
    bool ends_soon; /* with the tick, if no line comes */
    Cause cause;
} Stepping;

typedef struct {
    int id;
    json_t *path;
    int last_value; /* a reference to a table that holds it */
    /* For a path from a file: a reference to a function, and which of its upvalues to start at. */
    int holder, upvalue;
} WatchedField;

typedef struct {
    Moment moment;
    Source source;
} LineStart;

typedef enum {
    COURSE_FORWARD,
    COURSE_LEAVING,   /* the tick in progress has to end before the game can go back */
    COURSE_SEARCHING, /* ticks are played again, to find where to stop */
    COURSE_LANDING,   /* and then once more, to stop there */
} Course;

typedef struct {
    Moment before;
    bool is_for_line; /* otherwise for breakpoints */
    uint64_t strand;  /* with `deepest`: which lines count; see backwards.c */
    int deepest;
    bool has_found, is_abandoned;
    Moment found;
    Cause cause;
} Search;

struct Debugger {
    DebugClient *client;
    Buffer transcript;           /* the session's */
    Diversion *early_errors;     /* stderr, until the session can report */
    json_t *launch, *disconnect; /* requests that are still to be answered */
    ARRAY(char *) words;
    int line_offset, column_offset; /* what the editor's numbers have over ours */
    bool is_configured, is_ending, stops_on_errors;
    bool is_off;           /* nothing stops the game */
    bool is_asked_to_quit; /* by a signal */

    /* NULL unless it is attached. */
    Session *session;
    Host *host;
    lua_State *work;

    ARRAY(BreakpointFile) files;
    ARRAY(WatchedField) fields;
    ARRAY(Name) sources; /* by sourceReference - 1 */
    Map run_ids;         /* by `run_key` */
    int last_id;
    uint32_t reload_count;

    int mask;
    bool is_stopped, needs_to_change;
    bool is_busy;         /* the Lua that runs is the debugger's own */
    bool is_new_function; /* the stretch began with one */
    Moment now;
    ARRAY(lua_State *) threads;   /* each has resumed the next */
    ARRAY(LineStart) line_starts; /* by depth - 1, while fields are watched */
    int running_depth;            /* likewise; zero in the engine */
    Stepping stepping;
    Course course;
    Search search;

    lua_State *stopped_thread; /* NULL between ticks */
    Moment stopped_at;
    Cause cause;
    ARRAY(StackFrame) frames;    /* by frameId - 1 */
    ARRAY(Container) containers; /* by variablesReference - 1 */
    ARRAY(int) anchors;          /* references to the threads of `frames` */
    StackFrame evaluated_frame;
    const void *tried_expression; /* its code, while it is to change nothing */
    ARRAY(lua_CFunction) writers; /* see evaluate.c */
};

/* A request's handler returns the response's body, or NULL. With a cause in `why`, it is refused.
 */
typedef json_t *Handler(Debugger *debugger, const json_t *arguments, Buffer *why);

/* ---- requests.c ---- */

void requests_serve(Debugger *debugger);      /* those that have come */
void requests_serve_stop(Debugger *debugger); /* until one of them lets the game go on */
void debugger_end_game(Debugger *debugger);

/* ---- running.c ---- */

Handler on_continue, on_next, on_step_in, on_step_out, on_pause, on_exception_info;
void running_begin(Debugger *debugger);
void running_listen(Debugger *debugger); /* after a change in what it is to stop at */
void running_end_tick(Debugger *debugger);
void running_stop_soon(Debugger *debugger,
                       const Cause *cause); /* at the next line, or tick's end */
void running_end_step(Debugger *debugger);
int thread_depth(lua_State *thread); /* how many Lua functions are on its stack */

/* ---- breakpoints.c ---- */

Handler on_set_breakpoints;
bool breakpoints_are_in(const Debugger *debugger, lua_State *thread, bool only_innermost);
int breakpoints_hit(Debugger *debugger, lua_State *L, int line); /* an id, or zero to go on */
void breakpoints_follow_reload(Debugger *debugger);
void breakpoints_free(Debugger *debugger);

/* ---- sources.c ---- */

Handler on_source;
json_t *source_describe(Debugger *debugger, const char *label); /* NULL if it is no file's */
const File *source_of_label(const Debugger *debugger, const char *label);
const char *source_path(const Debugger *debugger, const json_t *source); /* NULL if it has none */
const File *source_find(const Debugger *debugger, const char *path);

/* ---- stacks.c ---- */

Handler on_threads, on_stack_trace;
bool frame_describe(StackFrame frame, const char *what, lua_Debug *info); /* as lua_getinfo */
bool frame_find(const Debugger *debugger, const json_t *arguments, StackFrame *frame, Buffer *why);
lua_State *waiting_run(Debugger *debugger, json_int_t thread_id);    /* NULL if it is none's */
uint64_t run_key(const Debugger *debugger, const lua_State *thread); /* zero unless it is a run */
uint64_t run_key_of_id(const Debugger *debugger, json_int_t thread_id); /* likewise */
int thread_keep(const Debugger *debugger, lua_State *thread);           /* gives a reference */

/* ---- variables.c ---- */

Handler on_scopes, on_variables, on_set_variable;
/* Of the value on top of `work`, whose text goes under this key. `path` is taken. */
json_t *variable_describe(Debugger *debugger, const char *key, json_t *path);
const Container *container_find(const Debugger *debugger, const json_t *arguments, Buffer *why);
/* Pushes the key of the child of that name, or returns false. */
bool container_push_key(Debugger *debugger, const Container *container, const char *name);
void variables_forget(Debugger *debugger);
void describe_briefly(lua_State *L, int index, Buffer *text);

/* ---- evaluate.c ---- */

typedef enum { ONLY_READ, MAY_CHANGE } Access;

Handler on_evaluate;
void evaluate_open(Debugger *debugger);
/* Pushes the values on `work`, and returns how many; or -1, and the cause. */
int evaluate(Debugger *debugger, StackFrame frame, const char *lua, Access access, Buffer *why);
void evaluate_note_change(Debugger *debugger);
/* While there is a `tried_expression`. */
void evaluate_on_call(Debugger *debugger, lua_State *L, lua_Debug *call);
/* These are for a local, or with `is_upvalue` an upvalue. They give NULL past the last. */
const char *frame_push_variable(lua_State *L, StackFrame frame, bool is_upvalue, int number);
void frame_set_variable(lua_State *L, StackFrame frame, bool is_upvalue, int number); /* pops */
bool frame_push_named(lua_State *L, StackFrame frame, const char *name); /* false: pushes nothing */
void frame_push_globals(const Debugger *debugger, lua_State *L, StackFrame frame);

/* ---- fields.c ---- */

typedef enum { EVENT_LINE, EVENT_ENTRY, EVENT_RETURN, EVENT_SWITCH, EVENT_ENGINE } RunEvent;

Handler on_data_breakpoint_info, on_set_data_breakpoints;
/* Replaces the key on top with that field of a table or a component. It runs no script. */
void field_get(lua_State *L, int container);
json_t *field_root_path(lua_State *L, int index); /* NULL unless paths begin with it */
json_t *field_globals_path(StackFrame frame);     /* may be NULL */
/* Of the container's child with that key; may be NULL. */
json_t *field_path(lua_State *L, const Container *container, int key);
void fields_follow(Debugger *debugger, RunEvent event, const char *label, int line);
void fields_accept(Debugger *debugger); /* takes their values now for unchanged */
void fields_free(Debugger *debugger);

/* ---- backwards.c ---- */

Handler on_step_back, on_reverse_continue;
void search_note(Debugger *debugger, Moment moment, const Cause *cause); /* a place to stop */
void search_consider_line(Debugger *debugger, lua_State *L);
void backwards_travel(Debugger *debugger); /* between ticks, in COURSE_LEAVING */
