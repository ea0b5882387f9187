#include "bindings/console/console.h"
#include "bindings/script/faults.h"
#include "bindings/script/instance.h"
#include "bindings/script/props.h"

#include <string.h>

enum { MAX_DEPTH = 6, LINE_WIDTH = 72, LONGEST_STRING = 2000 };

typedef struct {
    lua_State *L;
    Buffer *text;
    size_t items_left;
    size_t longest_string;
    bool one_line;
    int depth;
    const void *open[MAX_DEPTH]; /* the tables that enclose this one */
} Writer;

static void write_value(Writer *writer, int index);

static void write_string(const Writer *writer, int index) {
    size_t length = 0;
    const char *bytes = lua_tolstring(writer->L, index, &length);
    size_t shown = length < writer->longest_string ? length : writer->longest_string;
    while (shown < length && (bytes[shown] & 0xc0) == 0x80 && shown > 0)
        shown--;
    buffer_append_text(writer->text, "\"");
    for (size_t i = 0; i < shown; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte == '"' || byte == '\\')
            buffer_printf(writer->text, "\\%c", byte);
        else if (byte == '\n')
            buffer_append_text(writer->text, "\\n");
        else if (byte < ' ' || byte == 0x7f)
            buffer_printf(writer->text, "\\%03d", byte);
        else
            buffer_append(writer->text, &bytes[i], 1);
    }
    buffer_append_text(writer->text, shown < length ? "\"..." : "\"");
}

/* Items are first written one to a line, and then joined if that is short enough. */
static void join_lines(const Writer *writer, size_t start) {
    Buffer *text = writer->text;
    Buffer line = {0};
    for (size_t i = start; i < text->size; i++) {
        bool breaks = text->bytes[i] == '\n';
        buffer_append(&line, breaks ? " " : &text->bytes[i], 1);
        while (breaks && text->bytes[i + 1] == ' ')
            i++;
    }
    if (writer->one_line || line.size + 2 * writer->depth <= LINE_WIDTH) {
        buffer_truncate(text, start);
        buffer_append(text, line.bytes, line.size);
    }
    buffer_free(&line);
}

static void write_key(Writer *writer, int key) {
    if (is_identifier(writer->L, key)) {
        buffer_printf(writer->text, "%s = ", lua_tostring(writer->L, key));
        return;
    }
    buffer_append_text(writer->text, "[");
    write_value(writer, key);
    buffer_append_text(writer->text, "] = ");
}

static void write_fields(Writer *writer, int table) {
    lua_State *L = writer->L;
    size_t start = writer->text->size;
    size_t count = vm_push_keys(L, table);
    int keys = lua_gettop(L);
    bool in_sequence = true;
    buffer_append_text(writer->text, "{");
    for (size_t i = 1; i <= count; i++) {
        buffer_printf(writer->text, "%s\n%*s", i > 1 ? "," : "", 2 * writer->depth, "");
        if (!writer->items_left) {
            buffer_printf(writer->text, "... %zu more", count - i + 1);
            break;
        }
        writer->items_left--;
        lua_rawgeti(L, keys, (lua_Integer)i);
        in_sequence = in_sequence && lua_isinteger(L, -1) && lua_tointeger(L, -1) == (lua_Integer)i;
        if (!in_sequence) write_key(writer, keys + 1);
        lua_rawget(L, table);
        write_value(writer, keys + 1);
        lua_pop(L, 1);
    }
    if (count) buffer_printf(writer->text, "\n%*s", 2 * writer->depth - 2, "");
    buffer_append_text(writer->text, "}");
    join_lines(writer, start);
    lua_pop(L, 1);
}

static void write_table(Writer *writer, int table) {
    const void *address = lua_topointer(writer->L, table);
    for (int i = 0; i < writer->depth; i++) {
        if (writer->open[i] != address) continue;
        buffer_append_text(writer->text, "<cycle>");
        return;
    }
    if (writer->depth == MAX_DEPTH || !lua_checkstack(writer->L, LUA_MINSTACK)) {
        buffer_append_text(writer->text, "{...}");
        return;
    }
    writer->open[writer->depth++] = address;
    write_fields(writer, table);
    writer->depth--;
}

/* Pushes a plain table of a component's properties and other fields. */
static void push_contents(lua_State *L, int index, Component *component) {
    World *world = bound_world(L);
    const Schema *schema = component_type(world, component)->schema;
    lua_newtable(L);
    for (size_t i = 0; i < schema->property_count; i++) {
        Value value = component_get(world, component, &schema->properties[i]);
        push_property(L, &schema->properties[i], value);
        set_raw(L, -2, schema->properties[i].name);
        value_release(value);
    }
    if (lua_istable(L, index)) copy_fields(L, index, -1);
    lua_pushnil(L);
    set_raw(L, -2, host_of(L)->words.actor);
}

static void write_component(Writer *writer, int index, Handle handle) {
    const World *world = bound_world(writer->L);
    buffer_printf(writer->text, "%s of ", handle.type->name);
    actor_describe(world, handle.actor, writer->text);
    Component *component = component_find(world, handle.actor, handle.type);
    if (writer->depth || writer->one_line || !component || handle.kind == HANDLE_GONE_SELF) return;
    buffer_append_text(writer->text, " ");
    push_contents(writer->L, index, component);
    write_table(writer, lua_gettop(writer->L));
    lua_pop(writer->L, 1);
}

static void write_function(const Writer *writer, int index) {
    Source source = function_source(writer->L, index, NO_SOURCE);
    buffer_append_text(writer->text, "function");
    if (source.file) buffer_printf(writer->text, " at %s:%d", source.file, source.line);
}

static void write_value(Writer *writer, int index) {
    lua_State *L = writer->L;
    Handle handle = to_handle(L, index);
    if (handle.kind != HANDLE_NONE) {
        write_component(writer, index, handle);
        return;
    }
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN:
        buffer_append_text(writer->text, lua_toboolean(L, index) ? "true" : "false");
        break;
    case LUA_TNUMBER:
        buffer_append_text(writer->text, vm_tolstring(L, index, NULL));
        lua_pop(L, 1);
        break;
    case LUA_TSTRING: write_string(writer, index); break;
    case LUA_TLIGHTUSERDATA:
        actor_describe(bound_world(L), to_actor(L, index), writer->text);
        break;
    case LUA_TTABLE: write_table(writer, index); break;
    case LUA_TFUNCTION: write_function(writer, index); break;
    default: buffer_append_text(writer->text, luaL_typename(L, index));
    }
}

void describe_value(lua_State *L, int index, Buffer *text) {
    Writer writer = {L, text, .items_left = 200, .longest_string = LONGEST_STRING};
    vm_lift_cap(vm_of(L));
    lua_checkstack(L, LUA_MINSTACK);
    write_value(&writer, lua_absindex(L, index));
    vm_restore_cap(vm_of(L));
}

static Writer brief_writer(lua_State *L, Buffer *text) {
    return (Writer){L, text, .items_left = 12, .longest_string = 60, .one_line = true};
}

/* The innermost that is at the source or, for a source without a file, in any script. */
static bool find_frame(lua_State *thread, Source source, lua_Debug *frame) {
    enum { MOST_LEVELS = 200 };
    for (int level = 0; level < MOST_LEVELS && lua_getstack(thread, level, frame); level++) {
        lua_getinfo(thread, "Sl", frame);
        if (frame->source[0] != '@') continue;
        if (!source.file) return true;
        if (frame->currentline == source.line && strcmp(frame->source + 1, source.file) == 0)
            return true;
    }
    return false;
}

void describe_locals(lua_State *L, lua_State *thread, Source source, Buffer *text) {
    lua_Debug frame;
    if (!find_frame(thread, source, &frame)) return;
    vm_lift_cap(vm_of(L));
    vm_pause_clock(vm_of(L));
    bool has_room = lua_checkstack(thread, 1) && lua_checkstack(L, LUA_MINSTACK);
    const char *name;
    for (int i = 1; has_room && (name = lua_getlocal(thread, &frame, i)); i++) {
        lua_xmove(thread, L, 1);
        if (*name != '(') {
            buffer_printf(text, "  %s = ", name);
            Writer writer = brief_writer(L, text);
            write_value(&writer, lua_gettop(L));
            buffer_append_text(text, "\n");
        }
        lua_pop(L, 1);
    }
    vm_resume_clock(vm_of(L));
    vm_restore_cap(vm_of(L));
}

void describe_wait(const Instance *instance, Buffer *text) {
    lua_State *L = host_state(instance->type->host);
    if (instance->awaited) buffer_printf(text, "waiting for = %s\n", instance->awaited);
    if (!instance->thread) return;
    push_kept(L, instance->thread);
    lua_Debug frame;
    if (find_frame(lua_tothread(L, -1), NO_SOURCE, &frame))
        buffer_printf(text, "waiting at = %s:%d\n", frame.source + 1, frame.currentline);
    lua_pop(L, 1);
}

void describe_on_one_line(lua_State *L, int index, Buffer *text) {
    Writer writer = brief_writer(L, text);
    if (lua_type(L, index) == LUA_TSTRING) writer.longest_string = LONGEST_STRING;
    write_value(&writer, lua_absindex(L, index));
}
