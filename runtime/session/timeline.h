/* The session's past and future: saves, recordings, replays, rewind points and loops. */
#pragma once
#include "world/actions.h"

typedef struct Session Session;
typedef struct Timeline Timeline;

/* Each path may be NULL. */
typedef struct {
    const char *load, *record, *replay;
    bool keeps_rewind_points;
} TimelineOptions;

Timeline *timeline_create(Session *session);
/* Starts the game: by `session_start`, or from the save or the recording. False after a report. */
bool timeline_start(Timeline *timeline, const TimelineOptions *options, uint64_t seed,
                    const char *level);
void timeline_before_tick(Timeline *timeline, InputFrame *input); /* records it, or replaces it */
/* Between ticks: carries out `world.save`, `world.load` and rewinds that were asked for. */
void timeline_apply_requests(Timeline *timeline);
void timeline_after_tick(Timeline *timeline); /* checksums and rewind points */
bool timeline_replay_ended(const Timeline *timeline);
/* Something outside the simulation is about to change it, such as "an edit" or "a console line". */
void timeline_interrupt(Timeline *timeline, const char *cause);
void timeline_destroy(Timeline *timeline); /* finishes the recording */

bool session_save_file(Session *session, const char *path); /* false after a report */
uint64_t session_hash(Session *session);                    /* of all that a save holds */
