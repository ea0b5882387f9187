/* All that Troupe asks of the operating system. A folder beside this file supplies it for each
 * system, and the files beside it hold what is the same on all.
 *
 * Text and paths are UTF-8, and paths have forward slashes. A `char *` that is returned is the
 * caller's to free. A failure gives false or NULL, and leaves its cause in errno. */
#pragma once
#include "base/buffer.h"

#include <stdio.h>

/* ---- Paths ---- */

size_t path_root_length(const char *path); /* of "/", "C:/" or "//server/share/"; else zero */
bool path_is_absolute(const char *path);
const char *path_name(const char *path); /* what follows the last slash */
char *path_folder(const char *path);     /* what comes before the last name; "." if nothing does */
char *path_resolve(const char *path);    /* absolute, without links or dots; it must exist */
void path_adopt(char *path);             /* gives forward slashes to one that a user typed */
char *path_of_program(void);
char *path_of_user_data(void); /* under which programs keep this user's files; never NULL */
const char *path_for_player(const char *user_folder); /* where to tell them that its files are */

/* ---- Files and folders ---- */

typedef enum { DISK_ABSENT, DISK_FILE, DISK_FOLDER, DISK_LINK, DISK_OTHER } DiskKind;

typedef struct {
    DiskKind kind;
    uint64_t size;
    int64_t written;  /* nanoseconds since 1970 */
    uint64_t version; /* differs once it has been written to or replaced */
} DiskStatus;

DiskStatus disk_status(const char *path); /* of what a link leads to */
bool disk_is_folder(const char *path);
bool disk_is_file(const char *path);
bool disk_has(const char *path); /* anything at all, even a link that leads nowhere */

typedef void DiskVisitor(void *context, const char *name, DiskKind kind);
bool disk_list(const char *folder, DiskVisitor *visit, void *context); /* in no order */

bool disk_read(const char *path, size_t max_size, Buffer *bytes); /* appends; EFBIG past the size */
/* Atomic and lasting: a kill, a full disk or a power cut leaves the old file or the new one, whole.
 * Keeps the old file's permissions, and writes through a symbolic link. */
bool disk_write(const char *path, const void *bytes, size_t size);
FILE *disk_open(const char *path, const char *mode); /* as fopen, for streams: "rb", "wb" or "ab" */
bool disk_make_folders(const char *path);            /* with any missing parents */
bool disk_make_executable(const char *path);
bool disk_rename(const char *from, const char *to); /* replaces a file that is there */
bool disk_remove(const char *path);                 /* a file, a link or an empty folder */

/* Keeps out other processes that lock the same path, which is made as an empty file if need be. The
 * lock ends with its process. NULL if it cannot be had within that many seconds. */
typedef struct DiskLock DiskLock;
DiskLock *disk_lock(const char *path, double seconds);
void disk_unlock(DiskLock *lock); /* takes NULL */

/* ---- The system's notices of changed files ----
 * They only make a change known sooner: a network folder, for one, sends none. */

typedef enum {
    NOTICE_WRITING, /* a writer has it open, and NOTICE_CHANGED follows when that is closed */
    NOTICE_CREATED, /* it is new, and is likely to be written next */
    NOTICE_CHANGED,
    NOTICE_REMOVED,
} NoticeKind;

typedef struct Notices Notices;
typedef void NoticeVisitor(void *context, const char *folder, const char *name, NoticeKind kind);

Notices *notices_create(void);
void notices_add_folder(Notices *notices, const char *folder); /* not its subfolders; repeatable */
void notices_take(Notices *notices, NoticeVisitor *visit, void *context); /* never waits */
void notices_destroy(Notices *notices);

/* ---- Real time. None of it may reach the simulation unrecorded. ---- */

double clock_seconds(void);          /* for pacing and measuring; it never goes back */
int64_t clock_calendar(void);        /* seconds since 1970 */
int clock_zone_offset(int64_t when); /* seconds by which local time is ahead of UTC at that time */
void clock_sleep(double seconds);    /* a browser cannot, and returns at once */

/* ---- Lines from standard input ---- */

typedef struct TerminalInput TerminalInput;

/* Appends what Tab should insert after `typed`, and the choices to show, if any. */
typedef void Completer(void *context, const char *typed, Buffer *addition, Buffer *choices);

typedef enum { TERMINAL_IDLE, TERMINAL_READ, TERMINAL_CLOSED } TerminalResult;

/* With a completer and a person at the terminal, there is a prompt, with editing and history. */
TerminalInput *terminal_input_open(Completer *complete, void *context);
/* Appends some of what has come, in which "\n" ends a line. It never waits. */
TerminalResult terminal_input_read(TerminalInput *input, Buffer *text);
void terminal_input_close(TerminalInput *input);

/* ---- Output that is held back ---- */

/* Until it ends, what anyone writes to the stream, stdout or stderr, is kept for `diversion_take`.
 */
typedef struct Diversion Diversion;

Diversion *diversion_begin(FILE *stream);
void diversion_take(Diversion *diversion, Buffer *text); /* appends */
/* Writes to where the stream led before. False if nobody reads that any more. */
bool diversion_write_past(Diversion *diversion, const void *bytes, size_t size);
void diversion_end(Diversion *diversion); /* takes NULL */

/* ---- The watchdog ----
 * It interrupts the thread that started it after each period of that thread's processor time. The
 * interrupt is a signal handler or the like: it must not allocate, lock or use stdio. */

typedef struct Watchdog Watchdog;
typedef void WatchdogInterrupt(void *context, int periods);

/* NULL if the system cannot interrupt, as a browser cannot. */
Watchdog *watchdog_start(double period, WatchdogInterrupt *interrupt, void *context);
void watchdog_stop(Watchdog *watchdog); /* takes NULL */
/* For an interrupt: shows the text, and ends the process at once with status 1. */
_Noreturn void watchdog_abort(const char *text);

/* ---- The process ---- */

/* Call it first, with what `main` was given. It returns the arguments to use, which end in NULL. */
char **process_begin(char **arguments);
const char *process_variable(const char *name); /* of the environment; NULL if unset or empty */
/* What malloc gave and was not freed; slow to find out. Below `exact_from` it may answer more. */
uint64_t
process_heap_bytes(uint64_t exact_from); /* taken with malloc and not yet freed; slow to find out */

/* Nobody could read its stderr, as when Windows starts it from an icon. */
bool process_errors_are_lost(void);
/* From now on a crash, or `watchdog_abort`, also appends a line to this file. */
void process_log_aborts(const char *path);

/* From now on Ctrl-C and the like only ask to quit. The process is still ended by force unless
 * `process_asked_to_quit` is called within five seconds. */
void process_catch_quit(void);
bool process_asked_to_quit(void);

typedef struct {
    /* False when it was the last. Else it may set the `clock_seconds` before which the next one is
     * not wanted. */
    bool (*frame)(void *context, double *next_at);
    int (*finish)(void *context); /* gives the exit status */
    /* Called between frames when a zip is dropped on a page. The answer is for the player. */
    void (*add_mod)(void *context, const char *zip, Buffer *answer);
    void *context;
} FrameLoop;

/* Runs the frames and gives the status. In a browser it never returns and the callers' stack is
 * gone, so the context must not point into that. */
int process_run_frames(FrameLoop frames);

/* ---- The machine ---- */

typedef enum { SYSTEM_FONT_PLAIN, SYSTEM_FONT_BOLD, SYSTEM_FONT_CODE } SystemFont;

const char *system_name(void);           /* such as "Linux" */
char *system_font_path(SystemFont font); /* of a TrueType file, for the tools; NULL without one */
bool system_may_have_graphics_card(void);
void system_quiet_sound_driver(void); /* some print about each sound card that is not there */
/* For a system on which SDL has no input method: puts an unseen field there, in the window's
 * points, which posts what is typed into it. Call it once a frame. */
void system_place_text_field(bool is_wanted, int x, int y, int height);
