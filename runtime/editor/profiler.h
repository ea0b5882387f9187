/* The profiler's view: recent frame times, and time and allocation by component type and stage. */
#pragma once
#include "editor/ui.h"

enum { PROFILER_FRAMES = 180, PROFILER_WIDTH = 2 * PROFILER_FRAMES + 2 * PADDING };

typedef ARRAY(ProfileRow) ProfileRows;

/* Set `profile`, and leave the rest zero. */
typedef struct {
    Profile *profile;
    bool open;
    bool measuring;
    bool was_enabled;    /* by --profile, whose totals it must leave alone */
    ProfileRows earlier; /* the totals when this sample began */
    ProfileRows sample;  /* what the last one added, costliest first */
    size_t sample_frames, frames;
    double sample_start, sample_seconds, frame_start;
    double frame_seconds[PROFILER_FRAMES]; /* a ring */
    size_t next_frame;
} Profiler;

void profiler_update(Profiler *profiler); /* once a frame, between ticks */
void profiler_show(Profiler *profiler, Ui *ui, Box room);
void profiler_free(Profiler *profiler);
