#include "bindings/api/l_draw.h"
#include "media/scene/uniforms.h"

#include <string.h>

/* The value is on top of the stack. */
static void set_property(lua_State *L, Shading *shading, const Uniform *uniform, int index) {
    Pen *pen = check_pen(L);
    const ShaderCode *code = &shading->shader->code;
    if (uniform->kind == UNIFORM_IMAGE) check_drawable(L, pen, lua_gettop(L));
    Value value =
        check_property(L, lua_gettop(L), &code->properties.items[uniform->property + index]);
    shading_set(shading, pen->scene, uniform, index, value);
    value_release(value);
}

static void set_vector(lua_State *L, Shading *shading, const Uniform *uniform) {
    if (!lua_istable(L, -1) || lua_rawlen(L, -1) != (size_t)uniform->width)
        luaL_error(L, "'%s' must be a list of %d numbers", uniform->name, uniform->width);
    for (int i = 0; i < uniform->width; i++) {
        lua_rawgeti(L, -1, i + 1);
        set_property(L, shading, uniform, i);
        lua_pop(L, 1);
    }
}

/* The key and the value are on top of the stack. */
static void set_uniform(lua_State *L, Shading *shading) {
    const ShaderCode *code = &shading->shader->code;
    const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
    array_each (uniform, &code->uniforms) {
        int count = uniform_property_count(uniform);
        if (count > 1 && strcmp(uniform->name, name) == 0) {
            set_vector(L, shading, uniform);
            return;
        }
        for (int i = 0; i < count; i++) {
            if (strcmp(code->properties.items[uniform->property + i].name, name) != 0) continue;
            set_property(L, shading, uniform, i);
            return;
        }
    }
    Buffer *why = scratch_text(L);
    properties_explain_unknown(code->properties.items, code->properties.count,
                               shading->shader->file->label, name, why);
    raise_buffer(L, why);
}

int l_draw_shader(lua_State *L) {
    Pen *pen = check_pen(L);
    World *world = bound_world(L);
    Name name = opt_name(L, 1);
    const Shader *shader = name ? shader_find(world, name) : NULL;
    if (name && !shader) shader_warn_if_missing(world, name, caller_source(L));
    canvas_set_shading(pen->canvas, NULL);
    Shading *shading = pen_shading(pen);
    if (!shading_begin(shading, pen->scene, pen->canvas, shader, pen->actor)) return 0;
    if (!is_left_out(L, 2)) {
        luaL_checktype(L, 2, LUA_TTABLE);
        for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1))
            set_uniform(L, shading);
    }
    canvas_set_shading(pen->canvas, shading);
    return 0;
}
