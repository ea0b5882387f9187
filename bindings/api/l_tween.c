/* The root is a list of records, oldest first. Its key 0 finds them by target and then by field.
 * Records may come from a save, so stepping takes nothing in them on trust. */
#include "bindings/api/l_tween.h"

#include "bindings/api/arguments.h"
#include "bindings/api/references.h"
#include "bindings/save/script_data.h"
#include "bindings/vm/lua_private.h"
#include "world/persist/dormant.h"

#include <math.h>

/* A record's slots. A cancelled one has no target. Times are in ticks. */
enum { TARGET = 1, FIELD, FROM, TO, ELAPSED, DURATION, EASE, EVENT, SLOT_COUNT = EVENT };

typedef enum { LINEAR, IN, OUT, IN_OUT, SINE, BACK, ELASTIC, BOUNCE } Ease;
static const char *const EASES[] = {"linear", "in",      "out",    "in_out", "sine",
                                    "back",   "elastic", "bounce", NULL};

static const double LONGEST_SECONDS = 1e6;

/* A fall, then three hops, each half as long and a quarter as high as the one before. */
static double bounce(double t) {
    double time = t * 2.75;
    if (time < 1) return time * time;
    double start = 1;
    double length = 1;
    for (int hop = 1; hop < 3 && time >= start + length; hop++) {
        start += length;
        length /= 2;
    }
    return 1 - (time - start) * (start + length - time);
}

static double ease(Ease kind, double t) {
    if (t <= 0 || t >= 1) return clamp(t, 0, 1);
    double left = 1 - t;
    switch (kind) {
    case IN: return t * t;
    case OUT: return 1 - left * left;
    case IN_OUT: return t < 0.5 ? 2 * t * t : 1 - 2 * left * left;
    case SINE: return (1 - cos(t * M_PI)) / 2;
    case BACK: return 1 - left * left * (2.7 * left - 1.7);
    case ELASTIC: return 1 - left * left * left * cos(t * 6.5 * M_PI);
    case BOUNCE: return bounce(t);
    default: return t;
    }
}

/* ---- The index ---- */

/* Pushes the table that `parent` holds under the key on top, which it replaces. */
static void replace_with_branch(lua_State *L, int parent) {
    lua_pushvalue(L, -1);
    if (lua_rawget(L, parent) != LUA_TTABLE) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_rawset(L, parent);
    }
    lua_replace(L, -2);
}

/* Pushes the target's records by field; false, having pushed something else, if it has none. */
static bool push_records(lua_State *L, int target) {
    push_root(L, ROOT_TWEENS);
    bool found = lua_rawgeti(L, -1, 0) == LUA_TTABLE;
    if (found) {
        lua_pushvalue(L, target);
        found = lua_rawget(L, -2) == LUA_TTABLE;
        lua_replace(L, -2);
    }
    lua_replace(L, -2);
    return found;
}

/* Takes a record out of the index. The next step drops it from the list. */
static void cancel(lua_State *L, int record) {
    int top = lua_gettop(L);
    lua_rawgeti(L, record, TARGET);
    if (push_records(L, top + 1) && lua_rawgeti(L, record, FIELD) == LUA_TSTRING) {
        lua_pushnil(L);
        lua_rawset(L, top + 2);
        lua_pushnil(L);
        if (!lua_next(L, top + 2)) {
            push_root(L, ROOT_TWEENS);
            lua_rawgeti(L, -1, 0);
            lua_pushvalue(L, top + 1);
            lua_pushnil(L);
            lua_rawset(L, -3);
        }
    }
    lua_pushboolean(L, false);
    lua_rawseti(L, record, TARGET);
    lua_settop(L, top);
}

static void add(lua_State *L, int record) {
    int top = lua_gettop(L);
    push_root(L, ROOT_TWEENS);
    lua_pushvalue(L, record);
    lua_rawseti(L, top + 1, (lua_Integer)lua_rawlen(L, top + 1) + 1);
    lua_pushinteger(L, 0);
    replace_with_branch(L, top + 1);
    lua_rawgeti(L, record, TARGET);
    replace_with_branch(L, top + 2);
    lua_rawgeti(L, record, FIELD);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, top + 3) == LUA_TTABLE) {
        lua_pushboolean(L, false);
        lua_rawseti(L, -2, TARGET);
    }
    lua_copy(L, record, -1);
    lua_rawset(L, top + 3);
    lua_settop(L, top);
}

/* ---- Stepping ---- */

static double number_at(Table *record, int slot) {
    double number = table_number(record, slot);
    return isfinite(number) ? number : 0;
}

static Value blend_colors(double from, double to, double amount) {
    uint32_t color = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double first = (uint32_t)clamp(from, 0, UINT32_MAX) >> shift & 0xff;
        double last = (uint32_t)clamp(to, 0, UINT32_MAX) >> shift & 0xff;
        color |= (uint32_t)round(clamp(first + (last - first) * amount, 0, 255)) << shift;
    }
    return value_integer(color);
}

/* Some curves overshoot, so the result is held within the property's range. */
static Value blend(const Property *property, double from, double to, double amount) {
    if (property && property->type == PROPERTY_COLOR) return blend_colors(from, to, amount);
    double number = amount == 1 ? to : from + (to - from) * amount;
    if (!property) return value_number(number);
    number = clamp(number, property->min, property->max);
    if (property->type != PROPERTY_INTEGER) return value_number(number);
    return value_integer(llround(clamp(number, -0x1p53, 0x1p53)));
}

static bool can_blend(const Property *property) {
    PropertyType type = property->type;
    return !property->read_only &&
           (type == PROPERTY_NUMBER || type == PROPERTY_INTEGER || type == PROPERTY_COLOR);
}

/* These two have the target and the field's name on top. */
static ComponentField find_field(lua_State *L) {
    if (raw_at(L, -2).tag != RAW_TABLE) return reference_field(L, -2, -1);
    ComponentField field = {to_handle(L, -2)};
    if (field.handle.kind == HANDLE_SELF)
        field.component = component_find(bound_world(L), field.handle.actor, field.handle.type);
    if (field.component && raw_is_string(raw_at(L, -1)))
        field.property = schema_property(field.handle.type->schema, lua_tostring(L, -1));
    return field;
}

static void write_field(lua_State *L, Table *record, const ComponentField *field, double amount) {
    const Property *property = field->property;
    if (property && !can_blend(property)) return;
    Value value = blend(property, number_at(record, FROM), number_at(record, TO), amount);
    if (raw_at(L, -2).tag == RAW_TABLE) {
        if (amount == 1 && value.type == VALUE_NUMBER)
            table_push_item(L, record, TO);
        else
            push_value(L, value);
        lua_rawset(L, -3);
    } else if (property) {
        component_set(bound_world(L), field->component, property, value);
    }
}

static void announce_end(lua_State *L, int record, ActorId actor) {
    if (lua_rawgeti(L, record, EVENT) != LUA_TSTRING) return;
    Name name = names_admit(bound_world(L)->names, lua_tostring(L, -1), lua_rawlen(L, -1));
    if (name) events_send(bound_world(L), &(Event){.name = name, .target = actor});
}

/* Whether the record goes on. It leaves things on the stack. */
static bool step_record(lua_State *L, int record) {
    const World *world = bound_world(L);
    if (raw_at(L, record).tag != RAW_TABLE) return false;
    Table *slots = raw_pointer(raw_at(L, record));
    table_push_item(L, slots, TARGET);
    table_push_item(L, slots, FIELD);
    Raw target = raw_at(L, -2);
    if (target.tag != RAW_TABLE && target.tag != RAW_USERDATA) return false;
    if (script_data_is_dormant(L, -2)) return true;
    ComponentField field = find_field(L);
    Handle handle = field.handle;
    const Component *component = field.component;
    if (handle.kind == HANDLE_REFERENCE && handle.type && !component &&
        world_is_dormant(world, actor_serial(handle.actor), handle.type->name))
        return true;
    bool gone = handle.kind != HANDLE_NONE && !component;
    if (gone || !raw_is_string(raw_at(L, -1))) {
        cancel(L, record);
        return false;
    }
    bool is_ui = component && component->flags & COMPONENT_UI;
    if (world_is_halted(world) && !is_ui) return true;

    double elapsed = number_at(slots, ELAPSED) + (is_ui ? 1 : world_pace(world));
    double duration = greater(number_at(slots, DURATION), 1);
    elapsed = lesser(elapsed, duration);
    if (!table_replace_number(slots, ELAPSED, elapsed)) elapsed = duration;
    Ease kind = (Ease)clamp(number_at(slots, EASE), LINEAR, BOUNCE);
    if (elapsed > 0) write_field(L, slots, &field, ease(kind, elapsed / duration));
    if (elapsed < duration) return true;
    announce_end(L, record, handle.actor);
    cancel(L, record);
    return false;
}

/* A record, its slots and its target are far apart in memory. Fetched ahead, the waits overlap. */
static void fetch_ahead(Table *list, lua_Integer place, lua_Integer count) {
    enum { LEAD = 4 };
    if (place > count - 3 * LEAD) return;
    tvalue_fetch(table_item(list, place + 3 * LEAD));
    tvalue_fetch_contents(table_item(list, place + 2 * LEAD));
    Raw record = raw_of(table_item(list, place + LEAD));
    if (record.tag == RAW_TABLE) tvalue_fetch(table_item(raw_pointer(record), TARGET));
}

void tweens_step(Host *host) {
    lua_State *L = host_state(host);
    push_root(L, ROOT_TWEENS);
    int root = lua_gettop(L);
    lua_Integer count = (lua_Integer)lua_rawlen(L, root);
    lua_Integer kept = 0;
    vm_lift_cap(host->vm);
    Table *list = raw_pointer(raw_at(L, root));
    for (lua_Integer i = 1; i <= count; i++) {
        fetch_ahead(list, i, count);
        table_push_item(L, list, i);
        bool goes_on = step_record(L, root + 1);
        lua_settop(L, root);
        if (!goes_on || ++kept == i) continue;
        table_push_item(L, list, i);
        lua_rawseti(L, root, kept);
    }
    for (; count > kept; count--) {
        lua_pushnil(L);
        lua_rawseti(L, root, count);
    }
    vm_restore_cap(host->vm);
    lua_settop(L, root - 1);
}

/* ---- The table ---- */

/* An id in the first argument becomes its Position. False if that is gone. */
static bool check_target(lua_State *L) {
    World *world = bound_world(L);
    ActorId id = to_actor(L, 1);
    if (id.bits) {
        if (!world_actor(world, id)) return false;
        push_reference(L, id, world->position_type);
        lua_replace(L, 1);
    }
    Handle handle = to_handle(L, 1);
    luaL_argexpected(L, handle.type || lua_istable(L, 1), 1, "ActorId, component or table");
    if (handle.kind == HANDLE_GONE_SELF) return false;
    return !handle.type || component_find(world, handle.actor, handle.type);
}

static double to_ticks(double seconds) {
    return ceil(seconds * TICKS_PER_SECOND - 1e-6);
}

/* Pushes a record with all but the field and its two values. */
static void push_template(lua_State *L) {
    static const char *const OPTIONS[] = {"ease", "delay", "event", NULL};
    static const Property DELAY = {.name = "the delay", .max = LONGEST_SECONDS};
    double seconds = check_range(L, 2, 0, LONGEST_SECONDS);
    double delay = 0;
    int kind = LINEAR;
    Name event = NULL;
    if (!lua_isnil(L, 4)) {
        check_keys(L, 4, "tween.to", OPTIONS);
        if (get_raw_text(L, 4, "ease") != LUA_TNIL) kind = check_choice(L, -1, "easing", EASES);
        if (get_raw_text(L, 4, "delay") != LUA_TNIL) delay = check_property(L, -1, &DELAY).number;
        if (get_raw_text(L, 4, "event") != LUA_TNIL) event = check_event_name(L, -1);
        lua_pop(L, 3);
    }
    lua_createtable(L, SLOT_COUNT, 0);
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, TARGET);
    lua_pushnumber(L, 0 - to_ticks(delay));
    lua_rawseti(L, -2, ELAPSED);
    lua_pushnumber(L, to_ticks(seconds));
    lua_rawseti(L, -2, DURATION);
    lua_pushinteger(L, kind);
    lua_rawseti(L, -2, EASE);
    push_name(L, event);
    lua_rawseti(L, -2, EVENT);
}

/* Makes the value on top a number that the field can take. */
static void check_end_point(lua_State *L, const Property *property, const char *field) {
    if (property && property->type == PROPERTY_COLOR) {
        lua_pushinteger(L, check_color(L, -1));
        lua_replace(L, -2);
    } else if (lua_type(L, -1) != LUA_TNUMBER || !(fabs(lua_tonumber(L, -1)) < 1e300)) {
        luaL_error(L, "cannot tween '%s' from or to %s", field, vm_tolstring(L, -1, NULL));
    }
}

/* Fills in the record on top for the field whose name is below it. */
static void read_field(lua_State *L) {
    int record = lua_gettop(L);
    luaL_argcheck(L, lua_type(L, record - 1) == LUA_TSTRING, 3, "fields must have names");
    const char *field = lua_tostring(L, record - 1);
    Handle handle = to_handle(L, 1);
    const Property *property = handle.type ? schema_property(handle.type->schema, field) : NULL;
    if (handle.kind == HANDLE_REFERENCE) property = check_writable(L, handle.type, record - 1);
    lua_pushvalue(L, record - 1);
    lua_rawseti(L, record, FIELD);
    lua_getfield(L, 1, field);
    check_end_point(L, property, field);
    lua_rawseti(L, record, FROM);
    get_raw_text(L, 3, field);
    check_end_point(L, property, field);
    if (property) value_release(check_property(L, -1, property));
    lua_rawseti(L, record, TO);
}

static int l_to(lua_State *L) {
    check_not_drawing(L, "tween.to");
    lua_settop(L, 4);
    bool present = check_target(L);
    luaL_checktype(L, 3, LUA_TTABLE);
    push_template(L);
    size_t count = present ? vm_push_keys(L, 3) : 0;
    for (size_t i = 1; i <= count; i++) {
        lua_rawgeti(L, 6, (lua_Integer)i);
        table_push_copy(L, raw_pointer(raw_at(L, 5)));
        read_field(L);
        if (i < count) { /* the last field speaks for them all */
            lua_pushnil(L);
            lua_rawseti(L, -2, EVENT);
        }
        add(L, lua_gettop(L));
        lua_pop(L, 2);
    }
    return 0;
}

static int l_cancel(lua_State *L) {
    check_not_drawing(L, "tween.cancel");
    lua_settop(L, 2);
    check_target(L);
    luaL_optstring(L, 2, NULL);
    if (!push_records(L, 1)) return 0;
    for (lua_pushnil(L); lua_next(L, 3); lua_pop(L, 1))
        if (lua_istable(L, 5) && (lua_isnil(L, 2) || lua_rawequal(L, 2, 4))) cancel(L, 5);
    return 0;
}

static int l_active(lua_State *L) {
    lua_settop(L, 2);
    const char *field = luaL_optstring(L, 2, NULL);
    bool active = check_target(L) && push_records(L, 1);
    lua_pushboolean(L, active && (!field || get_raw_text(L, -1, field) != LUA_TNIL));
    return 1;
}

static int l_ease(lua_State *L) {
    Ease kind = (Ease)check_choice(L, 1, "easing", EASES);
    lua_pushnumber(L, ease(kind, check_finite(L, 2)));
    return 1;
}

void open_tween(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"to", l_to}, {"cancel", l_cancel}, {"active", l_active}, {"ease", l_ease}, {0}};
    push_api_table(L, "tween", FUNCTIONS, NULL);
    vm_share(L, "tween");
}
