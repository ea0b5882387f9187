/* What the files that simulate rigid bodies share.
 *
 * A step finds the contacts of the bodies that are awake, groups those that touch or are joined
 * into islands, solves each island by itself, and moves the bodies. Every order in it follows from
 * ids, and the caches (rooms, neighbours, tile blocks) only save time. So a result depends on what
 * a save holds and on nothing else, and an island is not affected by any other. */
#pragma once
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
    int age;       /* in steps that the body was awake for */
} Touch;

/* A resting contact may flicker, so it has ended only after this many steps. */
enum { TOUCH_MEMORY = 4 };

enum { TICKS_TO_SLEEP = 30, MAX_CONTACT_POINTS = 2 };

/* What held two things apart at one point in the last step. The solver starts from it. */
typedef struct {
    uint32_t feature; /* stands for the edges that met there */
    double push, rub; /* impulses along the normal and across it */
} Load;

/* A convex part of a body, and a part of something else whose box overlaps its own. */
typedef struct {
    ActorId other;       /* none for the tiles */
    uint32_t other_part; /* or a TileBlock's key */
    uint32_t hint;       /* where the search for their nearest points begins */
    uint8_t part;
    uint8_t load_count;
    bool overlapped; /* the shapes did, in the last step */
    bool held;       /* by a one-way platform */
    Load loads[MAX_CONTACT_POINTS];
} Pair;

typedef ARRAY(Pair) Pairs;

typedef struct {
    cpVect on_other, on_body;
    uint32_t feature;
    double least_speed; /* of the body along the normal, past that of an other that gives way */
} ContactPoint;

/* A contact that is solved in this step. */
typedef struct {
    Body *body;    /* the dynamic one that keeps the pair */
    Body *other;   /* NULL unless it is dynamic too */
    Load *loads;   /* its pair's, one for each point */
    cpVect normal; /* it points at the body */
    int count;
    ContactPoint points[MAX_CONTACT_POINTS];
    double friction;
    double surface_speed; /* of an other that does not give way, across the normal */
} Meeting;

enum { JOINT_PIVOT, JOINT_WELD, JOINT_ROD, JOINT_ROPE, JOINT_SPRING, JOINT_TYPE_COUNT };

typedef struct {
    Body *ends[2]; /* the second is NULL for the world */
    int type;
    bool declared;     /* by the `joints` property */
    cpVect anchors[2]; /* each in its body's own space, or in the world */
    double length, stiffness, damping, twist;
    cpVect impulse; /* in the last step; that of a rod or a rope is its x */
    double twist_impulse;
} Joint;

/* A joint as a save has it, with no bodies at its ends. */
typedef struct {
    Joint joint;
    ActorId actors[2];
} SavedJoint;

typedef ARRAY(Body *) BodyList;

/* Fields that one pass over the bodies reads lie together, for the cache's sake. */
struct Body {
    Collider collider;
    Convex *parts;         /* in the world; then as many again, as they are around the actor */
    cpShape **outlines;    /* the parts with their padding */
    cpShape *only_outline; /* where they are, if there is just one */
    int idle_ticks;
    bool queued;  /* the crowd around it is to be counted */
    bool crowded; /* it was put among so many that it has no contacts for now */
    bool in_deadly, maybe_embedded;
    bool restored; /* a save gave its centre and sleep, and it is not attached yet */
    bool stacked;  /* in this step, it lies flat against another that can move */
    bool pressed;  /* in this step, it is deep in something that does not give way */
    bool driven;   /* in this step, a Mover's surface is moving against it */
    bool struck;   /* in this step, it has told of hitting a tile */
    bool knows_neighbours;

    Body *leader; /* on the way to the one that stands for its island; NULL in that one */
    Body *next_in_island;
    uint32_t place;                        /* in the island's list */
    uint32_t first_meeting, meeting_count; /* those that it keeps, in this step */
    int column;                            /* how many lie flat on each other, up to and with it */
    ARRAY(Joint *) joints;                 /* by the id of the first end, and then oldest first */

    double mass, moment; /* infinite where nothing moves or turns it */
    cpVect centre, velocity, force;
    double radians, spin, torque;
    cpVect rotation;
    double angle;  /* the actor's, as last seen or set */
    cpVect stride; /* its motion in this step */
    double turn;
    double travel; /* how much of the stride it may make */

    double thickness; /* from the core to the nearest edge */
    double reach;     /* from the centre of mass to the furthest corner */
    cpVect balance;   /* the centre of mass, as an offset from the actor */
    cpVect core;      /* well inside it, likewise */
    Box room;         /* its entry among the obstacles, which holds it for some steps */

    /* It keeps its pairs and touches with tiles, Movers, and bodies that are larger or immovable.
     */
    Pairs pairs;
    ARRAY(Touch) touches;
    BodyList neighbours;    /* whose rooms overlap its own; some may be gone */
    size_t kept_neighbours; /* it keeps the pairs with the first so many; the rest were asleep */
};

/* A convex piece of the tiles, which may span many cells. */
typedef struct {
    Convex shape; /* a polygon */
    Collision kind;
    uint32_t key; /* follows from its shape and kind */
    cpShape *outline;
} TileBlock;

/* A `collision` event that waits for the step to end. */
typedef struct {
    const Collider *target, *other;
    Point normal;
    double speed;
} Impact;

/* Dynamic bodies that touch or are joined, with all that holds them. */
typedef struct {
    BodyList bodies;
    ARRAY(const Meeting *) meetings;
    ARRAY(const Meeting *) flat_meetings; /* those of one body lying level on another */
    ARRAY(Joint *) joints;
    int substeps, most_iterations;
    double swelling; /* how much of an overlap becomes speed in a tick */
} Island;

typedef struct TileChunk TileChunk;
typedef struct Solver Solver;

struct Bodies {
    ComponentList awake;
    ActorIds queue;
    ARRAY(SavedJoint) dormant_joints; /* they wait for a body that the files cannot make */
    TileChunk *chunks;
    size_t chunk_count;
    /* The rest is scratch for one step. */
    ARRAY(Meeting) meetings;
    ARRAY(Impact) impacts;
    ARRAY(const TileBlock *) blocks;
    Island island;
    Solver *solver;
};

static inline const BodySettings *body_settings(const Body *body) {
    return (const BodySettings *)body->collider.filter;
}

static inline bool body_is_awake(const Body *body) {
    return body->collider.base.flags & COLLIDER_AWAKE;
}

static inline Body *awake_body(const Bodies *bodies, size_t index) {
    return (Body *)bodies->awake.items[index].component;
}

/* It holds the outlines, whose sharpest corners stand out by twice the padding. */
static inline Box padded_box(Box box) {
    return box_grown(box, 2 * PADDING);
}

static inline Body *joint_far_end(const Joint *joint, const Body *body) {
    return joint->ends[joint->ends[0] == body];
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
void body_place(Body *body); /* brings its parts, box and `at` up to its centre and radians */
void body_free_parts(Body *body);

/* `part` is given around `origin`, which is where the outline's own origin is. */
cpShape *outline_new(const Convex *part, cpVect origin, double padding);
cpShape *outline_in_place(const Convex *polygon); /* for what does not move */

/* ---- body_neighbours.c: the broad phase ---- */

void body_renew_room(Physics *physics, Body *body);
Box body_swept_box(const Body *body); /* its room holds this once all strides are known */
void body_tell_neighbours(Physics *physics, const Body *body); /* and itself, to look again */
void body_find_neighbours(Physics *physics, Body *body);
void body_queue_crowd_count(Physics *physics, Body *body);
void bodies_count_crowds(Physics *physics);

/* ---- body_contacts.c ---- */

/* Renews its pairs, adds its meetings and wakes the bodies that it touches. */
void body_find_contacts(Physics *physics, Body *body);

/* ---- body_impacts.c ---- */

bool body_note_touch(Body *body, ActorId other); /* gives whether it is a new one */
void body_age_touches(Body *body);
/* `other` is NULL for a tile, and the normal points at the body. */
void body_queue_impact(Bodies *bodies, const Body *body, const Collider *other, cpVect normal,
                       double speed);
void bodies_announce_impacts(Physics *physics);

/* ---- body_tiles.c ---- */

void tile_blocks_find(Physics *physics, Box box); /* puts those that overlap it in `blocks` */
/* Turns a contact with a seam into one with the surface. False if there is none to be had. */
bool tile_block_mend_contact(const Terrain *terrain, const TileBlock *block, Meeting *meeting);

/* ---- body_movers.c ---- */

/* Loads it with the Movers that stand on it, and stacks those in its way on `nearby`, by id. */
void body_gather_movers(Physics *physics, Body *body);
void body_wake_movers_left_behind(Physics *physics, const Body *body, Box before);
Box mover_box_for_bodies(const Physics *physics, const Collider *mover);
cpVect mover_velocity_for_bodies(const Physics *physics, const Collider *mover);

/* ---- islands.c ---- */

void islands_unite(Body *body, Body *other); /* two dynamic ones, for this step */
/* Puts the islands that have rested to sleep, and gives each body of the others its stride. */
void islands_solve(Physics *physics);

/* ---- island_effort.c ---- */

void island_choose_effort(Island *island); /* sets its substeps, iterations and swelling */

/* ---- solver/ ---- */

Solver *solver_create(void);
void solver_destroy(Solver *solver);
/* The narrow phase. Sets the meeting's normal and points, of which there may be none. */
void outlines_meet(cpShape *other, cpShape *own, uint32_t *hint, Meeting *meeting);
/* Gives each body its new velocity, stride and turn, and each pair and joint its impulses. */
void solver_solve(Solver *solver, const Island *island, double gravity, double seconds);

/* ---- body_step.c ---- */

void body_limit_speed(Body *body);
void body_fall_asleep(Physics *physics, Body *body);

/* ---- body_save.c ---- */

void body_save(const Body *body, Buffer *out);
void body_load(Body *body, Reader *in);

/* ---- joints.c ---- */

extern const Property JOINT_FIELDS[9];

void joints_declare(Physics *physics, Body *body); /* replaces those from its `joints` property */
void joints_wake(Physics *physics, const Body *body); /* their far ends */
bool joints_forbid_contact(const Body *body, const Body *other);
double joint_stable_stiffness(const Joint *joint);
void joint_restore(Physics *physics, const SavedJoint *saved); /* unless an end is gone */
bool joint_is_dormant(const Physics *physics, const SavedJoint *saved);
