#include "bindings/script/behaviour.h"

#include "base/suggestion.h"
#include "bindings/script/faults.h"
#include "bindings/script/types.h"

#include <ctype.h>
#include <string.h>

static const char *const HOOK_NAMES[HOOK_COUNT] = {
    "init", "post_init", "update", "on_changed", "on_reload", "on_destroy", "draw", "draw_ui"};
static const char *const STATE_KEYS[] = {"enter", "update", "exit", "run", "after"};

enum { MAX_STATES = 10000, MAX_BASES = 16 };

typedef struct {
    lua_State *L;
    const Declaration *declaration;
    Name name;
    Behaviour behaviour;
    Source source; /* of what is being read, as nearly as is known */
    size_t errors;
} Reading;

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Every send asks. */
bool event_name_is_reserved(const char *name) {
    switch (name[0]) {
    case 'a': return starts_with(name, "any_");
    case 'c': return !strcmp(name, "changed");
    case 'd': return !strcmp(name, "destroy");
    case 'e': return !strcmp(name, "event");
    case 'r': return !strcmp(name, "reload");
    default: return false;
    }
}

bool to_delay(lua_State *L, int index, const Schema *schema, Delay *delay, Buffer *why) {
    if (lua_type(L, index) == LUA_TSTRING) {
        const Property *property = schema_property(schema, lua_tostring(L, index));
        if (!property) {
            schema_explain_unknown(schema, lua_tostring(L, index), why);
            return false;
        }
        *delay = (Delay){.property = property->name};
        if (property->type == PROPERTY_NUMBER || property->type == PROPERTY_INTEGER) return true;
        buffer_printf(why, "%s.%s is not a number, so it cannot be a delay", schema->name,
                      property->name);
        return false;
    }
    *delay = (Delay){.seconds = lua_tonumber(L, index)};
    if (lua_type(L, index) != LUA_TNUMBER)
        buffer_printf(why, "a delay must be seconds or a property's name, not %s",
                      luaL_typename(L, index));
    else if (delay->seconds != delay->seconds)
        buffer_append_text(why, "a delay cannot be NaN");
    else if (delay->seconds < 0 || delay->seconds > LONGEST_DELAY)
        buffer_printf(why, "a delay must be from 0 to %g seconds, not %g", LONGEST_DELAY,
                      delay->seconds);
    else
        return true;
    return false;
}

StateId behaviour_find_state(const Behaviour *behaviour, Name name) {
    for (size_t id = 1; name && id < behaviour->states.count; id++)
        if (behaviour->states.items[id].name == name) return (StateId)id;
    return 0;
}

void behaviour_explain_unknown(const Behaviour *behaviour, Name owner, const char *name,
                               Buffer *why) {
    Suggestion suggestion = {.wrong = name};
    array_each (state, &behaviour->states)
        if (state->name) suggestion_offer(&suggestion, state->name);
    buffer_printf(why, "%s has no state '%s'%s", owner, name, suggestion_text(&suggestion));
}

/* ---- Reading ---- */

__attribute__((format(printf, 2, 3))) static void refuse(Reading *reading, const char *format,
                                                         ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    report_error(host_diagnostics(host_of(reading->L)), reading->source, "%s", message.bytes);
    buffer_free(&message);
    reading->errors++;
}

/* Calls `read` with each string key of the table on top, in order, and its value pushed. */
static void each_field(Reading *reading, void (*read)(Reading *, Name key, StateId state),
                       StateId state) {
    lua_State *L = reading->L;
    Source outer = reading->source;
    int table = lua_gettop(L);
    size_t count = vm_push_keys(L, table);
    for (size_t i = 1; i <= count; i++) {
        if (lua_rawgeti(L, table + 1, (lua_Integer)i) == LUA_TSTRING) {
            Name key = names_admit(bound_world(L)->names, lua_tostring(L, -1), lua_rawlen(L, -1));
            lua_rawget(L, table);
            reading->source = function_source(L, -1, outer);
            if (key) read(reading, key, state);
        }
        lua_settop(L, table + 1);
    }
    lua_settop(L, table);
    reading->source = outer;
}

static int keep_function(Reading *reading, Name key) {
    if (lua_isfunction(reading->L, -1)) return keep(reading->L);
    refuse(reading, "'%s' in %s must be a function, not a %s", key, reading->name,
           luaL_typename(reading->L, -1));
    return 0;
}

static void read_handler(Reading *reading, Name key, Handlers *handlers) {
    int function = keep_function(reading, key);
    if (strcmp(key, "on_event") == 0) {
        handlers->catch_all = function;
        return;
    }
    bool is_any = starts_with(key, "on_any_");
    Name event =
        names_intern(bound_world(reading->L)->names, key + strlen(is_any ? "on_any_" : "on_"));
    if (event_name_is_reserved(event))
        refuse(reading, "'%s' in %s would never be called", key, reading->name);
    map_insert(is_any ? &handlers->any : &handlers->own, map_key(event))->number =
        (uint64_t)function;
}

static StateId read_state_name(Reading *reading, const char *what) {
    lua_State *L = reading->L;
    if (lua_type(L, -1) != LUA_TSTRING) {
        refuse(reading, "%s in %s.states must name a state", what, reading->name);
        return 0;
    }
    StateId id = behaviour_find_state(&reading->behaviour, peek_name(L, -1));
    if (id) return id;
    Buffer *why = scratch_text(L);
    behaviour_explain_unknown(&reading->behaviour, reading->name, lua_tostring(L, -1), why);
    refuse(reading, "%s, which %s names", why->bytes, what);
    return 0;
}

static void read_after(Reading *reading, StateId id) {
    lua_State *L = reading->L;
    State *state = &reading->behaviour.states.items[id];
    if (!lua_istable(L, -1)) {
        refuse(reading, "'after' in the state '%s' must be { delay, \"state\" }", state->name);
        return;
    }
    Buffer *why = scratch_text(L);
    lua_rawgeti(L, -1, 1);
    if (!to_delay(L, -1, reading->declaration->schema, &state->after, why))
        refuse(reading, "'after' in the state '%s': %s", state->name, why->bytes);
    lua_rawgeti(L, -2, 2);
    state->after_state = read_state_name(reading, "'after'");
    if (state->after_state == id)
        refuse(reading, "'after' in the state '%s' names that same state, which changes nothing",
               state->name);
}

static void read_state_field(Reading *reading, Name key, StateId id) {
    State *state = &reading->behaviour.states.items[id];
    int *const functions[] = {&state->enter, &state->update, &state->exit, &state->run};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (strcmp(key, STATE_KEYS[i]) != 0) continue;
        *functions[i] = keep_function(reading, key);
        return;
    }
    if (strcmp(key, "after") == 0) {
        read_after(reading, id);
    } else if (starts_with(key, "on_")) {
        read_handler(reading, key, &state->handlers);
    } else {
        Suggestion suggestion = {.wrong = key};
        for (size_t i = 0; i < COUNT_OF(STATE_KEYS); i++)
            suggestion_offer(&suggestion, STATE_KEYS[i]);
        refuse(reading,
               "the state '%s' of %s cannot have '%s'%s; it takes enter, update, exit, run, after "
               "and on_<event>",
               state->name, reading->name, key, suggestion_text(&suggestion));
    }
}

static void name_state(Reading *reading, Name key, StateId unused) {
    (void)unused;
    if (strcmp(key, "initial") == 0) return;
    ScriptType *type = reading->declaration->type;
    size_t id = 1;
    while (id <= type->state_names.count && type->state_names.items[id - 1] != key)
        id++;
    if (id > MAX_STATES) {
        refuse(reading, "%s has more than %d states", reading->name, MAX_STATES);
        return;
    }
    if (id > type->state_names.count) array_push(&type->state_names, key);
    while (reading->behaviour.states.count <= id)
        array_push(&reading->behaviour.states, (State){0});
    reading->behaviour.states.items[id].name = key;
}

static void read_state(Reading *reading, Name key, StateId unused) {
    (void)unused;
    StateId id = behaviour_find_state(&reading->behaviour, key);
    if (id && lua_istable(reading->L, -1))
        each_field(reading, read_state_field, id);
    else if (id)
        refuse(reading, "the state '%s' of %s must be a table", key, reading->name);
}

static void read_states(Reading *reading) {
    lua_State *L = reading->L;
    if (!lua_istable(L, -1)) {
        refuse(reading, "%s.states must be a table", reading->name);
        return;
    }
    each_field(reading, name_state, 0);
    each_field(reading, read_state, 0);
    get_raw_text(L, -1, "initial");
    reading->behaviour.initial = read_state_name(reading, "'initial'");
    if (declaration_has_field(reading->declaration, host_of(L)->words.state))
        refuse(reading, "%s has states, so it cannot declare 'state'", reading->name);
}

/* Methods such as `_init`, `updated` and `draw_up` are near a hook's name on purpose. */
static bool is_slip_for(Name key, Hook hook) {
    if (key[0] == '_' || starts_with(key, HOOK_NAMES[hook])) return false;
    if (names_alike(key, HOOK_NAMES[hook])) return true;
    if (hook != HOOK_UPDATE && hook != HOOK_POST_INIT) return false;
    /* One slip leaves the first letter or the last alone, and this is asked of every method. */
    const char *name = HOOK_NAMES[hook];
    if (!key[0] || (tolower((unsigned char)key[0]) != name[0] &&
                    tolower((unsigned char)key[strlen(key) - 1]) != name[strlen(name) - 1]))
        return false;
    Suggestion suggestion = {.wrong = key};
    suggestion_offer(&suggestion, name);
    return suggestion.best[0] && suggestion.distance == 1;
}

static void warn_of_spelling(Reading *reading, Name key, Hook hook) {
    if (!is_slip_for(key, hook)) return;
    report_warning(host_diagnostics(host_of(reading->L)), reading->source,
                   "%s.%s is not a hook (did you mean '%s'?)", reading->name, key,
                   HOOK_NAMES[hook]);
}

static void warn_of_camel_case(Reading *reading, Name key) {
    if (!starts_with(key, "on") || !isupper((unsigned char)key[2])) return;
    report_warning(host_diagnostics(host_of(reading->L)), reading->source,
                   "%s.%s hears no event: a handler's name starts with 'on_'", reading->name, key);
}

static void read_class_field(Reading *reading, Name key, StateId unused) {
    (void)unused;
    if (declaration_has_field(reading->declaration, key)) {
        refuse(reading, "'%s' is a property or var of %s, which hides the %s of that name", key,
               reading->name, lua_isfunction(reading->L, -1) ? "method" : "field");
        return;
    }
    for (Hook hook = 0; hook < HOOK_COUNT; hook++) {
        if (strcmp(key, HOOK_NAMES[hook]) == 0) {
            reading->behaviour.hooks[hook] = keep_function(reading, key);
            return;
        }
        warn_of_spelling(reading, key, hook);
    }
    if (strcmp(key, "states") == 0)
        read_states(reading);
    else if (starts_with(key, "on_"))
        read_handler(reading, key, &reading->behaviour.handlers);
    else if (lua_isfunction(reading->L, -1))
        warn_of_camel_case(reading, key);
}

void class_inherit(lua_State *L, int class) {
    lua_pushvalue(L, class);
    for (int level = 0; level < MAX_BASES; level++) {
        if (luaL_getmetafield(L, -1, "__index") != LUA_TTABLE) break;
        lua_remove(L, -2);
        copy_missing_fields(L, -1, class);
    }
    lua_settop(L, class);
}

bool behaviour_read(lua_State *L, Declaration *declaration, Source source) {
    Reading reading = {L, declaration, declaration->schema->name, .source = source};
    vm_lift_cap(vm_of(L));
    lua_checkstack(L, LUA_MINSTACK);
    push_kept(L, declaration->class);
    class_inherit(L, lua_gettop(L));
    each_field(&reading, read_class_field, 0);
    lua_pop(L, 1);
    vm_restore_cap(vm_of(L));

    Behaviour *behaviour = &reading.behaviour;
    behaviour->updates = behaviour->hooks[HOOK_UPDATE];
    array_each (state, &behaviour->states)
        behaviour->updates = behaviour->updates || state->update;
    if (reading.errors) {
        behaviour_free(L, behaviour);
        return false;
    }
    behaviour_free(L, &declaration->behaviour);
    declaration->behaviour = *behaviour;
    return true;
}

static void forget_functions(lua_State *L, Map *functions) {
    for (size_t i = 0; i < functions->capacity; i++)
        if (functions->slots[i].key) forget(L, &(int){(int)functions->slots[i].number});
    map_free(functions);
}

static void forget_handlers(lua_State *L, Handlers *handlers) {
    forget_functions(L, &handlers->own);
    forget_functions(L, &handlers->any);
    forget(L, &handlers->catch_all);
}

void behaviour_free(lua_State *L, Behaviour *behaviour) {
    for (Hook hook = 0; hook < HOOK_COUNT; hook++)
        forget(L, &behaviour->hooks[hook]);
    forget_handlers(L, &behaviour->handlers);
    array_each (state, &behaviour->states) {
        forget(L, &state->enter);
        forget(L, &state->update);
        forget(L, &state->exit);
        forget(L, &state->run);
        forget_handlers(L, &state->handlers);
    }
    array_free(&behaviour->states);
    *behaviour = (Behaviour){0};
}
