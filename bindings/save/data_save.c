/* What a save of scripts' data starts from, and in which order it takes them. */
#include "bindings/save/writer.h"

/* ---- Instances ---- */

static Instance *instance_with_self(lua_State *L, Component *component) {
    if (!script_type_of(component_type(bound_world(L), component))) return NULL;
    return ((Instance *)component)->self ? (Instance *)component : NULL;
}

static bool has_saved_field(lua_State *L, Raw self, const Component *component) {
    TablePlaces places = table_places(raw_pointer(self));
    for (uint32_t place = 0; place < places.count; place++)
        if (place_is_filled(places, place) &&
            raw_field_is_saved(L, component, place_key(places, place),
                               raw_of(place_value(places, place))))
            return true;
    return false;
}

void writer_number_selves(Writer *writer, const Actor *actor) {
    for (Component *each = actor->position->base.next; each; each = each->next) {
        const Instance *instance = instance_with_self(writer->L, each);
        Raw self = instance ? raw_kept(writer->L, instance->self) : RAW_NONE;
        if (instance && has_saved_field(writer->L, self, each)) writer_number(writer, self);
    }
}

static void put_run(Writer *writer, Raw self, Raw run, Raw callbacks) {
    if (!run.tag && !callbacks.tag) return;
    const Raw values[] = {run, callbacks};
    writer_put_record(writer, RECORD_RUN, writer_number(writer, self),
                      (RawList){values, COUNT_OF(values)});
}

static void put_instance_run(Writer *writer, const Instance *instance) {
    lua_State *L = writer->L;
    bool goes_on = !(instance->flags & INSTANCE_RESTART_RUN);
    put_run(writer, raw_kept(L, instance->self), raw_kept(L, goes_on ? instance->thread : 0),
            raw_kept(L, instance->callbacks));
}

static bool holds_numbered_table(Writer *writer, Raw value, int depth) {
    if (value.tag != RAW_TABLE || depth > VALUE_MAX_DEPTH) return false;
    if (map_find(writer_numbers(writer, value), value.bits)) return true;
    TablePlaces places = table_places(raw_pointer(value));
    for (uint32_t place = 0; place < places.count; place++)
        if (holds_numbered_table(writer, raw_of(place_value(places, place)), depth + 1))
            return true;
    return false;
}

/* A property at its baseline is left out, but other data may hold its table or one inside it. */
static void put_shared_defaults(Writer *writer, const Instance *instance) {
    lua_State *L = writer->L;
    const Schema *schema = instance->spec->schema;
    for (size_t i = 0; i < schema->property_count; i++) {
        if (instance->spec->values[i].type < VALUE_LIST) continue;
        Raw self = raw_kept(L, instance->self);
        push_name(L, schema->properties[i].name);
        const Raw pair[] = {raw_at(L, -1), table_get(raw_pointer(self), raw_at(L, -1))};
        if (holds_numbered_table(writer, pair[1], 0) &&
            !raw_field_is_saved(L, &instance->base, pair[0], pair[1]))
            writer_put_record(writer, RECORD_DEFAULT, writer_number(writer, self),
                              (RawList){pair, COUNT_OF(pair)});
        lua_pop(L, 1);
    }
}

static void each_instance(Writer *writer, const ActorIds *ids,
                          void (*put)(Writer *, const Instance *)) {
    array_each (id, ids) {
        const Actor *actor = world_actor(bound_world(writer->L), *id);
        for (Component *each = actor->position->base.next; each; each = each->next)
            if (instance_with_self(writer->L, each)) put(writer, (Instance *)each);
    }
}

static void put_dormant_selves(Writer *writer) {
    Table *list = raw_pointer(raw_kept(writer->L, writer->state->dormant_selves));
    Raw self;
    for (int64_t i = 1; (self = table_get(list, raw_integer(i))).tag; i++) {
        RawArray *record = writer_empty_contents(writer);
        dormant_read_record(writer->L, writer->state, self, record);
        if (!dormant_self_remains(writer->L, raw_list(record))) continue;
        writer_number(writer, self);
        put_run(writer, self, record->items[DORMANT_RUN], record->items[DORMANT_CALLBACKS]);
    }
}

/* ---- The whole ---- */

static uint32_t root_number(Writer *writer, Root root) {
    return writer_number(writer, raw_kept(writer->L, host_of(writer->L)->roots[root]));
}

void writer_number_roots(Writer *writer) {
    for (Root root = 0; root < ROOT_COUNT; root++)
        root_number(writer, root);
}

static void put_all_met(Writer *writer) {
    while (!writer->is_refused) {
        if (draft_put_next_piece(writer)) continue;
        if (writer->written < writer->objects.count)
            writer_put_next_object(writer);
        else if (writer->postponed.count)
            writer_put_postponed(writer, array_pop(&writer->postponed));
        else if (writer->copies.count && !writer->must_be_whole)
            writer_put_copy(writer);
        else
            return;
    }
}

/* In the order of their paths, which no address decides. */
static void put_all_changes(Writer *writer) {
    array_each (path, &writer->state->baseline.paths)
        if (path->entry) writer_put_changes(writer, path->entry);
}

/* What `self` and `world.data` hold must all be saved. Beyond that are such things as a cache of
 * what `load` has compiled, which must not stop a game from being saved. */
void writer_finish(Writer *writer, Buffer *out) {
    World *world = bound_world(writer->L);
    ActorIds ids = {0};
    world_all_actors(world, &ids);
    writer->must_be_whole = writer->purpose == FOR_FILE;
    writer_number_roots(writer);
    array_each (id, &ids)
        writer_number_selves(writer, world_actor(world, *id));
    put_all_met(writer);
    writer->must_be_whole = false;
    each_instance(writer, &ids, put_instance_run);
    put_dormant_selves(writer);
    if (writer->purpose == FOR_FILE || writer->purpose == FOR_MEMORY) put_all_changes(writer);
    put_all_met(writer);
    if (writer->purpose != FOR_HASH) each_instance(writer, &ids, put_shared_defaults);
    put_all_met(writer);
    array_free(&ids);
    if (writer->is_refused) return;

    if (writer->purpose == FOR_FILE) writer_put_ranks(writer);
    buffer_put_unsigned(out, writer_is_in_memory(writer) ? writer->state->generation : 0);
    for (Root root = 0; root < ROOT_COUNT; root++)
        buffer_put_unsigned(out, root_number(writer, root));
    buffer_put_unsigned(out, writer->objects.count);
    for (Part part = 0; part < PART_COUNT; part++)
        buffer_put_bytes(out, buffer_text(&writer->parts[part]), writer->parts[part].size);
}

void writer_free(Writer *writer) {
    for (size_t i = 0; i < WRITER_MAPS; i++)
        map_free(&writer->numbers[i]);
    for (Part part = 0; part < PART_COUNT; part++)
        buffer_free(&writer->parts[part]);
    map_free(&writer->long_strings);
    map_free(&writer->codes);
    map_free(&writer->paths);
    array_free(&writer->objects);
    array_free(&writer->copies);
    array_free(&writer->contents);
    array_free(&writer->sorted);
    array_free(&writer->keys);
    array_free(&writer->pieces);
    array_free(&writer->due_pieces);
    array_free(&writer->postponed);
    pins_free(writer->L, &writer->pins);
}

bool script_data_save(Host *host, SaveMode mode, Buffer *out, Buffer *why) {
    SaveState *state = host->saves;
    RawWork work = raw_work_begin(host);
    baseline_name(work.L, &state->baseline, &state->code);
    Purpose purpose = mode == SAVE_EXACT ? FOR_FILE : FOR_MEMORY;
    Writer writer = {work.L, state, host->bound.world->hashing ? FOR_HASH : purpose, .why = why};
    if (writer.purpose == FOR_MEMORY && state->draft && state->draft->is_ready &&
        state->draft->checked_tick == host->bound.world->tick) {
        state->draft->is_ready = false;
        state->draft->is_used = true;
        writer_finish(state->draft, out);
    } else {
        writer_finish(&writer, out);
    }
    writer_free(&writer);
    raw_work_end(work);
    return !writer.is_refused;
}
