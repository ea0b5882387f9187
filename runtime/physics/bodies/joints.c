/* Joints between two bodies, or between a body and the world. */
#include "physics/bodies/body_state.h"
#include "world/persist/dormant.h"

#include <math.h>
#include <string.h>

enum { MAX_JOINTS_EACH = 1000 };

static const char *const TYPES[] = {"pivot", "weld", "rod", "rope", "spring", NULL};

#define REACH_RANGE .min = -MAX_JOINT_REACH, .max = MAX_JOINT_REACH

const Property JOINT_FIELDS[] = {
    {"type", PROPERTY_ENUM, "What it allows.", .choices = TYPES},
    {"to", PROPERTY_ACTOR, "The other body's actor. Without one it holds on to the world."},
    {"x", PROPERTY_NUMBER, "Where it holds this body, from its centre.", REACH_RANGE,
     .handle = DRAG_X},
    {"y", PROPERTY_NUMBER, "The y of where it holds this body.", REACH_RANGE, .handle = DRAG_Y},
    {"to_x", PROPERTY_NUMBER,
     "The far end of a rod, rope or spring: from the other body's centre, or else from this one's.",
     REACH_RANGE},
    {"to_y", PROPERTY_NUMBER, "The y of the far end.", REACH_RANGE},
    {"length", PROPERTY_NUMBER, "Of a rod, rope or spring. 0 takes the present distance.",
     .max = MAX_JOINT_REACH},
    {"stiffness", PROPERTY_NUMBER, "A spring's force for each pixel.", "100", .max = MAX_FORCE},
    {"damping", PROPERTY_NUMBER, "A spring's resistance to speed.", "1", .max = MAX_FORCE},
};

const Property *joints_property(const Physics *physics) {
    return schema_property(physics->body_type->schema, "joints");
}

/* A save lists joints by their first ends, so a load gives each body this order again. */
static void list_joint(Body *body, Joint *joint) {
    array_push(&body->joints, joint);
    Joint **items = body->joints.items;
    size_t at = body->joints.count - 1;
    for (; at > 0 && compare_actor_ids(items[at - 1]->ends[0], joint->ends[0]) > 0; at--)
        items[at] = items[at - 1];
    items[at] = joint;
}

static void make(const Joint *plan) {
    Joint *joint = memory_copy(plan, sizeof *plan);
    for (int i = 0; i < 2 && joint->ends[i]; i++)
        list_joint(joint->ends[i], joint);
}

void joints_wake(Physics *physics, const Body *body) {
    array_each (joint, &body->joints)
        if (joint_far_end(*joint, body)) body_wake(physics, joint_far_end(*joint, body));
}

static void unmake(Physics *physics, Joint *joint) {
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
    Joint plan = {.ends = {body, other},
                  .declared = declared,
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
    make(&plan);
    body_wake(physics, body);
    if (other) body_wake(physics, other);
    return NULL;
}

bool body_join(Physics *physics, Body *body, ActorId other, Value record, Buffer *why) {
    if (!body->collider.position || (other.bits && !actor_alive(physics->world, other)))
        return true;
    const char *fault = join(physics, body, other, record, false);
    if (fault) buffer_append_text(why, fault);
    return !fault;
}

static void forget_dormant_joints(Bodies *bodies, ActorId actor) {
    size_t kept = 0;
    array_each (saved, &bodies->dormant_joints)
        if (saved->actors[0].bits != actor.bits && saved->actors[1].bits != actor.bits)
            bodies->dormant_joints.items[kept++] = *saved;
    bodies->dormant_joints.count = kept;
}

void body_unjoin(Physics *physics, Body *body, ActorId other) {
    if (!other.bits) forget_dormant_joints(physics->bodies, body->collider.base.actor);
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
        if (body->joints.items[i]->declared && body->joints.items[i]->ends[0] == body)
            unmake(physics, body->joints.items[i]);
    Value records = body_settings(body)->joints;
    for (size_t i = 0; i < value_count(records); i++)
        declare(physics, body, value_item(records, i));
}

bool joints_forbid_contact(const Body *body, const Body *other) {
    array_each (joint, &body->joints)
        if ((*joint)->type <= JOINT_WELD && joint_far_end(*joint, body) == other) return true;
    return false;
}

/* A spring that is too stiff for its masses would gain energy with each step. */
double joint_stable_stiffness(const Joint *joint) {
    double give = 0;
    for (int i = 0; i < 2 && joint->ends[i]; i++) {
        const Body *body = joint->ends[i];
        double lever_squared = cpvdistsq(joint->anchors[i], body->balance);
        give += (double)body->joints.count * (1 / body->mass + lever_squared / body->moment);
    }
    return lesser(joint->stiffness, TICKS_PER_SECOND * TICKS_PER_SECOND / give);
}

bool joint_is_dormant(const Physics *physics, const SavedJoint *saved) {
    bool waits = false;
    for (int i = 0; i < 2 && saved->actors[i].bits; i++) {
        if (body_of(physics, saved->actors[i])) continue;
        waits = world_is_dormant(physics->world, actor_serial(saved->actors[i]),
                                 physics->body_type->name);
        if (!waits) return false;
    }
    return waits;
}

void joint_restore(Physics *physics, const SavedJoint *saved) {
    if (joint_is_dormant(physics, saved)) array_push(&physics->bodies->dormant_joints, *saved);
    Joint joint = saved->joint;
    Body *body = joint.ends[0] = body_of(physics, saved->actors[0]);
    Body *other = joint.ends[1] = body_of(physics, saved->actors[1]);
    if (!body || other == body || (saved->actors[1].bits && !other)) return;
    if (!is_full(body) && !is_full(other)) make(&joint);
}
