#include "bindings/api/l_text.h"
#include "bindings/api/media_support.h"
#include "media/scene/picture.h"

#include <math.h>

enum { MAX_POLYGON_POINTS = 1024 };

/* From x, y, width and height. A negative size reaches left or up. */
static Box check_rectangle(lua_State *L) {
    Point from = check_point(L, 1);
    Point size = check_point(L, 3);
    return (Box){from.x + lesser(size.x, 0), from.y + lesser(size.y, 0),
                 from.x + greater(size.x, 0), from.y + greater(size.y, 0)};
}

static int l_color(lua_State *L) {
    check_pen(L)->color = color_faded(check_color(L, 1), opt_finite(L, 2, 1));
    return 0;
}

static int l_clip(lua_State *L) {
    Pen *pen = check_pen(L);
    if (lua_isnoneornil(L, 1)) {
        canvas_clip(pen->canvas, NULL);
    } else {
        Box box = check_rectangle(L);
        canvas_clip(pen->canvas, &box);
    }
    return 0;
}

static int l_rect(lua_State *L) {
    Pen *pen = check_pen(L);
    Box box = check_rectangle(L);
    if (lua_isnoneornil(L, 5))
        canvas_fill_box(pen->canvas, box, pen->color);
    else
        canvas_stroke_box(pen->canvas, box, check_finite(L, 5), pen->color);
    return 0;
}

static int l_circle(lua_State *L) {
    Pen *pen = check_pen(L);
    Point centre = check_point(L, 1);
    double radius = check_finite(L, 3);
    canvas_stroke_circle(pen->canvas, centre, radius, opt_finite(L, 4, radius), pen->color);
    return 0;
}

static int l_line(lua_State *L) {
    Pen *pen = check_pen(L);
    Point from = check_point(L, 1);
    canvas_line(pen->canvas, from, check_point(L, 3), opt_finite(L, 5, 1), pen->color);
    return 0;
}

static double check_coordinate(lua_State *L, size_t place) {
    int type = lua_rawgeti(L, 1, (lua_Integer)place);
    double number = lua_tonumber(L, -1);
    if (type != LUA_TNUMBER || !(fabs(number) <= COORDINATE_LIMIT))
        luaL_error(L, "item %d of the polygon is not a finite number", (int)place);
    lua_pop(L, 1);
    return number;
}

static int l_polygon(lua_State *L) {
    Pen *pen = check_pen(L);
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t count = lua_rawlen(L, 1) / 2;
    if (lua_rawlen(L, 1) % 2 || count < 3 || count > MAX_POLYGON_POINTS)
        return luaL_error(L, "a polygon is x, y, x, y and so on, for 3 to %d points",
                          MAX_POLYGON_POINTS);
    Point points[MAX_POLYGON_POINTS];
    for (size_t i = 0; i < count; i++)
        points[i] = (Point){check_coordinate(L, 2 * i + 1), check_coordinate(L, 2 * i + 2)};
    if (lua_isnoneornil(L, 2))
        canvas_fill_polygon(pen->canvas, points, count, pen->color);
    else
        canvas_stroke_polygon(pen->canvas, points, count, check_finite(L, 2), pen->color);
    return 0;
}

/* ---- Images ---- */

static const Image *check_image(lua_State *L, int index) {
    Name name = check_name(L, index);
    return content_image(bound_world(L)->content, name, caller_source(L));
}

static int l_image(lua_State *L) {
    enum { FRAME, SCALE, SCALE_X, SCALE_Y, ANGLE, ANCHOR_X, ANCHOR_Y, COUNT };
    static const char *const keys[] = {"frame", "scale",    "scale_x",  "scale_y",
                                       "angle", "anchor_x", "anchor_y", NULL};
    Pen *pen = check_pen(L);
    Picture picture = {check_image(L, 1), 0};
    Point pivot = check_point(L, 2);
    double options[COUNT] = {1, 1, 1, 1, 0, 0.5, 0.5};
    bool started = false;
    for (int key; (key = next_option(L, 4, "draw.image", keys, &started)) >= 0;) {
        double limit = key == FRAME || key == ANGLE ? COORDINATE_LIMIT : MAX_SCALE;
        options[key] = option_number(L, keys[key], key == FRAME ? 1 : -limit, limit);
    }
    if (picture.image->frame_count)
        picture.frame = ((size_t)options[FRAME] - 1) % picture.image->frame_count;
    picture_draw(pen->canvas, picture,
                 &(Posture){.pivot = pivot,
                            .anchor = {options[ANCHOR_X], options[ANCHOR_Y]},
                            .scale_x = options[SCALE] * options[SCALE_X],
                            .scale_y = options[SCALE] * options[SCALE_Y],
                            .angle = options[ANGLE],
                            .tint = pen->color});
    return 0;
}

static int l_image_size(lua_State *L) {
    const Image *image = check_image(L, 1);
    lua_pushinteger(L, image->width);
    lua_pushinteger(L, image->height);
    lua_pushinteger(L, (lua_Integer)image->frame_count);
    return 3;
}

void open_draw(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"color", l_color},    {"clip", l_clip},
        {"rect", l_rect},      {"circle", l_circle},
        {"line", l_line},      {"polygon", l_polygon},
        {"image", l_image},    {"image_size", l_image_size},
        {"text", l_draw_text}, {"measure", l_draw_measure},
        {NULL, NULL},
    };
    push_api_table(L, "draw", functions, NULL);
    vm_share(L, "draw");
}
