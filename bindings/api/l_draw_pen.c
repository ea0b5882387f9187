/* The calls that apply to what a hook draws after them. */
#include "base/color.h"
#include "bindings/api/l_draw.h"
#include "media/gfx/canvas_target.h"

int l_draw_color(lua_State *L) {
    Pen *pen = check_pen(L);
    pen->color = check_color(L, 1);
    if (!is_left_out(L, 2)) pen->color = color_faded(pen->color, check_finite(L, 2));
    return 0;
}

int l_draw_blend(lua_State *L) {
    Pen *pen = check_pen(L);
    bool given = !is_left_out(L, 1);
    canvas_set_blend(pen->canvas, given ? check_choice(L, 1, "blend mode", BLEND_NAMES) : 0);
    return 0;
}

int l_draw_clip(lua_State *L) {
    Pen *pen = check_pen(L);
    if (is_left_out(L, 1)) {
        canvas_clip(pen->canvas, NULL);
    } else {
        Box box = check_rectangle(L, 1);
        canvas_clip(pen->canvas, &box);
    }
    return 0;
}

int l_draw_push(lua_State *L) {
    if (!pen_push(check_pen(L)))
        return luaL_error(L, "draw.push was called %d times without draw.pop", PEN_MAX_PUSHES);
    return 0;
}

int l_draw_pop(lua_State *L) {
    if (!pen_pop(check_pen(L))) return luaL_error(L, "draw.pop has no draw.push before it");
    return 0;
}

static int transform(lua_State *L, Transform step) {
    Canvas *canvas = check_pen(L)->canvas;
    Transform all = transform_combined(&canvas->state.transform, &step);
    double stretch = fabs(all.across.x) + fabs(all.across.y) + fabs(all.down.x) + fabs(all.down.y);
    if (stretch > COORDINATE_LIMIT) return luaL_error(L, "the scales multiply to more than 1e9");
    canvas_transform(canvas, step);
    return 0;
}

int l_draw_translate(lua_State *L) {
    return transform(L, (Transform){{1, 0}, {0, 1}, check_point(L, 1)});
}

int l_draw_rotate(lua_State *L) {
    return transform(L, transform_turning(check_finite(L, 1)));
}

int l_draw_scale(lua_State *L) {
    double across = check_finite(L, 1);
    return transform(L, (Transform){{across, 0}, {0, opt_finite(L, 2, across)}});
}
