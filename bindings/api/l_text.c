#include "bindings/api/l_text.h"

#include "bindings/api/l_locale.h"
#include "bindings/api/media_support.h"
#include "media/text/layout.h"

#include <math.h>

enum { MAX_TEXT_BYTES = 1 << 20, MAX_LINE_HEIGHT = 100 };

static uint32_t option_backing_color(lua_State *L) {
    if (!lua_isboolean(L, -1)) return check_color(L, lua_gettop(L));
    return lua_toboolean(L, -1) ? 0x000000ffU : 0;
}

static Font *check_font(lua_State *L, Name list, int size) {
    if (size && !list && !bound_world(L)->content->game.font)
        luaL_error(L, "'size' needs a 'font'; the built-in font takes 'scale'");
    Buffer *why = scratch_text(L);
    Font *font = fonts_get(media_fonts(bound_media(L)), list, size, why);
    if (!font) raise_buffer(L, why);
    return font;
}

static TextStyle check_style(lua_State *L, int index) {
    enum { ALIGN, VALIGN, WRAP, SCALE, SHADOW, OUTLINE, FONT, SIZE, LINE_HEIGHT, REVEAL };
    static const char *const keys[] = {"align",       "valign",  "wrap", "scale",
                                       "shadow",      "outline", "font", "size",
                                       "line_height", "reveal",  NULL};
    static const char *const across[] = {"left", "center", "right", NULL};
    static const char *const down[] = {"top", "middle", "bottom", NULL};
    TextStyle style = {.scale = 1,
                       .follows_direction = true,
                       .language = current_language(L),
                       .content = bound_world(L)->content};
    Name font = NULL;
    int size = 0;
    uint32_t place = 0;
    for (int key; (key = next_option(L, index, "draw.text", keys, &place)) >= 0;) {
        int top = lua_gettop(L);
        switch (key) {
        case ALIGN:
            style.anchor_x = check_choice(L, top, "align", across) / 2.0;
            style.follows_direction = false;
            break;
        case VALIGN: style.anchor_y = check_choice(L, top, "valign", down) / 2.0; break;
        case WRAP: style.wrap = option_number(L, "wrap", 0, COORDINATE_LIMIT); break;
        case SCALE: style.scale = option_number(L, "scale", 0, MAX_SCALE); break;
        case SHADOW: style.shadow = option_backing_color(L); break;
        case OUTLINE: style.outline = option_backing_color(L); break;
        case FONT: font = check_name(L, top); break;
        case LINE_HEIGHT:
            style.line_height = option_number(L, "line_height", 0, MAX_LINE_HEIGHT);
            break;
        case REVEAL:
            style.letters_shown =
                (size_t)clamp(option_number(L, "reveal", -INFINITY, INFINITY), 0, MAX_TEXT_BYTES);
            style.is_partly_shown = true;
            break;
        default: size = (int)option_number(L, "size", 1, FONT_MAX_SIZE); break;
        }
    }
    style.font = check_font(L, font && *font ? font : NULL, size);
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

int l_draw_caret(lua_State *L) {
    size_t length = 0;
    const char *text = check_text(L, &length);
    size_t before = (size_t)clamp((double)luaL_checkinteger(L, 2), 0, (double)length);
    TextStyle style = check_style(L, 3);
    Box caret = text_caret(&style, text, length, before);
    lua_pushnumber(L, caret.left);
    lua_pushnumber(L, caret.top);
    lua_pushnumber(L, caret.bottom - caret.top);
    return 3;
}

int l_draw_caret_at(lua_State *L) {
    size_t length = 0;
    const char *text = check_text(L, &length);
    Point point = check_point(L, 2);
    TextStyle style = check_style(L, 4);
    lua_pushinteger(L, (lua_Integer)text_caret_at(&style, text, length, point));
    return 1;
}

int l_locale_letters(lua_State *L) {
    size_t length = 0;
    const char *text = check_text(L, &length);
    lua_settop(L, 1);
    TextStyle style = check_style(L, 2);
    const Letters *letters = &layout_of(&style, text, length)->letters;
    lua_newtable(L);
    for (size_t i = 0; i < letters->all.count; i++) {
        size_t start = letters->all.items[i].offset;
        size_t end = i + 1 < letters->all.count ? letters->all.items[i + 1].offset : length;
        lua_pushlstring(L, text + start, end - start);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}
