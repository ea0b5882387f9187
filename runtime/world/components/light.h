/* The Light component, and the light that a level has without any. They change nothing in the
 * simulation: media/lighting draws them. */
#pragma once
#include "world/world.h"

typedef struct {
    double radius, intensity, offset_x, offset_y, angle, spread, flicker;
    uint32_t color;
    bool shadows;
} LightSettings;

typedef struct {
    Component base;
    const LightSettings *settings;
    bool active;
} Light;

/* What has this z or more is in front of the lighting, and keeps its own colours. */
#define UNLIT_Z 1000.0

void light_register(World *world);
uint32_t world_ambient(const World *world); /* a script's, or else the level's, or else white */
