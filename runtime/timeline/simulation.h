/* The running game, as the timeline sees it: the parts that it saves and loads, and what it asks
 * of whoever runs them. The session fills this in. */
#pragma once
#include "timeline/host.h"
#include "world/world.h"

typedef struct {
    bool (*start)(void *context, const char *level); /* a new game; false after a report */
    void (*tick)(void *context);                     /* one whose input the timeline has */
    void (*repeat_line)(void *context, const char *label, const char *source); /* of the console */
    void (*set_silent)(void *context, bool is_silent); /* no sound and no `print` */
    void (*loading)(void *context);          /* what the old world asked for no longer holds */
    void (*loaded)(void *context);           /* no tick has run since */
    bool (*is_leaving_level)(void *context); /* a script has asked for another */
    void (*settings_replaced)(void *context);
} SimulationHooks;

typedef struct {
    Names *names;
    Diagnostics *diagnostics;
    /* These three come after the timeline is created, and before it is started. */
    Content *content;
    World *world;
    ScriptHost *scripts;
    const SimulationHooks *hooks;
    void *context;
    Calendar first_calendar; /* the world's, before any load */
} Simulation;

/* `diagnostics_begin`, for the topic of the spawns that a level cannot place. */
static inline Name simulation_begin_placing(const Simulation *simulation) {
    return diagnostics_begin(simulation->diagnostics,
                             names_intern(simulation->names, "placements"));
}
