/* The `tiles` table. */
#include "base/suggestion.h"
#include "bindings/api/arguments.h"
#include "bindings/api/l_physics.h"
#include "physics/queries.h"

static Layer *check_named_layer(lua_State *L, int index) {
    const Tiles *tiles = &bound_world(L)->tiles;
    const char *name = lua_tostring(L, index);
    Layer *found = tiles_layer_named(tiles, name);
    if (found) return found;
    Suggestion suggestion = {name};
    array_each (layer, &tiles->layers)
        if ((*layer)->name) suggestion_offer(&suggestion, (*layer)->name);
    luaL_error(L, "the level has no layer of tiles called '%s'%s", name,
               suggestion_text(&suggestion));
    __builtin_unreachable();
}

static Layer *check_layer(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TSTRING) return check_named_layer(L, index);
    if (lua_type(L, index) != LUA_TNUMBER) luaL_typeerror(L, index, "a layer's name or number");
    const TileLayers *layers = &bound_world(L)->tiles.layers;
    lua_Integer number = luaL_checkinteger(L, index);
    if (number < 1 || number > (lua_Integer)layers->count)
        luaL_error(L, "the level has no layer of tiles number %I: it has %d, counting from 1",
                   number, (int)layers->count);
    return layers->items[number - 1];
}

/* The first three arguments. */
typedef struct {
    Layer *layer;
    int column, row;
    bool is_inside;
} Spot;

static int check_index(lua_State *L, int index) {
    enum { FURTHEST = 1 << 29 };
    return (int)clamp((double)luaL_checkinteger(L, index), -FURTHEST, FURTHEST);
}

static Spot check_spot(lua_State *L) {
    Spot spot = {check_layer(L, 1)};
    spot.column = check_index(L, 2);
    spot.row = check_index(L, 3);
    spot.is_inside = range_holds(spot.layer->range, spot.column, spot.row);
    return spot;
}

static Point centre_of(Spot spot) {
    Point centre = projection_centre(&spot.layer->projection, spot.column, spot.row);
    return (Point){centre.x + spot.layer->offset_x, centre.y + spot.layer->offset_y};
}

static uint16_t check_kind(lua_State *L, int index) {
    return (uint16_t)check_choice(L, index, "kind of tile", TILE_KINDS);
}

static TileName check_tile(lua_State *L, int index) {
    luaL_checkany(L, index);
    if (lua_isnil(L, index)) return (TileName){0};
    if (lua_type(L, index) == LUA_TSTRING) return (TileName){.shape = check_kind(L, index)};
    luaL_checkinteger(L, index);
    return (TileName){(uint32_t)check_range(L, index, 0, UINT32_MAX)};
}

static int l_get(lua_State *L) {
    Spot spot = check_spot(L);
    TileName tile = {0};
    if (spot.is_inside)
        tile = tiles_shown(&bound_world(L)->tiles, spot.layer, spot.column, spot.row);
    if (tile.number)
        lua_pushinteger(L, tile.number);
    else
        lua_pushstring(L, tile.shape ? TILE_KINDS[tile.shape] : NULL);
    return 1;
}

static int l_set(lua_State *L) {
    check_not_drawing(L, "tiles.set");
    World *world = bound_world(L);
    Spot spot = check_spot(L);
    TileName tile = check_tile(L, 4);
    bool has_kind = !is_left_out(L, 5);
    uint16_t kind = has_kind ? check_kind(L, 5) : SHAPE_EMPTY;
    Cell cell;
    if (!level_find_tile(world->level, world->content, spot.layer, tile, kind, &cell))
        return luaL_error(L, "the layer has no tileset with a tile %I", (lua_Integer)tile.number);
    if (spot.is_inside && has_kind)
        physics_set_tile(bound_session(L)->physics, centre_of(spot), kind);
    if (spot.is_inside) tiles_paint(world, spot.layer, spot.column, spot.row, tile);
    lua_pushboolean(L, spot.is_inside);
    return 1;
}

static int l_cell_at(lua_State *L) {
    const Layer *layer = check_layer(L, 1);
    Point point = {check_finite(L, 2) - layer->offset_x, check_finite(L, 3) - layer->offset_y};
    int column;
    int row;
    if (!projection_cell_at(&layer->projection, layer->range, point, &column, &row)) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushinteger(L, column);
    lua_pushinteger(L, row);
    return 2;
}

static int l_position(lua_State *L) {
    Point centre = centre_of(check_spot(L));
    lua_pushnumber(L, centre.x);
    lua_pushnumber(L, centre.y);
    return 2;
}

static int l_range(lua_State *L) {
    CellRange range = check_layer(L, 1)->range;
    lua_pushinteger(L, range.column);
    lua_pushinteger(L, range.row);
    lua_pushinteger(L, range.column + range.columns - 1);
    lua_pushinteger(L, range.row + range.rows - 1);
    return 4;
}

static int l_layers(lua_State *L) {
    const TileLayers *layers = &bound_world(L)->tiles.layers;
    lua_createtable(L, (int)layers->count, 0);
    for (size_t i = 0; i < layers->count; i++) {
        Name name = layers->items[i]->name;
        lua_pushstring(L, name ? name : "");
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

void open_tiles(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"get", l_get},
        {"set", l_set},
        {"cell_at", l_cell_at},
        {"position", l_position},
        {"range", l_range},
        {"layers", l_layers},
        {0},
    };
    push_api_table(L, "tiles", FUNCTIONS, NULL);
    vm_share(L, "tiles");
}
