/* What the files that simulate rigid bodies share.
 *
 * A Body holds all that scripts see and saves keep. Its Chipmunk body in the cpSpace is brought up
 * to date only as a step begins, in an order that ids fix, so the space can be dropped at any time.
 */
#pragma once
#include "base/map.h"
#include "physics/bodies/body.h"
#include "physics/internal.h"

#include <chipmunk/chipmunk.h>

#define RADIANS_PER_DEGREE (CP_PI / 180)
#define MAX_IMPULSE 1e30
#define MAX_SPIN 1e5 /* degrees a second */
/* Overlap that is left alone, so that resting contacts last. A body's padding hides most of it. */
#define SLOP 0.3
#define PADDING 0.1

enum { BODY_DYNAMIC, BODY_KINEMATIC, BODY_STATIC };
enum { BODY_BOX, BODY_CIRCLE, BODY_POLYGON };
/* A cpShape's collision type. Its user data is a Body, a TileBlock or a Proxy. */
enum { SHAPE_OF_BODY = 1, SHAPE_OF_TILES, SHAPE_OF_MOVER };

typedef struct {
    ColliderFilter filter;
    uint8_t kind, shape;
    bool fixed_rotation, can_sleep;
    double radius, mass, friction, elasticity, gravity_scale, damping;
    Value points, joints;
} BodySettings;

/* Something that a body has touched lately, so that touching it again is no news. */
typedef struct {
    ActorId other; /* none for the tiles */
    uint32_t clock;
} Touch;

typedef struct Joint Joint;

struct Body {
    Collider collider;
    cpBody *cp_body;      /* NULL until the next step; its origin is the centre of mass */
    ARRAY(Touch) touches; /* of tiles, Movers and the bodies that it is smaller than */
    double reach;         /* from the centre of mass to the furthest corner */
    uint32_t clock;       /* counts the steps that it has been awake for */
    int idle_ticks;
    uint32_t struck_step; /* when it last told of hitting a tile */
    bool queued;          /* its Chipmunk body is to be made or moved */
    bool crowded; /* it was put among so many that its Chipmunk body has no shapes for now */
    bool in_deadly, maybe_embedded;
    bool stacked; /* in this step, it lies flat against another that can move */
    bool pressed; /* in this step, it is deep in something that does not give way */
    bool driven;  /* in this step, a Mover's surface is moving against it */
    cpVect centre, velocity, force;
    double radians, spin, torque;
    cpVect rotation;
    double angle;  /* the actor's, as last seen or set */
    cpVect stride; /* its motion in this substep */
    double turn;
    double travel;       /* how much of the stride it may make */
    double mass, moment; /* infinite where nothing moves or turns it */
    cpVect balance;      /* the centre of mass, as an offset from the actor */
    cpVect core;         /* well inside it, likewise */
    double thickness;    /* from there to the nearest edge */
    Convex *parts;       /* in the world; then as many again, as they are around the actor */
    Box room;            /* its entry among the obstacles */
    ARRAY(Joint *) joints;
};

/* A convex piece of the tiles, which may span many cells. */
typedef struct {
    Convex shape; /* a polygon */
    Collision kind;
    cpBody *cp_body;
} TileBlock;

/* What stands for a Mover in the space. */
typedef struct {
    ActorId actor;
    Box box;
    uint32_t placed_step;
    cpBody *cp_body;
} Proxy;

/* A `collision` event that waits for the step to end. */
typedef struct {
    const Collider *target, *other;
    Point normal;
    double speed;
} Impact;

typedef struct TileChunk TileChunk;
typedef ARRAY(cpBody *) CpBodies;

struct Bodies {
    cpSpace *space; /* NULL while there are no bodies */
    ComponentList awake;
    ActorIds queue;
    ARRAY(Impact) impacts;
    int substep, substeps; /* which part of the tick this is, from 0, and of how many */
    size_t cp_body_count;  /* but for the discarded */
    CpBodies discarded;    /* still in the space, where they touch nothing */
    size_t contact_count, most_contacts; /* in this step, and in any of this space's */
    TileChunk *chunks;
    size_t chunk_count;
    ARRAY(Proxy *) proxies;
    Map proxy_by_actor;
    size_t next_proxy; /* to be looked at, in case it is no longer needed */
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

/* Where an offset from the actor is in the world. */
static inline cpVect body_to_world(const Body *body, cpVect offset) {
    return cpvadd(vector_of(body->collider.at), cpvrotate(offset, body->rotation));
}

/* The outward direction of the edge that starts at a polygon's corner. */
static inline cpVect face_normal(const Convex *polygon, int face) {
    cpVect end = vector_of(polygon->corners[(face + 1) % polygon->corner_count]);
    return cpvnormalize(cpvrperp(cpvsub(end, vector_of(polygon->corners[face]))));
}

static inline double height_over_face(const Convex *polygon, int face, cpVect point) {
    return cpvdot(cpvsub(point, vector_of(polygon->corners[face])), face_normal(polygon, face));
}

/* ---- body_shape.c ---- */

bool body_points_are_valid(Value points, Buffer *why); /* none at all are */
/* Builds its parts and mass. False, and the cause, if its polygon had to be replaced by a box. */
bool body_build(Body *body, Buffer *why);
void body_place(Body *body); /* brings its parts, box and `at` up to its centre and rotation */
void body_free_parts(Body *body);

/* ---- body_space.c ---- */

void space_queue(Physics *physics, Body *body); /* it is new, or not where its Chipmunk body is */
void space_withdraw(Physics *physics, Body *body); /* discards its Chipmunk body */
void space_catch_up(Physics *physics);             /* makes, moves and removes Chipmunk bodies */

cpBody *space_add_static(Bodies *bodies, cpVect position);
/* `part` is given around `origin`, which is where the Chipmunk body's own origin is. */
cpShape *space_add_shape(cpBody *cp_body, const Convex *part, cpVect origin, double padding);
void space_move_static(cpBody *cp_body, cpVect position, double radians);
void space_discard(Bodies *bodies, cpBody *cp_body); /* wakes what it touches */

/* ---- body_step.c ---- */

void body_limit_speed(Body *body);
void body_renew_room(Physics *physics, Body *body);
void body_drive_cp_body(cpBody *cp_body); /* gives a dynamic one its integration functions */

/* ---- body_contacts.c ---- */

void body_contacts_handle(Physics *physics); /* installs the handlers in a new space */
void body_contacts_announce(Physics *physics);
void body_touches_save(const Body *body, Buffer *out);
void body_touches_load(Body *body, Reader *in);

/* ---- body_tiles.c ---- */

void tile_blocks_cover(Physics *physics, Box box); /* puts the tiles there in the space */
void tile_blocks_forget(Bodies *bodies);           /* after the space was freed */
/* Turns a contact with a seam into one with the surface. False if there is none to be had. */
bool tile_block_mend_contact(const Terrain *terrain, const TileBlock *block, const Body *body,
                             cpArbiter *arbiter);

/* ---- body_proxies.c ---- */

void proxies_surround(Physics *physics, Body *body); /* also loads it with those that stand on it */
void proxies_prune(Physics *physics);
void proxies_forget(Bodies *bodies); /* after the space was freed */
/* The Mover, if the proxy is still true to it and it is in the body's way. */
Collider *proxy_obstacle(const Physics *physics, const Proxy *proxy, const Body *body);

/* ---- joints.c ---- */

extern const Property JOINT_FIELDS[9];

void joints_declare(Physics *physics, Body *body); /* replaces those from its `joints` property */
void joints_engage(Physics *physics, Body *body);  /* puts its joints in the space */
void joints_disengage(Physics *physics, Body *body);
void joint_forget(Joint *joint);                      /* after the space was freed */
void joints_wake(Physics *physics, const Body *body); /* their far ends */
bool joints_forbid_contact(const Body *body, const Body *other);
