/* Tile collision and the Mover, Physics and Trigger components. This header is for those who run
 * or show the simulation; scripts reach it through queries.h, path.h and the components' headers.
 */
#pragma once
#include "world/world.h"

typedef struct Physics Physics;

Physics *physics_create(World *world);  /* defines its types and sets the world's hooks */
void physics_destroy(Physics *physics); /* after `world_clear`, before `world_destroy` */

/* For drawing a rider with what it rides. These take the world whose hooks physics has set. */
ActorId physics_ground_of(const World *world,
                          ActorId actor); /* none unless it stands on an actor */
bool physics_can_carry(const World *world, ActorId actor);
bool physics_is_stacked(const World *world, ActorId actor); /* it has a ground, or can carry */

typedef enum {
    OUTLINE_TILE,
    OUTLINE_MOVER,
    OUTLINE_SOLID_MOVER,
    OUTLINE_BODY,
    OUTLINE_TRIGGER,
    OUTLINE_RAY
} OutlineKind;

/* A closed polygon in world space or, for a ray, its two ends. */
typedef struct {
    OutlineKind kind;
    ActorId actor;  /* none for a tile or a ray */
    Name label;     /* an area's name */
    Collision tile; /* a tile's kind */
    bool active;    /* awake; an area that is on; a ray that hit */
    const Point *points;
    size_t point_count;
} Outline;

typedef void OutlineVisitor(void *context, const Outline *outline);

/* Visits what is in view, for overlays. Rays are kept only in the tick after a call. */
void physics_outlines(Physics *physics, Box view, OutlineVisitor *visit, void *context);
