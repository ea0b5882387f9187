#include "bindings/api/l_draw.h"
#include "bindings/api/l_locale.h"

enum { NAME = 1, WIDTH, HEIGHT, PAINT, OPTIONS };

static int check_side(lua_State *L, int index) {
    return (int)ceil(check_range(L, index, 1, CANVAS_MAX_SIDE));
}

static int leave_canvas(lua_State *L) {
    pen_leave(check_pen(L));
    return 0;
}

/* So that the pen comes back after an error too, which keeps its traceback. */
static void push_leaver(lua_State *L) {
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, leave_canvas);
    lua_setfield(L, -2, "__close");
    lua_pushvalue(L, -1);
    lua_setmetatable(L, -2);
}

/* The caller releases it. */
static Value version_at(lua_State *L, int index) {
    Value version = NIL_VALUE;
    Buffer *why = scratch_text(L);
    buffer_append_text(why, "the version of a canvas ");
    if (!to_value(L, index, &version, why)) raise_buffer(L, why);
    return version;
}

int l_draw_canvas(lua_State *L) {
    enum { KEEP, VERSION };
    static const char *const keys[] = {"keep", "version", NULL};
    Pen *pen = check_pen(L);
    Name name = check_name(L, NAME);
    int width = check_side(L, WIDTH);
    int height = check_side(L, HEIGHT);
    luaL_checktype(L, PAINT, LUA_TFUNCTION);
    const int version_index = OPTIONS + 1;
    lua_settop(L, version_index);
    bool keeps = false;
    uint32_t place = 0;
    for (int key; (key = next_option(L, OPTIONS, "draw.canvas", keys, &place)) >= 0;) {
        if (key == KEEP) keeps = lua_toboolean(L, -1);
        if (key == VERSION) lua_copy(L, -1, version_index);
    }

    NamedCanvases *canvases = scene_canvases(pen->scene);
    Name language = current_language(L);
    if (canvases->language != language) named_canvases_outdate(canvases);
    canvases->language = language;
    NamedCanvas *named = named_canvas_obtain(canvases, pen->canvas, name, width, height);
    if (!named)
        return luaL_error(L, "the canvases of one frame have more than %d million pixels in all",
                          CANVASES_MAX_PIXELS / 1000000);
    if (pen_is_on(pen, named->canvas))
        return luaL_error(L, "the canvas '%s' is being drawn already", name);
    Value version = version_at(L, version_index);
    bool is_current = named_canvas_shows(named, version);
    value_release(version);
    if (is_current) return 0;

    named_canvas_set_version(named, NIL_VALUE);
    push_leaver(L);
    if (!pen_enter(pen, named->canvas, !keeps))
        return luaL_error(L, "there are more than %d pushes and canvases", PEN_MAX_PUSHES);
    lua_toclose(L, -1);
    lua_pushvalue(L, PAINT);
    lua_call(L, 0, 0);
    version = version_at(L, version_index);
    named_canvas_set_version(named, version);
    value_release(version);
    return 0;
}
