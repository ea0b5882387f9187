/* The copies that `send` makes. Many events, such as `hurt`, are for whoever cares, and often no
 * handler does. A copy that no script has seen is used again, and so makes no garbage. */
#pragma once
#include "bindings/host.h"

uint32_t payload_copy(lua_State *L, int index); /* of a table; gives a reference */
void payload_release(void *host, const Event *event);
void payloads_free(Host *host);
