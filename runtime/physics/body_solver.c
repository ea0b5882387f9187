/* Runs Chipmunk's solver over this step's impacts and joints, to find how each body moves.
 *
 * The step is cut into substeps that share one set of contacts. Substeps of one pass each hold a
 * stack of fifteen crates, where as many passes in one step let a stack of ten topple. */
#include "physics/body_state.h"

#include <math.h>

enum { SUBSTEPS = 8 };

#define SUBSTEP_SECONDS (TICK_SECONDS / SUBSTEPS)
/* How much of an overlap is undone in a step. */
#define CORRECTION 0.3
/* The solver leaves a stack slightly springy, so slow sway is damped, or it would never sleep. */
#define SWAY_SPEED 10.0
#define SWAY_KEPT 0.85

void body_limit_speed(Body *body) {
    cpBody *rigid = &body->rigid;
    const double max_spin = MAX_SPIN * RADIANS_PER_DEGREE;
    rigid->v =
        cpv(clamp(rigid->v.x, -MAX_SPEED, MAX_SPEED), clamp(rigid->v.y, -MAX_SPEED, MAX_SPEED));
    rigid->w = clamp(rigid->w, -max_spin, max_spin);
}

static void prepare_impact(Impact *impact) {
    cpArbiter *arbiter = &impact->arbiter;
    arbiter->contacts = impact->contacts;
    if (impact->other && arbiter->count == 2 && arbiter->u > 0)
        impact->owner->stacked = impact->other->stacked = true;
    /* Chipmunk's header names these last two the other way round. */
    cpArbiterPreStep(arbiter, TICK_SECONDS, impact->slop, CORRECTION);
    for (int i = 0; i < arbiter->count; i++)
        if (impact->gaps[i] > 0 && arbiter->e == 0)
            impact->contacts[i].bounce = impact->gaps[i] * TICKS_PER_SECOND;
}

/* Impacts that follow each other mostly share a body, and so must wait for each other. Taking
 * turns between distant runs of them lets the processor work on several at once. */
static void interleave(Bodies *bodies) {
    const size_t run = 64;
    const size_t batch = 4 * run;
    size_t count = bodies->impacts.count;
    bodies->arbiters.count = 0;
    for (size_t first = 0; first < count; first += batch)
        for (size_t offset = first; offset < first + run; offset++)
            for (size_t i = offset; i < count && i < first + batch; i += run)
                array_push(&bodies->arbiters, &bodies->impacts.items[i].arbiter);
}

static void apply_drag(Body *body) {
    cpBody *rigid = &body->rigid;
    double damping = body_settings(body)->damping;
    bool sways = body->stacked && cpvlengthsq(rigid->v) < SWAY_SPEED * SWAY_SPEED;
    body->stacked = false;
    double kept = sways ? SWAY_KEPT : 1;
    if (damping > 0) kept *= exp(-damping * TICK_SECONDS);
    rigid->v = cpvmult(rigid->v, kept);
    rigid->w *= kept;
}

static void start_motion(const Physics *physics, Body *body, Motion *motion) {
    cpBody *rigid = &body->rigid;
    *motion = (Motion){rigid};
    if (body->collider.yields) {
        cpVect gravity = cpv(0, physics->world->gravity * body_settings(body)->gravity_scale);
        motion->gain = cpvmult(cpvadd(gravity, cpvmult(rigid->f, rigid->m_inv)), SUBSTEP_SECONDS);
        motion->spin_gain = rigid->t * rigid->i_inv * SUBSTEP_SECONDS;
    }
    motion->free = rigid->v = cpvadd(rigid->v, motion->gain);
    motion->free_spin = rigid->w += motion->spin_gain;
    rigid->f = cpvzero;
    rigid->t = 0;
    if (body->joints.count)
        array_push(&physics->bodies->jointed, (Jointed){motion, rigid->p, rigid->a});
}

/* Joints see where each substep has taken their bodies, or a taut chain would shake itself apart.
 * They keep their own impulses, so what they do counts as part of a body's free motion. */
static void solve_joints(Bodies *bodies) {
    array_each (jointed, &bodies->jointed) {
        Motion *motion = jointed->motion;
        cpBody *rigid = motion->rigid;
        rigid->p = cpvadd(jointed->start, cpvmult(motion->sum, SUBSTEP_SECONDS));
        rigid->a = jointed->start_angle + motion->spin_sum * SUBSTEP_SECONDS;
        body_update_transform(rigid);
        motion->free = cpvsub(motion->free, rigid->v);
        motion->free_spin -= rigid->w;
    }
    array_each (each, &bodies->constraints) {
        (*each)->klass->preStep(*each, SUBSTEP_SECONDS);
        (*each)->klass->applyCachedImpulse(*each, 1);
    }
    array_each (each, &bodies->constraints)
        (*each)->klass->applyImpulse(*each, SUBSTEP_SECONDS);
    array_each (jointed, &bodies->jointed) {
        Motion *motion = jointed->motion;
        motion->free = cpvadd(motion->free, motion->rigid->v);
        motion->free_spin += motion->rigid->w;
    }
}

/* The impulses of all of a body's impacts add up to how far it is from its free motion, so the next
 * substep can start from them without going through the impacts. */
static void start_next_substep(Motion *motion) {
    cpBody *rigid = motion->rigid;
    cpVect velocity = rigid->v;
    cpVect held = cpvsub(velocity, motion->free);
    motion->sum = cpvadd(motion->sum, velocity);
    motion->free = cpvadd(velocity, motion->gain);
    rigid->v = cpvadd(motion->free, held);
    double spin = rigid->w;
    double spin_held = spin - motion->free_spin;
    motion->spin_sum += spin;
    motion->free_spin = spin + motion->spin_gain;
    rigid->w = motion->free_spin + spin_held;
}

static void finish_motion(Body *body, const Motion *motion) {
    cpBody *rigid = &body->rigid;
    cpVect stride = cpvadd(cpvmult(cpvadd(motion->sum, rigid->v), SUBSTEP_SECONDS),
                           cpvmult(rigid->v_bias, TICK_SECONDS));
    double turn = (motion->spin_sum + rigid->w) * SUBSTEP_SECONDS + rigid->w_bias * TICK_SECONDS;
    const double furthest = MAX_SPEED * TICK_SECONDS;
    const double most_turn = MAX_SPIN * RADIANS_PER_DEGREE * TICK_SECONDS;
    body->stride = cpv(clamp(stride.x, -furthest, furthest), clamp(stride.y, -furthest, furthest));
    body->turn = clamp(turn, -most_turn, most_turn);
    rigid->v_bias = cpvzero;
    rigid->w_bias = 0;
    body_limit_speed(body);
}

static void remember(const Impact *impact) {
    Touch *touch = &impact->owner->touches.items[impact->touch];
    for (int i = 0; i < touch->count; i++) {
        touch->push[i] = (float)clamp(impact->contacts[i].jnAcc, 0, MAX_IMPULSE);
        touch->rub[i] = (float)clamp(impact->contacts[i].jtAcc, -MAX_IMPULSE, MAX_IMPULSE);
    }
}

void bodies_solve(Physics *physics) {
    Bodies *bodies = physics->bodies;
    size_t count = bodies->stepping.count;
    for (int i = 0; i < GROUND_COUNT; i++)
        bodies->grounds[i] = (cpBody){.transform = cpTransformIdentity};
    array_each (impact, &bodies->impacts)
        prepare_impact(impact);
    array_each (body, &bodies->stepping)
        if ((*body)->collider.yields) apply_drag(*body);
    bodies_take_blows(bodies);
    array_reserve(&bodies->motions, count);
    bodies->motions.count = count;
    bodies->jointed.count = 0;
    for (size_t i = 0; i < count; i++)
        start_motion(physics, bodies->stepping.items[i], &bodies->motions.items[i]);
    interleave(bodies);
    array_each (arbiter, &bodies->arbiters)
        cpArbiterApplyCachedImpulse(*arbiter, 1);
    for (int substep = 1;; substep++) {
        if (bodies->constraints.count) solve_joints(bodies);
        array_each (arbiter, &bodies->arbiters)
            cpArbiterApplyImpulse(*arbiter);
        if (substep == SUBSTEPS) break;
        array_each (motion, &bodies->motions)
            start_next_substep(motion);
    }
    array_each (jointed, &bodies->jointed) {
        jointed->motion->rigid->p = jointed->start;
        jointed->motion->rigid->a = jointed->start_angle;
        body_update_transform(jointed->motion->rigid);
    }
    for (size_t i = 0; i < count; i++)
        finish_motion(bodies->stepping.items[i], &bodies->motions.items[i]);
    array_each (impact, &bodies->impacts)
        remember(impact);
}
