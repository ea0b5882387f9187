#include "physics/bodies/solver/joint_solver.h"

/* A joint needs whole cpBodies, which borrow the bodies' speeds for each step. */
struct End {
    cpBody body;
    Motion *motion;
    const Stance *stance;
};

/* A joint's constraints, and a stand-in for an end that does not give way. */
struct Link {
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
};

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

static void fill_ends(JointSolver *solver, const Solving *solving) {
    const Island *island = solving->island;
    array_reserve(&solver->ends, island->bodies.count);
    array_reserve(&solver->end_places, island->bodies.count);
    for (size_t i = 0; i < island->bodies.count; i++) {
        if (!island->bodies.items[i]->joints.count) continue;
        solver->end_places.items[i] = (uint32_t)solver->ends.count;
        End *end = &solver->ends.items[solver->ends.count++];
        fill_body(&end->body, island->bodies.items[i]);
        end->motion = &solving->motions[i];
        end->stance = &solving->stances[i];
    }
}

static cpBody *end_of(JointSolver *solver, Link *link, const Joint *joint, int end) {
    const Body *body = joint->ends[end];
    if (body && body->collider.yields)
        return &solver->ends.items[solver->end_places.items[body->place]].body;
    link->post = (cpBody){.p = joint->anchors[end], .transform = cpTransformIdentity};
    if (body) fill_body(&link->post, body);
    return &link->post;
}

static void add_constraint(JointSolver *solver, cpConstraint *constraint) {
    /* An impossible tangle of joints would pull harder in each step, until it overflowed. */
    constraint->maxForce = MAX_IMPULSE;
    array_push(&solver->constraints, constraint);
}

static void fill_link(JointSolver *solver, Link *link, const Joint *joint, double share) {
    cpBody *a = end_of(solver, link, joint, 0);
    cpBody *b = end_of(solver, link, joint, 1);
    cpVect on_a = cpvsub(joint->anchors[0], joint->ends[0]->balance);
    cpVect on_b = joint->ends[1] ? cpvsub(joint->anchors[1], joint->ends[1]->balance) : cpvzero;
    cpVect impulse = cpvmult(joint->impulse, share);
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
    cpGearJointInit(&link->lock, a, b, joint->twist, 1)->jAcc = joint->twist_impulse * share;
    add_constraint(solver, &link->lock.constraint);
}

void joint_solver_fill(JointSolver *solver, const Solving *solving) {
    const Island *island = solving->island;
    solver->ends.count = solver->constraints.count = 0;
    if (island->joints.count) fill_ends(solver, solving);
    array_reserve(&solver->links, island->joints.count);
    solver->links.count = island->joints.count;
    for (size_t i = 0; i < island->joints.count; i++)
        fill_link(solver, &solver->links.items[i], island->joints.items[i], solving->share);
}

void joint_solver_follow_stances(JointSolver *solver, const Solving *solving) {
    array_each (end, &solver->ends) {
        end->body.p = end->stance->centre;
        end->body.a = end->stance->radians;
        end->body.transform = cpTransformRotate(end->body.a);
    }
    array_each (link, &solver->links) {
        cpBody *post = &link->post;
        if (link->any.a != post && link->any.b != post) continue;
        post->p = cpvadd(post->p, cpvmult(post->v, solving->seconds));
        post->a += post->w * solving->seconds;
        if (post->w != 0) post->transform = cpTransformRotate(post->a);
    }
}

static void borrow_speeds(JointSolver *solver) {
    array_each (end, &solver->ends) {
        end->body.v = end->motion->v;
        end->body.w = end->motion->w;
    }
}

static void return_speeds(JointSolver *solver) {
    array_each (end, &solver->ends) {
        end->motion->v = end->body.v;
        end->motion->w = end->body.w;
    }
}

/* A spring pulls in this step. */
void joint_solver_prepare(JointSolver *solver, const Solving *solving) {
    borrow_speeds(solver);
    array_each (constraint, &solver->constraints)
        (*constraint)->klass->preStep(*constraint, solving->seconds);
    return_speeds(solver);
}

void joint_solver_apply_last_impulses(JointSolver *solver) {
    borrow_speeds(solver);
    array_each (constraint, &solver->constraints)
        (*constraint)->klass->applyCachedImpulse(*constraint, 1);
    return_speeds(solver);
}

void joint_solver_iterate(JointSolver *solver, const Solving *solving, int count) {
    borrow_speeds(solver);
    for (; count > 0; count--)
        array_each (constraint, &solver->constraints)
            (*constraint)->klass->applyImpulse(*constraint, solving->seconds);
    return_speeds(solver);
}

static void take_impulses(const Island *island, const Link *link, Joint *joint) {
    cpVect impulse = cpvzero;
    if (joint->type <= JOINT_WELD) impulse = link->pivot.jAcc;
    if (joint->type == JOINT_ROD) impulse.x = link->rod.jnAcc;
    if (joint->type == JOINT_ROPE) impulse.x = link->rope.jnAcc;
    joint->impulse = cpv(impulse_to_keep(island, impulse.x), impulse_to_keep(island, impulse.y));
    joint->twist_impulse = link->is_locked ? impulse_to_keep(island, link->lock.jAcc) : 0;
}

void joint_solver_take_impulses(const JointSolver *solver, const Island *island) {
    for (size_t i = 0; i < island->joints.count; i++)
        take_impulses(island, &solver->links.items[i], island->joints.items[i]);
}

void joint_solver_free(JointSolver *solver) {
    array_free(&solver->ends);
    array_free(&solver->end_places);
    array_free(&solver->links);
    array_free(&solver->constraints);
}
