/* The Mover component: a box that is swept along one axis at a time.
 *
 * A Mover sleeps once a step has changed nothing about it, and is woken by whatever could make the
 * next step differ. So sleep never alters a result, and a save does not record it. */
#pragma once
#include "physics/collider.h"

typedef struct {
    ColliderFilter filter;
    double gravity_scale, max_fall_speed, step_height, surface_speed, push_force, corner_slide;
    bool solid, one_way, senses_ledges, slides;
} MoverSettings;

/* What stopped it in its last step. */
typedef struct {
    ActorId ground;
    bool on_ground, on_slope, on_ceiling;
    int8_t wall_side;
} Footing;

/* A stretch of flat floor with nothing but air above it, as the range of the Mover's centre. */
typedef struct {
    double left, right;
    uint32_t terrain_version; /* zero: unknown */
} FlatFloor;

typedef struct {
    Collider collider;
    double vx, vy;
    Point size;
    Footing footing;
    FlatFloor flat_floor;
    bool climbing, in_deadly;
    bool maybe_embedded; /* it or an obstacle jumped, appeared or grew */
    bool grew;           /* that is because of its own new size */
    bool shoved;         /* a solid is pushing it just now */
    bool leaned_on;      /* by a body, which must wake when this moves */
} Mover;

static inline const MoverSettings *mover_settings(const Mover *mover) {
    return (const MoverSettings *)mover->collider.filter;
}

static inline Box mover_box_at(const Mover *mover, Point at) {
    return box_around(at.x, at.y, mover->size.x, mover->size.y);
}

/* As everything is, seen from above. Such a Mover stands on nothing: a floor is one more wall. */
bool mover_is_weightless(const Physics *physics, const Mover *mover);

void mover_register(Physics *physics);
void mover_wake(Physics *physics, Mover *mover);
void mover_set_footing(Physics *physics, Mover *mover, Footing footing); /* tells its ground */
void mover_teleported(Physics *physics, Mover *mover);
void mover_check_tiles(Physics *physics, Mover *mover); /* after they were all replaced */

/* ---- motion.c ---- */

void movers_step(Physics *physics);

/* ---- plain_steps.c ---- */

/* Steps one that simply walks a floor, or that nothing stops. False, and nothing done, if not. */
bool mover_step_plainly(Physics *physics, Mover *mover);

/* ---- carrying.c ---- */

void carry_passengers(Physics *physics, Collider *solid, Box from);
/* After a body moved: carries its riders, and a kinematic one pushes Movers out of its way. */
void carry_with_body(Physics *physics, Collider *body);

/* ---- senses.c: what scripts ask of a Mover. One that is not in play answers false. ---- */

bool mover_drop_through(Physics *physics, Mover *mover);
/* Whether the ground drops away at `distance` past the leading edge of the box. */
bool mover_finds_drop(Physics *physics, const Mover *mover, Box box, double sign, double distance);
/* A direction of zero is the way it faces. */
bool mover_ledge_ahead(Physics *physics, const Mover *mover, double direction, double distance);
bool mover_wall_ahead(Physics *physics, const Mover *mover, double direction, double distance);
bool mover_fits(Physics *physics, const Mover *mover, double width, double height);
/* The ladder behind its centre line, or under its feet. `ladder` may be NULL. */
bool mover_on_ladder(const Physics *physics, const Mover *mover, Point at, Box *ladder);
bool mover_above_ladder(const Physics *physics, const Mover *mover, Box *ladder);
