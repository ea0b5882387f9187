/* The `tween` table, and what the host asks of tweens. */
#pragma once
#include "bindings/host.h"

void open_tween(lua_State *L);
void tweens_step(Host *host);           /* once a tick */
void tweens_adopt_format_1(Host *host); /* once such a save has filled the root */
