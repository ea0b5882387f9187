/* What scripts can ask about tiles, Movers and bodies. */
#pragma once
#include "physics/collider.h"

typedef struct {
    double x1, y1, x2, y2;
} Ray;

typedef struct {
    Point point, normal;
    ActorId actor; /* none for a tile */
} RayHit;

/* With `only_solids`, Movers that are not solid are passed over. So is an actor that the ray starts
 * inside. Of things equally near, a tile is hit first, and then the lowest id. */
bool physics_raycast(Physics *physics, const Ray *ray, LayerSet layers, bool only_solids,
                     RayHit *hit);
/* In id order, and valid until the next query. */
const ActorIds *physics_overlap(Physics *physics, const Convex *box_or_circle, LayerSet layers);
uint16_t physics_tile_at(const Physics *physics, Point point); /* a basic shape */
bool physics_set_tile(Physics *physics, Point point, uint16_t shape);

/* For the bindings, whose references to components are checked by type. */
typedef struct {
    const ComponentType *mover, *trigger, *body;
} PhysicsTypes;

PhysicsTypes physics_types(const Physics *physics);

/* As `convex_ray`, but infinite from inside, and from below or beside what is one-way. */
double collider_ray(const Collider *collider, Point from, Point delta, Point *normal);
