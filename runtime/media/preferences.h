/* What the player has chosen: controls, volumes and full screen. Scripts may read these in a tick,
 * so they never depend on the devices. They are kept between runs as one Value. */
#pragma once
#include "media/input/controls.h"

typedef struct {
    const Game *game;
    Value volumes;   /* by bus, also for those of mods that are off */
    bool fullscreen; /* write freely */
    Value rebound;   /* action to controls, also for actions of mods that are off */
    Binding bindings[MAX_PLAYERS][MAX_ACTIONS]; /* by index in the game's actions */
} Preferences;

void preferences_load(Preferences *preferences, Value value); /* defaults for what is amiss */
Value preferences_save(const Preferences *preferences);       /* the caller releases it */
void preferences_follow_game(Preferences *preferences);       /* after its actions have changed */
void preferences_rebind(Preferences *preferences, int action, int player,
                        const Binding *binding);                            /* NULL resets */
double preferences_volume(const Preferences *preferences, const char *bus); /* from 0 to 1 */
void preferences_set_volume(Preferences *preferences, const char *bus, double volume);
void preferences_free(Preferences *preferences);
