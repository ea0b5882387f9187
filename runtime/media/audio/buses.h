/* How loud each bus is: the player's volume times the game's mix, times the same of its parent. */
#pragma once
#include "media/audio/ramp.h"
#include "media/preferences.h"
#include "world/world.h"

/* By index in the game's buses. */
typedef struct {
    Ramp mixes[MAX_BUSES];
    double gains[MAX_BUSES];
    bool held[MAX_BUSES]; /* its loops wait, because the world is paused */
} Buses;

void buses_update(Buses *buses, const World *world, const Preferences *preferences, double seconds);
