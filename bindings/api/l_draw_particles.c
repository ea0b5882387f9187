#include "base/color.h"
#include "bindings/api/l_draw.h"
#include "bindings/host.h"
#include "media/scene/particles.h"

enum { BURST = 1, CLOUD, MAX_TRAIL = 1 << 16 };

#define FIELD(name) #name, offsetof(Burst, name)

/* A field that is left out, as in the bursts of old saves, has the default of <Burst>. */
static const struct {
    const char *key;
    size_t offset;
    double fallback, min, max;
} NUMBERS[] = {
    {FIELD(count), 10, 0, MAX_PARTICLES},
    {FIELD(rate), 0, 0, MAX_PARTICLES},
    {FIELD(life), 0.5, 0.01, COORDINATE_LIMIT},
    {FIELD(life_variation), 0.4, 0, 1},
    {FIELD(speed), 80, 0, COORDINATE_LIMIT},
    {FIELD(speed_variation), 0.7, 0, 1},
    {FIELD(size), 3, 0, MAX_SCALE},
    {FIELD(size_variation), 0, 0, 1},
    {FIELD(angle), -90, -COORDINATE_LIMIT, COORDINATE_LIMIT},
    {FIELD(spread), 360, 0, 360},
    {FIELD(radius), 0, 0, COORDINATE_LIMIT},
    {FIELD(width), 0, 0, COORDINATE_LIMIT},
    {FIELD(height), 0, 0, COORDINATE_LIMIT},
    {FIELD(gravity), 200, -COORDINATE_LIMIT, COORDINATE_LIMIT},
    {FIELD(wind), 0, -COORDINATE_LIMIT, COORDINATE_LIMIT},
    {FIELD(drag), 0.67, 0, 1},
    {FIELD(sway), 0, 0, COORDINATE_LIMIT},
    {FIELD(spin), 0, 0, COORDINATE_LIMIT},
};

/* Leaves the field on the stack. */
static bool has_field(lua_State *L, int table, const char *key) {
    return get_raw_text(L, table, key) != LUA_TNIL;
}

static double number_field(lua_State *L, int table, const char *key, double fallback, double min,
                           double max) {
    double number = has_field(L, table, key) ? option_number(L, key, min, max) : fallback;
    lua_pop(L, 1);
    return number;
}

static double coordinate_field(lua_State *L, const char *key, double fallback) {
    return number_field(L, CLOUD, key, fallback, -COORDINATE_LIMIT, COORDINATE_LIMIT);
}

/* Leaves the list on the stack. */
static int list_field(lua_State *L, int table, const char *key, size_t most) {
    if (!has_field(L, table, key)) return 0;
    if (!lua_istable(L, -1) || lua_rawlen(L, -1) > most)
        luaL_error(L, "'%s' must be a list of at most %d", key, (int)most);
    return (int)lua_rawlen(L, -1);
}

static void read_life_steps(lua_State *L, Burst *burst) {
    burst->color_count = list_field(L, BURST, "colors", MAX_LIFE_STEPS);
    for (int i = 0; i < burst->color_count; i++) {
        lua_rawgeti(L, -1, i + 1);
        burst->colors[i] = color_tinted(check_color(L, lua_gettop(L)), burst->color);
        lua_pop(L, 1);
    }
    burst->size_count = list_field(L, BURST, "sizes", MAX_LIFE_STEPS);
    for (int i = 0; i < burst->size_count; i++) {
        lua_rawgeti(L, -1, i + 1);
        burst->sizes[i] = (float)option_number(L, "sizes", 0, MAX_SCALE);
        lua_pop(L, 1);
    }
}

static void read_burst(lua_State *L, const Pen *pen, Burst *burst) {
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++)
        *(double *)((char *)burst + NUMBERS[i].offset) = number_field(
            L, BURST, NUMBERS[i].key, NUMBERS[i].fallback, NUMBERS[i].min, NUMBERS[i].max);
    burst->aligned = has_field(L, BURST, "aligned") && lua_toboolean(L, -1);
    burst->round = has_field(L, BURST, "round") && lua_toboolean(L, -1);
    burst->color = has_field(L, BURST, "color") ? check_color(L, lua_gettop(L)) : COLOR_WHITE;
    if (pen->color != COLOR_WHITE) burst->color = color_tinted(burst->color, pen->color);
    if (has_field(L, BURST, "blend"))
        burst->blend = check_choice(L, lua_gettop(L), "blend mode", BLEND_NAMES);
    if (has_field(L, BURST, "image")) burst->image = check_drawable(L, pen, lua_gettop(L));
    read_life_steps(L, burst);
    lua_settop(L, CLOUD);
}

/* Its memory is Lua's, and stays on the stack. */
static void read_trail(lua_State *L, Cloud *cloud) {
    enum { PARTS = sizeof(TrailPoint) / sizeof(double) };
    size_t count = list_field(L, CLOUD, "trail", (size_t)PARTS * MAX_TRAIL) / PARTS;
    if (!count) return;
    TrailPoint *trail = lua_newuserdatauv(L, count * sizeof *trail, 0);
    lua_Integer index = 0;
    for (size_t i = 0; i < count; i++) {
        double parts[PARTS];
        for (int part = 0; part < PARTS; part++) {
            lua_rawgeti(L, -2, ++index);
            parts[part] = option_number(L, "trail", -COORDINATE_LIMIT, COORDINATE_LIMIT);
            lua_pop(L, 1);
        }
        trail[i] = (TrailPoint){parts[0], parts[1], parts[2], parts[3]};
    }
    cloud->trail = trail;
    cloud->trail_count = count;
}

int l_draw_particles(lua_State *L) {
    Pen *pen = check_pen(L);
    luaL_checktype(L, BURST, LUA_TTABLE);
    luaL_checktype(L, CLOUD, LUA_TTABLE);
    Burst burst = {0};
    read_burst(L, pen, &burst);
    const Position *position = position_find(bound_world(L), pen->actor);
    Pose pose = scene_pose(pen->scene, position);
    TrailPoint source = {0, coordinate_field(L, "x", pose.x), coordinate_field(L, "y", pose.y),
                         coordinate_field(L, "facing", position->facing)};
    double now = scene_time(pen->scene, pen->actor);
    Cloud cloud = {.age = greater(now - coordinate_field(L, "born", 0), 0),
                   .stopped = coordinate_field(L, "stopped", COORDINATE_LIMIT),
                   .trail = &source,
                   .trail_count = 1};
    get_raw_text(L, CLOUD, "seed");
    cloud.seed = (uint64_t)lua_tointeger(L, -1);
    read_trail(L, &cloud);
    particles_draw(pen->canvas, &burst, &cloud);
    return 0;
}
