/* The console's `edit` table: the editor's commands. */
#include "bindings/console/l_edit.h"

#include "base/suggestion.h"
#include "bindings/host.h"
#include "editor/edits.h"
#include "levels/tiled/terrains.h"

#include <string.h>

/* A rewind plays console lines again, and the files already have what they did. */
static bool is_repeat(lua_State *L) {
    return timeline_is_repeating(bound_session(L)->timeline);
}

/* A command reloads the game, which must not happen under a component's function. */
static Edits *check_edits(lua_State *L) {
    Edits *edits = bound_session(L)->edits;
    if (!edits)
        luaL_error(L, "only a game that runs with developer tools can be edited");
    else if (!edits->is_in_console_line || host_of(L)->depth)
        luaL_error(L, "only a console line itself can edit, not a function that the game calls");
    return edits;
}

/* Between these two nothing may raise. */
static void begin(lua_State *L, Edits *edits) {
    edits->is_in_console_line = false;
    host_of(L)->loading = NULL;
    vm_pause_clock(vm_of(L));
    vm_lift_cap(vm_of(L));
}

static int finish(lua_State *L, Edits *edits, bool worked) {
    vm_restore_cap(vm_of(L));
    vm_resume_clock(vm_of(L));
    host_of(L)->loading = host_of(L)->console;
    edits->is_in_console_line = true;
    return worked ? 0 : luaL_error(L, "%s", buffer_text(&edits->why));
}

static int l_place(lua_State *L) {
    if (is_repeat(L)) return 0;
    Edits *edits = check_edits(L);
    Name type = check_name(L, 1);
    Point place = check_point(L, 2);
    ActorId placed;
    begin(L, edits);
    finish(L, edits, edits_place(edits, type, place, &placed));
    push_actor(L, placed);
    return 1;
}

static int l_copy(lua_State *L) {
    if (is_repeat(L)) return 0;
    Edits *edits = check_edits(L);
    ActorId actor = check_actor(L, 1);
    Point place = check_point(L, 2);
    Clipboard clipboard = {0};
    ActorIds placed = {0};
    begin(L, edits);
    edits_copy(edits, &actor, 1, &clipboard);
    bool worked = edits_paste(edits, &clipboard, place, &placed);
    ActorId copy = placed.count ? placed.items[0] : NO_ACTOR;
    clipboard_empty(&clipboard);
    array_free(&placed);
    finish(L, edits, worked);
    push_actor(L, copy);
    return 1;
}

static int l_move(lua_State *L) {
    if (is_repeat(L)) return 0;
    Edits *edits = check_edits(L);
    ActorId actor = check_actor(L, 1);
    Point place = check_point(L, 2);
    begin(L, edits);
    return finish(L, edits, edits_move(edits, actor, place));
}

static int l_remove(lua_State *L) {
    if (is_repeat(L)) return 0;
    Edits *edits = check_edits(L);
    ActorId actor = check_actor(L, 1);
    begin(L, edits);
    return finish(L, edits, edits_remove(edits, &actor, 1));
}

static Tile check_tile(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TNUMBER) {
        lua_Integer number = luaL_checkinteger(L, index);
        luaL_argcheck(L, number >= 0 && number <= UINT32_MAX, index, "no tile has that number");
        return (Tile){true, (uint32_t)number};
    }
    size_t length;
    const char *text = luaL_checklstring(L, index, &length);
    luaL_argcheck(L, length == 1, index, "a tile is one character, or Tiled's number for it");
    return (Tile){false, (unsigned char)*text};
}

static size_t check_terrain(lua_State *L, int index) {
    const World *world = bound_world(L);
    Suggestion suggestion = {luaL_checkstring(L, index)};
    Terrains terrains = level_terrains(world->content, world->level);
    size_t count = terrains.all.count, found = 0;
    for (; found < count && !names_alike(terrains.all.items[found].name, suggestion.wrong); found++)
        suggestion_offer(&suggestion, terrains.all.items[found].name);
    terrains_free(&terrains);
    if (found == count)
        luaL_error(L, "the level has no terrain called '%s'%s", suggestion.wrong,
                   suggestion_text(&suggestion));
    return found;
}

static const Layer *check_layer(lua_State *L, int index) {
    const char *name = luaL_optstring(L, index, NULL);
    const Layer *layer = level_tile_layer(bound_world(L)->level, name);
    if (!layer && name) luaL_error(L, "the level has no layer of tiles called '%s'", name);
    if (!layer) luaL_error(L, "the level has no layer of tiles");
    return layer;
}

static int l_paint(lua_State *L) {
    if (is_repeat(L)) return 0;
    Edits *edits = check_edits(L);
    Point point = check_point(L, 1);
    Tile tile = check_tile(L, 3);
    const Layer *layer = check_layer(L, 4);
    PaintedCell cell = layer_cell_under(layer, point, tile);
    begin(L, edits);
    return finish(L, edits, edits_paint(edits, layer->order, &(PaintedCells){&cell, 1}));
}

static int paint_terrain(lua_State *L, bool erases) {
    if (is_repeat(L)) return 0;
    Edits *edits = check_edits(L);
    Point point = check_point(L, 1);
    size_t terrain = check_terrain(L, 3);
    const Layer *layer = check_layer(L, 4);
    PaintedCell cell = layer_cell_under(layer, point, (Tile){0});
    begin(L, edits);
    return finish(
        L, edits,
        edits_paint_terrain(edits, layer->order, terrain, erases, &(PaintedCells){&cell, 1}));
}

static int l_paint_terrain(lua_State *L) {
    return paint_terrain(L, false);
}

static int l_erase_terrain(lua_State *L) {
    return paint_terrain(L, true);
}

static EditTarget check_target(lua_State *L) {
    if (lua_type(L, 1) == LUA_TSTRING) return (EditTarget){check_name(L, 1)};
    return (EditTarget){.actor = check_actor(L, 1)};
}

static const Schema *check_schema(lua_State *L, const char *name) {
    const Schemas *schemas = bound_world(L)->content->schemas;
    const Schema *schema = schemas_find(schemas, name);
    if (schema) return schema;
    Buffer *why = scratch_text(L);
    schemas_explain_unknown(schemas, name, why);
    raise_buffer(L, why);
    return NULL;
}

/* Reads "Animation.clips[2].fps", and leaves in `path` what follows the property's name. */
static PropertyEdit check_subject(lua_State *L, const char **path) {
    const char *whole = luaL_checkstring(L, 2);
    const char *dot = strchr(whole, '.');
    luaL_argcheck(L, dot, 2, "name a component and its property, as in \"Health.max\"");
    const Schema *schema = check_schema(L, lua_pushlstring(L, whole, dot - whole));
    const char *name = lua_pushlstring(L, dot + 1, strcspn(dot + 1, ".["));
    const Property *property = schema_property(schema, name);
    *path = dot + 1 + strlen(name);
    if (!property) {
        Buffer *why = scratch_text(L);
        schema_explain_unknown(schema, name, why);
        raise_buffer(L, why);
    }
    lua_pop(L, 2);
    return (PropertyEdit){schema, property};
}

static size_t check_place(lua_State *L, int index) {
    lua_Integer place = luaL_checkinteger(L, index);
    luaL_argcheck(L, place >= 1 && place <= INT32_MAX, index, "places count from 1");
    return (size_t)place;
}

static int change_part(lua_State *L, PartAction action) {
    if (is_repeat(L)) return 0;
    Edits *edits = check_edits(L);
    EditTarget target = check_target(L);
    PartChange change = {action};
    PropertyEdit subject = check_subject(L, &change.path);
    if (action == PART_MOVE) change.place = check_place(L, 3);
    if (action == PART_INSERT && !lua_isnoneornil(L, 4)) change.place = check_place(L, 4);
    if (action == PART_SET || action == PART_INSERT) {
        luaL_checkany(L, 3);
        Buffer *why = scratch_text(L);
        if (!to_value(L, 3, &change.value, why)) return raise_buffer(L, why);
    }
    begin(L, edits);
    bool worked = edits_change_part(edits, target, subject.component, subject.property, &change);
    value_release(change.value);
    return finish(L, edits, worked);
}

static int l_set(lua_State *L) {
    return change_part(L, PART_SET);
}

static int l_insert(lua_State *L) {
    return change_part(L, PART_INSERT);
}

static int l_delete(lua_State *L) {
    return change_part(L, PART_DELETE);
}

static int l_reorder(lua_State *L) {
    return change_part(L, PART_MOVE);
}

static int change_component(lua_State *L, bool (*command)(Edits *, EditTarget, const Schema *)) {
    if (is_repeat(L)) return 0;
    Edits *edits = check_edits(L);
    EditTarget target = check_target(L);
    const Schema *component = check_schema(L, luaL_checkstring(L, 2));
    begin(L, edits);
    return finish(L, edits, command(edits, target, component));
}

static int l_add_component(lua_State *L) {
    return change_component(L, edits_add_component);
}

static int l_remove_component(lua_State *L) {
    return change_component(L, edits_remove_component);
}

static int l_actor(lua_State *L) {
    lua_Integer serial = luaL_checkinteger(L, 1);
    luaL_argcheck(L, serial >= 1 && serial <= UINT32_MAX, 1, "no actor has that number");
    push_actor(L, world_id_of_serial(bound_world(L), (uint32_t)serial));
    return 1;
}

static int run(lua_State *L, bool (*command)(Edits *)) {
    if (is_repeat(L)) return 0;
    Edits *edits = check_edits(L);
    begin(L, edits);
    return finish(L, edits, command(edits));
}

/* False at the history's end, so that a loop can run to there. */
static int step_through(lua_State *L, bool (*command)(Edits *)) {
    if (is_repeat(L)) return 0;
    Edits *edits = check_edits(L);
    begin(L, edits);
    bool moved = command(edits);
    finish(L, edits, true);
    lua_pushboolean(L, moved);
    return 1;
}

static int l_undo(lua_State *L) {
    return step_through(L, edits_undo);
}

static int l_redo(lua_State *L) {
    return step_through(L, edits_redo);
}

static int l_save(lua_State *L) {
    return run(L, edits_save);
}

static int l_discard(lua_State *L) {
    return run(L, edits_discard);
}

static int l_unsaved(lua_State *L) {
    if (is_repeat(L)) return 0;
    int count = 0;
    array_each (document, &check_edits(L)->documents.all) {
        if (!(*document)->is_unsaved) continue;
        luaL_checkstack(L, 1, NULL);
        push_name(L, (*document)->label);
        count++;
    }
    return count;
}

static int l_locate(lua_State *L) {
    if (is_repeat(L)) return 0;
    const Edits *edits = check_edits(L);
    Box box;
    if (!edits->locate || !edits->locate(edits->window, luaL_checkstring(L, 1), &box)) return 0;
    lua_pushnumber(L, box.left);
    lua_pushnumber(L, box.top);
    lua_pushnumber(L, box.right - box.left);
    lua_pushnumber(L, box.bottom - box.top);
    return 4;
}

void open_edit(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"place", l_place},
        {"copy", l_copy},
        {"move", l_move},
        {"remove", l_remove},
        {"paint", l_paint},
        {"paint_terrain", l_paint_terrain},
        {"erase_terrain", l_erase_terrain},
        {"set", l_set},
        {"undo", l_undo},
        {"redo", l_redo},
        {"save", l_save},
        {"discard", l_discard},
        {"unsaved", l_unsaved},
        {"locate", l_locate},
        {"insert", l_insert},
        {"delete", l_delete},
        {"reorder", l_reorder},
        {"add_component", l_add_component},
        {"remove_component", l_remove_component},
        {"actor", l_actor},
        {0},
    };
    push_api_table(L, "edit", FUNCTIONS, NULL);
    lua_setfield(L, -2, "edit");
}
