#include "world/components/last_step.h"
#include "world/components/position_change.h"
#include "world/internal.h"

#include <math.h>

static const char PLACED[] = "placed";
static const char SHIFTED[] = "shifted";

static bool is_a_side(Value value, Buffer *why) {
    if (fabs(value_as_number(value)) == 1) return true;
    buffer_append_text(why, "must be 1 or -1");
    return false;
}

static const Property PROPERTIES[] = {
    [POSITION_X] = {"x", PROPERTY_NUMBER, "The centre, in pixels.", .min = -COORDINATE_LIMIT,
                    .max = COORDINATE_LIMIT},
    [POSITION_Y] = {"y", PROPERTY_NUMBER, "The centre, in pixels; +y is down.",
                    .min = -COORDINATE_LIMIT, .max = COORDINATE_LIMIT},
    [POSITION_ANGLE] = {"angle", PROPERTY_NUMBER, "Degrees, clockwise.", .min = -COORDINATE_LIMIT,
                        .max = COORDINATE_LIMIT},
    [POSITION_FACING] = {"facing", PROPERTY_INTEGER, "1 or -1, which mirrors art and areas.", "1",
                         .min = -1, .max = 1, .check = is_a_side},
};

void position_move(World *world, Position *position, double x, double y) {
    Point at = within_world((Point){x, y});
    position_change(world, position, (Pose){at.x, at.y, position->angle}, EVERY_WATCHER);
}

static void send_placed(World *world, ActorId actor) {
    events_send(world, &(Event){.name = names_intern(world->names, PLACED), .target = actor});
}

void position_edit(World *world, Position *position, double x, double y) {
    position_move(world, position, x, y);
    send_placed(world, position->base.actor);
}

void position_shift(World *world, Position *position, double x, double y) {
    events_send(world, &(Event){.name = names_intern(world->names, SHIFTED),
                                .target = position->base.actor,
                                .facts = EVENT_OFFSET,
                                .nx = x - position->x,
                                .ny = y - position->y});
    position_move(world, position, x, y);
}

void position_turn(World *world, Position *position, double angle) {
    position_change(world, position, (Pose){position->x, position->y, angle}, EVERY_WATCHER);
}

void position_face(World *world, Position *position, int facing) {
    if ((facing < 0) == (position->facing < 0)) return;
    position->facing = facing < 0 ? -1 : 1;
    position_tell(world, position, position->watchers);
}

void position_touch(World *world, Position *position, Watcher watcher) {
    position_tell(world, position, 1U << watcher);
}

Pose position_blended(const World *world, const Position *position, double blend) {
    return position_within_step(position, position_last_step(world, position), blend);
}

void world_take_moved(World *world, Watcher watcher, ActorIds *moved) {
    ActorIds emptied = {.items = moved->items, .capacity = moved->capacity};
    *moved = world->moved[watcher];
    world->moved[watcher] = emptied;
    array_each (id, moved) {
        Position *position = position_find(world, *id);
        if (position) position->pending &= ~(1U << watcher);
    }
}

/* Sixteen bits of a tick come round again, and an old step must not then pass for a new one. */
static void forget_old_steps(World *world) {
    array_each (actor, &world->actors)
        if (actor->id.bits) actor->position->moved_tick = (uint16_t)(world->tick - 1);
}

void positions_begin_tick(World *world) {
    if (world->tick % (UINT16_MAX / 2) == 0) forget_old_steps(world);
    /* The list of a watcher that never takes it, as drawing without a window, must not grow. */
    for (int watcher = 0; watcher < WATCHER_COUNT; watcher++) {
        ActorIds *moved = &world->moved[watcher];
        if (moved->count <= 2 * world->actors.count) continue;
        size_t kept = 0;
        array_each (id, moved)
            if (world_actor(world, *id)) moved->items[kept++] = *id;
        moved->count = kept;
    }
}

static void create(void *context, Component *self, ComponentSpec *spec) {
    Position *position = (Position *)self;
    position->x = value_as_number(spec->values[POSITION_X]);
    position->y = value_as_number(spec->values[POSITION_Y]);
    position->angle = value_as_number(spec->values[POSITION_ANGLE]);
    position->facing = value_as_number(spec->values[POSITION_FACING]) < 0 ? -1 : 1;
    position_remember(context, position);
}

static Value get(void *context, Component *self, const Property *property) {
    const World *world = context;
    const Position *position = (Position *)self;
    switch (property - world->position_type->schema->properties) {
    case POSITION_X: return value_number(position->x);
    case POSITION_Y: return value_number(position->y);
    case POSITION_ANGLE: return value_number(position->angle);
    default: return value_integer(position->facing);
    }
}

static void set(void *context, Component *self, const Property *property, Value value) {
    World *world = context;
    Position *position = (Position *)self;
    double number = value_as_number(value);
    switch (property - world->position_type->schema->properties) {
    case POSITION_X: position_move(world, position, number, position->y); break;
    case POSITION_Y: position_move(world, position, position->x, number); break;
    case POSITION_ANGLE: position_turn(world, position, number); break;
    default: position_face(world, position, number < 0 ? -1 : 1);
    }
}

static void edited(void *context, Component *self, const Property *property) {
    World *world = context;
    ptrdiff_t which = property - world->position_type->schema->properties;
    if (which == POSITION_X || which == POSITION_Y) send_placed(world, self->actor);
}

void position_register(World *world) {
    events_declare(world, PLACED);
    events_declare(world, SHIFTED);
    ComponentTypeDef def = {
        .schema =
            {.name = "Position",
             .doc =
                 "Where an actor is. Every actor has one. Sends `placed` when an edit moves it, "
                 "and `shifted { x, y }` when one moves it by that much with the tiles around it.",
             .properties = PROPERTIES,
             .property_count = COUNT_OF(PROPERTIES)},
        .size = sizeof(Position),
        .hooks = {.create = create, .get = get, .set = set, .edited = edited},
        .context = world,
    };
    world->position_type = world_define_type(world, &def);
}
