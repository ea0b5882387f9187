/* The standard library's bytecode, which cmake/precompile.c makes. A script is known by its text,
 * so one that has been replaced or edited is compiled as usual, and an unchanged copy is not. */
#include "base/hash.h"
#include "base/memory.h"
#include "bindings/vm/internal.h"
#include "bindings/vm/lua_private.h"

typedef struct {
    uint64_t text_hash;
    const char *code;
    size_t size;
} Precompiled;

#define PRECOMPILED(hash, code)                                                                    \
    { hash, code, sizeof(code) - 1 }

static const Precompiled SCRIPTS[] = {
#include "precompiled.inc"
};

static void name_all(lua_State *L, Proto *proto, Raw name) {
    proto_set_source(L, proto, name);
    for (int i = 0; i < proto_sizes(proto).children; i++)
        name_all(L, proto_child(proto, i), name);
}

bool precompiled_push(lua_State *L, const char *text, size_t size) {
    uint64_t hash = hash_bulk(text, size);
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++) {
        if (SCRIPTS[i].text_hash != hash) continue;
        if (luaL_loadbufferx(L, SCRIPTS[i].code, SCRIPTS[i].size, "=", "b") != LUA_OK) lua_error(L);
        name_all(L, closure_proto(raw_at(L, -1)), raw_at(L, -2));
        vm_of(L)->heap.last_serial++; /* as for the table that Lua's parser would have made */
        return true;
    }
    return false;
}
