#include "bindings/api/l_draw.h"
#include "bindings/api/l_text.h"

#include <math.h>

enum { MAX_POLYGON_POINTS = 1024 };

static int l_rect(lua_State *L) {
    Pen *pen = check_pen(L);
    Box box = check_rectangle(L, 1);
    if (is_left_out(L, 5))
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
    if (is_left_out(L, 2))
        canvas_fill_polygon(pen->canvas, points, count, pen->color);
    else
        canvas_stroke_polygon(pen->canvas, points, count, check_finite(L, 2), pen->color);
    return 0;
}

void open_draw(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"color", l_draw_color},
        {"blend", l_draw_blend},
        {"shader", l_draw_shader},
        {"canvas", l_draw_canvas},
        {"clip", l_draw_clip},
        {"push", l_draw_push},
        {"pop", l_draw_pop},
        {"translate", l_draw_translate},
        {"rotate", l_draw_rotate},
        {"scale", l_draw_scale},
        {"rect", l_rect},
        {"circle", l_circle},
        {"line", l_line},
        {"polygon", l_polygon},
        {"image", l_draw_image},
        {"image_size", l_draw_image_size},
        {"nine_slice", l_draw_nine_slice},
        {"particles", l_draw_particles},
        {"text", l_draw_text},
        {"measure", l_draw_measure},
        {"caret", l_draw_caret},
        {"caret_at", l_draw_caret_at},
        {NULL, NULL},
    };
    push_api_table(L, "draw", functions, NULL);
    vm_share(L, "draw");
}
