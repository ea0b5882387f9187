/* The Physics component: a rigid body.
 *
 * Chipmunk works out where two shapes meet and solves contacts and joints, but keeps nothing from
 * one step to the next. All that lasts is in the bodies and their joints, and a save holds it. */
#pragma once
#include "physics/collider.h"

typedef struct Body Body; /* starts with a Collider */
typedef struct Bodies Bodies;

/* How far a body may rest inside a Mover. */
#define MOVER_SLOP 0.3
#define MAX_FORCE 1e9
#define MAX_JOINT_REACH 1e5

Bodies *bodies_create(void);
void bodies_destroy(Physics *physics);
void bodies_step(Physics *physics);
void bodies_wake_near(Physics *physics, Box box);
void bodies_tiles_replaced(Physics *physics);
void bodies_tile_changed(Physics *physics, int column, int row);

void body_register(Physics *physics);
void body_wake(Physics *physics, Body *body);
void body_disturb(Physics *physics, Body *body); /* wakes it; it may be inside a wall now */
void body_follow_position(Physics *physics, Body *body);
Point body_size(const Body *body); /* unturned */
Point body_velocity_at(const Body *body, Point point);
bool body_is_turning(const Body *body);
/* Pushes it towards a speed with no more than a force. Gives the speed that the pusher keeps. */
double body_shove(Physics *physics, Body *body, Axis axis, double speed, double force);

/* These do nothing unless it is dynamic. `point` is in the world, or NULL for the centre. */
void body_apply_impulse(Physics *physics, Body *body, Point impulse, const Point *point);
void body_apply_force(Physics *physics, Body *body, Point force, const Point *point);
void body_apply_torque(Physics *physics, Body *body, double torque);

/* ---- joints.c ---- */

/* The list of <Joint> records. Its fields, but for `to`, are the options of `body_join` too. */
const Property *joints_property(const Physics *physics);
/* To the world, with no actor. False, and the cause, if it cannot be done. */
bool body_join(Physics *physics, Body *body, ActorId other, Value record, Buffer *why);
void body_unjoin(Physics *physics, Body *body, ActorId other); /* all of them, with no actor */

/* ---- body_save.c ---- */

/* What is not part of any one body. It is loaded after them, and is the last thing to be read. */
void bodies_save(Physics *physics, Buffer *out);
void bodies_load(Physics *physics, Reader *in);
