#include "bindings/api/media_support.h"

#define MIN_ZOOM 0.05
#define MAX_ZOOM 64
#define DEFAULT_SHAKE_SECONDS 0.3

/* A draw hook sees the camera where the frame has it, between two ticks. */
static Box current_view(lua_State *L) {
    const World *world = bound_world(L);
    return camera_view(world, world->drawing ? media_blend(bound_media(L)) : 1);
}

static int push_point(lua_State *L, double x, double y) {
    lua_pushnumber(L, x);
    lua_pushnumber(L, y);
    return 2;
}

static int push_box(lua_State *L, Box box) {
    push_point(L, box.left, box.top);
    push_point(L, box.right, box.bottom);
    return 4;
}

static int l_position(lua_State *L) {
    const World *world = bound_world(L);
    if (!world->drawing) return push_point(L, world->camera.x, world->camera.y);
    Box view = current_view(L);
    return push_point(L, (view.left + view.right) / 2, (view.top + view.bottom) / 2);
}

static Camera *move_camera(lua_State *L, const char *what) {
    check_not_drawing(L, what);
    double x = check_finite(L, 1);
    Camera *camera = &bound_world(L)->camera;
    camera->y = check_finite(L, 2);
    camera->x = x;
    return camera;
}

static int l_set_position(lua_State *L) {
    move_camera(L, "camera.set_position");
    return 0;
}

static int l_cut(lua_State *L) {
    Camera *camera = move_camera(L, "camera.cut");
    camera->previous_x = camera->x;
    camera->previous_y = camera->y;
    return 0;
}

static int l_zoom(lua_State *L) {
    lua_pushnumber(L, bound_world(L)->camera.zoom);
    return 1;
}

static int l_set_zoom(lua_State *L) {
    check_not_drawing(L, "camera.set_zoom");
    bound_world(L)->camera.zoom = check_range(L, 1, MIN_ZOOM, MAX_ZOOM);
    return 0;
}

static int l_shake(lua_State *L) {
    check_not_drawing(L, "camera.shake");
    double pixels = check_range(L, 1, 0, 1e4);
    double seconds = is_left_out(L, 2) ? DEFAULT_SHAKE_SECONDS : check_range(L, 2, 0, 1e6);
    Camera *camera = &bound_world(L)->camera;
    bool shaking = camera->shake_left > 0;
    double reach = shaking ? camera->shake_pixels * camera->shake_left / camera->shake_seconds : 0;
    if (seconds > 0 && pixels >= reach) {
        camera->shake_pixels = pixels;
        camera->shake_seconds = camera->shake_left = seconds;
    }
    return 0;
}

static int l_view(lua_State *L) {
    return push_box(L, current_view(L));
}

static int l_bounds(lua_State *L) {
    Box bounds = bound_world(L)->level->bounds;
    if (bounds.right > bounds.left && bounds.bottom > bounds.top) return push_box(L, bounds);
    lua_pushnil(L);
    return 1;
}

static int l_to_world(lua_State *L) {
    Box view = current_view(L);
    double zoom = bound_world(L)->camera.zoom;
    return push_point(L, view.left + check_finite(L, 1) / zoom,
                      view.top + check_finite(L, 2) / zoom);
}

static int l_to_screen(lua_State *L) {
    Box view = current_view(L);
    double zoom = bound_world(L)->camera.zoom;
    return push_point(L, (check_finite(L, 1) - view.left) * zoom,
                      (check_finite(L, 2) - view.top) * zoom);
}

void open_camera(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"position", l_position},
        {"set_position", l_set_position},
        {"cut", l_cut},
        {"zoom", l_zoom},
        {"set_zoom", l_set_zoom},
        {"shake", l_shake},
        {"view", l_view},
        {"bounds", l_bounds},
        {"to_world", l_to_world},
        {"to_screen", l_to_screen},
        {NULL, NULL},
    };
    push_api_table(L, "camera", functions, NULL);
    vm_share(L, "camera");
}
