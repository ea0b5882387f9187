/* A `prop` function only marks a copy of its options with their type. They are read, and their
 * mistakes are named with the property, when the component is declared. */
#include "bindings/script/props.h"

#include "base/suggestion.h"
#include "bindings/api/values.h"

#include <float.h>
#include <string.h>

static const char TYPE_KEY = 0;  /* in the metatable of marked options */
static const char WHERE_KEY = 0; /* in the options */

enum { MAX_NAME_LENGTH = 100, MAX_PROPERTIES = 1000, MAX_RECORD_DEPTH = 8 };

typedef struct {
    lua_State *L;
    PropsMemory *memory;
    Buffer *why;
    int depth;
} Reading;

bool is_identifier(lua_State *L, int index) {
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    if (lua_type(L, index) != LUA_TSTRING) return false;
    size_t length = 0;
    const char *text = lua_tolstring(L, index, &length);
    return length > 0 && length <= MAX_NAME_LENGTH && strspn(text, LETTERS) == length &&
           !(text[0] >= '0' && text[0] <= '9');
}

const char *const *read_strings(lua_State *L, int index, Arena *arena) {
    size_t count = lua_rawlen(L, index);
    if (!lua_istable(L, index) || count > MAX_PROPERTIES) return NULL;
    const char **strings = arena_zeroed(arena, count + 1, sizeof *strings);
    for (size_t i = 0; i < count; i++) {
        if (lua_rawgeti(L, index, (lua_Integer)i + 1) == LUA_TSTRING &&
            lua_rawlen(L, -1) <= NAME_MAX_LENGTH)
            strings[i] = arena_copy_text(arena, lua_tostring(L, -1));
        lua_pop(L, 1);
        if (!strings[i]) return NULL;
    }
    return strings;
}

static bool refuse(const Reading *reading, const Property *property, const char *cause) {
    buffer_printf(reading->why, "the property '%s' %s", property->name, cause);
    return false;
}

/* ---- Options ---- */

static const char *const *options_of(PropertyType type) {
    static const char *const PLAIN[] = {"default", "doc", NULL};
    static const char *const STRING[] = {"default", "doc", "translated", NULL};
    static const char *const NUMERIC[] = {"default", "doc", "min", "max", "handle", NULL};
    static const char *const PATH[] = {"default", "doc", "handle", NULL};
    static const char *const TABLE[] = {"default", "doc", "as_written", "translated", NULL};
    static const char *const ENUM[] = {"default", "doc", "choices", NULL};
    static const char *const LIST[] = {"default", "doc",    "min", "max",   "of",         "choices",
                                       "element", "fields", "key", "kinds", "translated", NULL};
    switch (type) {
    case PROPERTY_NUMBER:
    case PROPERTY_INTEGER: return NUMERIC;
    case PROPERTY_STRING: return STRING;
    case PROPERTY_PATH: return PATH;
    case PROPERTY_ENUM: return ENUM;
    case PROPERTY_TABLE: return TABLE;
    case PROPERTY_LIST: return LIST;
    default: return PLAIN;
    }
}

/* Moves a table's items into a list of their own, under `key`. */
static void gather_items(lua_State *L, int options, const char *key) {
    lua_Integer count = (lua_Integer)lua_rawlen(L, options);
    if (!count) return;
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = count; i > 0; i--) {
        lua_rawgeti(L, options, i);
        lua_rawseti(L, -2, i);
        lua_pushnil(L);
        lua_rawseti(L, options, i);
    }
    lua_setfield(L, options, key);
}

/* Upvalue: the metatable that marks this type. */
static int l_prop(lua_State *L) {
    lua_settop(L, 1);
    lua_newtable(L);
    lua_rawgetp(L, lua_upvalueindex(1), &TYPE_KEY);
    PropertyType type = (PropertyType)lua_tointeger(L, 3);
    if (lua_istable(L, 1)) {
        copy_fields(L, 1, 2);
    } else {
        lua_pushvalue(L, 1);
        lua_setfield(L, 2, "default");
    }
    if (type == PROPERTY_ENUM) gather_items(L, 2, "choices");
    if (type == PROPERTY_LIST || type == PROPERTY_PATH) gather_items(L, 2, "default");
    check_keys(L, 2, lua_pushfstring(L, "prop.%s", property_type_name(type)), options_of(type));
    lua_settop(L, 2);
    luaL_where(L, 1);
    lua_rawsetp(L, 2, &WHERE_KEY);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_setmetatable(L, 2);
    return 1;
}

void open_prop(lua_State *L) {
    static const luaL_Reg NONE[] = {{0}};
    push_api_table(L, "prop", NONE, NULL);
    for (PropertyType type = PROPERTY_NUMBER; type <= PROPERTY_TABLE; type++) {
        lua_pushstring(L, property_type_name(type));
        lua_newtable(L);
        lua_pushinteger(L, type);
        lua_rawsetp(L, -2, &TYPE_KEY);
        lua_pushliteral(L, "prop");
        lua_setfield(L, -2, "__metatable");
        lua_pushcclosure(L, l_prop, 1);
        lua_rawset(L, -3);
    }
    vm_share(L, "prop");
}

/* ---- Reading: a function here may leave things on the stack ---- */

static bool read_properties(Reading *reading, int index, const Property **properties,
                            size_t *count);

static bool read_text(Reading *reading, int options, const char *key, const char **text) {
    int type = get_raw_text(reading->L, options, key);
    if (type == LUA_TSTRING)
        *text = arena_copy_text(&reading->memory->arena, lua_tostring(reading->L, -1));
    return type == LUA_TNIL || type == LUA_TSTRING;
}

static bool read_bound(lua_State *L, int options, const char *key, double *bound) {
    int type = get_raw_text(L, options, key);
    if (type == LUA_TNUMBER) *bound = lua_tonumber(L, -1);
    if (*bound > DBL_MAX) *bound = DBL_MAX;
    if (*bound < -DBL_MAX) *bound = -DBL_MAX;
    return type == LUA_TNIL || type == LUA_TNUMBER;
}

/* `index` is a table of the kinds by name, each a table of its fields. */
static bool read_kinds(Reading *reading, int index, Property *property) {
    lua_State *L = reading->L;
    const char *usage = "needs kinds such as { Button = { text = \"\" } }";
    if (!lua_istable(L, index)) return refuse(reading, property, usage);
    size_t count = vm_push_keys(L, index);
    int keys = lua_gettop(L);
    Property *kinds = arena_zeroed(&reading->memory->arena, count, sizeof *kinds);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, keys, (lua_Integer)i + 1);
        if (!is_identifier(L, -1)) return refuse(reading, property, usage);
        kinds[i].name = arena_copy_text(&reading->memory->arena, lua_tostring(L, -1));
        kinds[i].type = PROPERTY_TABLE;
        if (lua_rawget(L, index) != LUA_TTABLE) return refuse(reading, property, usage);
        if (!read_properties(reading, keys + 1, &kinds[i].fields, &kinds[i].field_count))
            return false;
        lua_settop(L, keys);
    }
    property->item_type = PROPERTY_TABLE;
    property->kinds = kinds;
    property->kind_count = count;
    return true;
}

static bool read_item_type(Reading *reading, int options, Property *property) {
    lua_State *L = reading->L;
    property->item_type = property->choices ? PROPERTY_ENUM : PROPERTY_STRING;
    if (get_raw_text(L, options, "kinds") != LUA_TNIL)
        return read_kinds(reading, lua_gettop(L), property);
    if (get_raw_text(L, options, "fields") == LUA_TNIL &&
        get_raw_text(L, options, "of") == LUA_TNIL)
        return true;
    if (lua_istable(L, -1)) {
        property->item_type = PROPERTY_TABLE;
        if (!read_text(reading, options, "element", &property->element) || !is_identifier(L, -1))
            return refuse(reading, property, "holds records, so it needs an XML name in 'element'");
        return read_properties(reading, lua_gettop(L) - 1, &property->fields,
                               &property->field_count);
    }
    Suggestion suggestion = {.wrong = lua_isstring(L, -1) ? lua_tostring(L, -1) : ""};
    for (PropertyType type = PROPERTY_NUMBER; type <= PROPERTY_TABLE; type++) {
        if (type == PROPERTY_LIST || type == PROPERTY_PATH) continue;
        property->item_type = type;
        if (strcmp(suggestion.wrong, property_type_name(type)) == 0) return true;
        suggestion_offer(&suggestion, property_type_name(type));
    }
    buffer_printf(reading->why, "the property '%s' cannot be a list of '%s'%s", property->name,
                  suggestion.wrong, suggestion_text(&suggestion));
    return false;
}

static bool read_key(Reading *reading, int options, Property *property) {
    bool fine = read_text(reading, options, "key", &property->key);
    if (fine && property->key)
        fine = properties_find(property->fields, property->field_count, property->key) != NULL;
    return fine || refuse(reading, property, "needs the name of one of its fields for its key");
}

static bool read_handle(Reading *reading, int options, Property *property) {
    static const char *const NAMES[] = {[DRAG_NONE] = "none",     [DRAG_OUTLINE] = "outline",
                                        [DRAG_X] = "x",           [DRAG_AHEAD] = "ahead",
                                        [DRAG_Y] = "y",           [DRAG_WIDTH] = "width",
                                        [DRAG_HEIGHT] = "height", [DRAG_RADIUS] = "radius",
                                        [DRAG_SPAN] = "span",     [DRAG_RISE] = "rise"};
    const char *name = NULL;
    bool is_text = read_text(reading, options, "handle", &name);
    if (is_text && !name) return true;
    bool is_path = property->type == PROPERTY_PATH;
    DragKind first = is_path ? DRAG_NONE : DRAG_X;
    DragKind last = is_path ? DRAG_OUTLINE : DRAG_RISE;
    for (DragKind kind = first; name && kind <= last; kind++)
        if (strcmp(name, NAMES[kind]) == 0) property->handle = kind;
    if (property->handle) return true;
    refuse(reading, property, "needs one of these for its handle:");
    for (DragKind kind = first; kind <= last; kind++)
        buffer_printf(reading->why, " %s", NAMES[kind]);
    return false;
}

static bool read_options(Reading *reading, int options, Property *property) {
    lua_State *L = reading->L;
    if (!read_text(reading, options, "doc", &property->doc))
        return refuse(reading, property, "needs text for its doc");
    if (!read_bound(L, options, "min", &property->min) ||
        !read_bound(L, options, "max", &property->max) || !(property->min < property->max))
        return refuse(reading, property, "needs numbers for min and max, with min the smaller");
    if (!read_handle(reading, options, property)) return false;
    get_raw_text(L, options, "translated");
    property->translated = lua_toboolean(L, -1);
    get_raw_text(L, options, "as_written");
    property->as_written = lua_toboolean(L, -1);
    if (get_raw_text(L, options, "choices") != LUA_TNIL)
        property->choices = read_strings(L, -1, &reading->memory->arena);
    if (property->type == PROPERTY_LIST && !read_item_type(reading, options, property))
        return false;
    if (!read_key(reading, options, property)) return false;
    bool is_enum = property->type == PROPERTY_ENUM || property->item_type == PROPERTY_ENUM;
    if (is_enum && !(property->choices && property->choices[0]))
        return refuse(reading, property, "needs choices, as in prop.enum { \"walk\", \"fly\" }");
    return true;
}

static bool infer_table(lua_State *L, int index, Property *property) {
    property->type = PROPERTY_LIST;
    int first = lua_rawgeti(L, index, 1);
    lua_pushnil(L);
    if (first == LUA_TNUMBER)
        property->item_type = PROPERTY_NUMBER;
    else if (first == LUA_TBOOLEAN)
        property->item_type = PROPERTY_BOOLEAN;
    else if (first == LUA_TSTRING || !lua_next(L, index))
        property->item_type = PROPERTY_STRING;
    else
        property->type = PROPERTY_TABLE;
    return true;
}

static bool infer_type(Reading *reading, int index, Property *property) {
    switch (lua_type(reading->L, index)) {
    case LUA_TNUMBER: property->type = PROPERTY_NUMBER; return true;
    case LUA_TBOOLEAN: property->type = PROPERTY_BOOLEAN; return true;
    case LUA_TSTRING: property->type = PROPERTY_STRING; return true;
    case LUA_TTABLE: return infer_table(reading->L, index, property);
    default:
        return refuse(
            reading, property,
            "needs a number, a boolean, a string, a table or a call such as prop.actor()");
    }
}

static bool read_default(Reading *reading, int index, Property *property) {
    Buffer cause = {0};
    bool fine = true;
    if (!lua_isnil(reading->L, index)) {
        fine = to_property(reading->L, index, property, &property->initial, &cause);
    } else {
        property->initial = property_blank(property);
        double nearest = clamp(0, property->min, property->max);
        if (property->type == PROPERTY_NUMBER || property->type == PROPERTY_INTEGER)
            fine = property_accept(property, value_number(nearest), &property->initial, &cause);
    }
    array_push(&reading->memory->defaults, property->initial);
    if (!fine) buffer_printf(reading->why, "the default of '%s' %s", property->name, cause.bytes);
    buffer_free(&cause);
    return fine;
}

static bool read_property(Reading *reading, int index, Property *property) {
    lua_State *L = reading->L;
    property->min = -DBL_MAX;
    property->max = DBL_MAX;
    if (!lua_getmetatable(L, index) || lua_rawgetp(L, -1, &TYPE_KEY) != LUA_TNUMBER)
        return infer_type(reading, index, property) && read_default(reading, index, property);
    property->type = (PropertyType)lua_tointeger(L, -1);
    if (lua_rawgetp(L, index, &WHERE_KEY) == LUA_TSTRING)
        reading->memory->where = arena_copy_text(&reading->memory->arena, lua_tostring(L, -1));
    if (!read_options(reading, index, property)) return false;
    get_raw_text(L, index, "default");
    return read_default(reading, lua_gettop(L), property);
}

static bool read_properties(Reading *reading, int index, const Property **properties,
                            size_t *count) {
    lua_State *L = reading->L;
    *count = vm_push_keys(L, index);
    int keys = lua_gettop(L);
    if (*count > MAX_PROPERTIES || ++reading->depth > MAX_RECORD_DEPTH ||
        !lua_checkstack(L, LUA_MINSTACK)) {
        buffer_printf(reading->why, "props hold at most %d properties, and records %d deep",
                      MAX_PROPERTIES, MAX_RECORD_DEPTH);
        return false;
    }
    Property *read = arena_zeroed(&reading->memory->arena, *count, sizeof *read);
    for (size_t i = 0; i < *count; i++) {
        reading->memory->where = NULL;
        lua_rawgeti(L, keys, (lua_Integer)i + 1);
        if (!is_identifier(L, -1)) {
            buffer_append_text(reading->why, "each property needs a name, as in { speed = 60 }");
            return false;
        }
        read[i].name = arena_copy_text(&reading->memory->arena, lua_tostring(L, -1));
        if (properties_find(read, i, read[i].name))
            return refuse(reading, &read[i], "differs from another only by case or underscores");
        lua_rawget(L, index);
        if (!read_property(reading, keys + 1, &read[i])) return false;
        lua_settop(L, keys);
    }
    reading->depth--;
    *properties = read;
    return true;
}

bool props_read(lua_State *L, int index, PropsMemory *memory, const Property **properties,
                size_t *count, Buffer *why) {
    int top = lua_gettop(L);
    Reading reading = {L, memory, why};
    bool fine = read_properties(&reading, lua_absindex(L, index), properties, count);
    lua_settop(L, top);
    return fine;
}

void props_memory_free(PropsMemory *memory) {
    array_each (value, &memory->defaults)
        value_release(*value);
    array_free(&memory->defaults);
    arena_free(&memory->arena);
}
