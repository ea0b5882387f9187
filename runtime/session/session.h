/* One game, open and running: its content, world, physics, media and scripts. */
#pragma once
#include "media/media.h"
#include "physics/physics.h"
#include "timeline/timeline.h"

typedef struct Session Session;

/* How the tools in the window follow the session. Each may be NULL. */
typedef struct {
    void *context;
    void (*printed)(void *context, const char *text, size_t length); /* a line, by a script */
    void (*restored)(
        void *context); /* a save or a rewind point was loaded; no tick has run since */
} SessionObserver;

typedef struct {
    ContentOptions content;
    TimelineOptions timeline;
    uint64_t seed;
    bool mutes_scripts; /* for commands whose output a `print` would spoil */
    Buffer *transcript; /* for the diagnostics */
    ScriptHost *(*create_host)(Session *session); /* NULL after a report */
    /* May be NULL. All the parts exist, and no script has run. False after a report. */
    bool (*before_load)(void *context, Session *session);
    void *context;
} SessionOptions;

struct Session {
    SessionOptions options; /* what they point to must outlive it */
    Names *names;
    Diagnostics diagnostics;
    Content *content;
    World *world;
    Physics *physics;
    Media *media;
    ScriptHost *scripts;
    Simulation simulation; /* the parts above, for the timeline */
    Timeline *timeline;
    /* The timeline's. */
    struct Settings *settings;
    struct Slots *slots;
    struct Rewind *rewind;
    bool mutes_scripts;
    bool is_silent; /* while a rewind plays ticks again */
    SessionObserver observer;
    struct Edits *edits; /* the editor's commands; NULL in a run without developer tools */

    bool quit;          /* write freely, as with the four below */
    bool reload_wanted; /* a mod was turned on or off; it takes effect between ticks */
    bool rescan_wanted; /* mods/ is to be looked at between ticks */
    FileList touched;   /* to count as changed then: the mod.xml of a mod whose settings did */
    uint32_t reload_count;
    /* The inspector's controls. They pace the loop, and the simulation never sees them. */
    bool frozen;
    int steps; /* ticks to run although frozen */
    double speed;

    struct {
        Name path;   /* NULL: none was asked for */
        Buffer text; /* if it has any, this is the level, and `path` is only what to call it */
        Source asked_by;
        ActorIds carry;
        Name at;
    } next_level;      /* write freely; it is entered between ticks */
    Name unread_level; /* the first level, while it cannot be read; tried again at each reload */
    bool level_edit_refused; /* likewise for an edit of the current level */
};

/* Reads the files, runs the scripts and resolves the prototypes. It is headless, and no level is
 * loaded yet. NULL after a report. */
Session *session_open(const SessionOptions *options);
/* Its two halves, without the check on mods. Diagnostics are printed to `stream`, unless NULL. */
Session *session_create(const SessionOptions *options, FILE *stream);
void session_load(Session *session);
void session_close(Session *session);

/* Spawns the globals and enters the level: the game's first if NULL. False if it cannot be read. */
bool session_start(Session *session, const char *level);
void session_reset(Session *session, uint64_t seed); /* an empty world at tick zero */
void session_tick(Session *session, InputFrame input);
void session_settle(Session *session); /* after a change between ticks: does what it asked for */

bool session_save_file(Session *session, const char *path); /* false after a report */
uint64_t session_hash(Session *session);                    /* of the state that a save holds */
void session_keep_preferences(Session *session);            /* the media's, in the settings */

void session_print(Session *session, const char *text, size_t length); /* one line, to stdout */
/* A console line: ends any recording, runs it and settles. As `ScriptHost.evaluate` otherwise. */
bool session_evaluate(Session *session, const char *label, const char *source, Buffer *result);
/* Takes in what changed at these paths on disk. Between ticks. */
void session_reload(Session *session, const char *const *disk_paths, size_t count);
void session_follow_mods(Session *session); /* takes out those that `mods_try` objected to */
