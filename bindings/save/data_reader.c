/* Creates every object from its head, and then fills them in from the records, so cycles need no
 * care. Nothing that the bytes claim is taken on trust. */
#include "bindings/api/values.h"
#include "bindings/save/format.h"
#include "bindings/save/frames.h"
#include "bindings/save/state.h"

#include <limits.h>

/* The stack, while reading: two tables that keep alive what has been made, and a cell for closures
 * to hold until they get their own. */
enum { OBJECTS = 1, STRINGS, SPARE_CELL };

static const uint64_t OLDEST_AGE = UINT64_C(1) << 56;

typedef struct {
    Step step;
    uint32_t parent;
    uint32_t entry; /* where it leads today, or zero */
    uint32_t path;  /* in the baseline; made when a ghost needs it */
    bool was_ghost;
} SavedPath;

typedef struct {
    Raw value;
    HeadKind kind;
    uint32_t path;    /* among the saved ones, or zero */
    uint32_t code;    /* of a closure: the index of its string */
    bool is_found;    /* it is today's, so it needs no contents */
    bool is_stand_in; /* see dormant.c */
    bool is_lost;     /* it is nil */
    bool is_filled, has_restarted;
} LoadedObject;

/* Of a string that names a function. */
typedef struct {
    bool is_read;
    Name file;
    const Code *today;
    Reader upvalue_names;
} SavedCode;

typedef struct {
    RecordKind kind;
    uint32_t number;
    Reader values;
} LaterRecord;

typedef struct {
    Raw table, metatable;
} LaterMetatable;

typedef struct {
    lua_State *L;
    SaveState *state;
    Reader *in;
    bool is_from_memory, has_lost;
    uint64_t roots[ROOT_COUNT];
    size_t room; /* for fields that heads promise: each takes at least a byte of the records */
    RawArray strings, values;
    bool values_are_whole;
    ARRAY(SavedPath) paths;
    ARRAY(LoadedObject) objects;
    ARRAY(SavedCode) codes; /* by string */
    ARRAY(LaterRecord) later;
    ARRAY(LaterMetatable) metatables;
    RawArray scratch;
    Map thread_numbers; /* by address */
} DataReader;

static void refuse_if(DataReader *reader, bool is_nonsense) {
    if (!is_nonsense) return;
    luaL_error(reader->L, "it is damaged");
    __builtin_unreachable();
}

static uint64_t read_up_to(DataReader *reader, Reader *in, uint64_t highest) {
    uint64_t number = reader_unsigned(in);
    refuse_if(reader, in->failed || number > highest);
    return number;
}

static LoadedObject *object_numbered(DataReader *reader, uint64_t number) {
    refuse_if(reader, number < 1 || number > reader->objects.count);
    return &reader->objects.items[number - 1];
}

/* ---- Strings, values and paths ---- */

static void read_strings(DataReader *reader, Reader *in) {
    while (reader_left(in)) {
        Reader text = reader_bytes(in);
        refuse_if(reader, in->failed);
        lua_pushlstring(reader->L, text.next, reader_left(&text));
        array_push(&reader->strings, raw_at(reader->L, -1));
        lua_rawseti(reader->L, STRINGS, (lua_Integer)reader->strings.count);
    }
}

static size_t string_index(DataReader *reader, uint64_t tag) {
    refuse_if(reader, tag - TAG_FIRST_STRING >= reader->strings.count);
    return (size_t)(tag - TAG_FIRST_STRING);
}

static Raw read_string(DataReader *reader, Reader *in) {
    return reader->strings.items[string_index(reader, reader_unsigned(in))];
}

static Raw read_float(Reader *in) {
    double number = reader_double(in);
    Raw value = {.tag = RAW_FLOAT};
    memcpy(&value.bits, &number, sizeof number);
    return value;
}

static Raw read_value(DataReader *reader, Reader *in) {
    uint64_t tag = reader_unsigned(in);
    switch (tag) {
    case TAG_NIL: return RAW_NONE;
    case TAG_FALSE: return (Raw){0, RAW_FALSE};
    case TAG_TRUE: return (Raw){0, RAW_TRUE};
    case TAG_INTEGER: return raw_integer(reader_signed(in));
    case TAG_FLOAT: return read_float(in);
    case TAG_ACTOR: {
        uint64_t serial = read_up_to(reader, in, ACTOR_LAST_SERIAL);
        return serial ? (Raw){serial, RAW_ID} : RAW_NONE;
    }
    case TAG_OBJECT: {
        const LoadedObject *object = object_numbered(reader, reader_unsigned(in));
        if (object->is_lost) reader->values_are_whole = false;
        return object->value;
    }
    default: return reader->strings.items[string_index(reader, tag)];
    }
}

static RawList read_values(DataReader *reader, Reader *in) {
    size_t count = reader_count(in);
    array_reserve(&reader->values, count + 1);
    reader->values.count = count;
    reader->values_are_whole = true;
    for (size_t i = 0; i < count; i++)
        reader->values.items[i] = read_value(reader, in);
    refuse_if(reader, in->failed);
    return raw_list(&reader->values);
}

static void read_paths(DataReader *reader, Reader *in) {
    lua_State *L = reader->L;
    Baseline *baseline = &reader->state->baseline;
    while (reader_left(in)) {
        SavedPath path = {.parent = (uint32_t)read_up_to(reader, in, reader->paths.count)};
        path.step.hash = reader_unsigned(in);
        path.step.words = reader_unsigned(in);
        path.was_ghost = read_up_to(reader, in, PATH_WAS_GHOST);
        Reader label = reader_bytes(in);
        refuse_if(reader, in->failed);
        uint32_t from = path.parent ? reader->paths.items[path.parent - 1].entry : 0;
        if (from || !path.parent) path.entry = baseline_follow(L, baseline, from, path.step);
        if (path.entry) path.path = baseline_entry(baseline, path.entry)->path;
        if (reader_left(&label)) {
            path.step.label = lua_pushlstring(L, label.next, reader_left(&label));
            lua_rawseti(L, STRINGS, -(lua_Integer)reader->paths.count);
        }
        if (!path.path) {
            uint32_t parent = path.parent ? reader->paths.items[path.parent - 1].path : 0;
            path.path = baseline_add_path(L, baseline, parent, path.step);
        }
        array_push(&reader->paths, path);
    }
}

/* ---- Heads ---- */

static const SavedCode *code_at(DataReader *reader, size_t index) {
    while (reader->codes.count <= index)
        array_push(&reader->codes, (SavedCode){0});
    SavedCode *code = &reader->codes.items[index];
    if (code->is_read) return code;
    size_t size = 0;
    const char *bytes = raw_text(reader->strings.items[index], &size);
    Reader in = reader_of(bytes, size);
    CodeName name = code_read(&in, bound_world(reader->L)->names);
    refuse_if(reader, in.failed);
    *code = (SavedCode){true, name.file, code_find(&reader->state->code, name), in};
    return code;
}

/* Its place among the saved upvalues, or a negative number. */
static int find_upvalue(Reader names, const char *wanted) {
    for (int index = 0; reader_left(&names) && index <= UINT8_MAX; index++) {
        Reader name = reader_bytes(&names);
        size_t size = reader_left(&name);
        if (size && size == strlen(wanted) && memcmp(name.next, wanted, size) == 0) return index;
    }
    return -1;
}

static bool has_every_upvalue(DataReader *reader, const SavedCode *code) {
    for (int i = 0; i < proto_sizes(code->today->proto).upvalues; i++)
        if (find_upvalue(code->upvalue_names, proto_upvalue(code->today->proto, i).name) < 0 &&
            !cell_for_upvalue(reader->L, &reader->state->baseline, code->today, i, RAW_NONE).tag)
            return false;
    return true;
}

static void push_closure(DataReader *reader, LoadedObject *object) {
    lua_State *L = reader->L;
    const SavedCode *code = code_at(reader, object->code);
    object->is_stand_in = !code->today || !has_every_upvalue(reader, code);
    if (!object->is_stand_in) {
        closure_push_new(L, code->today->proto, raw_at(L, SPARE_CELL));
        return;
    }
    dormant_push_function(L, code->file);
    dormant_set_record(L, reader->state, raw_at(L, -1),
                       (RawList){&reader->strings.items[object->code], 1});
}

static int take_room(DataReader *reader, Reader *in) {
    uint64_t wanted = reader_unsigned(in);
    size_t given = wanted < reader->room ? (size_t)wanted : reader->room;
    reader->room -= given;
    return given < INT_MAX / 2 ? (int)given : 0;
}

/* Scripts may hold `world.data` in a local, so it stays the same table. */
static bool push_emptied_root(DataReader *reader) {
    for (Root root = 0; root < ROOT_COUNT; root++) {
        if (reader->roots[root] != reader->objects.count + 1) continue;
        Raw table = raw_kept(reader->L, host_of(reader->L)->roots[root]);
        if (baseline_find(&reader->state->baseline, table)) return false;
        contents_clear(reader->L, table);
        raw_set_metatable(reader->L, table, RAW_NONE);
        raw_push(reader->L, table);
        return true;
    }
    return false;
}

static void push_component_head(DataReader *reader, Reader *in, LoadedObject *object) {
    lua_State *L = reader->L;
    World *world = bound_world(L);
    ActorId actor = world_id_of_serial(world, (uint32_t)read_up_to(reader, in, ACTOR_LAST_SERIAL));
    raw_push(L, read_string(reader, in));
    Name name = check_name(L, -1);
    lua_pop(L, 1);
    if (object->kind != HEAD_REFERENCE) {
        push_saved_self(L, reader->state, actor, name, object->kind == HEAD_SELF);
        return;
    }
    ComponentType *type = world_type_named(world, name);
    if (type && type->schema && !script_type_of(type))
        push_reference(L, actor, type);
    else
        lua_pushnil(L);
}

static bool is_of_kind(Raw value, HeadKind kind) {
    if (kind == HEAD_TABLE) return value.tag == RAW_TABLE;
    if (kind == HEAD_CELL) return value.tag == RAW_CELL;
    return (kind == HEAD_CLOSURE || kind == HEAD_LOST) && raw_is_function(value);
}

static void push_new_object(DataReader *reader, Reader *in, LoadedObject *object) {
    lua_State *L = reader->L;
    switch (object->kind) {
    case HEAD_TABLE: {
        int length = take_room(reader, in);
        int pairs = take_room(reader, in);
        if (object->path || !push_emptied_root(reader)) lua_createtable(L, length, pairs);
        break;
    }
    case HEAD_CELL: cell_push_new(L); break;
    case HEAD_CLOSURE:
        object->code = (uint32_t)string_index(reader, reader_unsigned(in));
        push_closure(reader, object);
        break;
    case HEAD_C_CLOSURE:
        refuse_if(reader, !builtins_push_made(L, reader->state, read_string(reader, in)));
        break;
    case HEAD_THREAD:
        map_insert(&reader->thread_numbers, map_key(lua_newthread(L)))->number =
            reader->objects.count + 1;
        break;
    case HEAD_LOST: lua_pushnil(L); break;
    case HEAD_KEPT:
        refuse_if(reader, !reader->is_from_memory);
        raw_push(
            L, table_get(raw_pointer(raw_kept(L, reader->state->unsaved)), read_value(reader, in)));
        break;
    default: push_component_head(reader, in, object);
    }
}

static bool push_found(DataReader *reader, Reader *in, const LoadedObject *object) {
    uint32_t entry = object->path ? reader->paths.items[object->path - 1].entry : 0;
    Raw today = entry ? baseline_entry(&reader->state->baseline, entry)->object : RAW_NONE;
    if (!is_of_kind(today, object->kind)) return false;
    if (object->kind == HEAD_TABLE) reader_unsigned(in);
    if (object->kind == HEAD_TABLE || object->kind == HEAD_CLOSURE) reader_unsigned(in);
    raw_push(reader->L, today);
    return true;
}

static void read_head(DataReader *reader, Reader *in) {
    LoadedObject object = {.kind = (HeadKind)read_up_to(reader, in, HEAD_KEPT)};
    object.path = (uint32_t)read_up_to(reader, in, reader->paths.count);
    refuse_if(reader, object.path && object.kind > HEAD_CLOSURE && object.kind != HEAD_LOST);
    object.is_found = push_found(reader, in, &object);
    if (!object.is_found) push_new_object(reader, in, &object);
    refuse_if(reader, in->failed);
    object.value = raw_at(reader->L, -1);
    object.is_lost = object.value.tag == RAW_NIL;
    array_push(&reader->objects, object);
    lua_rawseti(reader->L, OBJECTS, (lua_Integer)reader->objects.count);
}

static void read_ages(DataReader *reader, Reader *in) {
    uint64_t number = 0;
    uint64_t age = 0;
    while (reader_left(in)) {
        number += (uint64_t)reader_signed(in);
        age += (uint64_t)reader_signed(in);
        refuse_if(reader, in->failed || age > OLDEST_AGE);
        const LoadedObject *object = object_numbered(reader, number);
        if (!object->is_found && object->kind != HEAD_KEPT)
            raw_set_serial(reader->L, object->value, VM_FIRST_SERIAL + age);
    }
}

/* ---- Contents ---- */

static void refuse_cells(DataReader *reader, RawList values) {
    for (size_t i = 0; i < values.count; i++)
        refuse_if(reader, values.items[i].tag == RAW_CELL);
}

static void check_table_contents(DataReader *reader, RawList values) {
    refuse_cells(reader, values);
    refuse_if(reader, values.count < CONTENTS_FIRST_ITEM);
    Raw length = values.items[CONTENTS_LENGTH];
    size_t rest = values.count - CONTENTS_FIRST_ITEM;
    refuse_if(reader, length.tag != RAW_INTEGER && length.tag != RAW_FALSE);
    refuse_if(reader, length.bits > rest || (rest - length.bits) % 2);
}

/* The metatables of components and of API tables are the engine's. */
static bool may_set_metatable(const DataReader *reader, const LoadedObject *object) {
    if (!object->is_found) return object->kind == HEAD_TABLE;
    const Baseline *baseline = &reader->state->baseline;
    const Entry *entry = baseline_entry(baseline, baseline_find(baseline, object->value));
    return baseline_contents(baseline, entry).items[CONTENTS_METATABLE].tag != RAW_FALSE;
}

static void fill_table(DataReader *reader, const LoadedObject *object, RawList values) {
    check_table_contents(reader, values);
    contents_store(reader->L, object->value, values);
    Raw metatable = values.items[CONTENTS_METATABLE];
    bool is_set = metatable.tag == RAW_TABLE || (metatable.tag == RAW_NIL && object->path);
    if (is_set && may_set_metatable(reader, object))
        array_push(&reader->metatables, (LaterMetatable){object->value, metatable});
}

static void fill_cell(DataReader *reader, const LoadedObject *object, RawList values) {
    refuse_cells(reader, values);
    refuse_if(reader, values.count != 1);
    contents_store(reader->L, object->value, values);
}

static void fill_closure(DataReader *reader, const LoadedObject *object, RawList cells) {
    lua_State *L = reader->L;
    for (size_t i = 0; i < cells.count; i++)
        refuse_if(reader, cells.items[i].tag != RAW_CELL);
    if (object->is_stand_in) {
        reader->scratch.count = 0;
        array_push(&reader->scratch, reader->strings.items[object->code]);
        raw_append(&reader->scratch, cells);
        dormant_set_record(L, reader->state, object->value, raw_list(&reader->scratch));
        return;
    }
    const SavedCode *code = code_at(reader, object->code);
    for (int i = 0; i < closure_upvalue_count(object->value); i++) {
        int saved = find_upvalue(code->upvalue_names, proto_upvalue(code->today->proto, i).name);
        Raw had = saved >= 0 && (size_t)saved < cells.count ? cells.items[saved] : RAW_NONE;
        Raw cell = cell_for_upvalue(L, &reader->state->baseline, code->today, i, had);
        refuse_if(reader, !cell.tag);
        closure_set_cell(L, object->value, i, cell);
    }
}

/* Those that calls make cope with any upvalues. */
static void fill_c_closure(DataReader *reader, const LoadedObject *object, RawList values) {
    refuse_cells(reader, values);
    refuse_if(reader, values.count != (size_t)closure_upvalue_count(object->value));
    raw_push(reader->L, object->value);
    for (size_t i = 0; i < values.count; i++) {
        raw_push(reader->L, values.items[i]);
        lua_setupvalue(reader->L, -2, (int)i + 1);
    }
    lua_pop(reader->L, 1);
}

static void fill(DataReader *reader, LoadedObject *object, RawList values) {
    object->is_filled = true;
    switch (object->kind) {
    case HEAD_TABLE:
    case HEAD_SELF:
    case HEAD_GONE_SELF: fill_table(reader, object, values); break;
    case HEAD_CELL: fill_cell(reader, object, values); break;
    case HEAD_CLOSURE: fill_closure(reader, object, values); break;
    case HEAD_C_CLOSURE: fill_c_closure(reader, object, values); break;
    case HEAD_LOST: break;
    default: refuse_if(reader, true);
    }
}

static void read_records(DataReader *reader, Reader *in) {
    while (reader_left(in)) {
        LaterRecord record = {(RecordKind)read_up_to(reader, in, RECORD_DEFAULT)};
        record.number = (uint32_t)read_up_to(reader, in, reader->objects.count);
        record.values = *in;
        LoadedObject *object = object_numbered(reader, record.number);
        RawList values = read_values(reader, in);
        if (record.kind == RECORD_STALE || (record.kind == RECORD_CONTENTS && object->is_found))
            continue;
        reader->has_lost |= !reader->values_are_whole && object->kind != HEAD_THREAD;
        if (record.kind == RECORD_CONTENTS && object->kind != HEAD_THREAD)
            fill(reader, object, values);
        else
            array_push(&reader->later, record);
    }
}

/* ---- Entries of the baseline ---- */

static void warn_of_ghost(DataReader *reader, const SavedPath *path) {
    if (reader->is_from_memory || path->was_ghost) return;
    while (path->parent && !reader->paths.items[path->parent - 1].entry)
        path = &reader->paths.items[path->parent - 1];
    Buffer *name = scratch_text(reader->L);
    baseline_describe_path(&reader->state->baseline, path->path, name);
    report_warning(bound_world(reader->L)->diagnostics, NO_SOURCE,
                   "the scripts no longer have %.200s as it was, so the save's own is kept",
                   buffer_text(name));
}

static void read_ghost_table(DataReader *reader, Raw table, RawList changes, Entry *ghost) {
    lua_State *L = reader->L;
    Raw unknown = reader->state->unknown;
    Raw metatable = table_metatable(raw_pointer(table));
    contents_push_table(L, raw_list(&reader->scratch));
    for (size_t i = contents_first_pair(changes); i < changes.count; i += 2)
        raw_set_field(L, raw_at(L, -1), changes.items[i], unknown);
    reader->scratch.count = 0;
    contents_read(raw_at(L, -1), &reader->scratch);
    bool has_new_metatable = changes.items[CONTENTS_METATABLE].tag != RAW_FALSE;
    reader->scratch.items[CONTENTS_METATABLE] = has_new_metatable ? unknown : metatable;
    if (changes.items[CONTENTS_LENGTH].tag == RAW_INTEGER) ghost->flags |= ENTRY_NEW_SEQUENCE;
}

/* The files gave the changed fields values that nobody knows now, so those stay changed. */
static void make_ghost(DataReader *reader, const LoadedObject *object, RawList changes) {
    Baseline *baseline = &reader->state->baseline;
    const SavedPath *path = &reader->paths.items[object->path - 1];
    if (path->entry || baseline_path(baseline, path->path)->entry) return;
    int top = lua_gettop(reader->L);
    Entry ghost = {object->value, .path = path->path};
    reader->scratch.count = 0;
    if (!object->is_stand_in) contents_read(object->value, &reader->scratch);
    if (changes.count && object->kind == HEAD_CELL)
        reader->scratch.items[0] = reader->state->unknown;
    if (changes.count && object->kind == HEAD_TABLE)
        read_ghost_table(reader, object->value, changes, &ghost);
    baseline_add_ghost(reader->L, baseline, ghost, raw_list(&reader->scratch));
    lua_settop(reader->L, top);
    warn_of_ghost(reader, path);
}

static void apply_changes(DataReader *reader, LoadedObject *object, RawList changes) {
    refuse_if(reader, !object->path || object->kind > HEAD_CELL);
    if (object->kind == HEAD_TABLE) check_table_contents(reader, changes);
    if (!object->is_found) make_ghost(reader, object, changes);
    /* What is always saved is often the baseline's own value, which beats losing it. */
    if (object->kind == HEAD_CELL && !reader->values_are_whole) return;
    fill(reader, object, changes);
}

/* ---- Coroutines and runs ---- */

static bool waits_in_stand_in(DataReader *reader, RawList values) {
    for (size_t i = 0; reader->state->has_dormant && i < values.count; i++)
        if (raw_is_function(values.items[i]) &&
            dormant_record_table(reader->L, reader->state, values.items[i]).tag)
            return true;
    return false;
}

static void fill_thread(DataReader *reader, LoadedObject *object, RawList values) {
    lua_State *L = reader->L;
    refuse_if(reader, object->is_filled);
    object->is_filled = true;
    FramesOutcome outcome = frames_restore(L, &reader->state->code, raw_pointer(object->value),
                                           values, reader->values_are_whole);
    refuse_if(reader, outcome == FRAMES_DAMAGED);
    object->has_restarted = outcome != FRAMES_RESTORED;
    if (outcome == FRAMES_ENDED && waits_in_stand_in(reader, values))
        dormant_set_record(L, reader->state, object->value, values);
}

static void attach_run(DataReader *reader, LoadedObject *self, RawList values) {
    lua_State *L = reader->L;
    refuse_if(reader, values.count != 2 || self->kind < HEAD_SELF || self->kind > HEAD_GONE_SELF);
    Raw run = values.items[0].tag == RAW_THREAD ? values.items[0] : RAW_NONE;
    Raw callbacks = values.items[1].tag == RAW_TABLE ? values.items[1] : RAW_NONE;
    reader->scratch.count = 0;
    if (dormant_read_record(L, reader->state, self->value, &reader->scratch)) {
        reader->scratch.items[DORMANT_RUN] = run;
        reader->scratch.items[DORMANT_CALLBACKS] = callbacks;
        dormant_set_record(L, reader->state, self->value, raw_list(&reader->scratch));
        return;
    }
    raw_push(L, self->value);
    Instance *instance = to_instance(L, -1);
    lua_pop(L, 1);
    if (!instance) return;
    if (callbacks.tag && !instance->callbacks) {
        raw_push(L, callbacks);
        instance->callbacks = keep(L);
    }
    const MapSlot *number = run.tag ? map_find(&reader->thread_numbers, run.bits) : NULL;
    if (run.tag && !instance->thread &&
        !(number && object_numbered(reader, number->number)->has_restarted)) {
        raw_push(L, run);
        run_take_up(L, instance);
    }
}

/* If the files still give the property that value, the saved table is the one that it has. */
static void share_default(DataReader *reader, LoadedObject *self, RawList values) {
    lua_State *L = reader->L;
    refuse_cells(reader, values);
    refuse_if(reader, values.count != 2);
    if (self->kind != HEAD_SELF) return;
    raw_push(L, values.items[1]);
    raw_push(L, table_get(raw_pointer(self->value), values.items[0]));
    if (data_equal(L, -1, -2, true))
        raw_set_field(L, self->value, values.items[0], values.items[1]);
    lua_pop(L, 2);
}

static void apply_later(DataReader *reader, RecordKind kind,
                        void (*apply)(DataReader *, LoadedObject *, RawList)) {
    array_each (record, &reader->later)
        if (record->kind == kind)
            apply(reader, object_numbered(reader, record->number),
                  read_values(reader, &record->values));
}

/* ---- The whole ---- */

/* Once they are whole, since only then can a metatable be checked. */
static void set_metatables(DataReader *reader) {
    array_each (later, &reader->metatables)
        raw_set_metatable(reader->L, later->table, later->metatable);
}

static void set_roots(DataReader *reader) {
    lua_State *L = reader->L;
    for (Root root = 0; root < ROOT_COUNT; root++) {
        const LoadedObject *object = object_numbered(reader, reader->roots[root]);
        refuse_if(reader, object->kind != HEAD_TABLE);
        raw_push(L, object->value);
        lua_rawseti(L, LUA_REGISTRYINDEX, host_of(L)->roots[root]);
    }
}

static void finish_objects(DataReader *reader) {
    array_each (object, &reader->objects) {
        if (object->path && !object->is_found && !object->is_lost)
            make_ghost(reader, object, (RawList){0});
        if (object->is_stand_in && !object->path && !reader->is_from_memory)
            report_warning(bound_world(reader->L)->diagnostics, NO_SOURCE,
                           "the save holds a function that %s no longer has",
                           code_at(reader, object->code)->file);
    }
    if (reader->has_lost)
        report_warning(bound_world(reader->L)->diagnostics, NO_SOURCE,
                       "a variable is nil that held a function from load or the console, or "
                       "the component of a shader that is missing");
}

static void read_all(lua_State *L, void *data) {
    DataReader *reader = data;
    Reader *in = reader->in;
    reader->L = L;
    vm_pause_clock(vm_of(L));
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    uint64_t generation = reader_unsigned(in);
    reader->is_from_memory = generation != 0;
    host_of(L)->loaded_in_place = generation == reader->state->generation;
    for (Root root = 0; root < ROOT_COUNT; root++)
        reader->roots[root] = reader_unsigned(in);
    size_t count = reader_count(in);
    Reader parts[PART_COUNT];
    for (Part part = 0; part < PART_COUNT; part++)
        parts[part] = reader_bytes(in);
    refuse_if(reader, in->failed || count > INT_MAX);
    reader->room = reader_left(&parts[PART_RECORDS]);
    lua_createtable(L, (int)count, 0);
    lua_newtable(L);
    cell_push_new(L);

    read_strings(reader, &parts[PART_STRINGS]);
    read_paths(reader, &parts[PART_PATHS]);
    while (reader->objects.count < count)
        read_head(reader, &parts[PART_HEADS]);
    read_ages(reader, &parts[PART_AGES]);
    read_records(reader, &parts[PART_RECORDS]);
    set_metatables(reader);
    apply_later(reader, RECORD_CHANGES, apply_changes);
    apply_later(reader, RECORD_CONTENTS, fill_thread);
    apply_later(reader, RECORD_RUN, attach_run);
    apply_later(reader, RECORD_DEFAULT, share_default);
    set_metatables(reader);
    finish_objects(reader);
    set_roots(reader);
}

bool format_2_restore(lua_State *L, Reader *in, Buffer *why) {
    DataReader reader = {.state = host_of(L)->saves, .in = in};
    const VmFault *fault = vm_protect(L, read_all, &reader);
    if (fault) buffer_append_text(why, fault->message);
    array_free(&reader.strings);
    array_free(&reader.values);
    array_free(&reader.paths);
    array_free(&reader.objects);
    array_free(&reader.codes);
    array_free(&reader.later);
    array_free(&reader.metatables);
    array_free(&reader.scratch);
    map_free(&reader.thread_numbers);
    return !fault;
}
