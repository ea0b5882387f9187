#include "media/scene/riders.h"

#include "media/gfx/canvas_target.h"
#include "physics/geometry/convex.h"

#include <float.h>

enum { MAX_STACK = 200 };

static double place_on(const World *world, const Position *position, double blend, Axis axis) {
    Pose pose = position_blended(world, position, blend);
    return axis == AXIS_X ? pose.x : pose.y;
}

static double last_step(const World *world, const Position *position, Axis axis) {
    return place_on(world, position, 1, axis) - place_on(world, position, 0, axis);
}

/* The lowest in its stack that made the same step as it, which may be itself; NULL if it is still,
 * or is neither carried nor a platform. */
static const Position *find_carrier(const World *world, const Position *position, Axis axis) {
    /* The place before a step is kept as a float. */
    double noise = 2 * FLT_EPSILON * (fabs(place_on(world, position, 1, axis)) + 1000);
    double step = last_step(world, position, axis);
    if (fabs(step) <= noise) return NULL;
    for (int i = 0; i < MAX_STACK; i++) {
        const Position *ground =
            position_find(world, physics_ground_of(world, position->base.actor));
        if (!ground || fabs(last_step(world, ground, axis) - step) > noise) break;
        position = ground;
    }
    return physics_can_carry(world, position->base.actor) ? position : NULL;
}

DrawnPose drawn_pose(const World *world, const Position *position, double blend, Point origin,
                     double scale) {
    DrawnPose drawn = {position_blended(world, position, blend)};
    if (!may_be_in_stack(world, position)) return drawn;
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const Position *carrier = find_carrier(world, position, axis);
        if (!carrier) continue;
        double place = place_on(world, carrier, blend, axis);
        double edge = point_on(origin, axis);
        double snapped = (snap((place - edge) * scale) - snap(-edge * scale)) / scale;
        *(axis == AXIS_X ? &drawn.pose.x : &drawn.pose.y) += snapped - place;
        *(axis == AXIS_X ? &drawn.snapped_x : &drawn.snapped_y) = true;
    }
    return drawn;
}
