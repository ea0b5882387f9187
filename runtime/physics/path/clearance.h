/* Where the box of whoever follows a path can be. A deadly tile bars its whole cell; solid tiles
 * and actors bar just their own shapes. */
#pragma once
#include "physics/collider.h"
#include "physics/path/path.h"

typedef struct {
    Physics *physics;
    PathRequest request;
    Point half;       /* of the follower's size; never zero, or it could pass between two tiles */
    Colliders actors; /* what `clearance_find_actors` last found */
} Clearance;

/* Finds the solid actors in a box that are in the way, in no set order. Those that are on the move
 * or give way are not, nor those that hold the start or the goal: the follower and what it seeks.
 */
void clearance_find_actors(Clearance *clearance, Box box);
uint64_t clearance_hash_shape(const Collider *actor, uint64_t hash); /* to notice a change by */
/* Whether the follower's box is clear all along a straight line, which may have no length. */
bool clearance_allows(Clearance *clearance, Point from, Point to);
/* Whether a line of no width is clear. */
bool clearance_sees(Clearance *clearance, Point from, Point to);
