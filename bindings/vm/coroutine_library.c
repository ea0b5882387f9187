/* Coroutines that the time limit can follow: every switch of thread goes through guard.c. */
#include "bindings/vm/internal.h"

/* Lua 5.4.4 does not count nested closes against its limit on the C stack. */
enum { DEEPEST_CLOSE = 16 };

static lua_State *check_thread(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    return lua_tothread(L, 1);
}

/* Resumes with the top `nargs` values, and leaves the results, or an error and returns -1. */
static int resume(lua_State *L, lua_State *thread, int nargs) {
    if (!lua_checkstack(thread, nargs + 1)) {
        lua_pushliteral(L, "too many arguments to resume");
        return -1;
    }
    lua_xmove(L, thread, nargs);
    int nresults;
    if (guard_resume(L, thread, nargs, &nresults) > LUA_YIELD) {
        lua_xmove(thread, L, 1);
        return -1;
    }
    if (!lua_checkstack(L, nresults + 1)) {
        lua_pop(thread, nresults);
        lua_pushliteral(L, "too many results to resume");
        return -1;
    }
    lua_xmove(thread, L, nresults);
    return nresults;
}

static int l_resume(lua_State *L) {
    int nresults = resume(L, check_thread(L), lua_gettop(L) - 1);
    lua_pushboolean(L, nresults >= 0);
    lua_replace(L, 1);
    return lua_gettop(L);
}

/* False, with the error pushed, if the thread had failed or one of its __close handlers does. */
static bool close_thread(lua_State *L, lua_State *thread) {
    Vm *vm = vm_of(L);
    if (guard_timed_out(thread)) {
        lua_pushliteral(L, "time-out");
        return false;
    }
    if (vm->close_depth == DEEPEST_CLOSE) luaL_error(L, "coroutines are closed too deeply nested");
    vm->close_depth++;
    int status = guard_close(thread);
    vm->close_depth--;
    if (status != LUA_OK) lua_xmove(thread, L, 1);
    return status == LUA_OK;
}

static int l_close(lua_State *L) {
    lua_State *thread = check_thread(L);
    lua_Debug frame;
    if (lua_status(thread) == LUA_OK && lua_getstack(thread, 0, &frame)) {
        return luaL_error(L, "cannot close a %s coroutine", thread == L ? "running" : "normal");
    }
    luaL_argcheck(L, thread != vm_of(L)->main, 1, "cannot close the main thread");
    lua_settop(L, 1);
    lua_pushboolean(L, close_thread(L, thread));
    lua_replace(L, 1);
    return lua_gettop(L);
}

/* Upvalue: the thread. An error goes on unchanged, so its position stays where it happened. */
static int resume_wrapped(lua_State *L) {
    lua_State *thread = lua_tothread(L, lua_upvalueindex(1));
    if (!thread) return luaL_error(L, "cannot resume a coroutine that a save could not hold");
    int nresults = resume(L, thread, lua_gettop(L));
    if (nresults >= 0) return nresults;
    if (lua_status(thread) > LUA_YIELD) close_thread(L, thread);
    return lua_error(L);
}

static int l_wrap(lua_State *L) {
    call_wrapped(L);
    lua_pushcclosure(L, resume_wrapped, 1);
    return 1;
}

void coroutine_library_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"resume", l_resume}, {"close", l_close}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    lua_getfield(L, -1, "create");
    lua_pushcclosure(L, l_wrap, 1);
    lua_setfield(L, -2, "wrap");
}
