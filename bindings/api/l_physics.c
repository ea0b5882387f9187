/* The `physics` table. */
#include "bindings/api/l_physics.h"

#include "physics/path/path.h"
#include "physics/queries.h"

const char *const TILE_KINDS[] = {"empty",  "solid",    "one_way",    "ladder",
                                  "deadly", "slope_up", "slope_down", NULL};

static LayerSet opt_layers(lua_State *L, int index, const Physics *physics) {
    int type = lua_type(L, index);
    if (type <= LUA_TNIL) return ALL_LAYERS;
    if (type == LUA_TSTRING) return layers_find(physics, lua_tostring(L, index));
    luaL_argexpected(L, type == LUA_TTABLE, index, "a layer's name or a list of them");
    LayerSet layers = 0;
    for (lua_Integer i = 1; (type = lua_rawgeti(L, index, i)) != LUA_TNIL; i++) {
        luaL_argcheck(L, type == LUA_TSTRING, index, "a layer's name must be a string");
        layers |= layers_find(physics, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return layers;
}

static double check_size(lua_State *L, int index) {
    return greater(check_range(L, index, 0, COORDINATE_LIMIT), MIN_SIZE);
}

static int l_raycast(lua_State *L) {
    Physics *physics = bound_physics(L);
    Ray ray;
    ray.x1 = check_finite(L, 1);
    ray.y1 = check_finite(L, 2);
    ray.x2 = check_finite(L, 3);
    ray.y2 = check_finite(L, 4);
    bool only_solids = lua_gettop(L) < 5 || lua_isnil(L, 5);
    LayerSet layers = only_solids ? ALL_LAYERS : opt_layers(L, 5, physics);
    RayHit hit;
    bool found = physics_raycast(physics, &ray, layers, only_solids, &hit);
    lua_pushboolean(L, found);
    if (!found) return 1;
    lua_pushnumber(L, hit.point.x);
    lua_pushnumber(L, hit.point.y);
    push_actor(L, hit.actor);
    lua_pushnumber(L, hit.normal.x + 0.0);
    lua_pushnumber(L, hit.normal.y + 0.0);
    return 6;
}

static int push_overlap(lua_State *L, const Convex *shape, int layers_index) {
    Physics *physics = bound_physics(L);
    const ActorIds *ids = physics_overlap(physics, shape, opt_layers(L, layers_index, physics));
    push_actors(L, ids->items, ids->count);
    return 1;
}

static int l_overlap_box(lua_State *L) {
    Point centre = check_point(L, 1);
    double width = check_size(L, 3);
    Convex shape;
    convex_set_box(&shape, box_around(centre.x, centre.y, width, check_size(L, 4)));
    return push_overlap(L, &shape, 5);
}

static int l_overlap_circle(lua_State *L) {
    Point centre = check_point(L, 1);
    Convex shape;
    convex_set_circle(&shape, centre, check_size(L, 3));
    return push_overlap(L, &shape, 4);
}

static int l_tile_at(lua_State *L) {
    lua_pushstring(L, TILE_KINDS[physics_tile_at(bound_physics(L), check_point(L, 1))]);
    return 1;
}

static int l_set_tile(lua_State *L) {
    check_not_drawing(L, "physics.set_tile");
    Point point = check_point(L, 1);
    int shape = check_choice(L, 3, "kind of tile", TILE_KINDS);
    lua_pushboolean(L, physics_set_tile(bound_physics(L), point, (uint16_t)shape));
    return 1;
}

static int l_tile_size(lua_State *L) {
    const CollisionGrid *grid = &bound_world(L)->tiles.grid;
    lua_pushnumber(L, grid->cell_width);
    lua_pushnumber(L, grid->cell_height);
    return 2;
}

static double opt_field(lua_State *L, int index, const char *name, double max, double fallback) {
    int type = lua_getfield(L, index, name);
    double number = type == LUA_TNIL ? fallback : lua_tonumber(L, -1);
    if ((type != LUA_TNIL && type != LUA_TNUMBER) || !(number >= 0 && number <= max))
        luaL_error(L, "find_path's %s must be a number from 0 to %d", name, (int)max);
    lua_pop(L, 1);
    return number;
}

static void read_path_options(lua_State *L, int index, PathRequest *request) {
    static const char *const known[] = {"width", "height", "diagonal", "max_cells", "layers", NULL};
    luaL_checktype(L, index, LUA_TTABLE);
    check_keys(L, index, "find_path", known);
    request->width = opt_field(L, index, "width", MAX_SIZE, 0);
    request->height = opt_field(L, index, "height", MAX_SIZE, 0);
    request->max_cells =
        (size_t)opt_field(L, index, "max_cells", PATH_MAX_CELLS, PATH_DEFAULT_CELLS);
    request->diagonal = lua_getfield(L, index, "diagonal") == LUA_TNIL || lua_toboolean(L, -1);
    int type = lua_getfield(L, index, "layers");
    if (type != LUA_TNIL && type != LUA_TSTRING && type != LUA_TTABLE)
        luaL_error(L, "find_path's layers must be a layer's name or a list of them");
    request->solids = opt_layers(L, lua_gettop(L), bound_physics(L));
    lua_pop(L, 2);
}

static int l_find_path(lua_State *L) {
    PathRequest request = {.solids = ALL_LAYERS, .diagonal = true, .max_cells = PATH_DEFAULT_CELLS};
    request.from = check_point(L, 1);
    request.to = check_point(L, 3);
    if (!is_left_out(L, 5)) read_path_options(L, 5, &request);
    const Path *path = physics_find_path(bound_physics(L), &request);
    if (!path) {
        lua_pushnil(L);
        return 1;
    }
    lua_createtable(L, (int)path->count, 0);
    for (size_t i = 0; i < path->count; i++) {
        lua_createtable(L, 0, 2);
        lua_pushnumber(L, path->items[i].x);
        lua_setfield(L, -2, "x");
        lua_pushnumber(L, path->items[i].y);
        lua_setfield(L, -2, "y");
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

void open_physics(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"raycast", l_raycast},
        {"overlap_box", l_overlap_box},
        {"overlap_circle", l_overlap_circle},
        {"tile_at", l_tile_at},
        {"set_tile", l_set_tile},
        {"tile_size", l_tile_size},
        {"find_path", l_find_path},
        {NULL, NULL},
    };
    push_api_table(L, "physics", functions, NULL);
    vm_share(L, "physics");
    define_physics_methods(L);
}
