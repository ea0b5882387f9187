#include "physics/mover/mover.h"

#include "physics/bodies/body.h"
#include "physics/internal.h"
#include "physics/trigger/trigger.h"

enum {
    VX = HEIGHT_PROPERTY + 1,
    VY,
    GROUND,
    ON_WALL,
    WALL_SIDE,
    ON_LADDER,
    ABOVE_LADDER,
    LADDER_X,
    SOLID,
    ONE_WAY,
    SURFACE_SPEED,
    FIRST_UNNAMED
};

#define SPEED_RANGE .min = -MAX_SPEED, .max = MAX_SPEED
#define SETTING(field) SHARED(MoverSettings, field)

static const Property PROPERTIES[] = {
    SIZE_PROPERTIES,
    [VX] = {"vx", PROPERTY_NUMBER, "Speed to the right, relative to the ground that it rides.",
            SPEED_RANGE, STORED(Mover, vx)},
    [VY] = {"vy", PROPERTY_NUMBER, "Speed downwards.", SPEED_RANGE, STORED(Mover, vy)},
    [GROUND] = {"ground", PROPERTY_ACTOR,
                "The actor that it stands on; nil on tiles, in the air or without weight.",
                .read_only = true},
    [ON_WALL] = {"on_wall", PROPERTY_BOOLEAN, "A wall stopped it in the last step.",
                 .read_only = true},
    [WALL_SIDE] = {"wall_side", PROPERTY_INTEGER, "Where that wall is: -1 left, 1 right, 0 none.",
                   .read_only = true},
    [ON_LADDER] = {"on_ladder", PROPERTY_BOOLEAN, "A ladder is behind its centre line.",
                   .read_only = true},
    [ABOVE_LADDER] = {"above_ladder", PROPERTY_BOOLEAN, "It stands on a ladder's top.",
                      .read_only = true},
    [LADDER_X] = {"ladder_x", PROPERTY_NUMBER,
                  "The middle of the ladder that it is on or above, else nil.", .read_only = true},
    [SOLID] = {"solid", PROPERTY_BOOLEAN,
               "Other Movers and bodies stop at it, ride it and are pushed by it.", SETTING(solid)},
    [ONE_WAY] = {"one_way", PROPERTY_BOOLEAN, "It is solid from above only.", SETTING(one_way)},
    [SURFACE_SPEED] = {"surface_speed", PROPERTY_NUMBER,
                       "What stands on it is carried right at this speed.", SPEED_RANGE,
                       SETTING(surface_speed)},
    [FIRST_UNNAMED] = {"gravity_scale", PROPERTY_NUMBER, "0 for flyers, shots and platforms.", "1",
                       .min = -1000, .max = 1000, SETTING(gravity_scale)},
    {"max_fall_speed", PROPERTY_NUMBER, "Gravity does not speed it up past this.", "1000000",
     .max = MAX_SPEED, SETTING(max_fall_speed)},
    {"step_height", PROPERTY_NUMBER, "It walks up and down steps this high.", .max = 1000,
     SETTING(step_height)},
    {"push_force", PROPERTY_NUMBER, "The most force with which it shoves a rigid body.", "2000",
     .max = 1e12, SETTING(push_force)},
    {"senses_ledges", PROPERTY_BOOLEAN, "It stops where its ground ends, and sends ledge.",
     SETTING(senses_ledges)},
    {"slides", PROPERTY_BOOLEAN,
     "Without weight, it slides along a slanted wall and keeps its speed.", "true",
     SETTING(slides)},
    {"corner_slide", PROPERTY_NUMBER,
     "Without weight, it slips round a corner that it clips by this much, up to half its size.",
     .max = 1000, SETTING(corner_slide)},
    {"climbing", PROPERTY_BOOLEAN,
     "No gravity, and it passes down through platforms. Turns itself off at a ladder's ends.",
     STORED(Mover, climbing)},
    FILTER_PROPERTIES,
    {"on_ground", PROPERTY_BOOLEAN, "It stands on something.", .read_only = true,
     STORED(Mover, footing.on_ground)},
    {"in_deadly", PROPERTY_BOOLEAN, "It overlaps a deadly tile.", .read_only = true,
     STORED(Mover, in_deadly)},
};

static ptrdiff_t index_of(const Physics *physics, const Property *property) {
    return property - physics->mover_type->schema->properties;
}

bool mover_is_weightless(const Physics *physics, const Mover *mover) {
    return physics->world->gravity * mover_settings(mover)->gravity_scale == 0;
}

static ComponentList *awake_list_of(Physics *physics, const Mover *mover) {
    return mover->collider.blocking ? &physics->awake_solids : &physics->awake_movers;
}

void mover_wake(Physics *physics, Mover *mover) {
    Component *base = &mover->collider.base;
    if ((base->flags & COLLIDER_AWAKE) || !mover->collider.position) return;
    base->flags |= COLLIDER_AWAKE;
    component_list_add(awake_list_of(physics, mover), base);
}

static void tell_ground(Physics *physics, const Mover *mover, Name name) {
    Event event = {.name = name,
                   .target = mover->footing.ground,
                   .facts = EVENT_OTHER,
                   .other = mover->collider.base.actor};
    if (event.target.bits) events_send(physics->world, &event);
}

void mover_set_footing(Physics *physics, Mover *mover, Footing footing) {
    bool same_ground = footing.ground.bits == mover->footing.ground.bits;
    if (!same_ground) tell_ground(physics, mover, physics->events.stepped_off);
    mover->footing = footing;
    if (!same_ground) tell_ground(physics, mover, physics->events.stepped_on);
}

static Blocking blocking_of(const Mover *mover) {
    if (mover_settings(mover)->one_way) return BLOCKS_FROM_ABOVE;
    return mover_settings(mover)->solid ? BLOCKS_ALL : BLOCKS_NOTHING;
}

static void disturb_neighbours(Physics *physics, Mover *mover) {
    if (mover->collider.blocking)
        colliders_disturb(physics, mover->collider.box);
    else if (mover->leaned_on)
        bodies_wake_near(physics, mover->collider.box);
}

void mover_teleported(Physics *physics, Mover *mover) {
    Collider *collider = &mover->collider;
    disturb_neighbours(physics, mover);
    collider->at = (Point){collider->position->x, collider->position->y};
    collider->box = mover_box_at(mover, collider->at);
    mover->flat_floor.terrain_version = 0;
    collider_changed(physics, collider);
    disturb_neighbours(physics, mover);
    mover->maybe_embedded = true;
    mover->grew = false;
    mover_wake(physics, mover);
}

void mover_check_tiles(Physics *physics, Mover *mover) {
    const Collider *collider = &mover->collider;
    if (!collider->position) return;
    mover_wake(physics, mover);
    Box core = box_grown(collider->box, -4 * SKIN);
    if ((collider->filter->collides_with & TILE_LAYER) &&
        terrain_overlaps(&physics->terrain, core, TILES_SOLID, NULL))
        mover->maybe_embedded = true;
}

static void resize(Physics *physics, Mover *mover) {
    Collider *collider = &mover->collider;
    Point size = size_in_use(collider);
    if (size.x == mover->size.x && size.y == mover->size.y) return;
    physics_catch_up(physics);
    Position *position = collider->position;
    double y = position->y + (mover->size.y - size.y) / 2;
    position_move(physics->world, position, position->x, y);
    mover->size = size;
    bool had_room = mover->grew || !mover->maybe_embedded;
    mover_teleported(physics, mover);
    mover->grew = had_room;
    if (collider->trigger) trigger_resize(physics, collider->trigger);
}

static void create(void *context, Component *self, ComponentSpec *spec) {
    (void)context;
    Mover *mover = (Mover *)self;
    mover->collider.declared_size = size_in_spec(spec);
    mover->collider.part_count = 1;
    mover->maybe_embedded = true;
}

static void attach(void *context, Component *self) {
    Physics *physics = context;
    Mover *mover = (Mover *)self;
    Collider *collider = &mover->collider;
    Position *position = position_find(physics->world, self->actor);
    size_refresh(physics, collider);
    mover->size = size_in_use(collider);
    collider->at = (Point){position->x, position->y};
    collider->box = mover_box_at(mover, collider->at);
    collider->blocking = blocking_of(mover);
    collider_enter(physics, collider, position);
    if (collider->trigger) trigger_resize(physics, collider->trigger);
    mover_wake(physics, mover);
    bool from_save = self->flags & COMPONENT_STARTED;
    if (from_save)
        mover_check_tiles(physics, mover);
    else
        disturb_neighbours(physics, mover);
}

static void reload(void *context, Component *self) {
    Mover *mover = (Mover *)self;
    if (mover->collider.position && size_refresh(context, &mover->collider)) resize(context, mover);
}

static void retire(void *context, Component *self) {
    Physics *physics = context;
    Mover *mover = (Mover *)self;
    if (!mover->collider.position) return;
    collider_leave(physics, &mover->collider);
    disturb_neighbours(physics, mover);
    component_list_note_stale(&physics->awake_solids);
    component_list_note_stale(&physics->awake_movers);
}

static void depart(void *context, Component *self) {
    tell_ground(context, (Mover *)self, ((Physics *)context)->events.stepped_off);
    overlaps_end_collider(context, (Collider *)self, true);
}

static void release(void *context, Component *self) {
    Physics *physics = context;
    collider_leave(physics, (Collider *)self);
    overlaps_end_collider(physics, (Collider *)self, false);
    component_list_note_stale(&physics->awake_solids);
    component_list_note_stale(&physics->awake_movers);
}

static Value get_ladder(Physics *physics, const Mover *mover, ptrdiff_t which) {
    physics_catch_up(physics);
    Box ladder = {0};
    bool in_play = mover->collider.position;
    bool on = in_play && mover_on_ladder(physics, mover, mover->collider.at, &ladder);
    if (which == ON_LADDER) return value_boolean(on);
    bool above = in_play && !on && mover_above_ladder(physics, mover, &ladder);
    if (which == ABOVE_LADDER) return value_boolean(above);
    return on || above ? value_number(box_centre(ladder).x) : NIL_VALUE;
}

static Value get(void *context, Component *self, const Property *property) {
    Physics *physics = context;
    const Mover *mover = (const Mover *)self;
    ptrdiff_t which = index_of(physics, property);
    switch (which) {
    case WIDTH_PROPERTY: return value_number(mover->size.x);
    case HEIGHT_PROPERTY: return value_number(mover->size.y);
    case GROUND: return value_actor(mover->footing.ground);
    case ON_WALL: return value_boolean(mover->footing.wall_side != 0);
    case WALL_SIDE: return value_integer(mover->footing.wall_side);
    default: return get_ladder(physics, mover, which);
    }
}

static void set(void *context, Component *self, const Property *property, Value value) {
    Mover *mover = (Mover *)self;
    ptrdiff_t which = index_of(context, property);
    if (which == WIDTH_PROPERTY) mover->collider.declared_size.x = value_as_number(value);
    if (which == HEIGHT_PROPERTY) mover->collider.declared_size.y = value_as_number(value);
    if (mover->collider.position) resize(context, mover);
}

static void refilter(Physics *physics, Mover *mover) {
    Collider *collider = &mover->collider;
    physics_catch_up(physics);
    Blocking blocking = blocking_of(mover);
    if (blocking != collider->blocking) {
        disturb_neighbours(physics, mover);
        collider->blocking = blocking;
        collider->base.flags &= ~COLLIDER_AWAKE;
    }
    mover_teleported(physics, mover);
}

static void written(void *context, Component *self, const Property *property) {
    Physics *physics = context;
    Mover *mover = (Mover *)self;
    if (!property->shared) {
        /* One that sleeps has no speed, so writing zero to it in each tick changes nothing. Adding
         * zero turns -0.0 into the 0.0 that a step would leave. */
        mover->vy += 0.0;
        if (mover->vx != 0 || mover->vy != 0 || property->type == PROPERTY_BOOLEAN)
            mover_wake(physics, mover);
        return;
    }
    if (!mover->collider.position) return;
    ptrdiff_t which = index_of(physics, property);
    if (which == SOLID || which == ONE_WAY || property->offset < sizeof(ColliderFilter))
        refilter(physics, mover);
    if (which == SURFACE_SPEED) disturb_neighbours(physics, mover);
    mover_wake(physics, mover);
}

enum {
    SAVED_ON_GROUND = 1,
    SAVED_ON_SLOPE = 2,
    SAVED_ON_CEILING = 4,
    SAVED_IN_DEADLY = 8,
    SAVED_MAYBE_EMBEDDED = 16,
    SAVED_GREW = 32,
    SAVED_LEANED_ON = 64
};

static void save(void *context, Component *self, Buffer *out) {
    const Mover *mover = (const Mover *)self;
    const Footing *footing = &mover->footing;
    unsigned flags = footing->on_ground * SAVED_ON_GROUND | footing->on_slope * SAVED_ON_SLOPE |
                     footing->on_ceiling * SAVED_ON_CEILING | mover->in_deadly * SAVED_IN_DEADLY |
                     mover->maybe_embedded * SAVED_MAYBE_EMBEDDED | mover->grew * SAVED_GREW |
                     mover->leaned_on * SAVED_LEANED_ON;
    buffer_put_unsigned(out, flags);
    buffer_put_signed(out, footing->wall_side);
    buffer_put_unsigned(out, footing->ground.bits);
    size_save(context, &mover->collider, out);
}

static void load(void *context, Component *self, Reader *in) {
    Mover *mover = (Mover *)self;
    uint64_t flags = reader_unsigned(in);
    int64_t side = reader_signed(in);
    mover->footing = (Footing){{reader_unsigned(in)},
                               flags & SAVED_ON_GROUND,
                               flags & SAVED_ON_SLOPE,
                               flags & SAVED_ON_CEILING,
                               (int8_t)((side > 0) - (side < 0))};
    mover->in_deadly = flags & SAVED_IN_DEADLY;
    mover->maybe_embedded = flags & SAVED_MAYBE_EMBEDDED;
    mover->grew = flags & SAVED_GREW;
    mover->leaned_on = flags & SAVED_LEANED_ON;
    size_load(context, &mover->collider, in);
}

static void describe(void *context, Component *self, Buffer *text) {
    (void)context;
    buffer_printf(text, "sleeping = %s\n", self->flags & COLLIDER_AWAKE ? "false" : "true");
}

void mover_register(Physics *physics) {
    ComponentTypeDef def = {
        .schema = {.name = "Mover",
                   .doc = "A box that is swept against tiles and solid actors: for characters, "
                          "shots and platforms. Sends landed, hit_wall, hit_ceiling, crushed, "
                          "ledge and touched_deadly, and to its ground stepped_on and stepped_off.",
                   .properties = PROPERTIES,
                   .property_count = COUNT_OF(PROPERTIES),
                   .excludes = "Physics"},
        .size = sizeof(Mover),
        .shared_size = sizeof(MoverSettings),
        .context = physics,
        .hooks = {.create = create,
                  .attach = attach,
                  .retire = retire,
                  .depart = depart,
                  .release = release,
                  .get = get,
                  .set = set,
                  .prepare_shared = filter_prepare,
                  .written = written,
                  .reload = reload,
                  .save = save,
                  .load = load,
                  .describe = describe},
    };
    physics->mover_type = world_define_type(physics->world, &def);
}
