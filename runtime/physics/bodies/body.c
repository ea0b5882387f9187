#include "physics/bodies/body_state.h"

#include <math.h>

static const char *const KINDS[] = {"dynamic", "kinematic", "static", NULL};
static const char *const SHAPES[] = {"box", "circle", "polygon", NULL};

/* Those up to MASS change its parts or their weight. */
enum {
    KIND = HEIGHT_PROPERTY + 1,
    SHAPE,
    RADIUS,
    POINTS,
    FIXED_ROTATION,
    MASS,
    SPIN,
    JOINTS,
    SLEEPING,
    IN_DEADLY
};

#define SETTING(field) SHARED(BodySettings, field)

static const Property PROPERTIES[] = {
    SIZE_PROPERTIES,
    [KIND] = {"body", PROPERTY_ENUM, "A kinematic body is moved only by its own velocity.",
              .choices = KINDS, SETTING(kind)},
    [SHAPE] = {"shape", PROPERTY_ENUM, "Its outline.", .choices = SHAPES, SETTING(shape)},
    [RADIUS] = {"radius", PROPERTY_NUMBER,
                "A circle's. 0 takes half of the width or height, the larger.", .max = MAX_SIZE,
                SETTING(radius), .handle = DRAG_RADIUS},
    [POINTS] = {"points", PROPERTY_PATH, "A polygon's corners, from the centre. It may be concave.",
                .check = body_points_are_valid, SETTING(points), .handle = DRAG_OUTLINE},
    [FIXED_ROTATION] = {"fixed_rotation", PROPERTY_BOOLEAN, "Nothing turns it.",
                        SETTING(fixed_rotation)},
    [MASS] = {"mass", PROPERTY_NUMBER, "How hard it is to move.", "1", .min = 0.001, .max = 1e9,
              SETTING(mass)},
    [SPIN] = {"spin", PROPERTY_NUMBER, "Degrees a second, clockwise.", .min = -MAX_SPIN,
              .max = MAX_SPIN},
    [JOINTS] = {"joints", PROPERTY_LIST, "Its joints to other bodies and to the world.",
                .item_type = PROPERTY_TABLE, .element = "Joint", .fields = JOINT_FIELDS,
                .field_count = COUNT_OF(JOINT_FIELDS), SETTING(joints)},
    [SLEEPING] = {"sleeping", PROPERTY_BOOLEAN, "It is at rest, and costs nothing.",
                  .read_only = true},
    [IN_DEADLY] = {"in_deadly", PROPERTY_BOOLEAN, "It overlaps a deadly tile.", .read_only = true},
    {"vx", PROPERTY_NUMBER, "Speed to the right.", .min = -MAX_SPEED, .max = MAX_SPEED,
     STORED(Body, velocity.x)},
    {"vy", PROPERTY_NUMBER, "Speed downwards.", .min = -MAX_SPEED, .max = MAX_SPEED,
     STORED(Body, velocity.y)},
    {"friction", PROPERTY_NUMBER, "0 is ice.", "0.7", .max = 1000, SETTING(friction)},
    {"elasticity", PROPERTY_NUMBER, "How much of its speed a bounce keeps.", .max = 2,
     SETTING(elasticity)},
    {"gravity_scale", PROPERTY_NUMBER, "0 floats.", "1", .min = -1000, .max = 1000,
     SETTING(gravity_scale)},
    {"damping", PROPERTY_NUMBER, "Drag: the rate a second at which it slows.", .max = 1000,
     SETTING(damping)},
    {"can_sleep", PROPERTY_BOOLEAN, "It sleeps when it has come to rest.", "true",
     SETTING(can_sleep)},
    FILTER_PROPERTIES,
};

Point body_velocity_at(const Body *body, Point point) {
    cpVect lever = cpvsub(vector_of(point), body->centre);
    return point_of(cpvadd(body->velocity, cpvmult(cpvperp(lever), body->spin)));
}

bool body_is_turning(const Body *body) {
    return body->spin != 0;
}

double body_shove(Physics *physics, Body *body, Axis axis, double speed, double force) {
    double seconds = world_tick_seconds(physics->world);
    double own = point_on(point_of(body->velocity), axis);
    /* What others have shoved it with in this step counts already. */
    own += point_on(point_of(body->force), axis) / body->mass * seconds;
    double sign = speed < 0 ? -1 : 1;
    double gain = clamp((speed - own) * sign, 0, force / body->mass * seconds);
    body->force = cpvadd(body->force,
                         vector_of(point_along(
                             axis, gain * sign * body->mass * world_tick_rate(physics->world), 0)));
    if (gain > 0) body_wake(physics, body);
    return clamp(own * sign + gain, 0, fabs(speed)) * sign;
}

/* Wakes it, if it can be pushed, and gives the lever from its centre of mass. */
static bool take_push(Physics *physics, Body *body, const Point *point, cpVect *lever) {
    if (!body->collider.position || !body->collider.yields) return false;
    physics_catch_up(physics);
    body_wake(physics, body);
    *lever = point ? cpvsub(vector_of(*point), body->centre) : cpvzero;
    return true;
}

void body_apply_impulse(Physics *physics, Body *body, Point impulse, const Point *point) {
    cpVect lever;
    if (!take_push(physics, body, point, &lever)) return;
    body->velocity = cpvadd(body->velocity, cpvmult(vector_of(impulse), 1 / body->mass));
    body->spin += cpvcross(lever, vector_of(impulse)) / body->moment;
    body_limit_speed(body);
}

void body_apply_force(Physics *physics, Body *body, Point force, const Point *point) {
    cpVect lever;
    if (!take_push(physics, body, point, &lever)) return;
    body->force = cpvadd(body->force, vector_of(force));
    body->torque += cpvcross(lever, vector_of(force));
}

void body_apply_torque(Physics *physics, Body *body, double torque) {
    cpVect lever;
    if (take_push(physics, body, NULL, &lever)) body->torque += torque;
}

static void enter_at_actor(Physics *physics, Body *body, Position *position) {
    body->angle = position->angle;
    body->collider.at = (Point){position->x, position->y};
    collider_enter(physics, &body->collider, position);
    body_renew_room(physics, body);
}

static void place_at_actor(Physics *physics, Body *body, Position *position) {
    Collider *collider = &body->collider;
    if (collider->position) colliders_disturb(physics, collider->box);
    body->radians = position->angle * RADIANS_PER_DEGREE;
    cpVect balance = cpvrotate(body->balance, cpvforangle(body->radians));
    body->centre = cpvadd(cpv(position->x, position->y), balance);
    body_place(body);
    enter_at_actor(physics, body, position);
    /* A dynamic body wakes what it touches by itself, but Movers must look again. */
    colliders_disturb(physics, collider->box);
    body_disturb(physics, body);
    joints_wake(physics, body);
    body_queue_crowd_count(physics, body);
}

/* Puts it back as it was saved and disturbs nothing. False if the files now have it elsewhere. */
static bool resume(Physics *physics, Body *body, Position *position) {
    Component *base = &body->collider.base;
    bool was_awake = body_is_awake(body);
    base->flags &= ~COLLIDER_AWAKE;
    body->restored = false;
    body_place(body);
    if (!cpvnear(vector_of(body->collider.at), cpv(position->x, position->y), SKIN) ||
        fabs(body->radians / RADIANS_PER_DEGREE - position->angle) > SKIN)
        return false;
    enter_at_actor(physics, body, position);
    int idle_ticks = body->idle_ticks;
    if (was_awake) body_wake(physics, body);
    body->idle_ticks = idle_ticks;
    return true;
}

void body_follow_position(Physics *physics, Body *body) {
    Position *position = body->collider.position;
    if (position->x != body->collider.at.x || position->y != body->collider.at.y ||
        position->angle != body->angle)
        place_at_actor(physics, body, position);
}

static void hold_still(Physics *physics, Body *body) {
    if (body_settings(body)->fixed_rotation && body->collider.yields) body->spin = 0;
    if (body_settings(body)->kind != BODY_STATIC) return;
    body->velocity = cpvzero;
    body->spin = 0;
    body->collider.base.flags &= ~COLLIDER_AWAKE;
    component_list_note_stale(&physics->bodies->awake);
}

static void rebuild(Physics *physics, Body *body) {
    World *world = physics->world;
    Collider *collider = &body->collider;
    Buffer why = {0};
    if (!body_build(body, &why)) {
        const ComponentSpec *spec = component_baseline(world, &collider->base);
        Source source = spec->sources[POINTS].file ? spec->sources[POINTS] : spec->source;
        report_error(world->diagnostics, source, "Physics.points %s", buffer_text(&why));
    }
    buffer_free(&why);
    collider->yields = body_settings(body)->kind == BODY_DYNAMIC;
    hold_still(physics, body);
    Position *position = position_find(world, collider->base.actor);
    if (!body->restored || !resume(physics, body, position))
        place_at_actor(physics, body, position);
    if (collider->trigger) trigger_resize(physics, collider->trigger);
}

static void create(void *context, Component *self, ComponentSpec *spec) {
    (void)context;
    Body *body = (Body *)self;
    body->collider.is_body = true;
    body->collider.declared_size = size_in_spec(spec);
    body->collider.blocking = BLOCKS_ALL;
    body->spin = value_as_number(spec->values[SPIN]) * RADIANS_PER_DEGREE;
}

static void attach(void *context, Component *self) {
    Physics *physics = context;
    Body *body = (Body *)self;
    size_refresh(physics, &body->collider);
    if (body->queued) array_push(&physics->bodies->queue, self->actor);
    rebuild(physics, body);
}

static void post_init(void *context, Component *self) {
    if (((Collider *)self)->position) joints_declare(context, (Body *)self);
}

static void reload(void *context, Component *self) {
    Collider *collider = (Collider *)self;
    if (collider->position && size_refresh(context, collider)) rebuild(context, (Body *)self);
}

static void take_out(Physics *physics, Body *body) {
    collider_leave(physics, &body->collider);
    body_unjoin(physics, body, NO_ACTOR);
    body->collider.base.flags &= ~COLLIDER_AWAKE;
    component_list_note_stale(&physics->bodies->awake);
}

static void retire(void *context, Component *self) {
    Body *body = (Body *)self;
    if (!body->collider.position) return;
    take_out(context, body);
    colliders_disturb(context, body->collider.box);
}

static void depart(void *context, Component *self) {
    overlaps_end_collider(context, (Collider *)self, true);
}

static void release(void *context, Component *self) {
    Body *body = (Body *)self;
    if (body->collider.position) take_out(context, body);
    overlaps_end_collider(context, &body->collider, false);
    body_free_parts(body);
    array_free(&body->pairs);
    array_free(&body->touches);
    array_free(&body->neighbours);
    array_free(&body->joints);
}

static ptrdiff_t index_of(const Physics *physics, const Property *property) {
    return property - physics->body_type->schema->properties;
}

static Value get(void *context, Component *self, const Property *property) {
    const Body *body = (const Body *)self;
    Point size = body->parts ? body_size(body) : body->collider.declared_size;
    switch (index_of(context, property)) {
    case WIDTH_PROPERTY: return value_number(lesser(size.x, MAX_SIZE));
    case HEIGHT_PROPERTY: return value_number(lesser(size.y, MAX_SIZE));
    case IN_DEADLY: return value_boolean(body->in_deadly);
    case SLEEPING: return value_boolean(!body_is_awake(body));
    default: return value_number(clamp(body->spin / RADIANS_PER_DEGREE, -MAX_SPIN, MAX_SPIN));
    }
}

static double automatic(void *context, Component *self, const Property *property) {
    const Body *body = (const Body *)self;
    bool is_round = body->parts && body->parts[0].kind == CONVEX_CIRCLE;
    return is_round && index_of(context, property) == RADIUS ? body_size(body).x / 2 : 0;
}

static void note_new_speed(Physics *physics, Body *body) {
    hold_still(physics, body);
    if (!cpveql(body->velocity, cpvzero) || body->spin != 0) body_wake(physics, body);
}

static void set(void *context, Component *self, const Property *property, Value value) {
    Body *body = (Body *)self;
    ptrdiff_t which = index_of(context, property);
    double number = value_as_number(value);
    if (which == WIDTH_PROPERTY) body->collider.declared_size.x = number;
    if (which == HEIGHT_PROPERTY) body->collider.declared_size.y = number;
    if (which == SPIN) body->spin = number * RADIANS_PER_DEGREE;
    if (!body->collider.position) return;
    if (which == SPIN)
        note_new_speed(context, body);
    else
        rebuild(context, body);
}

static void written(void *context, Component *self, const Property *property) {
    Body *body = (Body *)self;
    if (!body->collider.position) return;
    ptrdiff_t which = index_of(context, property);
    if (!property->shared)
        note_new_speed(context, body);
    else if (which <= MASS || property->offset < sizeof(ColliderFilter))
        rebuild(context, body);
    else if (which == JOINTS && (self->flags & COMPONENT_STARTED))
        joints_declare(context, body);
    else
        body_wake(context, body);
}

static void save(void *context, Component *self, Buffer *out) {
    size_save(context, (Collider *)self, out);
    body_save((Body *)self, out);
}

static void load(void *context, Component *self, Reader *in) {
    size_load(context, (Collider *)self, in);
    body_load((Body *)self, in);
}

void body_register(Physics *physics) {
    ComponentTypeDef def = {
        .schema = {.name = "Physics",
                   .doc =
                       "A rigid body that tumbles and stacks. Sends collision and touched_deadly.",
                   .properties = PROPERTIES,
                   .property_count = COUNT_OF(PROPERTIES),
                   .excludes = "Mover"},
        .size = sizeof(Body),
        .shared_size = sizeof(BodySettings),
        .context = physics,
        .hooks = {.create = create,
                  .attach = attach,
                  .post_init = post_init,
                  .retire = retire,
                  .depart = depart,
                  .release = release,
                  .get = get,
                  .set = set,
                  .automatic = automatic,
                  .prepare_shared = filter_prepare,
                  .written = written,
                  .reload = reload,
                  .save = save,
                  .load = load},
    };
    physics->body_type = world_define_type(physics->world, &def);
}
