/* The session's past and future: saves, recordings, replays, rewind points and loops. This is what
 * the session calls; scripts and the inspector use slots.h, settings.h and rewind.h. */
#pragma once
#include "world/actions.h"

typedef struct Session Session;
typedef struct Timeline Timeline;

/* Each path may be NULL, and must outlive the timeline. */
typedef struct {
    const char *load, *record, *replay;
    bool keeps_rewind_points;
    bool uses_user_folder; /* otherwise settings and slots last only as long as the session */
} TimelineOptions;

/* Before the content is opened, since a recording decides the seed and the settings. Also creates
 * the session's settings, slots and rewind. NULL, after a report, if the recording is refused. */
Timeline *timeline_create(Session *session, const TimelineOptions *options, uint64_t seed);
uint64_t timeline_seed(const Timeline *timeline); /* the recording's, or the one given */
/* Reads this game's settings, once. Call it before any script runs. */
void timeline_identify(Timeline *timeline, Name game_id);
/* Starts the game: by `session_start`, or from the save or the recording. False after a report. */
bool timeline_start(Timeline *timeline, const char *level);

void timeline_before_tick(Timeline *timeline, InputFrame *input); /* records it, or replaces it */
/* Between ticks: carries out the saves, loads and rewinds that were asked for. */
void timeline_apply_requests(Timeline *timeline);
void timeline_after_tick(Timeline *timeline);     /* once settled: checksums and rewind points */
bool timeline_is_exact(const Timeline *timeline); /* it is recording or replaying */
bool timeline_replay_ended(const Timeline *timeline);
/* Something outside the simulation is about to change it, such as "an edit" or "a console line". */
void timeline_interrupt(Timeline *timeline, const char *cause);
/* Forgets the past, for a world that starts again: requests, rewind points, and any slots and
 * settings that were kept only in memory. */
void timeline_reset(Timeline *timeline);
/* Quietly ends any recording or replay, so call it while the world and the scripts still exist. */
void timeline_finish(Timeline *timeline);
void timeline_destroy(Timeline *timeline); /* after the scripts; takes NULL */

bool session_save_file(Session *session, const char *path); /* false after a report */
uint64_t session_hash(Session *session);                    /* of the state that a save holds */
