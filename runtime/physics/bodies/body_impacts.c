/* Which of a body's contacts are news, and the `collision` events that tell of them. */
#include "physics/bodies/body_state.h"

bool body_note_touch(Body *body, ActorId other) {
    array_each (touch, &body->touches) {
        if (touch->other.bits != other.bits) continue;
        touch->age = 0;
        return false;
    }
    array_push(&body->touches, (Touch){other, 0});
    return true;
}

void body_age_touches(Body *body) {
    size_t kept = 0;
    array_each (touch, &body->touches)
        if (touch->age < TOUCH_MEMORY)
            body->touches.items[kept++] = (Touch){touch->other, touch->age + 1};
    body->touches.count = kept;
}

void body_queue_impact(Bodies *bodies, const Body *body, const Collider *other, cpVect normal,
                       double speed) {
    array_push(&bodies->impacts, (Impact){&body->collider, other, point_of(normal), speed});
    if (other && other->is_body)
        array_push(&bodies->impacts,
                   (Impact){other, &body->collider, point_of(cpvneg(normal)), speed});
}

static int compare_impacts(const void *a, const void *b) {
    const Impact *first = a;
    const Impact *second = b;
    if (first->target != second->target) return compare_actor_ids(first->target, second->target);
    if (!first->other || !second->other) return !second->other - !first->other;
    return compare_actor_ids(first->other, second->other);
}

void bodies_announce_impacts(Physics *physics) {
    Bodies *bodies = physics->bodies;
    array_sort(&bodies->impacts, compare_impacts);
    array_each (impact, &bodies->impacts)
        physics_send_impact(physics, physics->events.collision, impact->target, impact->other,
                            impact->normal, impact->speed);
    bodies->impacts.count = 0;
}
