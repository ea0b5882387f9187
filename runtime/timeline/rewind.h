/* Going back to any tick of the history: an earlier point is loaded, with today's files, and what
 * was played since is played again in silence. Later ticks stay until a new one is played, so one
 * can scrub both ways. A loop repeats the ticks since then, and ignores the player's input. */
#pragma once
#include "timeline/history.h"

typedef struct Rewind Rewind;

typedef struct {
    double available; /* seconds from the oldest point to the newest tick played */
    double position;  /* how many seconds before that tick the world is now */
    double interval;  /* seconds between points */
    bool looping;
    double loop_length; /* seconds */
    const char *notice; /* why there are no points, or fewer than usual; else NULL */
} RewindStatus;

RewindStatus rewind_status(const Rewind *rewind);

/* These two ask for the tick `seconds` before the newest one played, or else the oldest. It is done
 * when the game next settles. False without any point: see the status's notice. */
bool rewind_to(Rewind *rewind, double seconds);
bool rewind_loop(Rewind *rewind, double seconds);
void rewind_stop_loop(Rewind *rewind); /* the game goes on from where the loop is */

/* Whose path is traced; while that actor is not there, the first that is tagged player. */
void rewind_follow(Rewind *rewind, ActorId actor);

/* The followed actor's place at each tick of the loop's previous pass. Empty outside a loop. */
typedef struct {
    const Point *points;
    size_t count;
    size_t now; /* the index that matches this pass's present tick; it may be past the end */
} Ghost;

Ghost rewind_ghost(const Rewind *rewind);

/* ---- For the timeline ---- */

Rewind *rewind_create(Simulation *simulation, Settings *settings, Slots *slots, bool keeps_points);
void rewind_destroy(Rewind *rewind);
void rewind_turn_off(Rewind *rewind); /* before the game starts */
void rewind_reset(Rewind *rewind);
void rewind_begin(Rewind *rewind); /* once the game has started */

/* True, with its input, if the coming tick is one that was played before. Otherwise log it. */
bool rewind_repeat_tick(Rewind *rewind, InputFrame *input);
void rewind_log_tick(Rewind *rewind, const InputFrame *input, bool is_recorded);
void rewind_after_tick(Rewind *rewind, const Buffer *journal);
void rewind_log_line(Rewind *rewind, const char *label, const char *source, const Buffer *journal);
void rewind_note_change(Rewind *rewind);     /* something that is not input has changed the game */
void rewind_leave_recording(Rewind *rewind); /* the player has the controls from here on */

Reader *rewind_journal(Rewind *rewind); /* NULL unless a tick or a line is being repeated */
bool rewind_is_within_recording(const Rewind *rewind); /* its input gives the next tick */
bool rewind_has_request(const Rewind *rewind);
void rewind_apply_request(Rewind *rewind);
uint64_t rewind_step(const Rewind *rewind); /* where the game is */
/* At once, to the nearest step that the history has. False if there is no point to load. */
bool rewind_go_to_step(Rewind *rewind, uint64_t step);
bool rewind_repeat_step(Rewind *rewind); /* see `timeline_repeat_tick` */
