/* Compiles the standard library's scripts on the machine that builds, so that no game has to as it
 * starts. Lua's bytecode is the same on all of our targets.
 * Usage: precompile OUTPUT SCRIPT...   The output is C, for bindings/vm/precompiled.c. */
#include <lauxlib.h>
#include <lua.h>
#include <stdio.h>

#include "base/hash.h"

static int write_bytes(lua_State *L, const void *bytes, size_t size, void *output) {
    (void)L;
    for (size_t i = 0; i < size; i++)
        fprintf(output, "\\%o", ((const unsigned char *)bytes)[i]);
    return ferror(output);
}

static const char *push_file(lua_State *L, const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (int byte = fgetc(file); byte != EOF; byte = fgetc(file))
        luaL_addchar(&text, (char)byte);
    fclose(file);
    luaL_pushresult(&text);
    return lua_tolstring(L, -1, size);
}

/* A script with a mistake is left out, and the game reports it as it would any other. */
static void write_script(lua_State *L, const char *path, FILE *output) {
    size_t size = 0;
    const char *text = push_file(L, path, &size);
    if (!text || luaL_loadbufferx(L, text, size, "=", "t") != LUA_OK) return;
    fprintf(output, "PRECOMPILED(%lluU, \"", (unsigned long long)hash_bulk(text, size));
    lua_dump(L, write_bytes, output, 0);
    fputs("\"),\n", output);
}

int main(int count, char **arguments) {
    FILE *output = count > 1 ? fopen(arguments[1], "w") : NULL;
    if (!output) return 1;
    lua_State *L = luaL_newstate();
    for (int i = 2; i < count; i++) {
        write_script(L, arguments[i], output);
        lua_settop(L, 0);
    }
    lua_close(L);
    return fclose(output) != 0;
}
