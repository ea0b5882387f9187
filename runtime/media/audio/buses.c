#include "media/audio/buses.h"

void buses_update(Buses *buses, const World *world, const Preferences *preferences,
                  double seconds) {
    const Game *game = &world->content->game;
    for (size_t i = 0; i < game->buses.count; i++) {
        const BusDef *bus = &game->buses.items[i];
        BusMix mix = sounds_mix(world, bus->name);
        ramp_aim(&buses->mixes[i], mix.volume, mix.fade_seconds);
        buses->gains[i] =
            ramp_advance(&buses->mixes[i], seconds) * preferences_volume(preferences, bus->name);
        buses->held[i] = world->paused && i != BUS_MUSIC && i != BUS_UI;
        int parent = bus_find(game, bus->parent);
        if (parent < 0) continue;
        buses->gains[i] *= buses->gains[parent];
        buses->held[i] = buses->held[i] && buses->held[parent];
    }
}
