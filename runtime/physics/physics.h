/* Tile collision and the Mover, Physics and Trigger components. */
#pragma once
#include "world/world.h"

typedef struct Physics Physics;

Physics *physics_create(World *world);  /* defines its types and sets the world's hooks */
void physics_destroy(Physics *physics); /* after `world_clear`, before `world_destroy` */
