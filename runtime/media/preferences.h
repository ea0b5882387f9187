/* What the player has chosen: controls, volumes and full screen. Scripts may read these in a tick,
 * so they never depend on the devices. They are kept between runs as one Value. */
#pragma once
#include "media/input/controls.h"

typedef enum { VOLUME_MASTER, VOLUME_SOUND, VOLUME_MUSIC, VOLUME_COUNT } Volume;

extern const char *const VOLUME_NAMES[VOLUME_COUNT + 1]; /* ends in NULL */

typedef struct {
    const Game *game;
    double volumes[VOLUME_COUNT];  /* write freely, from 0 to 1 */
    bool fullscreen;               /* write freely */
    Value rebound;                 /* action to controls, also for actions of mods that are off */
    Binding bindings[MAX_ACTIONS]; /* by index in the game's actions */
} Preferences;

void preferences_load(Preferences *preferences, Value value); /* defaults for what is amiss */
Value preferences_save(const Preferences *preferences);       /* the caller releases it */
void preferences_follow_game(Preferences *preferences);       /* after its actions have changed */
void preferences_rebind(Preferences *preferences, int action,
                        const Binding *binding); /* NULL resets */
void preferences_free(Preferences *preferences);
