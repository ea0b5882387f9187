/* A game's past and future: saves, recordings, replays, rewind points and loops. This is what
 * the session calls; scripts and the inspector use slots.h, settings.h and rewind.h. */
#pragma once
#include "timeline/simulation.h"

typedef struct Timeline Timeline;

/* Each path may be NULL, and must outlive the timeline. */
typedef struct {
    const char *load, *record, *replay;
    Calendar calendar; /* unless a recording has its own */
    bool keeps_rewind_points;
    bool keeps_recent;     /* for `timeline_write_recent`, in a game without developer tools */
    bool uses_user_folder; /* otherwise settings and slots last only as long as the session */
    const char *system_language; /* may be NULL; it becomes a setting, so recordings have it */
} TimelineOptions;

#define SYSTEM_LANGUAGE_KEY "troupe.system_language"

/* Before the content is opened, since a recording decides the seed and the settings. NULL, after a
 * report, if the recording is refused. The simulation must outlive it. */
Timeline *timeline_create(Simulation *simulation, const TimelineOptions *options, uint64_t seed);
struct Settings *timeline_settings(const Timeline *timeline);
struct Slots *timeline_slots(const Timeline *timeline);
struct Rewind *timeline_rewind(const Timeline *timeline);
uint64_t timeline_seed(const Timeline *timeline); /* the recording's, or the one given */
/* Reads this game's settings, once. Call it before any script runs. */
void timeline_identify(Timeline *timeline, Name game_id);
/* Starts the game: anew, or from the save or the recording. False after a report. */
bool timeline_start(Timeline *timeline, const char *level);

void timeline_before_tick(Timeline *timeline, InputFrame *input); /* records it, or replaces it */
/* Between ticks: carries out the saves, loads and rewinds that were asked for. */
void timeline_apply_requests(Timeline *timeline);
void timeline_after_tick(Timeline *timeline);     /* once settled: checksums and rewind points */
bool timeline_is_exact(const Timeline *timeline); /* it is recording or replaying */
bool timeline_replay_ended(const Timeline *timeline);
/* Something outside the simulation is about to change it, such as "an edit" or "a time-out". */
void timeline_interrupt(Timeline *timeline, const char *cause);
/* Likewise for what a replay does too, as when the game turns a mod on. */
void timeline_note_change(Timeline *timeline);
/* Around a console line and the settling after it. It is logged, as input is. */
void timeline_before_line(Timeline *timeline);
void timeline_after_line(Timeline *timeline, const char *label, const char *source);
/* For what a console line learns from outside the game: gives `answer` or, when the line is played
 * again, what it was the first time. */
uint64_t timeline_line_input(Timeline *timeline, uint64_t answer);
/* A tick or a console line is being played again, so nothing outside the game may be changed. */
bool timeline_is_repeating(const Timeline *timeline);

const char *timeline_user_folder(const Timeline *timeline); /* NULL if it is only in memory */
/* Writes a recording of the last minutes, if one is kept; between ticks. It warns of a failure. */
void timeline_write_recent(Timeline *timeline, const char *path);

/* For a debugger; between ticks, in a run that keeps rewind points. Ticks are counted as
 * `world.tick()` counts them, but go on counting when the game loads a slot. It reaches those of
 * the last REWIND_SECONDS and, in a replay, every tick of the recording, which then plays on from
 * there. False if the game is now at another tick: the nearest that it can reach. */
bool timeline_go_to_tick(Timeline *timeline, uint64_t tick);
/* Once it has gone back: plays the next tick again as it was, even if a point could be loaded in
 * its place. False at the newest tick, and once something has changed the game. */
bool timeline_repeat_tick(Timeline *timeline);
uint64_t timeline_tick(const Timeline *timeline);

/* Forgets the past, for a world that starts again: requests, rewind points, and any slots and
 * settings that were kept only in memory. */
void timeline_reset(Timeline *timeline);
/* Quietly ends any recording or replay, so call it while the world and the scripts still exist. */
void timeline_finish(Timeline *timeline);
void timeline_destroy(Timeline *timeline); /* after the scripts; takes NULL */
