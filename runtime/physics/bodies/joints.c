/* Joints between two bodies, or between a body and the world. */
#include "physics/bodies/body_state.h"

#include <math.h>
#include <string.h>

enum { JOINT_PIVOT, JOINT_WELD, JOINT_ROD, JOINT_ROPE, JOINT_SPRING, JOINT_TYPE_COUNT };
enum { MAX_JOINTS_EACH = 1000 };

static const char *const TYPES[] = {"pivot", "weld", "rod", "rope", "spring", NULL};

#define REACH_RANGE .min = -MAX_JOINT_REACH, .max = MAX_JOINT_REACH

const Property JOINT_FIELDS[] = {
    {"type", PROPERTY_ENUM, "What it allows.", .choices = TYPES},
    {"to", PROPERTY_ACTOR, "The other body's actor. Without one it holds on to the world."},
    {"x", PROPERTY_NUMBER, "Where it holds this body, from its centre.", REACH_RANGE},
    {"y", PROPERTY_NUMBER, "Likewise.", REACH_RANGE},
    {"to_x", PROPERTY_NUMBER,
     "The far end of a rod, rope or spring: from the other body's centre, or else from this one's.",
     REACH_RANGE},
    {"to_y", PROPERTY_NUMBER, "Likewise.", REACH_RANGE},
    {"length", PROPERTY_NUMBER, "Of a rod, rope or spring. 0 takes the present distance.",
     .max = MAX_JOINT_REACH},
    {"stiffness", PROPERTY_NUMBER, "A spring's force for each pixel.", "100", .max = MAX_FORCE},
    {"damping", PROPERTY_NUMBER, "A spring's resistance to speed.", "1", .max = MAX_FORCE},
};

/* All that a save needs. An anchor is in its body's own space, or in the world. */
typedef struct {
    int type;
    bool declared; /* by the `joints` property */
    cpVect anchors[2];
    double length, stiffness, damping, twist;
} JointPlan;

struct Joint {
    JointPlan plan;
    Body *ends[2];            /* the second is NULL for the world */
    cpConstraint *constraint; /* NULL unless it is in the space */
    cpConstraint *lock;       /* a weld's second */
    cpBody *post; /* stands for the world; one for all would have a long list of joints */
};

const Property *joints_property(const Physics *physics) {
    return schema_property(physics->body_type->schema, "joints");
}

static Body *joint_far_end(const Joint *joint, const Body *body) {
    return joint->ends[joint->ends[0] == body];
}

static void make(Physics *physics, Body *body, Body *other, JointPlan plan) {
    Joint *joint = memory_zeroed(1, sizeof *joint);
    *joint = (Joint){plan, {body, other}};
    for (int i = 0; i < 2 && joint->ends[i]; i++) {
        array_push(&joint->ends[i]->joints, joint);
        body_wake(physics, joint->ends[i]);
    }
}

void joint_forget(Joint *joint) {
    joint->constraint = joint->lock = NULL;
    joint->post = NULL;
}

static void disengage(Bodies *bodies, Joint *joint) {
    cpConstraint *constraints[] = {joint->constraint, joint->lock};
    for (int i = 0; i < 2 && constraints[i]; i++) {
        cpSpaceRemoveConstraint(bodies->space, constraints[i]);
        cpConstraintFree(constraints[i]);
    }
    if (joint->post) space_discard(bodies, joint->post);
    joint_forget(joint);
}

void joints_disengage(Physics *physics, Body *body) {
    array_each (joint, &body->joints)
        disengage(physics->bodies, *joint);
}

void joints_wake(Physics *physics, const Body *body) {
    array_each (joint, &body->joints)
        if (joint_far_end(*joint, body)) body_wake(physics, joint_far_end(*joint, body));
}

static void unmake(Physics *physics, Joint *joint) {
    disengage(physics->bodies, joint);
    for (int end = 0; end < 2 && joint->ends[end]; end++) {
        Body *body = joint->ends[end];
        size_t kept = 0;
        array_each (each, &body->joints)
            if (*each != joint) body->joints.items[kept++] = *each;
        body->joints.count = kept;
        body_wake(physics, body);
    }
    free(joint);
}

static double number_in(Value record, const char *field) {
    return value_as_number(value_field(record, field));
}

static Body *body_of(const Physics *physics, ActorId actor) {
    Collider *collider = collider_find(physics, actor);
    return collider && collider->is_body ? (Body *)collider : NULL;
}

static bool is_full(const Body *body) {
    return body && body->joints.count >= MAX_JOINTS_EACH;
}

/* Gives what is wrong, or NULL. */
static const char *join(Physics *physics, Body *body, ActorId actor, Value record, bool declared) {
    Body *other = body_of(physics, actor);
    if (actor.bits && !other) return "the other actor has no Physics";
    if (other == body) return "a body cannot be joined to itself";
    if (is_full(body) || is_full(other)) return "a body can have 1000 joints";
    physics_catch_up(physics);
    JointPlan plan = {.declared = declared,
                      .anchors = {cpv(number_in(record, "x"), number_in(record, "y")),
                                  cpv(number_in(record, "to_x"), number_in(record, "to_y"))},
                      .length = number_in(record, "length"),
                      .stiffness = number_in(record, "stiffness"),
                      .damping = number_in(record, "damping"),
                      .twist = (other ? other->radians : 0) - body->radians};
    while (strcmp(TYPES[plan.type], value_text(value_field(record, "type"))) != 0)
        plan.type++;
    cpTransform far = other ? cpTransformRigid(vector_of(other->collider.at), other->radians)
                            : cpTransformIdentity;
    cpVect near_end = body_to_world(body, plan.anchors[0]);
    if (plan.type == JOINT_PIVOT || plan.type == JOINT_WELD)
        plan.anchors[1] = cpTransformPoint(cpTransformRigidInverse(far), near_end);
    else if (!other)
        plan.anchors[1] = cpvadd(plan.anchors[1], vector_of(body->collider.at));
    if (plan.length == 0) plan.length = cpvdist(near_end, cpTransformPoint(far, plan.anchors[1]));
    if (plan.length > MAX_JOINT_REACH || (other && cpvlength(plan.anchors[1]) > MAX_JOINT_REACH))
        return "a joint can reach 100000 pixels";
    make(physics, body, other, plan);
    return NULL;
}

bool body_join(Physics *physics, Body *body, ActorId other, Value record, Buffer *why) {
    if (!body->collider.position || (other.bits && !actor_alive(physics->world, other)))
        return true;
    const char *fault = join(physics, body, other, record, false);
    if (fault) buffer_append_text(why, fault);
    return !fault;
}

void body_unjoin(Physics *physics, Body *body, ActorId other) {
    for (size_t i = body->joints.count; i-- > 0;) {
        const Body *far = joint_far_end(body->joints.items[i], body);
        if (!other.bits || (far && far->collider.base.actor.bits == other.bits))
            unmake(physics, body->joints.items[i]);
    }
}

static void declare(Physics *physics, Body *body, Value record) {
    World *world = physics->world;
    Value to = value_field(record, "to");
    const char *name = value_text(to);
    ActorId other = to.type == VALUE_ACTOR ? to.actor : NO_ACTOR;
    if (name && *name) other = world_find(world, name);
    const ComponentSpec *spec = component_baseline(world, &body->collider.base);
    if (name && *name && !other.bits) {
        report_error(world->diagnostics, spec->source, "a Joint's actor '%s' is not there", name);
        return;
    }
    const char *fault = join(physics, body, other, record, true);
    if (fault) report_error(world->diagnostics, spec->source, "cannot make a Joint: %s", fault);
}

void joints_declare(Physics *physics, Body *body) {
    for (size_t i = body->joints.count; i-- > 0;)
        if (body->joints.items[i]->plan.declared && body->joints.items[i]->ends[0] == body)
            unmake(physics, body->joints.items[i]);
    Value records = body_settings(body)->joints;
    for (size_t i = 0; i < value_count(records); i++)
        declare(physics, body, value_item(records, i));
}

bool joints_forbid_contact(const Body *body, const Body *other) {
    array_each (joint, &body->joints)
        if ((*joint)->plan.type <= JOINT_WELD && joint_far_end(*joint, body) == other) return true;
    return false;
}

/* A spring that is too stiff for its masses would gain energy with each step. */
static double stable_stiffness(const Joint *joint) {
    double give = 0;
    for (int i = 0; i < 2 && joint->ends[i]; i++) {
        const Body *body = joint->ends[i];
        double lever_squared = cpvdistsq(joint->plan.anchors[i], body->balance);
        give += (double)body->joints.count * (1 / body->mass + lever_squared / body->moment);
    }
    return lesser(joint->plan.stiffness, TICKS_PER_SECOND * TICKS_PER_SECOND / give);
}

static cpConstraint *new_constraint(const JointPlan *plan, cpBody *const cp_bodies[2],
                                    const cpVect anchors[2]) {
    switch (plan->type) {
    case JOINT_ROPE:
        return cpSlideJointNew(cp_bodies[0], cp_bodies[1], anchors[0], anchors[1], 0, plan->length);
    case JOINT_SPRING:
        return cpDampedSpringNew(cp_bodies[0], cp_bodies[1], anchors[0], anchors[1], plan->length,
                                 0, plan->damping);
    case JOINT_ROD: {
        cpConstraint *rod = cpPinJointNew(cp_bodies[0], cp_bodies[1], anchors[0], anchors[1]);
        cpPinJointSetDist(rod, plan->length);
        return rod;
    }
    default: return cpPivotJointNew2(cp_bodies[0], cp_bodies[1], anchors[0], anchors[1]);
    }
}

static cpConstraint *add_constraint(Bodies *bodies, Joint *joint, cpConstraint *constraint) {
    cpConstraintSetUserData(constraint, joint);
    cpConstraintSetCollideBodies(constraint, joint->plan.type > JOINT_WELD);
    /* An impossible tangle of joints would pull harder in each step, until it overflowed. */
    cpConstraintSetMaxForce(constraint, MAX_IMPULSE);
    return cpSpaceAddConstraint(bodies->space, constraint);
}

/* Chipmunk aborts on a constraint between two things that cannot give way. */
static void engage(Bodies *bodies, Joint *joint) {
    const JointPlan *plan = &joint->plan;
    const Body *body = joint->ends[0];
    const Body *other = joint->ends[1];
    if (!body->collider.yields && !(other && other->collider.yields)) return;
    if (!other) joint->post = space_add_static(bodies, plan->anchors[1]);
    cpBody *cp_bodies[] = {body->cp_body, other ? other->cp_body : joint->post};
    cpVect anchors[] = {cpvsub(plan->anchors[0], body->balance),
                        other ? cpvsub(plan->anchors[1], other->balance) : cpvzero};
    joint->constraint = add_constraint(bodies, joint, new_constraint(plan, cp_bodies, anchors));
    bool can_turn = isfinite(body->moment) || (other && isfinite(other->moment));
    if (plan->type == JOINT_WELD && can_turn)
        joint->lock = add_constraint(bodies, joint,
                                     cpGearJointNew(cp_bodies[0], cp_bodies[1], plan->twist, 1));
}

void joints_engage(Physics *physics, Body *body) {
    array_each (each, &body->joints) {
        Joint *joint = *each;
        if (!joint->constraint) engage(physics->bodies, joint);
        if (!joint->constraint || joint->plan.type != JOINT_SPRING) continue;
        double stiffness = stable_stiffness(joint);
        if (stiffness != cpDampedSpringGetStiffness(joint->constraint))
            cpDampedSpringSetStiffness(joint->constraint, stiffness);
    }
}

static void save_joint(const Joint *joint, Buffer *out) {
    const JointPlan *plan = &joint->plan;
    for (int i = 0; i < 2; i++) {
        buffer_put_unsigned(out, joint->ends[i] ? joint->ends[i]->collider.base.actor.bits : 0);
        buffer_put_double(out, plan->anchors[i].x);
        buffer_put_double(out, plan->anchors[i].y);
    }
    buffer_put_unsigned(out, plan->type);
    buffer_put_unsigned(out, plan->declared);
    buffer_put_double(out, plan->length);
    buffer_put_double(out, plan->stiffness);
    buffer_put_double(out, plan->damping);
    buffer_put_double(out, plan->twist);
}

void joints_save(Physics *physics, Buffer *out) {
    const ComponentList *bodies = type_instances(physics->body_type);
    array_each (entry, bodies) {
        Body *body = (Body *)entry->component;
        array_each (joint, &body->joints) {
            if ((*joint)->ends[0] != body) continue;
            buffer_put_unsigned(out, true);
            save_joint(*joint, out);
        }
    }
    buffer_put_unsigned(out, false);
}

void joints_load(Physics *physics, Reader *in) {
    while (reader_unsigned(in)) {
        JointPlan plan;
        ActorId actors[2];
        for (int i = 0; i < 2; i++) {
            actors[i].bits = reader_unsigned(in);
            double limit = actors[i].bits ? MAX_JOINT_REACH : 2 * COORDINATE_LIMIT;
            plan.anchors[i].x = reader_finite(in, limit);
            plan.anchors[i].y = reader_finite(in, limit);
        }
        plan.type = (int)(reader_unsigned(in) % JOINT_TYPE_COUNT);
        plan.declared = reader_unsigned(in);
        plan.length = fabs(reader_finite(in, MAX_JOINT_REACH));
        plan.stiffness = fabs(reader_finite(in, MAX_FORCE));
        plan.damping = fabs(reader_finite(in, MAX_FORCE));
        plan.twist = reader_finite(in, COORDINATE_LIMIT);
        Body *body = body_of(physics, actors[0]);
        Body *other = body_of(physics, actors[1]);
        if (in->failed || !body || other == body || (actors[1].bits && !other)) continue;
        if (!is_full(body) && !is_full(other)) make(physics, body, other, plan);
    }
}
