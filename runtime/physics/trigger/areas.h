/* Where a trigger's areas are, and which are on. A moving trigger asks in every step. */
#pragma once
#include "physics/trigger/trigger.h"

static inline AreaSwitch *trigger_find_switch(const Trigger *trigger, Name area) {
    if (!trigger->own) return NULL;
    array_each (each, &trigger->own->switches)
        if (each->area == area) return each;
    return NULL;
}

static inline bool trigger_area_is_on(const Trigger *trigger, const Area *area) {
    const AreaSwitch *switched = trigger_find_switch(trigger, area->name);
    if (area->is_absent) return false;
    return trigger->settings->enabled && (switched ? switched->enabled : area->enabled);
}

static ALWAYS_INLINE Point area_size(const Trigger *trigger, double width, double height) {
    return (Point){width > 0 ? width : trigger->natural_size.width,
                   height > 0 ? height : trigger->natural_size.height};
}

static ALWAYS_INLINE Box area_bounds(const Trigger *trigger, const Area *area,
                                     const Position *position) {
    Point size = area_size(trigger, area->width, area->height);
    if (area->is_circle) size.x = size.y = greater(size.x, size.y);
    return box_around(position->x + area->x * position->facing, position->y + area->y, size.x,
                      size.y);
}

static inline void trigger_area_shape(const Trigger *trigger, const Area *area,
                                      const Position *position, Convex *shape) {
    convex_set_box(shape, area_bounds(trigger, area, position));
    if (area->is_circle) shape->kind = CONVEX_CIRCLE;
}

static inline const Position *trigger_position(const World *world, const Trigger *trigger) {
    return trigger->carrier ? trigger->carrier->position
                            : position_find(world, trigger->base.actor);
}

/* Around the areas that are on, or around all of them. False if there are none. */
static ALWAYS_INLINE bool trigger_bounds(const World *world, const Trigger *trigger, bool only_on,
                                         Box *bounds) {
    const Position *position = trigger_position(world, trigger);
    const Areas *areas = trigger_areas(trigger);
    bool any = false;
    *bounds = (Box){0};
    array_each (area, areas) {
        if (only_on && !trigger_area_is_on(trigger, area)) continue;
        Box box = area_bounds(trigger, area, position);
        *bounds = any ? box_union(*bounds, box) : box;
        any = true;
    }
    return any;
}
