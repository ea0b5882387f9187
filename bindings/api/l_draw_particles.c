/* A game may have hundreds of clouds, each read in every frame, so fields are read without Lua's
 * stack and by keys that are looked up once. */
#include "base/color.h"
#include "bindings/api/l_draw.h"
#include "bindings/host.h"
#include "bindings/vm/lua_private.h"
#include "media/gfx/canvas_target.h"
#include "media/scene/particles.h"

#include <string.h>

enum { MAX_TRAIL = 1 << 16 };

#define FIELD(name) #name, offsetof(Burst, name)
#define ANY -COORDINATE_LIMIT, COORDINATE_LIMIT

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
    {FIELD(angle), -90, ANY},
    {FIELD(spread), 360, 0, 360},
    {FIELD(radius), 0, 0, COORDINATE_LIMIT},
    {FIELD(width), 0, 0, COORDINATE_LIMIT},
    {FIELD(height), 0, 0, COORDINATE_LIMIT},
    {FIELD(gravity), 200, ANY},
    {FIELD(wind), 0, ANY},
    {FIELD(drag), 0.67, 0, 1},
    {FIELD(sway), 0, 0, COORDINATE_LIMIT},
    {FIELD(spin), 0, 0, COORDINATE_LIMIT},
};

/* The other keys, which are numbered after those. */
// clang-format off
enum {
    ALIGNED = COUNT_OF(NUMBERS), ROUND, COLOR, COLORS, SIZES, BLEND, IMAGE,
    X, Y, FACING, BORN, STOPPED, SEED, TRAIL, KEY_COUNT
};
static const char *const OTHER_KEYS[KEY_COUNT - ALIGNED] = {
    "aligned", "round", "color", "colors", "sizes", "blend", "image",
    "x", "y", "facing", "born", "stopped", "seed", "trail"};
// clang-format on

typedef struct {
    lua_State *L;
    Table *table;
    const uint64_t *keys;
} Fields;

static const char *key_text(int key) {
    return key < ALIGNED ? NUMBERS[key].key : OTHER_KEYS[key - ALIGNED];
}

static Fields check_fields(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TTABLE);
    Host *host = host_of(L);
    for (int key = (int)host->particle_keys.count; key < KEY_COUNT; key++) {
        push_name(L, names_intern(bound_world(L)->names, key_text(key)));
        array_push(&host->particle_keys, raw_at(L, -1).bits);
        lua_pop(L, 1);
    }
    return (Fields){L, table_at(L, index), host->particle_keys.items};
}

static inline Raw field(const Fields *fields, int key) {
    return table_get(fields->table, (Raw){fields->keys[key], RAW_SHORT_STRING});
}

static inline double number_field(const Fields *fields, int key, double fallback, double min,
                                  double max) {
    Raw raw = field(fields, key);
    if (raw.tag == RAW_NIL) return fallback;
    double number = raw.tag == RAW_INTEGER ? (double)(int64_t)raw.bits : NAN;
    if (raw.tag == RAW_FLOAT) memcpy(&number, &raw.bits, sizeof number);
    if (number >= min && number <= max) return number;
    raw_push(fields->L, raw);
    return option_number(fields->L, key_text(key), min, max); /* raises */
}

/* Pushes it, and gives its index. Zero if it is nil. */
static inline int push_field(const Fields *fields, int key) {
    Raw raw = field(fields, key);
    if (raw.tag == RAW_NIL) return 0;
    raw_push(fields->L, raw);
    return lua_gettop(fields->L);
}

/* Pushes the list, if there is one, and gives its length. */
static int push_list(const Fields *fields, int key, size_t most) {
    lua_State *L = fields->L;
    if (!push_field(fields, key)) return 0;
    size_t length = lua_istable(L, -1) ? lua_rawlen(L, -1) : SIZE_MAX;
    if (length > most) luaL_error(L, "'%s' must be a list of at most %d", key_text(key), (int)most);
    return (int)length;
}

static void read_life_steps(const Fields *fields, Burst *burst) {
    lua_State *L = fields->L;
    burst->color_count = push_list(fields, COLORS, MAX_LIFE_STEPS);
    for (int i = 0; i < burst->color_count; i++) {
        lua_rawgeti(L, -1, i + 1);
        burst->colors[i] = color_tinted(check_color(L, lua_gettop(L)), burst->color);
        lua_pop(L, 1);
    }
    burst->size_count = push_list(fields, SIZES, MAX_LIFE_STEPS);
    for (int i = 0; i < burst->size_count; i++) {
        lua_rawgeti(L, -1, i + 1);
        burst->sizes[i] = (float)option_number(L, "sizes", 0, MAX_SCALE);
        lua_pop(L, 1);
    }
}

static void read_burst(const Fields *fields, const Pen *pen, Burst *burst) {
    lua_State *L = fields->L;
    for (int key = 0; key < ALIGNED; key++)
        *(double *)((char *)burst + NUMBERS[key].offset) =
            number_field(fields, key, NUMBERS[key].fallback, NUMBERS[key].min, NUMBERS[key].max);
    burst->aligned = field(fields, ALIGNED).tag == RAW_TRUE;
    burst->round = field(fields, ROUND).tag == RAW_TRUE;
    int color = push_field(fields, COLOR);
    burst->color = color ? check_color(L, color) : COLOR_WHITE;
    if (pen->color != COLOR_WHITE) burst->color = color_tinted(burst->color, pen->color);
    int blend = push_field(fields, BLEND);
    burst->blend = blend ? (Blend)check_choice(L, blend, "blend mode", BLEND_NAMES)
                         : pen->canvas->state.pipeline.blend;
    int image = push_field(fields, IMAGE);
    burst->image = image ? check_drawable(L, pen, image) : NULL;
    read_life_steps(fields, burst);
}

/* Its memory is Lua's, and stays on the stack. */
static void read_trail(const Fields *fields, Cloud *cloud) {
    enum { PARTS = sizeof(TrailPoint) / sizeof(double) };
    lua_State *L = fields->L;
    size_t count = push_list(fields, TRAIL, (size_t)PARTS * MAX_TRAIL) / PARTS;
    if (!count) return;
    TrailPoint *trail = lua_newuserdatauv(L, count * sizeof *trail, 0);
    lua_Integer index = 0;
    for (size_t i = 0; i < count; i++) {
        double parts[PARTS];
        for (int part = 0; part < PARTS; part++) {
            lua_rawgeti(L, -2, ++index);
            parts[part] = option_number(L, "trail", ANY);
            lua_pop(L, 1);
        }
        trail[i] = (TrailPoint){parts[0], parts[1], parts[2], parts[3]};
    }
    cloud->trail = trail;
    cloud->trail_count = count;
}

int l_draw_particles(lua_State *L) {
    Pen *pen = check_pen(L);
    Fields fields = check_fields(L, 2);
    Fields burst_fields = check_fields(L, 1);
    Burst burst;
    read_burst(&burst_fields, pen, &burst);
    const Position *position = position_find(bound_world(L), pen->actor);
    Pose pose = scene_pose(pen->scene, position);
    TrailPoint source = {0, number_field(&fields, X, pose.x, ANY),
                         number_field(&fields, Y, pose.y, ANY),
                         number_field(&fields, FACING, position->facing, -1, 1)};
    double now = scene_time(pen->scene, pen->actor);
    Raw seed = field(&fields, SEED);
    Cloud cloud = {.seed = seed.tag == RAW_INTEGER || seed.tag == RAW_FLOAT ? seed.bits : 0,
                   .age = greater(now - number_field(&fields, BORN, 0, ANY), 0),
                   .stopped = number_field(&fields, STOPPED, INFINITY, ANY),
                   .trail = &source,
                   .trail_count = 1};
    read_trail(&fields, &cloud);
    particles_draw(pen->canvas, &burst, &cloud);
    return 0;
}
