/* Moves every tween on by a tick. */
#include "bindings/api/l_tween.h"
#include "bindings/api/tween_records.h"
#include "bindings/save/script_data.h"
#include "bindings/script/instance.h"
#include "bindings/vm/lua_private.h"
#include "world/persist/dormant.h"

#include <math.h>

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
static inline Value blend(const Property *property, double from, double to, double amount) {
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

/* `component` is the one whose time it goes by, if any. False if there is nothing to write. */
static inline bool advance(const World *world, Tween *tween, const Component *component,
                           double *amount) {
    bool is_ui = component && component->flags & COMPONENT_UI;
    if (world_is_halted(world) && !is_ui) return false;
    tween->elapsed = lesser(tween->elapsed + (is_ui ? 1 : world_pace(world)), tween->duration);
    *amount = ease(tween->ease, tween->elapsed / tween->duration);
    return tween->elapsed > 0;
}

/* These steps say whether the tween goes on. */
static inline bool goes_on_or_tells(World *world, const Tween *tween) {
    if (tween->elapsed < tween->duration) return true;
    if (tween->event) events_send(world, &(Event){.name = tween->event, .target = tween->actor});
    return false;
}

/* ---- A property of a C component ---- */

/* An edit of a shader may move its properties about, or remove them. */
static inline const Property *property_of(Tween *tween) {
    const Schema *schema = tween->type->schema;
    if (!schema) return NULL;
    if (tween->property_index < schema->property_count &&
        schema->properties[tween->property_index].name == tween->property)
        return &schema->properties[tween->property_index];
    const Property *property = schema_property(schema, tween->property);
    if (property) tween->property_index = (uint16_t)(property - schema->properties);
    return property;
}

static inline bool step_property(World *world, Tween *tween) {
    if (!tween->component || !component_is(tween->component, tween->actor))
        tween->component = component_find(world, tween->actor, tween->type);
    if (!tween->component)
        return world_is_dormant(world, actor_serial(tween->actor), tween->type->name);
    double amount = 0;
    if (!advance(world, tween, tween->component, &amount)) return true;
    const Property *property = property_of(tween);
    if (property && can_blend(property))
        component_set(world, tween->component, property,
                      blend(property, tween->from, tween->to, amount));
    return goes_on_or_tells(world, tween);
}

/* ---- A field of a table ---- */

/* Whether the target, at -2, is still that of the component which the tween last found. */
static bool is_self_of_component(lua_State *L, const Tween *tween) {
    if (!tween->component || !component_is(tween->component, tween->actor)) return false;
    int self = ((const Instance *)tween->component)->self;
    if (!self || !component_type(bound_world(L), tween->component)->schema) return false;
    push_kept(L, self);
    bool is_same = raw_at(L, -1).bits == raw_at(L, -3).bits;
    lua_pop(L, 1);
    return is_same;
}

/* The record is on top. It leaves things on the stack. */
static bool step_field(lua_State *L, Tween *tween) {
    World *world = bound_world(L);
    Table *record = table_at(L, -1);
    table_push_item(L, record, TWEEN_TARGET);
    table_push_item(L, record, TWEEN_FIELD);
    if (raw_at(L, -2).tag != RAW_TABLE || !raw_is_string(raw_at(L, -1))) return false;
    if (!is_self_of_component(L, tween)) {
        if (script_data_is_dormant(L, -2)) return true;
        Handle handle = to_handle(L, -2);
        tween->actor = handle.actor;
        tween->component =
            handle.kind == HANDLE_SELF ? component_find(world, handle.actor, handle.type) : NULL;
        if (handle.kind != HANDLE_NONE && !tween->component) return false;
    }
    const Component *component = tween->component;
    double amount = 0;
    if (!advance(world, tween, component, &amount)) return true;
    const Property *property =
        component ? schema_property(component_type(world, component)->schema, lua_tostring(L, -1))
                  : NULL;
    if (!property || can_blend(property)) {
        Value value = blend(property, tween->from, tween->to, amount);
        if (amount == 1 && value.type == VALUE_NUMBER)
            table_push_item(L, record, TWEEN_END);
        else
            push_value(L, value);
        lua_rawset(L, -3);
    }
    return goes_on_or_tells(world, tween);
}

/* The list of records, whose gaps are closed as it is gone through. */
typedef struct {
    int index; /* in the stack, on top */
    lua_Integer taken, kept;
} Records;

static bool step_next_record(lua_State *L, Tween *tween, Records *records) {
    int record = records->index + 1;
    bool is_record = lua_rawgeti(L, records->index, ++records->taken) == LUA_TTABLE;
    bool goes_on = is_record && step_field(L, tween);
    if (is_record && !goes_on) tween_record_cancel(L, record);
    if (goes_on && ++records->kept != records->taken) {
        lua_settop(L, record);
        lua_rawseti(L, records->index, records->kept);
    }
    lua_settop(L, records->index);
    return goes_on;
}

void tweens_step(Host *host) {
    lua_State *L = host_state(host);
    push_root(L, ROOT_TWEENS);
    Records records = {lua_gettop(L)};
    vm_lift_cap(host->vm);
    array_each (tween, &host->tweens.all) {
        if (tween->has_ended) continue;
        bool goes_on = tween->type ? step_property(host->bound.world, tween)
                                   : step_next_record(L, tween, &records);
        if (!goes_on) tween_list_end(&host->tweens, tween);
    }
    for (lua_Integer i = (lua_Integer)lua_rawlen(L, records.index); i > records.kept; i--) {
        lua_pushnil(L);
        lua_rawseti(L, records.index, i);
    }
    vm_restore_cap(host->vm);
    lua_pop(L, 1);
    tween_list_tidy(&host->tweens);
}
