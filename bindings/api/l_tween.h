/* The `tween` table. Tweens are Lua data under ROOT_TWEENS, so saves hold them as they are. */
#pragma once
#include "bindings/host.h"

void open_tween(lua_State *L);
void tweens_step(Host *host); /* once a tick */
