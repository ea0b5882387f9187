/* Walks a `self` and the tables in it, for the inspector. */
#include "bindings/api/references.h"
#include "bindings/console/console.h"
#include "bindings/script/instance.h"
#include "bindings/script/props.h"
#include "world/state_visitor.h"

#include <inttypes.h>

enum { MAX_DEPTH = 12, MOST_IN_A_TABLE = 500, MOST_IN_ALL = 5000 };

typedef struct {
    lua_State *L;
    const Instance *instance;
    const StateVisitor *visitor;
    Buffer path, key, text;
    int depth;
    size_t visited;
    const void *open[MAX_DEPTH]; /* the tables that enclose this field */
} Walk;

static void visit_table(Walk *walk, int table, bool has_path);

static bool is_shown_elsewhere(const Walk *walk, int key) {
    lua_State *L = walk->L;
    Name name = walk->depth == 0 ? peek_name(L, key) : NULL;
    if (!name) return false;
    const Property *property = schema_property(walk->instance->spec->schema, name);
    return name == host_of(L)->words.actor ||
           (name == host_of(L)->words.state && walk->instance->state) ||
           (property && property->name == name);
}

/* False if the key is one that no Lua could name, such as a table. */
static bool take_step(Walk *walk, int key) {
    lua_State *L = walk->L;
    buffer_truncate(&walk->key, 0);
    if (is_identifier(L, key)) {
        buffer_append_text(&walk->key, lua_tostring(L, key));
        buffer_printf(&walk->path, ".%s", walk->key.bytes);
        return true;
    }
    buffer_append_text(&walk->key, "[");
    describe_on_one_line(L, key, &walk->key);
    buffer_append_text(&walk->key, "]");
    ActorId actor = to_actor(L, key);
    if (actor.bits)
        buffer_printf(&walk->path, "[edit.actor(%" PRIu64 ")]", actor_serial(actor));
    else
        buffer_append_text(&walk->path, walk->key.bytes);
    return actor.bits || lua_isinteger(L, key) || lua_isboolean(L, key) ||
           lua_type(L, key) == LUA_TSTRING;
}

static Value plain_value(lua_State *L, int index) {
    if (lua_isboolean(L, index)) return value_boolean(lua_toboolean(L, index));
    if (lua_isinteger(L, index)) return value_integer(lua_tointeger(L, index));
    return lua_type(L, index) == LUA_TNUMBER ? value_number(lua_tonumber(L, index)) : NIL_VALUE;
}

static bool can_enter(const Walk *walk, int index) {
    if (!lua_istable(walk->L, index) || to_handle(walk->L, index).kind != HANDLE_NONE) return false;
    for (int i = 0; i <= walk->depth; i++)
        if (walk->open[i] == lua_topointer(walk->L, index)) return false;
    return walk->depth + 1 < MAX_DEPTH && lua_checkstack(walk->L, LUA_MINSTACK);
}

/* The key is on top of the stack, and is replaced by the value. */
static void visit_field(Walk *walk, int table, bool has_path) {
    lua_State *L = walk->L;
    int top = lua_gettop(L);
    size_t path_size = walk->path.size;
    has_path = take_step(walk, top) && has_path;
    lua_rawget(L, table);
    buffer_truncate(&walk->text, 0);
    /* Describing a table puts all its keys in order. */
    size_t size = lua_istable(L, top) ? count_fields(L, top) : 0;
    if (size > MOST_IN_A_TABLE)
        buffer_printf(&walk->text, "%zu items", size);
    else
        describe_on_one_line(L, top, &walk->text);
    StateField field = {walk->key.bytes,      has_path ? walk->path.bytes : NULL,
                        walk->text.bytes,     plain_value(L, top),
                        can_enter(walk, top), walk->depth};
    if (walk->visitor->visit(walk->visitor->context, &field) && field.is_table) {
        walk->depth++;
        visit_table(walk, top, has_path);
        walk->depth--;
    }
    buffer_truncate(&walk->path, path_size);
}

static void visit_table(Walk *walk, int table, bool has_path) {
    lua_State *L = walk->L;
    walk->open[walk->depth] = lua_topointer(L, table);
    size_t count = vm_push_keys(L, table);
    size_t done = 0;
    for (; done < count && done < MOST_IN_A_TABLE && walk->visited < MOST_IN_ALL; walk->visited++) {
        lua_rawgeti(L, -1, (lua_Integer)++done);
        if (!is_shown_elsewhere(walk, lua_gettop(L))) visit_field(walk, table, has_path);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    if (done == count) return;
    buffer_truncate(&walk->text, 0);
    buffer_printf(&walk->text, "%zu more", count - done);
    walk->visitor->visit(walk->visitor->context,
                         &(StateField){"…", .text = walk->text.bytes, .depth = walk->depth});
}

void visit_self(Instance *instance, const StateVisitor *visitor) {
    lua_State *L = host_state(instance->type->host);
    if (!instance->self) return;
    Walk walk = {L, instance, visitor};
    vm_lift_cap(vm_of(L));
    push_kept(L, instance->self);
    visit_table(&walk, lua_gettop(L), true);
    lua_pop(L, 1);
    vm_restore_cap(vm_of(L));
    buffer_free(&walk.path);
    buffer_free(&walk.key);
    buffer_free(&walk.text);
}
