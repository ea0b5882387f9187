/* What the draw, audio, input and window tables share. */
#pragma once
#include "bindings/api/api.h"

static inline Media *bound_media(lua_State *L) {
    return bound_session(L)->media;
}

#define MAX_SCALE 1e4

static inline Pen *check_pen(lua_State *L) {
    Pen *pen = media_pen(bound_media(L));
    if (!pen) luaL_error(L, "drawing works only in a component's draw or draw_ui");
    return pen;
}

/* Goes through the table of options at `index`, if there is one, so that a call pays only for the
 * options that it gives. Each step leaves one value on top of the stack and returns its key's place
 * in `keys`; -1 ends the walk. An unknown key raises. Start with `*place` zero. */
int next_option(lua_State *L, int index, const char *what, const char *const *keys,
                uint32_t *place);
/* The number on top of the stack, which is the option `key`. */
double option_number(lua_State *L, const char *key, double min, double max);
