/* Shapes that are given no size take one from their actor. */
#include "physics/bodies/body.h"
#include "physics/internal.h"
#include "world/components/render.h"

#include <math.h>

static Size size_within_limits(double width, double height) {
    return (Size){(float)clamp(width, MIN_SIZE, MAX_SIZE),
                  (float)clamp(height, MIN_SIZE, MAX_SIZE)};
}

Size natural_size(const Physics *physics, ActorId actor, const Collider *fallback) {
    const World *world = physics->world;
    const Placement *placement = actor_placement(world, world_actor(world, actor));
    if (placement && placement->width > 0 && placement->height > 0)
        return size_within_limits(placement->width, placement->height);
    if (fallback) {
        Point size = fallback->is_body ? body_size((const Body *)fallback) : size_in_use(fallback);
        return size_within_limits(size.x, size.y);
    }
    const Render *render = render_find(world, actor);
    if (!render || !render->look->image) return (Size){32, 32};
    const Look *look = render->look;
    return size_within_limits(look->image->width * fabs(look->scale_x),
                              look->image->height * fabs(look->scale_y));
}

void natural_size_save(Size in_use, Size natural, Buffer *out) {
    bool differs = in_use.width != natural.width || in_use.height != natural.height;
    buffer_put_unsigned(out, differs);
    if (!differs) return;
    buffer_put_double(out, in_use.width);
    buffer_put_double(out, in_use.height);
}

void natural_size_load(Component *component, Size *in_use, Reader *in) {
    if (!reader_unsigned(in)) return;
    double width = reader_finite(in, MAX_SIZE);
    *in_use = size_within_limits(width, reader_finite(in, MAX_SIZE));
    component->flags |= SIZE_KEPT;
}

Point size_in_spec(const ComponentSpec *spec) {
    return (Point){value_as_number(spec->values[WIDTH_PROPERTY]),
                   value_as_number(spec->values[HEIGHT_PROPERTY])};
}

Point size_in_use(const Collider *collider) {
    Point declared = collider->declared_size;
    return (Point){declared.x > 0 ? greater(declared.x, MIN_SIZE) : collider->natural_size.width,
                   declared.y > 0 ? greater(declared.y, MIN_SIZE) : collider->natural_size.height};
}

bool size_refresh(const Physics *physics, Collider *collider) {
    if (collider->base.flags & SIZE_KEPT) return false;
    Size old = collider->natural_size;
    collider->natural_size = natural_size(physics, collider->base.actor, NULL);
    return old.width != collider->natural_size.width || old.height != collider->natural_size.height;
}

/* The core saves the size in use, and only this knows whether that was automatic. */
void size_save(const Physics *physics, const Collider *collider, Buffer *out) {
    Point baseline = size_in_spec(component_baseline(physics->world, &collider->base));
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        double declared = point_on(collider->declared_size, axis);
        buffer_put_unsigned(out, declared != point_on(baseline, axis));
        if (declared != point_on(baseline, axis)) buffer_put_double(out, declared);
    }
    natural_size_save(collider->natural_size, natural_size(physics, collider->base.actor, NULL),
                      out);
}

void size_load(const Physics *physics, Collider *collider, Reader *in) {
    collider->declared_size = size_in_spec(component_baseline(physics->world, &collider->base));
    if (reader_unsigned(in)) collider->declared_size.x = fabs(reader_finite(in, MAX_SIZE));
    if (reader_unsigned(in)) collider->declared_size.y = fabs(reader_finite(in, MAX_SIZE));
    natural_size_load(&collider->base, &collider->natural_size, in);
}
