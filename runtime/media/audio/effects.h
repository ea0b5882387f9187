/* The sounds that are playing: those that play once, and the loudest of the world's loops. */
#pragma once
#include "media/audio/buses.h"
#include "media/audio/decoding.h"

typedef struct Effects Effects;

Effects *effects_create(const World *world);
void effects_destroy(Effects *effects);

/* These need no device. Sounds wait for the next update, or until they are dropped. */
void effects_request(Effects *effects, const Sound *sound);
bool effects_have_requests(const Effects *effects);
void effects_drop_requests(Effects *effects);
Sound *effects_find(Effects *effects, int64_t handle); /* one that plays once; NULL if it is over */
void effects_stop(Effects *effects, SoundFilter filter, double fade_seconds);

void effects_update(Effects *effects, Voices *voices, const Buses *buses, double seconds);
void effects_reload(Effects *effects, Voices *voices, const File *file);
void effects_lose_device(Effects *effects); /* once the voices are no longer mixed */
