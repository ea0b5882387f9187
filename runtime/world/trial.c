#include "world/internal.h"

void actor_try_out(World *world, Blueprint *blueprint) {
    ActorId id = actor_assemble(world, &(SpawnDef){.blueprint = blueprint}, 0);
    const ComponentType *type = world->animation_type;
    Component *animation = id.bits ? component_find(world, id, type) : NULL;
    if (animation) type->hooks.post_init(type->context, animation);
}
