/* Finds the key that follows another in the order of keys.h. The answer depends only on what the
 * table holds now. To be quick, a table's places are kept sorted by key. That
 * holds no Lua value, and nothing but time shows whether it was kept. */
#pragma once
#include "bindings/vm/lua_private.h"

typedef struct KeyOrders KeyOrders;

KeyOrders *key_orders_create(lua_State *L); /* they last as long as the state */
void key_orders_forget(KeyOrders *orders);  /* for when objects have changed their serials */

/* With a table and a key or nil as its arguments, as `next` has: pushes the key that follows and
 * its value, or else nil, and returns how many it pushed. The key need not be in the table. */
int key_order_push_next(lua_State *L, Table *table);
