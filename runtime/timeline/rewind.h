/* The last 30 seconds, as saves in memory and the input between them. Going back loads a point with
 * today's files. Later points stay until the next tick is played, so one can scrub both ways.
 * A loop plays the input since a point again and again, and ignores the player's. */
#pragma once
#include "base/actor_id.h"
#include "base/geometry.h"
#include "world/actions.h"

typedef struct Session Session;
typedef struct Rewind Rewind;

enum { REWIND_SECONDS = 30 };

typedef struct {
    double available; /* seconds from the oldest point to the newest tick played */
    double position;  /* how many seconds before that tick the world is now */
    double interval;  /* seconds between points */
    bool looping;
    double loop_length; /* seconds */
    const char *notice; /* why there are no points, or fewer than usual; else NULL */
} RewindStatus;

RewindStatus rewind_status(const Rewind *rewind);

/* These two ask for the last point at least `seconds` before the newest tick played, or else the
 * oldest. `session_settle` carries that out. False without any point: see the status's notice. */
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

/* For the timeline. */
Rewind *rewind_create(Session *session, bool keeps_points);
void rewind_destroy(Rewind *rewind);
void rewind_turn_off(Rewind *rewind); /* before the game starts */
void rewind_reset(Rewind *rewind);
void rewind_before_tick(Rewind *rewind, InputFrame *input);
void rewind_after_tick(Rewind *rewind);
void rewind_keep_point(Rewind *rewind); /* now, whether or not one is due */
void rewind_apply_request(Rewind *rewind);
