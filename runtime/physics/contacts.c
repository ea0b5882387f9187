/* A contact is one collider inside one area of one trigger. */
#include "physics/internal.h"
#include "physics/trigger/areas.h"

#include <math.h>
#include <string.h>

typedef struct {
    Contact *next, **link;
} ContactLink;

enum { OF_TRIGGER, OF_COLLIDER };

struct Contact {
    Trigger *trigger;
    Collider *collider;
    Name area;
    uint64_t key;
    uint32_t seen_step, first_step;
    ContactLink in[2];
};

static uint64_t key_of(const Trigger *trigger, const Collider *collider, Name area) {
    const int area_bits = 64 - 2 * ACTOR_SLOT_BITS;
    uint64_t slots = (uint64_t)actor_slot(trigger->base.actor) << ACTOR_SLOT_BITS |
                     actor_slot(collider->base.actor);
    return slots << area_bits | ((area ? name_index(area) + 1 : 0) & ((1U << area_bits) - 1));
}

static void link_contact(Contact *contact, Contact **head, int list) {
    contact->in[list] = (ContactLink){*head, head};
    if (*head) (*head)->in[list].link = &contact->in[list].next;
    *head = contact;
}

static void begin(Physics *physics, Trigger *trigger, Collider *collider, Name area) {
    Contact *contact = memory_zeroed(1, sizeof *contact);
    *contact = (Contact){trigger,       collider,     area, key_of(trigger, collider, area),
                         physics->step, physics->step};
    link_contact(contact, &trigger->contacts, OF_TRIGGER);
    link_contact(contact, &collider->contacts, OF_COLLIDER);
    map_put(&physics->overlaps.contacts, contact->key, contact);
}

static Crossing exit_of(const Physics *physics, const Contact *contact) {
    return (Crossing){contact->trigger->base.actor, contact->collider->base.actor, contact->area,
                      .is_new = contact->first_step == physics->step, .when = 1};
}

static void end(Physics *physics, Contact *contact, bool announce) {
    if (announce) array_push(&physics->overlaps.crossings, exit_of(physics, contact));
    physics->overlaps.pairs_ended += announce && contact->first_step == physics->step;
    for (int list = OF_TRIGGER; list <= OF_COLLIDER; list++) {
        ContactLink link = contact->in[list];
        *link.link = link.next;
        if (link.next) link.next->in[list].link = link.link;
    }
    map_remove(&physics->overlaps.contacts, contact->key);
    free(contact);
}

/* When in the step, from 0 to 1, a moving box overlaps a still one, and the side it enters by. */
typedef struct {
    double entry, exit;
    Point side;
} Passage;

static Passage passage_of(Box still, Box start, Point motion) {
    Passage passage = {0, 1, {0, 0}};
    double shallowest = INFINITY;
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        double past_low = box_high(start, axis) - box_low(still, axis) - 2 * SKIN;
        double past_high = box_high(still, axis) - box_low(start, axis) - 2 * SKIN;
        double speed = point_on(motion, axis);
        double depth = lesser(past_low, past_high);
        if (passage.entry == 0 && depth <= shallowest) {
            shallowest = depth;
            passage.side = point_along(axis, past_low <= past_high ? -1 : 1, 0);
        }
        if (speed == 0) {
            if (depth <= 0) passage.exit = -1;
            continue;
        }
        double entry = (speed > 0 ? -past_low : past_high) / speed;
        passage.exit = lesser(passage.exit, (speed > 0 ? past_high : -past_low) / speed);
        if (entry <= 0 || entry < passage.entry) continue;
        passage.entry = entry;
        passage.side = point_along(axis, speed > 0 ? -1 : 1, 0);
    }
    return passage;
}

/* The collider has come here by `motion`; seen from it, the area has come the opposite way. */
static bool shapes_meet(const Convex *area, const Collider *collider, Point motion,
                        Passage passage) {
    if (passage.entry >= passage.exit || (motion.x == 0 && motion.y == 0)) return false;
    Convex spare;
    const Convex *parts = collider_parts(collider, &spare);
    for (int i = 0; i < collider->part_count; i++)
        if (convex_is_swept(&parts[i], area, motion)) return true;
    return false;
}

static void test_area(Physics *physics, Trigger *trigger, Collider *collider, Name name,
                      const Convex *area) {
    Overlaps *overlaps = &physics->overlaps;
    bool inside = collider_overlaps(collider, area);
    Contact *contact = NULL;
    if (trigger->contacts && collider->contacts)
        contact = map_get(&overlaps->contacts, key_of(trigger, collider, name));
    if (contact) {
        if (inside) contact->seen_step = physics->step;
        return;
    }
    Point own = collider_motion(physics, collider);
    Point carried = collider_motion(physics, trigger->carrier);
    Point motion = {own.x - carried.x, own.y - carried.y};
    Passage passage = passage_of(area->box, box_moved(collider->box, -motion.x, -motion.y), motion);
    if (!inside && !shapes_meet(area, collider, motion, passage)) return;
    array_push(&overlaps->crossings,
               (Crossing){trigger->base.actor, collider->base.actor, name, .entered = true,
                          .is_new = true, .when = (float)lesser(passage.entry, 1),
                          .side = passage.side});
    begin(physics, trigger, collider, name);
    /* One that has passed right through is left unseen, so that it exits in this step too. */
    if (!inside) trigger->contacts->seen_step = 0;
}

void contacts_test(Physics *physics, Trigger *trigger, Collider *collider) {
    if (trigger->base.actor.bits == collider->base.actor.bits) return;
    const Position *position = trigger_position(physics->world, trigger);
    array_each (area, trigger_areas(trigger)) {
        if (!(area->detects & collider->filter->layer) || !trigger_area_is_on(trigger, area))
            continue;
        Convex shape;
        trigger_area_shape(trigger, area, position, &shape);
        test_area(physics, trigger, collider, area->name, &shape);
    }
}

/* The contacts of an actor that was destroyed last until it departs. */
static void prune(Physics *physics, Contact *contact, int list) {
    for (Contact *next; contact; contact = next) {
        next = contact->in[list].next;
        const Component *trigger = &contact->trigger->base;
        if (contact->seen_step != physics->step && contact->collider->position &&
            (trigger->flags & TRIGGER_IN_PLAY) && physics_runs(physics, trigger))
            end(physics, contact, true);
    }
}

void contacts_prune_trigger(Physics *physics, Trigger *trigger) {
    prune(physics, trigger->contacts, OF_TRIGGER);
}

void contacts_prune_collider(Physics *physics, Collider *collider) {
    prune(physics, collider->contacts, OF_COLLIDER);
}

/* Each trigger hears first of what it met first, so a fast shot hits the nearer of two foes. */
static int compare_crossings(const void *a, const void *b) {
    const Crossing *left = a;
    const Crossing *right = b;
    int order = compare_actor_ids(&left->trigger, &right->trigger);
    if (!order) order = (left->when > right->when) - (left->when < right->when);
    if (!order) order = compare_actor_ids(&left->other, &right->other);
    if (!order) order = strcmp(left->area ? left->area : "", right->area ? right->area : "");
    return order ? order : right->entered - left->entered;
}

void contacts_announce(Physics *physics) {
    Overlaps *overlaps = &physics->overlaps;
    array_sort(&overlaps->crossings, compare_crossings);
    array_each (crossing, &overlaps->crossings) {
        Event event = {.name = crossing->entered ? physics->events.enter : physics->events.exit,
                       .target = crossing->trigger,
                       .facts = EVENT_OTHER | (crossing->area ? EVENT_AREA : 0) |
                                (crossing->entered ? EVENT_NORMAL : 0),
                       .other = crossing->other,
                       .nx = crossing->side.x,
                       .ny = crossing->side.y,
                       .label = crossing->area};
        events_send_last(physics->world, &event);
    }
    overlaps->crossings.count = overlaps->pairs_ended = 0;
}

size_t contacts_count(const Trigger *trigger) {
    size_t count = 0;
    for (const Contact *contact = trigger->contacts; contact;
         contact = contact->in[OF_TRIGGER].next)
        count++;
    return count;
}

static void end_all(Physics *physics, Contact *contact, int list, bool announce) {
    for (Contact *next; contact; contact = next) {
        next = contact->in[list].next;
        end(physics, contact, announce);
    }
}

void contacts_end(Physics *physics, Trigger *trigger) {
    end_all(physics, trigger->contacts, OF_TRIGGER, true);
}

void overlaps_end_trigger(Physics *physics, Trigger *trigger, bool announce) {
    if (!trigger->contacts) return;
    end_all(physics, trigger->contacts, OF_TRIGGER, announce);
    contacts_announce(physics);
}

void overlaps_end_collider(Physics *physics, Collider *collider, bool announce) {
    if (!collider->contacts) return;
    end_all(physics, collider->contacts, OF_COLLIDER, announce);
    contacts_announce(physics);
}

const ActorIds *trigger_overlapping(Physics *physics, const Trigger *trigger, Name area) {
    ActorIds *ids = &physics->answer;
    ids->count = 0;
    for (Contact *contact = trigger->contacts; contact; contact = contact->in[OF_TRIGGER].next)
        if (contact->collider->position && (!area || contact->area == area))
            array_push(ids, contact->collider->base.actor);
    array_sort(ids, compare_actor_ids);
    size_t kept = 0;
    array_each (id, ids)
        if (kept == 0 || id->bits != ids->items[kept - 1].bits) ids->items[kept++] = *id;
    ids->count = kept;
    return ids;
}

void contacts_save(Physics *physics, Buffer *out) {
    Overlaps *overlaps = &physics->overlaps;
    for (size_t i = 0; i < overlaps->contacts.capacity; i++)
        if (overlaps->contacts.slots[i].key)
            array_push(&overlaps->crossings, exit_of(physics, overlaps->contacts.slots[i].pointer));
    array_sort(&overlaps->crossings, compare_crossings);
    buffer_put_unsigned(out, overlaps->crossings.count);
    array_each (pair, &overlaps->crossings) {
        buffer_put_unsigned(out, pair->trigger.bits);
        buffer_put_unsigned(out, pair->other.bits);
        buffer_put_name(out, pair->area);
    }
    overlaps->crossings.count = 0;
}

void contacts_load(Physics *physics, Reader *in) {
    for (size_t count = reader_count(in); count > 0 && !in->failed; count--) {
        Trigger *trigger = trigger_find(physics, (ActorId){reader_unsigned(in)});
        Collider *collider = collider_find(physics, (ActorId){reader_unsigned(in)});
        Name area = reader_name(in, physics->world->names);
        if (!trigger || !collider || trigger->carrier == collider) continue;
        if (map_find(&physics->overlaps.contacts, key_of(trigger, collider, area))) continue;
        begin(physics, trigger, collider, area);
        trigger->contacts->seen_step = trigger->contacts->first_step = 0;
    }
}
