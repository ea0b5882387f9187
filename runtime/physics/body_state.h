/* What the files that simulate rigid bodies share. */
#pragma once
#include "physics/body.h"
#include "physics/internal.h"
#include "physics/manifold.h"

#include <chipmunk/chipmunk_private.h>

#define RADIANS_PER_DEGREE (CP_PI / 180)
#define MAX_IMPULSE 1e30
#define MAX_SPIN 1e5 /* degrees a second */

enum { BODY_DYNAMIC, BODY_KINEMATIC, BODY_STATIC };
enum { BODY_BOX, BODY_CIRCLE, BODY_POLYGON };

typedef struct {
    ColliderFilter filter;
    uint8_t kind, shape;
    bool fixed_rotation, can_sleep;
    double radius, mass, friction, elasticity, gravity_scale, damping;
    Value points, joints;
} BodySettings;

/* A contact as the next step needs it, to start from its impulses and to know that it is not new.
 */
typedef struct {
    uint64_t other; /* an actor's id, or a cell's number */
    uint32_t parts; /* which part of each */
    bool is_tile;
    bool announced; /* it has really touched, and not only come near */
    uint8_t count, features[2];
    float push[2], rub[2];
} Touch;

typedef ARRAY(Touch) Touches;
typedef struct Joint Joint;

struct Body {
    Collider collider;
    cpBody rigid;         /* its position is that of the centre of mass */
    double angle;         /* the actor's, as last seen or set */
    Convex *parts;        /* in the world; then as many again, as they are around the actor */
    Normals *normals;     /* likewise */
    Point core;           /* well inside it, as an offset from the actor */
    double thickness;     /* from there to the nearest edge */
    double reach;         /* from the centre of mass to the furthest corner */
    Box room;             /* it can move within this without new neighbours */
    Colliders neighbours; /* bodies, in id order; some may be gone */
    Touches touches;      /* with tiles, Movers and the bodies that it is smaller than */
    ARRAY(Joint *) joints;
    Body *island;  /* awake: towards its island's root; asleep: the next in a ring of them */
    cpVect stride; /* its motion in this step */
    double turn;
    double travel; /* how much of the stride it may make */
    int idle_ticks;
    int blow_depth; /* while blows are taken: how many impacts lie between it and one, from 1 */
    uint32_t struck_step; /* when it last told of hitting a tile */
    bool neighbours_stale, in_deadly, maybe_embedded;
    bool stacked; /* in this step, it lies flat against another that can move */
    bool pressed; /* in this step, it is deep in something that does not give way */
    bool driven;  /* in this step, something that it cannot stop is moving against it */
};

/* One manifold, as Chipmunk's solver takes it. */
typedef struct {
    cpArbiter arbiter;
    struct cpContact contacts[2];
    Body *owner, *other; /* `other` is NULL unless both can move */
    uint32_t touch;      /* among the owner's */
    bool is_blow;
    double slop;
    double gaps[2]; /* a point that does not touch yet may close this far */
} Impact;

/* An impact, and the steady impulses that are set aside while it takes a blow. */
typedef struct {
    Impact *impact;
    double push[2], rub[2];
} Blow;

/* A body's velocity and spin through the substeps. */
typedef struct {
    cpBody *rigid;
    cpVect gain, free,
        sum; /* from forces in each; without its impacts in this one; of all so far */
    double spin_gain, free_spin, spin_sum;
} Motion;

/* A body with joints is moved in each substep, and put back at the end. */
typedef struct {
    Motion *motion;
    cpVect start;
    double start_angle;
} Jointed;

enum { GROUND_COUNT = 8 };

struct Bodies {
    Roster awake;
    ARRAY(Body *) stepping; /* those of them that are not paused */
    /* These stand for whatever cannot move. The solver writes to both sides of a contact, so with
     * only one, each contact would wait for the one before. */
    cpBody grounds[GROUND_COUNT];
    ARRAY(Impact) impacts;
    ARRAY(cpArbiter *) arbiters; /* in the solver's order */
    ARRAY(Motion) motions;       /* one for each that is stepping */
    ARRAY(Jointed) jointed;
    ARRAY(Blow) blows;
    ARRAY(cpConstraint *) constraints;
    Touches touches; /* those of the body in hand */
};

static inline const BodySettings *body_settings(const Body *body) {
    return (const BodySettings *)body->collider.filter;
}

static inline bool body_is_awake(const Body *body) {
    return body->collider.base.flags & COLLIDER_AWAKE;
}

static inline Point point_of(cpVect vector) {
    return (Point){vector.x, vector.y};
}

static inline cpVect vector_of(Point point) {
    return cpv(point.x, point.y);
}

/* ---- body_shape.c ---- */

enum { BODY_MAX_POINTS = 64 };

/* Builds its parts and mass. False, and the cause, if its polygon had to be replaced by a box. */
bool body_build(Body *body, Buffer *why);
void body_update_transform(cpBody *rigid);
void body_place(Body *body); /* brings its parts, box and `at` up to its rigid's place */
void body_free_parts(Body *body);

/* ---- body_solver.c ---- */

void bodies_solve(Physics *physics); /* sets the `stride` and `turn` of each that is stepping */

void body_limit_speed(Body *body);

/* ---- body_blows.c ---- */

void bodies_take_blows(Bodies *bodies);

/* ---- body_contacts.c ---- */

void body_renew_room(Physics *physics, Body *body);
/* Adds its impacts, sends their events, and wakes what it touches. */
void body_collide(Physics *physics, Body *body);

/* ---- joints.c ---- */

extern const Property JOINT_FIELDS[9];

void joints_declare(Physics *physics, Body *body); /* replaces those from its `joints` property */
void joints_gather(Physics *physics, Body *body); /* adds its constraints, and wakes the far ends */
bool joints_forbid_contact(const Body *body, const Body *other);
Body *joint_far_end(const Joint *joint, const Body *body); /* NULL for the world */
