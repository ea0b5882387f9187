/* The parts of the `draw` table, other than shapes and text. */
#pragma once
#include "bindings/api/media_support.h"

/* From x, y, width and height. A negative size reaches left or up. */
static inline Box check_rectangle(lua_State *L, int index) {
    Point from = check_point(L, index);
    Point size = check_point(L, index + 2);
    return (Box){from.x + lesser(size.x, 0), from.y + lesser(size.y, 0),
                 from.x + greater(size.x, 0), from.y + greater(size.y, 0)};
}

/* An image or a canvas, but not one that the pen is drawing on. */
const Image *check_drawable(lua_State *L, const Pen *pen, int index);

int l_draw_color(lua_State *L);
int l_draw_blend(lua_State *L);
int l_draw_shader(lua_State *L);
int l_draw_clip(lua_State *L);
int l_draw_push(lua_State *L);
int l_draw_pop(lua_State *L);
int l_draw_translate(lua_State *L);
int l_draw_rotate(lua_State *L);
int l_draw_scale(lua_State *L);

int l_draw_image(lua_State *L);
int l_draw_image_size(lua_State *L);
int l_draw_nine_slice(lua_State *L);
int l_draw_particles(lua_State *L);
int l_draw_canvas(lua_State *L);
