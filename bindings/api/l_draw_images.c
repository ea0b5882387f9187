#include "bindings/api/l_draw.h"
#include "content/assets.h"
#include "media/scene/nine_slice.h"

/* Finding the caller is slow, so it is left until there is something to warn of. */
static const Image *check_file_image(lua_State *L, Name name) {
    Content *content = bound_world(L)->content;
    const Image *image = assets_image_quietly(content->assets, name);
    return image->frame_count ? image : content_image(content, name, caller_source(L));
}

const Image *check_drawable(lua_State *L, const Pen *pen, int index) {
    Name name = check_name(L, index);
    const NamedCanvas *named = named_canvas_find(scene_canvases(pen->scene), name);
    if (!named) return check_file_image(L, name);
    if (pen->canvas == named->canvas)
        luaL_error(L, "the canvas '%s' cannot be drawn on itself", name);
    return &named->image;
}

static size_t option_frame(lua_State *L, const Image *image) {
    size_t frame = (size_t)option_number(L, "frame", 1, COORDINATE_LIMIT) - 1;
    return image->frame_count ? frame % image->frame_count : 0;
}

/* The list of four numbers on top of the stack, which is the option `key`. */
static void option_four(lua_State *L, const char *key, const char *meaning, double numbers[4]) {
    if (!lua_istable(L, -1) || lua_rawlen(L, -1) != 4)
        luaL_error(L, "'%s' must be { %s }", key, meaning);
    for (int i = 0; i < 4; i++) {
        lua_rawgeti(L, -1, i + 1);
        numbers[i] = option_number(L, key, 0, TEXTURE_MAX_SIDE);
        lua_pop(L, 1);
    }
}

int l_draw_image(lua_State *L) {
    enum { SCALE, SCALE_X, SCALE_Y, ANGLE, ANCHOR_X, ANCHOR_Y, FRAME, REGION };
    static const char *const keys[] = {"scale",    "scale_x", "scale_y", "angle", "anchor_x",
                                       "anchor_y", "frame",   "region",  NULL};
    Pen *pen = check_pen(L);
    Picture picture = {check_drawable(L, pen, 1), 0};
    Point pivot = check_point(L, 2);
    double numbers[FRAME] = {1, 1, 1, 0, 0.5, 0.5};
    double region[4] = {-1};
    uint32_t place = 0;
    for (int key; (key = next_option(L, 4, "draw.image", keys, &place)) >= 0;) {
        double limit = key == ANGLE ? COORDINATE_LIMIT : MAX_SCALE;
        if (key == FRAME)
            picture.frame = option_frame(L, picture.image);
        else if (key == REGION)
            option_four(L, "region", "x, y, width, height", region);
        else
            numbers[key] = option_number(L, keys[key], -limit, limit);
    }
    ImageFrame part;
    Image cropped;
    if (region[0] >= 0 && picture.image->frame_count) {
        if (region[2] < 1 || region[3] < 1) return 0;
        part = frame_crop(&picture.image->frames[picture.frame], (int)region[0], (int)region[1],
                          (int)region[2], (int)region[3]);
        cropped = (Image){picture.image->name, part.width, part.height, &part, 1};
        picture = (Picture){&cropped, 0};
    }
    picture_draw(pen->canvas, picture,
                 &(Posture){.pivot = pivot,
                            .anchor = {numbers[ANCHOR_X], numbers[ANCHOR_Y]},
                            .scale_x = numbers[SCALE] * numbers[SCALE_X],
                            .scale_y = numbers[SCALE] * numbers[SCALE_Y],
                            .angle = numbers[ANGLE],
                            .tint = pen->color});
    return 0;
}

int l_draw_image_size(lua_State *L) {
    /* Only a hook may know of canvases, since a game with no window has none. */
    const Pen *pen = media_pen(bound_media(L));
    Name name = check_name(L, 1);
    const NamedCanvas *named = pen ? named_canvas_find(scene_canvases(pen->scene), name) : NULL;
    const Image *image = named ? &named->image : check_file_image(L, name);
    lua_pushinteger(L, image->width);
    lua_pushinteger(L, image->height);
    lua_pushinteger(L, (lua_Integer)image->frame_count);
    return 3;
}

static Box option_border(lua_State *L) {
    if (lua_type(L, -1) == LUA_TNUMBER) {
        double all = option_number(L, "border", 0, TEXTURE_MAX_SIDE);
        return (Box){all, all, all, all};
    }
    double sides[4];
    option_four(L, "border", "left, top, right, bottom", sides);
    return (Box){sides[0], sides[1], sides[2], sides[3]};
}

int l_draw_nine_slice(lua_State *L) {
    enum { BORDER, FRAME, SCALE, TILED };
    static const char *const keys[] = {"border", "frame", "scale", "tiled", NULL};
    Pen *pen = check_pen(L);
    Picture picture = {check_drawable(L, pen, 1), 0};
    Box box = check_rectangle(L, 2);
    Point third = {picture.image->width / 3.0, picture.image->height / 3.0};
    NineSlice slice = {{third.x, third.y, third.x, third.y}, .scale = 1, .tint = pen->color};
    uint32_t place = 0;
    for (int key; (key = next_option(L, 6, "draw.nine_slice", keys, &place)) >= 0;) {
        switch (key) {
        case BORDER: slice.border = option_border(L); break;
        case FRAME: picture.frame = option_frame(L, picture.image); break;
        case SCALE: slice.scale = option_number(L, "scale", 0, MAX_SCALE); break;
        default: slice.tiled = lua_toboolean(L, -1); break;
        }
    }
    nine_slice_draw(pen->canvas, picture, box, &slice);
    return 0;
}
