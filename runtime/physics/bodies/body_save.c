/* What a save holds of bodies and joints, beyond their properties. docs/file-formats.md has the
 * layout. Each part of format 2 follows where that of format 1 ended.
 *
 * Nothing that is read is used as an index or a pointer: a pair or a touch that names nothing is
 * never matched. So it is enough to hold each number within what a step can make. */
#include "base/hash.h"
#include "physics/bodies/body_state.h"
#include "physics/mover/mover.h"

#include <math.h>

enum { SAVED_AWAKE = 1, SAVED_QUEUED = 2, SAVED_CROWDED = 4, SAVED_MAYBE_EMBEDDED = 8 };
enum { SAVED_OVERLAPPED = 1, SAVED_HELD = 2 };
enum { NO_MORE_JOINTS, JOINT_WITHOUT_IMPULSES, JOINT_WITH_IMPULSES };

static uint64_t read_up_to(Reader *in, uint64_t most) {
    uint64_t number = reader_unsigned(in);
    if (number > most) in->failed = true;
    return in->failed ? 0 : number;
}

static void put_vector(Buffer *out, cpVect vector) {
    buffer_put_double(out, vector.x);
    buffer_put_double(out, vector.y);
}

static cpVect read_vector(Reader *in, double limit) {
    double x = reader_finite(in, limit);
    return cpv(x, reader_finite(in, limit));
}

/* ---- One body ---- */

static void put_pair(Buffer *out, const Pair *pair) {
    buffer_put_unsigned(out, pair->part);
    buffer_put_unsigned(out, pair->other.bits);
    buffer_put_unsigned(out, pair->other_part);
    buffer_put_unsigned(out, pair->hint);
    buffer_put_unsigned(out, pair->overlapped * SAVED_OVERLAPPED | pair->held * SAVED_HELD);
    buffer_put_unsigned(out, pair->load_count);
    for (int i = 0; i < pair->load_count; i++) {
        buffer_put_unsigned(out, pair->loads[i].feature);
        buffer_put_double(out, pair->loads[i].push);
        buffer_put_double(out, pair->loads[i].rub);
    }
}

static Pair read_pair(Reader *in) {
    Pair pair = {.part = (uint8_t)read_up_to(in, UINT8_MAX)};
    pair.other.bits = reader_unsigned(in);
    pair.other_part = (uint32_t)read_up_to(in, UINT32_MAX);
    pair.hint = (uint32_t)read_up_to(in, UINT32_MAX);
    uint64_t flags = read_up_to(in, SAVED_OVERLAPPED | SAVED_HELD);
    pair.overlapped = flags & SAVED_OVERLAPPED;
    pair.held = flags & SAVED_HELD;
    pair.load_count = (uint8_t)read_up_to(in, MAX_CONTACT_POINTS);
    for (int i = 0; i < pair.load_count; i++) {
        pair.loads[i].feature = (uint32_t)read_up_to(in, UINT32_MAX);
        pair.loads[i].push = reader_finite(in, MAX_IMPULSE);
        pair.loads[i].rub = reader_finite(in, MAX_IMPULSE);
    }
    return pair;
}

void body_save(const Body *body, Buffer *out) {
    buffer_put_unsigned(out, body->in_deadly);
    buffer_put_double(out, clamp(body->force.x, -MAX_IMPULSE, MAX_IMPULSE));
    buffer_put_double(out, clamp(body->force.y, -MAX_IMPULSE, MAX_IMPULSE));
    buffer_put_double(out, clamp(body->torque, -MAX_IMPULSE, MAX_IMPULSE));
    buffer_put_unsigned(out, body->touches.count);
    array_each (touch, &body->touches)
        buffer_put_unsigned(out, touch->other.bits);

    array_each (touch, &body->touches)
        buffer_put_unsigned(out, touch->age);
    buffer_put_unsigned(out, body_is_awake(body) * SAVED_AWAKE | body->queued * SAVED_QUEUED |
                                 body->crowded * SAVED_CROWDED |
                                 body->maybe_embedded * SAVED_MAYBE_EMBEDDED);
    buffer_put_unsigned(out, body->idle_ticks);
    put_vector(out, body->centre);
    buffer_put_double(out, body->radians);
    buffer_put_double(out, body->spin);
    buffer_put_unsigned(out, body->pairs.count);
    array_each (pair, &body->pairs)
        put_pair(out, pair);
}

static void read_motion(Body *body, Reader *in) {
    uint64_t flags = read_up_to(in, 2 * SAVED_MAYBE_EMBEDDED - 1);
    if (flags & SAVED_AWAKE) body->collider.base.flags |= COLLIDER_AWAKE;
    body->queued = flags & SAVED_QUEUED;
    body->crowded = flags & SAVED_CROWDED;
    body->maybe_embedded = flags & SAVED_MAYBE_EMBEDDED;
    body->idle_ticks = (int)read_up_to(in, TICKS_TO_SLEEP);
    body->centre = read_vector(in, 2 * COORDINATE_LIMIT);
    body->radians = reader_finite(in, MAX_IMPULSE);
    /* The property has been rounded on its way through degrees, unless the files changed it. */
    double spin = reader_finite(in, MAX_SPIN);
    if (fabs(spin - body->spin) < 1e-9) body->spin = spin;
    body->restored = true;
}

void body_load(Body *body, Reader *in) {
    body->in_deadly = reader_unsigned(in);
    body->force = read_vector(in, MAX_IMPULSE);
    body->torque = reader_finite(in, MAX_IMPULSE);
    for (size_t left = reader_count(in); left > 0 && !in->failed; left--)
        array_push(&body->touches, (Touch){{reader_unsigned(in)}, 0});
    if (!reader_left(in)) return;

    array_each (touch, &body->touches)
        touch->age = (int)read_up_to(in, TOUCH_MEMORY);
    read_motion(body, in);
    for (size_t left = reader_count(in); left > 0 && !in->failed; left--)
        array_push(&body->pairs, read_pair(in));
}

/* ---- Joints ---- */

static ActorId actor_of(const Body *body) {
    return body ? body->collider.base.actor : NO_ACTOR;
}

static void put_joint(Buffer *out, const Joint *joint, const ActorId actors[2]) {
    buffer_put_unsigned(out, JOINT_WITH_IMPULSES);
    for (int i = 0; i < 2; i++) {
        buffer_put_unsigned(out, actors[i].bits);
        put_vector(out, joint->anchors[i]);
    }
    buffer_put_unsigned(out, joint->type);
    buffer_put_unsigned(out, joint->declared);
    buffer_put_double(out, joint->length);
    buffer_put_double(out, joint->stiffness);
    buffer_put_double(out, joint->damping);
    buffer_put_double(out, joint->twist);
    put_vector(out, joint->impulse);
    buffer_put_double(out, joint->twist_impulse);
}

static void read_joint(Physics *physics, Reader *in, bool has_impulses) {
    Joint joint = {0};
    ActorId actors[2];
    for (int i = 0; i < 2; i++) {
        actors[i].bits = reader_unsigned(in);
        joint.anchors[i] = read_vector(in, actors[i].bits ? MAX_JOINT_REACH : 2 * COORDINATE_LIMIT);
    }
    joint.type = (int)read_up_to(in, JOINT_TYPE_COUNT - 1);
    joint.declared = read_up_to(in, 1);
    joint.length = fabs(reader_finite(in, MAX_JOINT_REACH));
    joint.stiffness = fabs(reader_finite(in, MAX_FORCE));
    joint.damping = fabs(reader_finite(in, MAX_FORCE));
    joint.twist = reader_finite(in, COORDINATE_LIMIT);
    if (has_impulses) {
        joint.impulse = read_vector(in, MAX_IMPULSE);
        joint.twist_impulse = reader_finite(in, MAX_IMPULSE);
    }
    if (!in->failed) joint_restore(physics, &(SavedJoint){joint, {actors[0], actors[1]}});
}

/* ---- What lets the sleeping bodies sleep ---- */

static void put_collider(Buffer *out, const Collider *collider) {
    put_vector(out, cpv(collider->box.left, collider->box.top));
    put_vector(out, cpv(collider->box.right, collider->box.bottom));
    buffer_put_unsigned(out, collider->blocking);
    buffer_put_name(out, collider->filter->layer_name);
    buffer_put_value(out, collider->filter->collides_with_names);
}

static void put_sleeper(Physics *physics, Buffer *out, const Body *body) {
    const BodySettings *settings = body_settings(body);
    put_collider(out, &body->collider);
    buffer_put_value(out, settings->points);
    const double numbers[] = {settings->kind,      settings->shape,   settings->fixed_rotation,
                              settings->can_sleep, settings->mass,    settings->gravity_scale,
                              settings->friction,  body->velocity.x,  body->velocity.y,
                              body->spin,          body->joints.count};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        buffer_put_double(out, numbers[i]);
    if (!body->collider.yields) return;
    tile_blocks_find(physics, padded_box(body->collider.box));
    array_each (block, &physics->bodies->blocks)
        buffer_put_unsigned(out, (*block)->key);
}

static uint64_t hash_and_empty(Buffer *facts, uint64_t hash) {
    hash = hash_bytes(buffer_text(facts), facts->size, hash);
    buffer_truncate(facts, 0);
    return hash;
}

/* A save takes from today's files whatever was at its baseline, so the ground under a sleeping body
 * may be gone. This hashes the sleepers and all that may hold them. It is zero if there are none.
 */
static uint64_t hash_of_repose(Physics *physics) {
    Buffer facts = {0};
    uint64_t hash = 0;
    const ComponentList *bodies = type_instances(physics->body_type);
    array_each (entry, bodies) {
        const Body *body = (const Body *)entry->component;
        if (body_is_awake(body) || !body->collider.position) continue;
        buffer_put_double(&facts, physics->world->gravity);
        put_sleeper(physics, &facts, body);
        hash = hash_and_empty(&facts, hash);
    }
    const ComponentList *movers = type_instances(physics->mover_type);
    array_each (entry, movers) {
        const Mover *mover = (const Mover *)entry->component;
        if (!hash || !mover->leaned_on || !mover->collider.position) continue;
        put_collider(&facts, &mover->collider);
        buffer_put_double(&facts, mover_settings(mover)->surface_speed);
        hash = hash_and_empty(&facts, hash);
    }
    buffer_free(&facts);
    return hash;
}

void bodies_save(Physics *physics, Buffer *out) {
    const ComponentList *bodies = type_instances(physics->body_type);
    array_each (entry, bodies) {
        const Body *body = (const Body *)entry->component;
        array_each (joint, &body->joints)
            if ((*joint)->ends[0] == body)
                put_joint(out, *joint, (ActorId[]){actor_of(body), actor_of((*joint)->ends[1])});
    }
    array_each (saved, &physics->bodies->dormant_joints)
        if (joint_is_dormant(physics, saved)) put_joint(out, &saved->joint, saved->actors);
    buffer_put_unsigned(out, NO_MORE_JOINTS);
    buffer_put_unsigned(out, hash_of_repose(physics));
}

void bodies_load(Physics *physics, Reader *in) {
    physics->bodies->dormant_joints.count = 0;
    for (uint64_t kind; (kind = read_up_to(in, JOINT_WITH_IMPULSES)) != NO_MORE_JOINTS;)
        read_joint(physics, in, kind == JOINT_WITH_IMPULSES);
    if (!reader_left(in) || reader_unsigned(in) == hash_of_repose(physics)) return;
    const ComponentList *bodies = type_instances(physics->body_type);
    array_each (entry, bodies)
        body_disturb(physics, (Body *)entry->component);
}
