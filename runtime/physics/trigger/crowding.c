/* Keeps a heap of triggers from taking all the memory. */
#include "physics/internal.h"

static Blueprint *blueprint_of(const Physics *physics, ActorId actor) {
    return world_actor(physics->world, actor)->blueprint;
}

static const Blueprint *find_culprit(Physics *physics) {
    Map pairs_by_type = {0};
    const ComponentList *triggers = type_instances(physics->trigger_type);
    array_each (entry, triggers)
        map_insert(&pairs_by_type, map_key(blueprint_of(physics, entry->actor)->type))->number +=
            contacts_count((const Trigger *)entry->component);
    array_each (crossing, &physics->overlaps.crossings)
        if (crossing->is_new && !crossing->entered)
            map_insert(&pairs_by_type, map_key(blueprint_of(physics, crossing->trigger)->type))
                ->number++;
    const Blueprint *culprit = NULL;
    uint64_t most = 0;
    array_each (entry, triggers) {
        const Blueprint *blueprint = blueprint_of(physics, entry->actor);
        uint64_t pairs = map_find(&pairs_by_type, map_key(blueprint->type))->number;
        if (pairs <= most) continue;
        culprit = blueprint;
        most = pairs;
    }
    map_free(&pairs_by_type);
    return culprit;
}

static size_t switch_off(Physics *physics, Name type) {
    const Property *enabled = schema_property(physics->trigger_type->schema, "enabled");
    size_t count = 0;
    const ComponentList *triggers = type_instances(physics->trigger_type);
    array_each (entry, triggers) {
        if (blueprint_of(physics, entry->actor)->type != type) continue;
        component_set(physics->world, entry->component, enabled, value_boolean(false));
        contacts_end(physics, (Trigger *)entry->component);
        count++;
    }
    return count;
}

/* Nobody need hear of the pairs that began in this step. */
static void forget_new_pairs(Physics *physics, Name type) {
    Overlaps *overlaps = &physics->overlaps;
    size_t kept = 0;
    array_each (crossing, &overlaps->crossings) {
        if (!crossing->is_new || blueprint_of(physics, crossing->trigger)->type != type)
            overlaps->crossings.items[kept++] = *crossing;
        else if (!crossing->entered)
            overlaps->pairs_ended--;
    }
    overlaps->crossings.count = kept;
}

void overlaps_limit_pairs(Physics *physics) {
    const Overlaps *overlaps = &physics->overlaps;
    size_t limit = MAX_PAIRS + MORE_PAIRS_PER_ACTOR * physics->world->actor_count;
    if (overlaps->contacts.count + overlaps->pairs_ended <= limit) return;
    const Blueprint *culprit = find_culprit(physics);
    if (!culprit) return;
    size_t count = switch_off(physics, culprit->type);
    forget_new_pairs(physics, culprit->type);
    report_error(physics->world->diagnostics,
                 culprit->spawner.file ? culprit->spawner : culprit->source,
                 "too many actors are inside triggers (the limit is %d pairs), so the Triggers of "
                 "%zu %s actors are switched off; spread them out, or narrow their `detects`",
                 MAX_PAIRS, count, culprit->type);
}
