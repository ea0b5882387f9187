/* Every actor's first component. Write it only through these functions: they remember where the
 * actor was, for drawing between ticks, and tell the indexes that watch it. */
#pragma once
#include "base/geometry.h"
#include "world/component.h"

/* An index sets its bit in `watchers` on the actors that it holds, and takes the changed ones from
 * `world_take_moved` before it answers a query. */
typedef enum { WATCHER_PHYSICS, WATCHER_DRAWING, WATCHER_NEAREST, WATCHER_COUNT } Watcher;

typedef struct {
    Component base;
    double x, y, angle;
    float previous_x, previous_y,
        previous_angle;  /* before the tick `moved_tick`; for drawing only */
    uint16_t moved_tick; /* the low bits */
    int8_t facing;
    uint8_t watchers : 4, pending : 4;
} Position;

typedef struct {
    double x, y, angle;
} Pose;

/* The indexes of its properties. */
enum { POSITION_X, POSITION_Y, POSITION_ANGLE, POSITION_FACING };

void position_register(World *world);
void position_move(World *world, Position *position, double x,
                   double y); /* clamps to COORDINATE_LIMIT */
/* For an edit, not for play: moves it and sends `placed`, so that it can make itself at home. */
void position_edit(World *world, Position *position, double x, double y);
/* Moves it with the tiles around it, as when a row is added above them, and sends `shifted`. */
void position_shift(World *world, Position *position, double x, double y);
void position_turn(World *world, Position *position, double angle);
void position_face(World *world, Position *position, int facing);
void position_touch(World *world, Position *position, Watcher watcher); /* as though it had moved */
/* `blend` runs from 0, the tick before, to 1, the last tick. A long jump is not blended. */
Pose position_blended(const World *world, const Position *position, double blend);
/* Replaces `moved` with the actors changed since the last call. Some may be gone. */
void world_take_moved(World *world, Watcher watcher, ActorIds *moved);
