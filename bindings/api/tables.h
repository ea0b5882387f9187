/* Looking into API tables and ActorIds, for suggestions and completion. */
#pragma once
#include "base/suggestion.h"
#include "bindings/api/api.h"

/* Pushes a table whose keys are the ApiFields of the table at `index`. False if it has none. */
bool push_api_fields(lua_State *L, int index);
void offer_keys(lua_State *L, int index, Suggestion *suggestion); /* each string key of a table */
