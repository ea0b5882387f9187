/* Completion follows a chain such as `world.data.pl` or `boar.actor:po` through the fields that it
 * names. It makes no call, so after one it offers the methods of the usual result, an ActorId. */
#include "base/text.h"
#include "bindings/api/references.h"
#include "bindings/api/tables.h"
#include "bindings/console/console.h"
#include "bindings/script/loader.h"
#include "bindings/script/props.h"
#include "editor/edits.h"

#include <ctype.h>
#include <string.h>

enum { MAX_INHERITANCE = 8 };

typedef struct {
    const char *line;
    Buffer *words;
} Request;

static bool is_word_letter(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

/* The set of words is at index 1. */
static void add_word(lua_State *L, const char *word) {
    lua_pushboolean(L, true);
    lua_setfield(L, 1, word);
}

static void add_keys(lua_State *L) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        if (is_identifier(L, -2)) add_word(L, lua_tostring(L, -2));
}

static void add_reference_members(lua_State *L, const ComponentType *type) {
    for (size_t i = 0; i < type->schema->property_count; i++)
        add_word(L, type->schema->properties[i].name);
    add_word(L, "actor");
    push_reference_methods(L, type);
    add_keys(L);
}

/* Of the value on top. */
static void add_members(lua_State *L) {
    Handle handle = reference_handle(L, -1);
    if (handle.type) {
        add_reference_members(L, handle.type);
        return;
    }
    if (push_api_fields(L, -1)) {
        add_keys(L);
        lua_pop(L, 1);
    }
    for (int level = 0; level < MAX_INHERITANCE; level++) {
        if (lua_istable(L, -1)) add_keys(L);
        if (luaL_getmetafield(L, -1, "__index") != LUA_TTABLE) return;
        lua_remove(L, -2);
    }
}

/* Adds the words that could follow the chain that ends at `end`. */
static void follow_chain(lua_State *L, const char *line, const char *end) {
    const char *start = end;
    while (start > line && (is_word_letter(start[-1]) || strchr(".:", start[-1])))
        start--;
    for (const char *dots; (dots = text_find((Span){start, (size_t)(end - start)}, ".."));)
        start = dots + 2;
    if (start < end && !is_word_letter(*start)) {
        push_kept(L, host_of(L)->actor_methods);
        if (*start == ':' && end == start + 1) add_keys(L);
        return;
    }
    push_console_globals(L);
    while (start < end) {
        size_t length = strcspn(start, ".:");
        lua_pushlstring(L, start, length);
        lua_gettable(L, -2);
        lua_remove(L, -2);
        start += length + 1;
    }
    add_members(L);
}

static void complete(lua_State *L, void *data) {
    const Request *request = data;
    const char *prefix = request->line + strlen(request->line);
    while (prefix > request->line && is_word_letter(prefix[-1]))
        prefix--;
    lua_newtable(L);
    follow_chain(L, request->line, prefix);
    size_t count = vm_push_keys(L, 1);
    for (size_t i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, (lua_Integer)i);
        const char *word = lua_tostring(L, -1);
        if (strncmp(word, prefix, strlen(prefix)) == 0) buffer_printf(request->words, "%s\n", word);
        lua_pop(L, 1);
    }
}

/* A script's own __index may run, so it is held to the rules of a draw hook. */
void console_complete(Host *host, const char *line, Buffer *words) {
    World *world = host->bound.world;
    bool was_drawing = world->drawing;
    world->drawing = true;
    console_set_selected(host_state(host), edits_selected(host->bound.session->edits));
    vm_protect(host_state(host), complete, &(Request){line, words});
    console_set_selected(host_state(host), NO_ACTOR);
    world->drawing = was_drawing;
}
