/* Writes each kind of value and object. */
#include "bindings/save/frames.h"
#include "bindings/save/writer.h"

#include <math.h>

/* Beside a number in `numbers`: only its changes have been met, and not yet the object itself. */
static const uint64_t ONLY_CHANGES = UINT64_C(1) << 32;

/* ---- Values ---- */

/* A hash takes in the contents of most entries, as they are now. */
static uint32_t entry_of(const Writer *writer, Raw object) {
    const Baseline *baseline = &writer->state->baseline;
    uint32_t number = baseline_find(baseline, object);
    const Entry *entry = number ? baseline_entry(baseline, number) : NULL;
    if (!entry || !entry->path) return 0;
    if (writer->purpose != FOR_HASH || entry->flags & ENTRY_BARE || !entry->count) return number;
    return 0;
}

static uint32_t add_object(Writer *writer, Raw object) {
    array_push(&writer->objects, (SavedObject){object, writer->current, entry_of(writer, object)});
    if (writer->purpose == FOR_DRAFT) pins_add(writer->L, &writer->pins, object);
    return (uint32_t)writer->objects.count;
}

uint32_t writer_number(Writer *writer, Raw object) {
    MapSlot *slot = map_insert(writer_numbers(writer, object), object.bits);
    if (slot->number && slot->number < ONLY_CHANGES) return (uint32_t)slot->number;
    uint32_t number = slot->number ? (uint32_t)slot->number : add_object(writer, object);
    slot->number = number;
    if (writer->objects.items[number - 1].entry && writer->purpose != FOR_HASH)
        array_push(&writer->copies, number);
    return number;
}

static uint64_t add_string(Writer *writer, const char *text, size_t size) {
    buffer_put_bytes(&writer->parts[PART_STRINGS], text, size);
    return TAG_FIRST_STRING + writer->string_count++;
}

/* Equal long strings may lie at several addresses. */
static Raw first_equal_string(Writer *writer, Raw string) {
    if (string.tag != RAW_LONG_STRING || writer_is_in_memory(writer)) return string;
    MapSlot *slot = map_insert(&writer->long_strings, raw_hash(string));
    if (!slot->number) slot->number = string.bits;
    Raw first = {slot->number, RAW_LONG_STRING};
    return raw_same(first, string) ? first : string;
}

static uint64_t string_tag(Writer *writer, Raw string) {
    string = first_equal_string(writer, string);
    MapSlot *slot = map_insert(writer_numbers(writer, string), string.bits);
    if (slot->number) return slot->number;
    size_t size = 0;
    const char *text = raw_text(string, &size);
    if (writer->purpose == FOR_DRAFT) pins_add(writer->L, &writer->pins, string);
    return slot->number = add_string(writer, text, size);
}

/* Processors disagree on the bits of a NaN. */
static void put_float(Buffer *out, Raw value) {
    double number = 0;
    memcpy(&number, &value.bits, sizeof number);
    buffer_put_unsigned(out, TAG_FLOAT);
    buffer_put_double(out, isnan(number) ? fabs((double)NAN) : number);
}

static void put_value(Writer *writer, Buffer *out, Raw value) {
    switch (value.tag) {
    case RAW_NIL: buffer_put_unsigned(out, TAG_NIL); break;
    case RAW_FALSE: buffer_put_unsigned(out, TAG_FALSE); break;
    case RAW_TRUE: buffer_put_unsigned(out, TAG_TRUE); break;
    case RAW_FLOAT: put_float(out, value); break;
    case RAW_SHORT_STRING:
    case RAW_LONG_STRING: buffer_put_unsigned(out, string_tag(writer, value)); break;
    case RAW_INTEGER:
        buffer_put_unsigned(out, TAG_INTEGER);
        buffer_put_signed(out, (int64_t)value.bits);
        break;
    case RAW_ID:
        buffer_put_unsigned(out, TAG_ACTOR);
        buffer_put_unsigned(out, (uint32_t)value.bits);
        break;
    default:
        buffer_put_unsigned(out, TAG_OBJECT);
        buffer_put_unsigned(out, writer_number(writer, value));
    }
}

/* ---- Records ---- */

size_t writer_put_record(Writer *writer, RecordKind kind, uint32_t number, RawList values) {
    Buffer *out = &writer->parts[PART_RECORDS];
    size_t start = out->size;
    writer->current = number;
    buffer_put_unsigned(out, kind);
    buffer_put_unsigned(out, number);
    buffer_put_unsigned(out, values.count);
    for (size_t i = 0; i < values.count; i++)
        put_value(writer, out, values.items[i]);
    writer->current = 0;
    return start + 1;
}

static RawList in_key_order(Writer *writer, RawList contents) {
    size_t first = contents_first_pair(contents);
    size_t count = (contents.count - first) / 2;
    if (count < 2 || writer_is_in_memory(writer)) return contents;
    array_reserve(&writer->keys, count + count / 2 + 1);
    for (size_t i = 0; i < count; i++) {
        writer->keys.items[i] = key_of(writer->L, contents.items[first + 2 * i]);
        writer->keys.items[i].place = (uint32_t)i;
    }
    keys_sort(writer->keys.items, count, writer->keys.items + count);
    writer->sorted.count = 0;
    raw_append(&writer->sorted, (RawList){contents.items, first});
    for (size_t i = 0; i < count; i++)
        raw_append(&writer->sorted,
                   (RawList){contents.items + first + 2 * (size_t)writer->keys.items[i].place, 2});
    return raw_list(&writer->sorted);
}

/* Of what `writer->contents` holds. */
static size_t put_contents(Writer *writer, RecordKind kind, uint32_t number) {
    RawList contents = raw_list(&writer->contents);
    if (writer->objects.items[number - 1].value.tag == RAW_TABLE)
        contents = in_key_order(writer, contents);
    return writer_put_record(writer, kind, number, contents);
}

/* ---- Heads ---- */

static uint32_t put_one_path(Writer *writer, uint32_t number, uint32_t parent) {
    const Baseline *baseline = &writer->state->baseline;
    Step step = baseline_path(baseline, number)->step;
    Buffer *out = &writer->parts[PART_PATHS];
    buffer_put_unsigned(out, parent);
    buffer_put_unsigned(out, step.hash);
    buffer_put_unsigned(out, step.words);
    buffer_put_unsigned(out, number > baseline->made_path_count ? PATH_WAS_GHOST : 0);
    buffer_put_bytes(out, step.label ? step.label : "", step.label ? strlen(step.label) : 0);
    map_insert(&writer->paths, number)->number = ++writer->path_count;
    return writer->path_count;
}

/* Its number in the save, where it follows the paths that lead to it. */
static uint32_t put_path(Writer *writer, uint32_t number) {
    ARRAY(uint32_t) unwritten = {0};
    const MapSlot *known = NULL;
    for (; number && !(known = map_find(&writer->paths, number));
         number = baseline_path(&writer->state->baseline, number)->parent)
        array_push(&unwritten, number);
    uint32_t saved = known ? (uint32_t)known->number : 0;
    while (unwritten.count)
        saved = put_one_path(writer, array_pop(&unwritten), saved);
    array_free(&unwritten);
    return saved;
}

static void put_head(Writer *writer, HeadKind kind) {
    uint32_t entry = writer->objects.items[writer->written - 1].entry;
    uint32_t path = entry ? baseline_entry(&writer->state->baseline, entry)->path : 0;
    buffer_put_unsigned(&writer->parts[PART_HEADS], kind);
    buffer_put_unsigned(&writer->parts[PART_HEADS], path ? put_path(writer, path) : 0);
}

static void put_table_head(Writer *writer, size_t length, size_t pairs) {
    put_head(writer, HEAD_TABLE);
    buffer_put_unsigned(&writer->parts[PART_HEADS], length);
    buffer_put_unsigned(&writer->parts[PART_HEADS], pairs);
}

static void put_closure_head(Writer *writer, const Code *code) {
    MapSlot *slot = map_insert(&writer->codes, map_key(code));
    if (!slot->number) {
        Buffer name = {0};
        code_write(code, &name);
        slot->number = add_string(writer, name.bytes, name.size);
        buffer_free(&name);
    }
    put_head(writer, HEAD_CLOSURE);
    buffer_put_unsigned(&writer->parts[PART_HEADS], slot->number);
}

static void put_component_head(Writer *writer, HeadKind kind, uint64_t actor, Raw name) {
    put_head(writer, kind);
    buffer_put_unsigned(&writer->parts[PART_HEADS], actor);
    put_value(writer, &writer->parts[PART_HEADS], name);
}

static void put_unsaveable(Writer *writer, Raw object) {
    lua_State *L = writer->L;
    bool has_path = writer->objects.items[writer->written - 1].entry;
    if (has_path || !writer_is_in_memory(writer)) {
        if (!has_path && writer->must_be_whole) writer_refuse(writer);
        put_head(writer, HEAD_LOST);
        return;
    }
    uint64_t serial = raw_serial(L, object);
    Raw key = raw_integer(serial ? (int64_t)serial : -(int64_t)object.bits);
    raw_set_field(L, raw_kept(L, writer->state->unsaved), key, object);
    put_head(writer, HEAD_KEPT);
    put_value(writer, &writer->parts[PART_HEADS], key);
}

/* ---- Ages, which order objects as keys ---- */

static void put_age(Writer *writer, uint32_t number, uint64_t age) {
    buffer_put_signed(&writer->parts[PART_AGES], (int64_t)(number - writer->last_aged));
    buffer_put_signed(&writer->parts[PART_AGES], (int64_t)(age - writer->last_age));
    writer->last_aged = number;
    writer->last_age = age;
}

static void put_serial(Writer *writer, uint32_t number) {
    uint64_t serial = raw_serial(writer->L, writer->objects.items[number - 1].value);
    if (serial >= VM_FIRST_SERIAL) put_age(writer, number, serial - VM_FIRST_SERIAL);
}

typedef struct {
    uint64_t serial;
    uint32_t number;
} Aged;

static int compare_serials(const void *a, const void *b) {
    uint64_t left = ((const Aged *)a)->serial;
    uint64_t right = ((const Aged *)b)->serial;
    return (left > right) - (left < right);
}

/* Serials depend on garbage and on drawing, so a file holds only their order. */
void writer_put_ranks(Writer *writer) {
    ARRAY(Aged) aged = {0};
    for (uint32_t number = 1; number <= writer->objects.count; number++) {
        const SavedObject *object = &writer->objects.items[number - 1];
        uint64_t serial = object->entry ? 0 : raw_serial(writer->L, object->value);
        if (serial && !vm_serial_is_fixed(serial)) array_push(&aged, (Aged){serial, number});
    }
    array_sort(&aged, compare_serials);
    for (size_t i = 0; i < aged.count; i++)
        put_age(writer, aged.items[i].number, i + 1);
    array_free(&aged);
}

/* ---- Components ---- */

static Handle handle_of(lua_State *L, Raw object) {
    raw_push(L, object);
    Handle handle = to_handle(L, -1);
    lua_pop(L, 1);
    return handle;
}

bool raw_field_is_saved(lua_State *L, const Component *component, Raw key, Raw value) {
    raw_push(L, key);
    raw_push(L, value);
    bool is_saved = field_is_saved(L, component);
    lua_pop(L, 2);
    return is_saved;
}

/* Into `writer->contents`. `live` is NULL for one that is gone. */
static void read_self(Writer *writer, Raw self, const Component *live) {
    RawArray *contents = writer_empty_contents(writer);
    contents_read(self, contents);
    contents->items[CONTENTS_METATABLE] = RAW_UNCHANGED;
    if (!live) return;
    size_t kept = contents_first_pair(raw_list(contents));
    for (size_t i = kept; i < contents->count; i += 2) {
        if (!raw_field_is_saved(writer->L, live, contents->items[i], contents->items[i + 1]))
            continue;
        contents->items[kept++] = contents->items[i];
        contents->items[kept++] = contents->items[i + 1];
    }
    contents->count = kept;
}

static void read_handle(Writer *writer, Raw self, Handle handle) {
    World *world = bound_world(writer->L);
    bool is_live = handle.kind == HANDLE_SELF;
    read_self(writer, self, is_live ? component_find(world, handle.actor, handle.type) : NULL);
}

/* A draft only meets what the object holds now, so that little is left for the end. */
static void put_or_postpone(Writer *writer, size_t head) {
    if (writer->purpose != FOR_DRAFT) {
        put_contents(writer, RECORD_CONTENTS, writer->written);
        return;
    }
    array_push(&writer->postponed, (Postponed){writer->written, head});
    array_each (value, &writer->contents)
        if (raw_is_object(*value)) writer_number(writer, *value);
}

static void put_handle(Writer *writer, Raw object, Handle handle) {
    static const HeadKind KINDS[] = {[HANDLE_REFERENCE] = HEAD_REFERENCE,
                                     [HANDLE_SELF] = HEAD_SELF,
                                     [HANDLE_GONE_SELF] = HEAD_GONE_SELF};
    size_t head = writer->parts[PART_HEADS].size;
    push_name(writer->L, handle.type->name);
    put_component_head(writer, KINDS[handle.kind], actor_serial(handle.actor),
                       raw_at(writer->L, -1));
    lua_pop(writer->L, 1);
    if (handle.kind == HANDLE_REFERENCE) return;
    read_handle(writer, object, handle);
    put_or_postpone(writer, head);
}

/* ---- Objects ---- */

/* With its record in `writer->contents`. */
static void put_stand_in(Writer *writer, Raw object) {
    RawList record = raw_list(&writer->contents);
    size_t head = writer->parts[PART_HEADS].size;
    if (object.tag == RAW_TABLE) {
        put_component_head(writer,
                           dormant_self_remains(writer->L, record) ? HEAD_SELF : HEAD_GONE_SELF,
                           record.items[DORMANT_ACTOR].bits, record.items[DORMANT_COMPONENT]);
        read_self(writer, object, NULL);
        put_or_postpone(writer, head);
        return;
    }
    put_head(writer, object.tag == RAW_THREAD ? HEAD_THREAD : HEAD_CLOSURE);
    if (object.tag != RAW_THREAD) {
        put_value(writer, &writer->parts[PART_HEADS], record.items[0]);
        record = (RawList){record.items + 1, record.count - 1};
    }
    writer_put_record(writer, RECORD_CONTENTS, writer->written, record);
}

static size_t count_filled(TablePlaces places, uint32_t first, uint32_t end) {
    size_t count = 0;
    for (uint32_t place = first; place < end; place++)
        count += place_is_filled(places, place);
    return count;
}

static void put_table(Writer *writer, Raw table) {
    if (writer->purpose == FOR_DRAFT) {
        TablePlaces places = table_places(raw_pointer(table));
        put_table_head(writer, count_filled(places, 0, places.array_size),
                       count_filled(places, places.array_size, places.count));
        draft_add_piece(writer, (Piece){table.bits, .number = writer->written});
        return;
    }
    contents_read(table, writer_empty_contents(writer));
    RawList contents = raw_list(&writer->contents);
    put_table_head(writer, contents_length(contents),
                   (contents.count - contents_first_pair(contents)) / 2);
    put_contents(writer, RECORD_CONTENTS, writer->written);
}

static void put_cell(Writer *writer, Raw cell) {
    put_head(writer, HEAD_CELL);
    if (writer->purpose == FOR_DRAFT) {
        draft_add_piece(writer, (Piece){cell.bits, .number = writer->written, .is_cell = true});
        return;
    }
    contents_read(cell, writer_empty_contents(writer));
    put_contents(writer, RECORD_CONTENTS, writer->written);
}

static bool put_closure(Writer *writer, Raw closure) {
    const Code *code = code_of(&writer->state->code, closure);
    if (!code) return false;
    put_closure_head(writer, code);
    contents_read(closure, writer_empty_contents(writer));
    for (size_t i = 0; writer->purpose == FOR_HASH && i < writer->contents.count; i++)
        if (code_file_local(code, (int)i).step) writer->contents.items[i] = RAW_NONE;
    put_contents(writer, RECORD_CONTENTS, writer->written);
    return true;
}

static bool put_c_closure(Writer *writer, Raw closure) {
    Raw maker = builtins_maker_of(writer->L, writer->state, closure);
    if (!maker.tag) return false;
    put_head(writer, HEAD_C_CLOSURE);
    put_value(writer, &writer->parts[PART_HEADS], maker);
    contents_read(closure, writer_empty_contents(writer));
    put_or_postpone(writer, 0);
    return true;
}

static bool put_thread(Writer *writer, Raw thread) {
    if (!frames_read(&writer->state->code, raw_pointer(thread), writer_empty_contents(writer)))
        return false;
    put_head(writer, HEAD_THREAD);
    put_or_postpone(writer, 0);
    return true;
}

/* Its contents follow only if something holds it; see `writer_put_copy`. */
static bool put_entry(Writer *writer, Raw object) {
    const Code *code = object.tag == RAW_CLOSURE ? code_of(&writer->state->code, object) : NULL;
    if (code)
        put_closure_head(writer, code);
    else if (object.tag == RAW_TABLE)
        put_table_head(writer, 0, 0);
    else if (object.tag == RAW_CELL)
        put_head(writer, HEAD_CELL);
    else
        return false;
    return true;
}

static bool put_object(Writer *writer, SavedObject saved) {
    Raw object = saved.value;
    if (dormant_read_record(writer->L, writer->state, object, writer_empty_contents(writer))) {
        put_stand_in(writer, object);
        return true;
    }
    if (saved.entry) return put_entry(writer, object);
    bool may_be_handle = object.tag == RAW_USERDATA ||
                         (object.tag == RAW_TABLE && table_has_metatable(raw_pointer(object)));
    Handle handle = may_be_handle ? handle_of(writer->L, object) : (Handle){HANDLE_NONE};
    if (handle.kind != HANDLE_NONE) {
        put_handle(writer, object, handle);
        return true;
    }
    switch (object.tag) {
    case RAW_TABLE: put_table(writer, object); return true;
    case RAW_CELL: put_cell(writer, object); return true;
    case RAW_CLOSURE: return put_closure(writer, object);
    case RAW_C_CLOSURE: return put_c_closure(writer, object);
    case RAW_THREAD: return put_thread(writer, object);
    default: return false;
    }
}

void writer_put_next_object(Writer *writer) {
    SavedObject saved = writer->objects.items[writer->written++];
    if (!put_object(writer, saved))
        put_unsaveable(writer, saved.value);
    else if (writer_is_in_memory(writer) && !saved.entry)
        put_serial(writer, writer->written);
}

void writer_put_postponed(Writer *writer, Postponed postponed) {
    Raw object = writer->objects.items[postponed.number - 1].value;
    RawArray *contents = writer_empty_contents(writer);
    if (object.tag == RAW_TABLE) {
        bool is_stand_in = dormant_read_record(writer->L, writer->state, object, contents);
        Handle handle = is_stand_in ? (Handle){HANDLE_NONE} : handle_of(writer->L, object);
        if (is_stand_in ? !dormant_self_remains(writer->L, raw_list(contents))
                        : handle.kind != HANDLE_SELF)
            writer->parts[PART_HEADS].bytes[postponed.head] = HEAD_GONE_SELF;
        put_serial(writer, postponed.number);
        read_handle(writer, object, handle);
    } else if (object.tag == RAW_C_CLOSURE) {
        contents_read(object, contents);
    } else if (!frames_read(&writer->state->code, raw_pointer(object), contents)) {
        contents->count = 0;
    }
    put_contents(writer, RECORD_CONTENTS, postponed.number);
}

/* ---- Entries of the baseline ---- */

size_t writer_put_changes(Writer *writer, uint32_t number) {
    const Baseline *baseline = &writer->state->baseline;
    const Entry *entry = baseline_entry(baseline, number);
    if (!entry->path || !baseline_changes(baseline, entry, true, writer_empty_contents(writer)))
        return 0;
    MapSlot *slot = map_insert(writer_numbers(writer, entry->object), entry->object.bits);
    if (!slot->number) slot->number = add_object(writer, entry->object) | ONLY_CHANGES;
    return put_contents(writer, RECORD_CHANGES, (uint32_t)slot->number);
}

static void drop_unknown_values(RawArray *contents, Raw unknown) {
    if (raw_same(contents->items[CONTENTS_METATABLE], unknown))
        contents->items[CONTENTS_METATABLE] = RAW_UNCHANGED;
    size_t kept = contents_first_pair(raw_list(contents));
    for (size_t i = kept; i < contents->count; i += 2) {
        if (raw_same(contents->items[i + 1], unknown)) continue;
        contents->items[kept++] = contents->items[i];
        contents->items[kept++] = contents->items[i + 1];
    }
    contents->count = kept;
}

/* What a file's local holds is not copied for every function that uses it. */
void writer_put_copy(Writer *writer) {
    uint32_t number = array_pop(&writer->copies);
    const Baseline *baseline = &writer->state->baseline;
    const Entry *entry = baseline_entry(baseline, writer->objects.items[number - 1].entry);
    RawList contents = baseline_contents(baseline, entry);
    if (entry->flags & ENTRY_BARE || !contents.count) return;
    if (entry->object.tag == RAW_CELL && raw_is_object(contents.items[0]) &&
        (entry->flags & ENTRY_FILE_LOCAL || raw_same(contents.items[0], writer->state->unknown)))
        return;
    raw_append(writer_empty_contents(writer), contents);
    if (entry->object.tag == RAW_TABLE)
        drop_unknown_values(&writer->contents, writer->state->unknown);
    put_contents(writer, RECORD_CONTENTS, number);
}
