/* Runs Chipmunk's solver over this step's impacts and joints, to find how each body moves.
 *
 * The step is cut into substeps that share one set of contacts. Ten substeps of one pass each
 * hold a stack of twenty crates, where ten passes in one step let a stack of ten topple. */
#include "physics/body_state.h"

#include <math.h>

enum { SUBSTEPS = 10, BLOW_PASSES = 8 };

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

/* Each substep starts from the impulses of the last, which suits a steady load. A blow would be
 * struck again and again, so blows are taken first, and their impulses are not kept. */
static void take_blows(Bodies *bodies) {
    bodies->blows.count = 0;
    array_each (impact, &bodies->impacts)
        if (impact->is_blow) array_push(&bodies->blows, &impact->arbiter);
    for (int pass = 0; pass < BLOW_PASSES; pass++)
        array_each (blow, &bodies->blows)
            cpArbiterApplyImpulse(*blow);
    array_each (blow, &bodies->blows)
        for (int i = 0; i < (*blow)->count; i++)
            (*blow)->contacts[i].jnAcc = (*blow)->contacts[i].jtAcc = 0;
}

/* Its force and torque become what they add to its velocity in a substep. */
static void prepare_body(const Physics *physics, Body *body) {
    const BodySettings *settings = body_settings(body);
    cpBody *rigid = &body->rigid;
    bool yields = body->collider.yields;
    cpVect gravity = cpv(0, yields ? physics->world->gravity * settings->gravity_scale : 0);
    rigid->f = cpvmult(cpvadd(gravity, cpvmult(rigid->f, rigid->m_inv)), SUBSTEP_SECONDS);
    rigid->t *= rigid->i_inv * SUBSTEP_SECONDS;
    bool sways = body->stacked && cpvlengthsq(rigid->v) < SWAY_SPEED * SWAY_SPEED;
    body->stacked = false;
    if (yields && (sways || settings->damping > 0)) {
        double kept = sways ? SWAY_KEPT : 1;
        if (settings->damping > 0) kept *= exp(-settings->damping * TICK_SECONDS);
        rigid->v = cpvmult(rigid->v, kept);
        rigid->w *= kept;
    }
    rigid->v_bias = body->stride = cpvzero;
    rigid->w_bias = body->turn = 0;
}

static void substep(Bodies *bodies) {
    array_each (body, &bodies->stepping) {
        cpBody *rigid = &(*body)->rigid;
        rigid->v = cpvadd(rigid->v, rigid->f);
        rigid->w += rigid->t;
    }
    array_each (each, &bodies->constraints) {
        (*each)->klass->preStep(*each, SUBSTEP_SECONDS);
        (*each)->klass->applyCachedImpulse(*each, 1);
    }
    array_each (impact, &bodies->impacts)
        cpArbiterApplyCachedImpulse(&impact->arbiter, 1);
    array_each (each, &bodies->constraints)
        (*each)->klass->applyImpulse(*each, SUBSTEP_SECONDS);
    array_each (impact, &bodies->impacts)
        cpArbiterApplyImpulse(&impact->arbiter);
    array_each (each, &bodies->stepping) {
        Body *body = *each;
        body->stride = cpvadd(body->stride, body->rigid.v);
        body->turn += body->rigid.w;
    }
}

static void finish_body(Body *body) {
    cpBody *rigid = &body->rigid;
    cpVect stride =
        cpvadd(cpvmult(body->stride, SUBSTEP_SECONDS), cpvmult(rigid->v_bias, TICK_SECONDS));
    double turn = body->turn * SUBSTEP_SECONDS + rigid->w_bias * TICK_SECONDS;
    const double furthest = MAX_SPEED * TICK_SECONDS;
    body->stride = cpv(clamp(stride.x, -furthest, furthest), clamp(stride.y, -furthest, furthest));
    body->turn = clamp(turn, -100, 100);
    rigid->f = cpvzero;
    rigid->t = 0;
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
    for (int i = 0; i < GROUND_COUNT; i++)
        bodies->grounds[i] = (cpBody){.transform = cpTransformIdentity};
    array_each (impact, &bodies->impacts)
        prepare_impact(impact);
    array_each (body, &bodies->stepping)
        prepare_body(physics, *body);
    take_blows(bodies);
    for (int i = 0; i < SUBSTEPS; i++)
        substep(bodies);
    array_each (body, &bodies->stepping)
        finish_body(*body);
    array_each (impact, &bodies->impacts)
        remember(impact);
}
