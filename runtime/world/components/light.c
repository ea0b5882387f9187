#include "world/components/light.h"

#include <string.h>

#define ANY_COORDINATE .min = -COORDINATE_LIMIT, .max = COORDINATE_LIMIT

static const Property PROPERTIES[] = {
    {"radius", PROPERTY_NUMBER, "How far it reaches.", "96", .max = 2048,
     SHARED(LightSettings, radius), .handle = DRAG_RADIUS},
    {"color", PROPERTY_COLOR, "Is added to the level's `ambient`, and to other lights.",
     SHARED(LightSettings, color)},
    {"intensity", PROPERTY_NUMBER, "Multiplies the colour. Light beyond white shows as a haze.",
     "1", .max = 16, SHARED(LightSettings, intensity)},
    {"shadows", PROPERTY_BOOLEAN, "Whether solid tiles, solid Movers and bodies stop it.", "true",
     SHARED(LightSettings, shadows)},
    {"offset_x", PROPERTY_NUMBER, "From the actor's centre; mirrored by facing, turned by angle.",
     ANY_COORDINATE, SHARED(LightSettings, offset_x)},
    {"offset_y", PROPERTY_NUMBER, "From the actor's centre; turned by angle.", ANY_COORDINATE,
     SHARED(LightSettings, offset_y)},
    {"spread", PROPERTY_NUMBER, "The degrees that it fans over. Less than 360 makes a cone.", "360",
     .max = 360, SHARED(LightSettings, spread)},
    {"angle", PROPERTY_NUMBER, "Where a cone points, in degrees below the way its actor faces.",
     ANY_COORDINATE, SHARED(LightSettings, angle)},
    {"flicker", PROPERTY_NUMBER, "How much of it comes and goes like a flame, from 0 to 1.",
     .max = 1, SHARED(LightSettings, flicker)},
    {"active", PROPERTY_BOOLEAN, "It shines. `activate` and `deactivate` switch it.", "true",
     STORED(Light, active)},
};

static void on_event(void *context, Component *self, Event *event) {
    (void)context;
    Light *light = (Light *)self;
    if (strcmp(event->name, "activate") == 0) light->active = true;
    if (strcmp(event->name, "deactivate") == 0) light->active = false;
}

void light_register(World *world) {
    ComponentTypeDef def = {
        .schema = {.name = "Light",
                   .doc = "Lights what is around the actor, and casts soft shadows.",
                   .properties = PROPERTIES,
                   .property_count = COUNT_OF(PROPERTIES)},
        .size = sizeof(Light),
        .shared_size = sizeof(LightSettings),
        .hooks = {.on_event = on_event},
        .gives_way = true,
    };
    world->light_type = world_define_type(world, &def);
}

uint32_t world_ambient(const World *world) {
    if (world->ambient) return world->ambient;
    return world->level->ambient ? world->level->ambient : UINT32_MAX;
}
