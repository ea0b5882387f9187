#include "physics/crowd/crowd.h"

#include "physics/crowd/quarry.h"
#include "physics/crowd/separation.h"
#include "physics/internal.h"

#include <math.h>

/* One that has set out goes on to this many times its range, so that it does not dither there. */
#define PERSISTENCE 1.25
#define TURNING_SECONDS 0.1

/* As shares of its speed. Slower than the first it rests; the others choose its gait. */
#define CREEPING 0.06
#define STOPPING 0.12
#define STARTING 0.4

typedef struct {
    CrowdMember *member;
    double urge;    /* the share of its speed that it wants */
    double seconds; /* of its step */
} Seeker;

struct Crowd {
    Physics *physics;
    Name gait_changed;
    ComponentList awake;
    ARRAY(Quarry *) quarries;
    ARRAY(Seeker) seekers; /* those who take part in this step */
    Walkers walkers;       /* in the same order */
    Separation separation;
};

Crowd *crowd_create(Physics *physics) {
    Crowd *crowd = memory_zeroed(1, sizeof *crowd);
    crowd->physics = physics;
    crowd->gait_changed = events_declare(physics->world, "gait_changed");
    return crowd;
}

static void forget_quarries(Crowd *crowd) {
    array_each (quarry, &crowd->quarries) {
        quarry_free(*quarry);
        free(*quarry);
    }
    array_free(&crowd->quarries);
}

void crowd_destroy(Crowd *crowd) {
    forget_quarries(crowd);
    component_list_free(&crowd->awake);
    array_free(&crowd->seekers);
    array_free(&crowd->walkers);
    separation_free(&crowd->separation);
    free(crowd);
}

static Quarry *add_quarry(Crowd *crowd, Name tag) {
    Quarry *quarry = memory_zeroed(1, sizeof *quarry);
    *quarry = (Quarry){crowd->physics, tag, names_intern(crowd->physics->world->names, "dead")};
    array_push(&crowd->quarries, quarry);
    return quarry;
}

static inline Quarry *quarry_of(Crowd *crowd, Name tag) {
    for (size_t i = 0; i < crowd->quarries.count; i++)
        if (crowd->quarries.items[i]->tag == tag) return crowd->quarries.items[i];
    return add_quarry(crowd, tag);
}

/* ---- Sleep ---- */

static double range_of(const CrowdMember *member) {
    return member->range > 0 ? member->range : INFINITY;
}

static void wake(Crowd *crowd, Component *member) {
    if (!member || member->flags & MEMBER_AWAKE) return;
    member->flags |= MEMBER_AWAKE;
    component_list_add(&crowd->awake, member);
}

void crowd_wake(Crowd *crowd, CrowdMember *member) {
    quarry_of(crowd, member->tag); /* so that the next step finds its targets */
    wake(crowd, &member->base);
}

void crowd_note_gone(Crowd *crowd) {
    component_list_note_stale(&crowd->awake);
}

static void wake_everyone(Crowd *crowd) {
    const ComponentList *members = type_instances(crowd->physics->crowd_member_type);
    array_each (entry, members)
        wake(crowd, entry->component);
    array_each (quarry, &crowd->quarries)
        (*quarry)->longest_range = 0;
}

static void wake_those_in_range(Crowd *crowd, const Quarry *quarry) {
    enum { MOST_SEARCHES = 16 };
    Physics *physics = crowd->physics;
    if (!quarry->targets.count || quarry->longest_range == 0) return;
    component_list_settle(&crowd->awake, MEMBER_AWAKE);
    if (crowd->awake.count >= physics->crowd_member_type->count) return;
    if (quarry->longest_range == INFINITY || quarry->targets.count > MOST_SEARCHES) {
        wake_everyone(crowd);
        return;
    }
    double side = 2 * quarry->longest_range + 1;
    size_t first = physics->nearby.count;
    array_each (target, &quarry->targets)
        colliders_near(physics, box_around(target->x, target->y, side, side), ALL_LAYERS, MOVERS,
                       &physics->nearby);
    for (size_t i = first; i < physics->nearby.count; i++)
        wake(crowd, component_find(physics->world, physics->nearby.items[i]->base.actor,
                                   physics->crowd_member_type));
    physics->nearby.count = first;
}

/* ---- One step ---- */

static Mover *mover_of(const Physics *physics, CrowdMember *member) {
    Mover *known = member->mover;
    if (known && component_is(&known->collider.base, member->base.actor) &&
        known->collider.position)
        return known;
    Collider *collider = collider_find(physics, member->base.actor);
    member->mover = collider && !collider->is_body ? (Mover *)collider : NULL;
    return member->mover;
}

static void set_gait(Crowd *crowd, CrowdMember *member, Gait gait) {
    if (gait == member->gait) return;
    member->gait = gait;
    Event event = {.name = crowd->gait_changed, .target = member->base.actor};
    events_send(crowd->physics->world, &event);
}

static void drop_out(Crowd *crowd, CrowdMember *member) {
    if (member->gait != GAIT_NONE && member->mode == CROWD_SEEK && member->mover)
        member->mover->vx = member->mover->vy = 0;
    member->heading = (Point){0, 0};
    member->insistence = 0;
    set_gait(crowd, member, GAIT_NONE);
}

static Point heading_turned(const CrowdMember *member, const Way *way, double seconds) {
    Point at = member->mover->collider.at;
    Point heading = member->heading;
    double scale = 1 / greater(way->to_aim, SKIN);
    double share = member->gait == GAIT_NONE ? 1 : lesser(seconds * (1 / TURNING_SECONDS), 1);
    return (Point){heading.x + ((way->aim.x - at.x) * scale - heading.x) * share,
                   heading.y + ((way->aim.y - at.y) * scale - heading.y) * share};
}

/* Without this, a crowd wedges itself in a doorway. */
static void insist_at_corners(CrowdMember *member, double seconds) {
    const double head_on = 0.7;
    const double rising_seconds = 0.4;
    const double fading_seconds = 1;
    const Footing *footing = &member->mover->footing;
    bool touches = footing->wall_side | footing->on_ground | footing->on_ceiling;
    if (!touches && member->insistence <= 0) return;
    bool is_caught = footing->wall_side * member->heading.x > head_on ||
                     (footing->on_ground - footing->on_ceiling) * member->heading.y > head_on;
    double change = is_caught ? seconds / rising_seconds : -seconds / fading_seconds;
    member->insistence = clamp(member->insistence + change, 0, 1);
}

/* A fast one must feel the others from a stride or two away. */
static void take_part(Crowd *crowd, CrowdMember *member, const Way *way) {
    const double least_softness = 0.35; /* of its spacing */
    const double strides = 1.5;
    const Mover *mover = member->mover;
    double seconds = component_seconds(crowd->physics->world, &member->base);
    double spacing = member->spacing > 0 ? member->spacing : greater(mover->size.x, mover->size.y);
    double softness = greater(least_softness * spacing, strides * member->speed * seconds);
    Point heading = member->heading = heading_turned(member, way, seconds);
    insist_at_corners(member, seconds);
    double to_go = way->length - member->distance;
    double urge = way->is_direct && to_go < softness ? greater(to_go / softness, 0) : 1;
    size_t rank = crowd->walkers.count++;
    crowd->seekers.items[rank] = (Seeker){member, urge, seconds};
    crowd->walkers.items[rank] = (Walker){mover->collider.at, heading,
                                          spacing + softness, softness,
                                          member->insistence, member->mode == CROWD_STAND};
}

static void look_for_way(Crowd *crowd, CrowdMember *member) {
    const Mover *mover = mover_of(crowd->physics, member);
    Quarry *quarry = quarry_of(crowd, member->tag);
    double longest = range_of(member) * (member->gait == GAIT_NONE ? 1 : PERSISTENCE);
    Way way;
    if (mover && member->mode != CROWD_OFF && quarry_way(quarry, mover, longest, &way)) {
        take_part(crowd, member, &way);
        return;
    }
    drop_out(crowd, member);
    if (member->mode != CROWD_OFF)
        quarry->longest_range = greater(quarry->longest_range, range_of(member));
    member->base.flags &= ~MEMBER_AWAKE;
    component_list_note_stale(&crowd->awake);
}

/* The way avoids deadly tiles, and so must one who is jostled. */
static Point keep_off_deadly(const Physics *physics, const Mover *mover, Point velocity,
                             double seconds) {
    if (!physics_can_harm(physics, &mover->collider) || mover->in_deadly) return velocity;
    Box box = box_moved(mover->collider.box, velocity.x * seconds, 0);
    if (terrain_overlaps(&physics->terrain, box, TILES_DEADLY, NULL)) velocity.x = 0;
    box = box_moved(mover->collider.box, velocity.x * seconds, velocity.y * seconds);
    if (terrain_overlaps(&physics->terrain, box, TILES_DEADLY, NULL)) velocity.y = 0;
    return velocity;
}

static Gait gait_at(const CrowdMember *member, double pace) {
    const double reluctance = 1.3; /* to change between sideways and up or down */
    bool was_going = member->gait > GAIT_STILL;
    if (pace < (was_going ? STOPPING : STARTING)) return GAIT_STILL;
    double across = fabs(member->heading.x) * (member->gait == GAIT_SIDEWAYS ? reluctance : 1);
    double down = fabs(member->heading.y) * (member->gait > GAIT_SIDEWAYS ? reluctance : 1);
    if (across >= down) return GAIT_SIDEWAYS;
    return member->heading.y < 0 ? GAIT_UP : GAIT_DOWN;
}

static void walk(Crowd *crowd, Seeker seeker, const Walker *walker) {
    const double clearly_sideways = 0.25;
    Physics *physics = crowd->physics;
    CrowdMember *member = seeker.member;
    Mover *mover = member->mover;
    if (member->mode == CROWD_STAND) {
        set_gait(crowd, member, GAIT_STILL);
        return;
    }
    Point wish = {member->heading.x * seeker.urge + walker->push.x,
                  member->heading.y * seeker.urge + walker->push.y};
    double pace = sqrt(wish.x * wish.x + wish.y * wish.y);
    double seconds = seeker.seconds;
    /* A stride must not carry it past the place where the pushes balance. */
    double overshoot = walker->firmness * member->speed * seconds;
    double scale = member->speed / greater(greater(pace, overshoot), 1);
    Point velocity = {0, 0};
    if (pace >= CREEPING)
        velocity = keep_off_deadly(physics, mover,
                                   (Point){wish.x * scale + 0.0, wish.y * scale + 0.0}, seconds);
    mover->vx = velocity.x;
    mover->vy = velocity.y;
    if (pace >= CREEPING) mover_wake(physics, mover);
    set_gait(crowd, member, gait_at(member, pace));
    if (member->gait != GAIT_STILL && fabs(member->heading.x) > clearly_sideways)
        position_face(physics->world, mover->collider.position, member->heading.x < 0 ? -1 : 1);
}

/* A crowd does not stay in the cache from step to step: first a member, and later its Mover. */
static ALWAYS_INLINE void fetch_ahead(const ComponentEntry *entry, const ComponentEntry *last) {
    enum { AHEAD = 8 };
    if (last - entry < 2 * AHEAD) return;
    const CrowdMember *later = (const CrowdMember *)entry[2 * AHEAD].component;
    __builtin_prefetch(later);
    __builtin_prefetch(&later->mover);
    const Mover *mover = ((const CrowdMember *)entry[AHEAD].component)->mover;
    if (!mover) return;
    __builtin_prefetch(mover);
    __builtin_prefetch(&mover->collider.at);
    __builtin_prefetch(&mover->size);
    __builtin_prefetch(&mover->footing.wall_side);
}

void crowd_step(Crowd *crowd) {
    Physics *physics = crowd->physics;
    if (physics->crowd_member_type->count == 0) {
        forget_quarries(crowd);
        return;
    }
    array_each (quarry, &crowd->quarries) {
        quarry_refresh(*quarry);
        wake_those_in_range(crowd, *quarry);
    }
    component_list_order(&crowd->awake, MEMBER_AWAKE);
    array_reserve(&crowd->seekers, crowd->awake.count);
    array_reserve(&crowd->walkers, crowd->awake.count);
    crowd->walkers.count = 0;
    array_each (entry, &crowd->awake) {
        fetch_ahead(entry, &array_last(&crowd->awake));
        if (component_entry_belongs(entry, MEMBER_AWAKE) && physics_runs(physics, entry->component))
            look_for_way(crowd, (CrowdMember *)entry->component);
    }
    separation_push(&crowd->separation, &crowd->walkers);
    for (size_t i = 0; i < crowd->walkers.count; i++)
        walk(crowd, crowd->seekers.items[i], &crowd->walkers.items[i]);
}
