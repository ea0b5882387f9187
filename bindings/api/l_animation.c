/* The methods of references to Animation. */
#include "bindings/api/arguments.h"
#include "world/components/animation.h"

static Animation *check_animation(lua_State *L) {
    return (Animation *)check_component(L, 1, bound_world(L)->animation_type);
}

static int l_play(lua_State *L) {
    check_not_drawing(L, "play");
    Animation *animation = check_animation(L);
    const char *clip = luaL_checkstring(L, 2);
    if (!animation || animation_play(bound_world(L), animation, clip, lua_toboolean(L, 3)))
        return 0;
    Buffer *why = scratch_text(L);
    animation_explain_unknown(animation, clip, why);
    return raise_buffer(L, why);
}

static int l_stop(lua_State *L) {
    check_not_drawing(L, "stop");
    Animation *animation = check_animation(L);
    if (animation) animation_stop(bound_world(L), animation);
    return 0;
}

static int l_has(lua_State *L) {
    const Animation *animation = check_animation(L);
    const char *clip = luaL_checkstring(L, 2);
    lua_pushboolean(L, animation && animation_has_clip(animation, clip));
    return 1;
}

void open_animation(lua_State *L) {
    static const luaL_Reg METHODS[] = {{"play", l_play}, {"stop", l_stop}, {"has", l_has}, {0}};
    define_methods(L, bound_world(L)->animation_type, METHODS);
}
