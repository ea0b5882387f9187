/* The Lua values of the tweens that move a table's field, kept where saves and reloads find them.
 * The root is a list with a record for each such tween, in the same order. Its key 0 finds them by
 * target and then by field. Records may come from a save, so nothing in them is taken on trust. */
#pragma once
#include "bindings/api/api.h"

/* A record's slots. A cancelled one has no target. The end is here so that an integer stays one. */
enum { TWEEN_TARGET = 1, TWEEN_FIELD, TWEEN_END, TWEEN_SLOTS = TWEEN_END };

/* Each takes an absolute index. */
void tween_record_add(lua_State *L, int record);    /* cancels any of the same field */
void tween_record_cancel(lua_State *L, int record); /* the next step drops it from the list */
/* Pushes the target's records by field; false, having pushed something else, if it has none. */
bool tween_records_push(lua_State *L, int target);
