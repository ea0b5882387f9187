#include "bindings/api/l_text.h"

#include "bindings/api/media_support.h"
#include "media/text/text.h"

enum { MAX_TEXT_BYTES = 1 << 20, DEFAULT_FONT_SIZE = 16 };

static uint32_t option_backing_color(lua_State *L) {
    if (!lua_isboolean(L, -1)) return check_color(L, lua_gettop(L));
    return lua_toboolean(L, -1) ? 0x000000ffU : 0;
}

static Font *check_font(lua_State *L, Name name, int size) {
    Fonts *fonts = media_fonts(bound_media(L));
    if (!name && size) luaL_error(L, "'size' needs a 'font'; the built-in font takes 'scale'");
    if (!name) return fonts_builtin(fonts);
    Buffer *why = scratch_text(L);
    Font *font = fonts_get(fonts, name, size ? size : DEFAULT_FONT_SIZE, why);
    if (!font) raise_buffer(L, why);
    return font;
}

static TextStyle check_style(lua_State *L, int index) {
    enum { ALIGN, VALIGN, WRAP, SCALE, SHADOW, OUTLINE, FONT, SIZE };
    static const char *const keys[] = {"align",   "valign", "wrap", "scale", "shadow",
                                       "outline", "font",   "size", NULL};
    static const char *const across[] = {"left", "center", "right", NULL};
    static const char *const down[] = {"top", "middle", "bottom", NULL};
    TextStyle style = {.scale = 1};
    Name font = NULL;
    int size = 0;
    bool started = false;
    for (int key; (key = next_option(L, index, "draw.text", keys, &started)) >= 0;) {
        int top = lua_gettop(L);
        switch (key) {
        case ALIGN: style.anchor_x = check_choice(L, top, "align", across) / 2.0; break;
        case VALIGN: style.anchor_y = check_choice(L, top, "valign", down) / 2.0; break;
        case WRAP: style.wrap = option_number(L, "wrap", 0, COORDINATE_LIMIT); break;
        case SCALE: style.scale = option_number(L, "scale", 0, MAX_SCALE); break;
        case SHADOW: style.shadow = option_backing_color(L); break;
        case OUTLINE: style.outline = option_backing_color(L); break;
        case FONT: font = check_name(L, top); break;
        default: size = (int)option_number(L, "size", 1, FONT_MAX_SIZE); break;
        }
    }
    style.font = check_font(L, font, size);
    return style;
}

static const char *check_text(lua_State *L, size_t *length) {
    const char *text = luaL_checklstring(L, 1, length);
    luaL_argcheck(L, *length <= MAX_TEXT_BYTES, 1, "the text is longer than 1 MiB");
    return text;
}

int l_draw_text(lua_State *L) {
    Pen *pen = check_pen(L);
    size_t length = 0;
    const char *text = check_text(L, &length);
    Point at = check_point(L, 2);
    TextStyle style = check_style(L, 4);
    style.color = pen->color;
    if (style.scale > 0) text_draw(pen->canvas, &style, text, length, at);
    return 0;
}

int l_draw_measure(lua_State *L) {
    size_t length = 0;
    const char *text = check_text(L, &length);
    TextStyle style = check_style(L, 2);
    Point size = text_measure(&style, text, length);
    lua_pushnumber(L, size.x);
    lua_pushnumber(L, size.y);
    return 2;
}
