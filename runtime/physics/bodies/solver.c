/* Chipmunk's narrow phase and solver, without a cpSpace. A space keeps its pairs in an order, and
 * its impulses in places, that no save can reach. So Chipmunk's structs are filled in here for one
 * island and one tick, and the results are taken out again. No other file sees those structs. */
#include "physics/bodies/body_state.h"

#include <assert.h>
#include <chipmunk/chipmunk_private.h>
#include <math.h>

static_assert(CP_VERSION_MAJOR == 7 && CP_VERSION_MINOR == 0 && CP_VERSION_RELEASE == 3,
              "check which fields cpCollide, cpArbiter's steps and the joints' classes read");
static_assert(sizeof(cpFloat) == sizeof(double), "bodies and saves hold doubles");
static_assert(CP_MAX_CONTACTS_PER_ARBITER == MAX_CONTACT_POINTS, "cpCollide fills that many");
static_assert(sizeof(cpCollisionID) == sizeof(uint32_t), "a pair's hint is one");

/* How much of an overlap is undone in a tick. */
#define CORRECTION 0.3
#define FASTEST_SWELLING 10.0

/* The solver leaves a stack slightly springy, so slow sway is damped, or it would never sleep. */
#define SWAY_SPEED 10.0
#define SWAY_KEPT 0.85

/* An island is solved once a round of iterations changes no speed by more than this. */
#define SOLVED_SPEED 1e-3
enum { ITERATIONS_A_ROUND = 4 };

/* Contacts that follow each other mostly share a body, and the processor would wait for each to end
 * before it began the next. So a long list is solved at several places in turn. */
enum { MOST_LANES = 8, SHORTEST_LANE = 32 };

/* What the solver reads of a cpArbiter. A heap's worth of whole ones would not fit in the cache. */
typedef struct {
    cpBody *other, *body;
    cpVect normal;
    double friction, surface_speed;
    int count; /* of its contacts, which follow those of the one before */
} Manifold;

/* A joint's constraints, and a stand-in for an end that does not give way. */
typedef struct {
    union {
        cpConstraint any;
        cpPivotJoint pivot;
        cpPinJoint rod;
        cpSlideJoint rope;
        cpDampedSpring spring;
    };
    cpGearJoint lock; /* a weld's second */
    cpBody post;
    bool is_locked;
} Link;

typedef struct {
    cpVect velocity;
    double spin;
} Speeds;

struct Solver {
    const Island *island;
    double tick_seconds;
    double seconds;       /* of a substep */
    double share;         /* of a tick, likewise */
    cpBody ground;        /* the other side of each contact with what does not give way */
    ARRAY(cpBody) bodies; /* as in the island */
    ARRAY(Speeds) speeds; /* likewise, as a round began */
    ARRAY(const Meeting *) meetings; /* in the order of solving */
    ARRAY(Manifold) manifolds;       /* likewise */
    ARRAY(struct cpContact) contacts;
    ARRAY(Link) links;
    ARRAY(cpConstraint *) constraints;
};

Solver *solver_create(void) {
    return memory_zeroed(1, sizeof(Solver));
}

void solver_destroy(Solver *solver) {
    array_free(&solver->bodies);
    array_free(&solver->speeds);
    array_free(&solver->meetings);
    array_free(&solver->manifolds);
    array_free(&solver->contacts);
    array_free(&solver->links);
    array_free(&solver->constraints);
    free(solver);
}

void outlines_meet(cpShape *other, cpShape *own, uint32_t *hint, Meeting *meeting) {
    /* A contact's hash is made of these and its corners' numbers, by products and exclusive ors. So
     * its low half is the same whatever the size of a pointer. */
    other->hashid = 1009;
    own->hashid = 2003;
    struct cpContact contacts[MAX_CONTACT_POINTS];
    struct cpCollisionInfo info = cpCollide(other, own, *hint, contacts);
    bool swapped = info.a == own;
    *hint = info.id;
    meeting->count = info.count;
    meeting->normal = swapped ? cpvneg(info.n) : info.n;
    for (int i = 0; i < info.count; i++) {
        meeting->points[i].on_other = swapped ? contacts[i].r2 : contacts[i].r1;
        meeting->points[i].on_body = swapped ? contacts[i].r1 : contacts[i].r2;
        meeting->points[i].feature = (uint32_t)contacts[i].hash;
    }
}

/* ---- Filling in ---- */

static void fill_body(cpBody *cp_body, const Body *body) {
    cp_body->m_inv = 1 / body->mass;
    cp_body->i_inv = 1 / body->moment;
    cp_body->p = body->centre;
    cp_body->a = body->radians;
    cp_body->v = body->velocity;
    cp_body->w = body->spin;
    cp_body->cog = cp_body->v_bias = cpvzero;
    cp_body->w_bias = 0;
    cpVect rotation = body->rotation;
    cp_body->transform = cpTransformNew(rotation.x, rotation.y, -rotation.y, rotation.x, 0, 0);
}

static ALWAYS_INLINE void fill_arbiter(cpArbiter *arbiter, const Manifold *manifold,
                                       struct cpContact *contacts) {
    arbiter->state = CP_ARBITER_STATE_NORMAL;
    arbiter->body_a = manifold->other;
    arbiter->body_b = manifold->body;
    arbiter->n = manifold->normal;
    arbiter->e = 0;
    arbiter->u = manifold->friction;
    arbiter->surface_vr = cpvmult(cpvperp(manifold->normal), -manifold->surface_speed);
    arbiter->count = manifold->count;
    arbiter->contacts = contacts;
}

static void add_manifold(Solver *solver, const Meeting *meeting) {
    Manifold *manifold = &solver->manifolds.items[solver->manifolds.count++];
    *manifold =
        (Manifold){meeting->other ? &solver->bodies.items[meeting->other->place] : &solver->ground,
                   &solver->bodies.items[meeting->body->place],
                   meeting->normal,
                   meeting->friction,
                   meeting->surface_speed,
                   meeting->count};
    struct cpContact *contacts = &solver->contacts.items[solver->contacts.count];
    solver->contacts.count += meeting->count;
    for (int i = 0; i < meeting->count; i++) {
        contacts[i].r1 = cpvsub(meeting->points[i].on_other, manifold->other->p);
        contacts[i].r2 = cpvsub(meeting->points[i].on_body, manifold->body->p);
        contacts[i].jnAcc = meeting->loads[i].push * solver->share;
        contacts[i].jtAcc = meeting->loads[i].rub * solver->share;
    }
    cpArbiter arbiter;
    fill_arbiter(&arbiter, manifold, contacts);
    cpArbiterPreStep(&arbiter, solver->tick_seconds, SLOP, CORRECTION);
    for (int i = 0; i < meeting->count; i++) {
        double swelling = contacts[i].bias * solver->island->swelling * (1 / CORRECTION);
        contacts[i].bounce = -meeting->points[i].least_speed - lesser(swelling, FASTEST_SWELLING);
    }
}

static void fill_manifolds(Solver *solver) {
    size_t count = solver->island->meetings.count;
    array_reserve(&solver->meetings, count);
    array_reserve(&solver->manifolds, count);
    array_reserve(&solver->contacts, count * MAX_CONTACT_POINTS);
    solver->meetings.count = count;
    solver->manifolds.count = solver->contacts.count = 0;
    size_t lanes = (size_t)clamp((double)count / SHORTEST_LANE, 1, MOST_LANES);
    const Meeting *const *next = solver->island->meetings.items;
    for (size_t lane = 0; lane < lanes; lane++)
        for (size_t at = lane; at < count; at += lanes)
            solver->meetings.items[at] = *next++;
    array_each (meeting, &solver->meetings)
        add_manifold(solver, *meeting);
}

static cpBody *end_of(Solver *solver, Link *link, const Joint *joint, int end) {
    const Body *body = joint->ends[end];
    if (body && body->collider.yields) return &solver->bodies.items[body->place];
    link->post = (cpBody){.p = joint->anchors[end], .transform = cpTransformIdentity};
    if (body) fill_body(&link->post, body);
    return &link->post;
}

static void add_constraint(Solver *solver, cpConstraint *constraint) {
    /* An impossible tangle of joints would pull harder in each step, until it overflowed. */
    constraint->maxForce = MAX_IMPULSE;
    array_push(&solver->constraints, constraint);
}

static void fill_link(Solver *solver, Link *link, const Joint *joint) {
    cpBody *a = end_of(solver, link, joint, 0);
    cpBody *b = end_of(solver, link, joint, 1);
    cpVect on_a = cpvsub(joint->anchors[0], joint->ends[0]->balance);
    cpVect on_b = joint->ends[1] ? cpvsub(joint->anchors[1], joint->ends[1]->balance) : cpvzero;
    cpVect impulse = cpvmult(joint->impulse, solver->share);
    switch (joint->type) {
    case JOINT_ROD:
        cpPinJointInit(&link->rod, a, b, on_a, on_b);
        link->rod.dist = joint->length;
        link->rod.jnAcc = impulse.x;
        break;
    case JOINT_ROPE:
        cpSlideJointInit(&link->rope, a, b, on_a, on_b, 0, joint->length)->jnAcc = impulse.x;
        break;
    case JOINT_SPRING:
        cpDampedSpringInit(&link->spring, a, b, on_a, on_b, joint->length,
                           joint_stable_stiffness(joint), joint->damping);
        break;
    default: cpPivotJointInit(&link->pivot, a, b, on_a, on_b)->jAcc = impulse;
    }
    add_constraint(solver, &link->any);
    link->is_locked = joint->type == JOINT_WELD && a->i_inv + b->i_inv > 0;
    if (!link->is_locked) return;
    cpGearJointInit(&link->lock, a, b, joint->twist, 1)->jAcc =
        joint->twist_impulse * solver->share;
    add_constraint(solver, &link->lock.constraint);
}

static void fill(Solver *solver) {
    const Island *island = solver->island;
    array_reserve(&solver->bodies, island->bodies.count);
    array_reserve(&solver->speeds, island->bodies.count);
    solver->bodies.count = island->bodies.count;
    for (size_t i = 0; i < island->bodies.count; i++)
        fill_body(&solver->bodies.items[i], island->bodies.items[i]);
    solver->ground.v = solver->ground.v_bias = cpvzero;
    solver->ground.w = solver->ground.w_bias = 0;
    fill_manifolds(solver);
    array_reserve(&solver->links, island->joints.count);
    solver->links.count = island->joints.count;
    solver->constraints.count = 0;
    for (size_t i = 0; i < island->joints.count; i++)
        fill_link(solver, &solver->links.items[i], island->joints.items[i]);
}

/* ---- A substep ---- */

static void accelerate(cpBody *cp_body, const Body *body, double gravity, double seconds) {
    const BodySettings *settings = body_settings(body);
    double kept = settings->damping > 0 ? exp(-settings->damping * seconds) : 1;
    cpVect pull = cpvmult(body->force, cp_body->m_inv);
    pull.y += gravity * settings->gravity_scale;
    cp_body->v = cpvadd(cpvmult(cp_body->v, kept), cpvmult(pull, seconds));
    cp_body->w = cp_body->w * kept + body->torque * cp_body->i_inv * seconds;
}

static void damp_sway(cpBody *cp_body, const Body *body) {
    if (!body->stacked || cpvlengthsq(cp_body->v) >= SWAY_SPEED * SWAY_SPEED) return;
    cp_body->v = cpvmult(cp_body->v, SWAY_KEPT);
    cp_body->w *= SWAY_KEPT;
}

static ALWAYS_INLINE void each_arbiter(Solver *solver, void (*apply)(cpArbiter *)) {
    struct cpContact *contacts = solver->contacts.items;
    const Manifold *manifold = solver->manifolds.items;
    for (size_t left = solver->manifolds.count; left > 0; left--, manifold++) {
        cpArbiter arbiter;
        fill_arbiter(&arbiter, manifold, contacts);
        apply(&arbiter);
        contacts += manifold->count;
    }
}

static void apply_last_impulse(cpArbiter *arbiter) {
    cpArbiterApplyCachedImpulse(arbiter, 1);
}

static void iterate(Solver *solver, int count) {
    for (; count > 0; count--) {
        each_arbiter(solver, cpArbiterApplyImpulse);
        array_each (constraint, &solver->constraints)
            (*constraint)->klass->applyImpulse(*constraint, solver->seconds);
    }
}

/* Notes the speeds, and gives whether they are what they were when it last did. */
static bool speeds_have_settled(Solver *solver) {
    bool settled = true;
    for (size_t i = 0; i < solver->bodies.count; i++) {
        const cpBody *cp_body = &solver->bodies.items[i];
        Speeds now = {cpvadd(cp_body->v, cp_body->v_bias), cp_body->w + cp_body->w_bias};
        Speeds *before = &solver->speeds.items[i];
        settled =
            settled && cpvnear(now.velocity, before->velocity, SOLVED_SPEED) &&
            fabs(now.spin - before->spin) * solver->island->bodies.items[i]->reach < SOLVED_SPEED;
        *before = now;
    }
    return settled;
}

static void converge(Solver *solver) {
    int left = solver->island->most_iterations;
    if (left > 2 * ITERATIONS_A_ROUND) {
        for (size_t i = 0; i < solver->bodies.count; i++)
            solver->speeds.items[i] = (Speeds){.spin = INFINITY};
        speeds_have_settled(solver);
    }
    for (; left > 2 * ITERATIONS_A_ROUND; left -= ITERATIONS_A_ROUND) {
        iterate(solver, ITERATIONS_A_ROUND);
        if (speeds_have_settled(solver)) return;
    }
    iterate(solver, left);
}

/* Only joints look at a body's new place within a tick. Contacts stay as they were found. */
static void advance(cpBody *cp_body, double seconds) {
    cp_body->p = cpvadd(cp_body->p, cpvmult(cpvadd(cp_body->v, cp_body->v_bias), seconds));
    cp_body->a += (cp_body->w + cp_body->w_bias) * seconds;
}

static void follow_turns(Solver *solver) {
    for (size_t i = 0; i < solver->bodies.count; i++)
        if (solver->island->bodies.items[i]->joints.count)
            solver->bodies.items[i].transform = cpTransformRotate(solver->bodies.items[i].a);
    array_each (link, &solver->links) {
        if (link->any.a != &link->post && link->any.b != &link->post) continue;
        advance(&link->post, solver->seconds);
        if (link->post.w != 0) link->post.transform = cpTransformRotate(link->post.a);
    }
}

static void take_substep(Solver *solver, double gravity) {
    array_each (constraint, &solver->constraints)
        (*constraint)->klass->preStep(*constraint, solver->seconds);
    for (size_t i = 0; i < solver->bodies.count; i++)
        accelerate(&solver->bodies.items[i], solver->island->bodies.items[i], gravity,
                   solver->seconds);
    each_arbiter(solver, apply_last_impulse);
    array_each (constraint, &solver->constraints)
        (*constraint)->klass->applyCachedImpulse(*constraint, 1);
    if (solver->manifolds.count || solver->constraints.count) converge(solver);
    array_each (cp_body, &solver->bodies)
        advance(cp_body, solver->seconds);
}

/* ---- Taking the results, within what the next step and a save can work with ---- */

static void take_motion(Body *body, const cpBody *cp_body) {
    const double furthest = MAX_SPEED * TICK_SECONDS;
    const double most_turn = MAX_SPIN * RADIANS_PER_DEGREE * TICK_SECONDS;
    cpVect stride = cpvsub(cp_body->p, body->centre);
    body->stride = cpv(clamp(stride.x, -furthest, furthest), clamp(stride.y, -furthest, furthest));
    body->turn = clamp(cp_body->a - body->radians, -most_turn, most_turn);
    body->velocity = cp_body->v;
    body->spin = cp_body->w;
    body_limit_speed(body);
}

/* What is kept is for a whole tick, since the next may have other substeps. */
static double impulse_to_keep(const Solver *solver, double impulse) {
    double whole = impulse * solver->island->substeps;
    return fabs(whole) <= MAX_IMPULSE ? whole : 0;
}

static void take_loads(const Solver *solver) {
    const struct cpContact *contact = solver->contacts.items;
    array_each (each, &solver->meetings) {
        const Meeting *meeting = *each;
        for (int i = 0; i < meeting->count; i++, contact++) {
            meeting->loads[i].push = impulse_to_keep(solver, contact->jnAcc);
            meeting->loads[i].rub = impulse_to_keep(solver, contact->jtAcc);
        }
    }
}

static void take_impulses(const Solver *solver, const Link *link, Joint *joint) {
    cpVect impulse = cpvzero;
    if (joint->type <= JOINT_WELD) impulse = link->pivot.jAcc;
    if (joint->type == JOINT_ROD) impulse.x = link->rod.jnAcc;
    if (joint->type == JOINT_ROPE) impulse.x = link->rope.jnAcc;
    joint->impulse = cpv(impulse_to_keep(solver, impulse.x), impulse_to_keep(solver, impulse.y));
    joint->twist_impulse = link->is_locked ? impulse_to_keep(solver, link->lock.jAcc) : 0;
}

void solver_solve(Solver *solver, const Island *island, double gravity, double seconds) {
    solver->island = island;
    solver->tick_seconds = seconds;
    solver->seconds = seconds / island->substeps;
    solver->share = 1.0 / island->substeps;
    fill(solver);
    for (size_t i = 0; i < island->bodies.count; i++)
        damp_sway(&solver->bodies.items[i], island->bodies.items[i]);
    for (int substep = 0; substep < island->substeps; substep++) {
        if (substep > 0 && island->joints.count) follow_turns(solver);
        take_substep(solver, gravity);
    }
    for (size_t i = 0; i < island->bodies.count; i++)
        take_motion(island->bodies.items[i], &solver->bodies.items[i]);
    take_loads(solver);
    for (size_t i = 0; i < island->joints.count; i++)
        take_impulses(solver, &solver->links.items[i], island->joints.items[i]);
}
