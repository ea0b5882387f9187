/* world.save, world.load, world.delete_save and world.saves; and rewind and loop, for the console.
 */
#include "bindings/api/l_saves.h"

#include "timeline/rewind.h"
#include "timeline/slots.h"

static int request(lua_State *L, SlotAction action, const char *label) {
    size_t length;
    const char *name = luaL_checklstring(L, 1, &length);
    const char *problem = slot_name_problem(name, length);
    if (problem) return luaL_argerror(L, 1, problem);
    if (slots_request(bound_session(L)->slots, action, name, label)) return 0;
    return luaL_error(L, "more than %d saves and loads in one tick", SLOT_MAX_REQUESTS);
}

static int l_save(lua_State *L) {
    check_not_drawing(L, "world.save");
    size_t length;
    const char *label = luaL_optlstring(L, 2, NULL, &length);
    luaL_argcheck(L, length <= SLOT_MAX_LABEL, 2, "a label has at most 1024 bytes");
    return request(L, SLOT_SAVE, label);
}

static int l_load(lua_State *L) {
    check_not_drawing(L, "world.load");
    return request(L, SLOT_LOAD, NULL);
}

static int l_delete_save(lua_State *L) {
    check_not_drawing(L, "world.delete_save");
    return request(L, SLOT_DELETE, NULL);
}

static int l_saves(lua_State *L) {
    vm_pause_clock(vm_of(L)); /* a slow disk is not the script's fault */
    Value list = slots_list(bound_session(L)->slots);
    vm_resume_clock(vm_of(L));
    push_value(L, list);
    return 1;
}

static void add_functions(lua_State *L, const luaL_Reg *functions) {
    for (; functions->name; functions++) {
        lua_pushstring(L, functions->name);
        lua_pushcfunction(L, functions->func);
        lua_rawset(L, -3);
    }
}

void open_saves(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"save", l_save}, {"load", l_load}, {"delete_save", l_delete_save}, {"saves", l_saves}, {0},
    };
    add_functions(L, FUNCTIONS);
    slots_declare_events(bound_world(L));
}

/* Seconds count back from where the world is now, so a second rewind goes further. */
static int go_back(lua_State *L, bool (*ask)(Rewind *, double)) {
    Rewind *rewind = bound_session(L)->rewind;
    RewindStatus status = rewind_status(rewind);
    double seconds = check_finite(L, 1);
    if (ask(rewind, seconds + (status.looping ? 0 : status.position))) return 0;
    return luaL_error(L, "cannot go back: %s",
                      status.notice ? status.notice : "there is no point yet");
}

static int l_rewind(lua_State *L) {
    return go_back(L, rewind_to);
}

static int l_loop(lua_State *L) {
    if (lua_toboolean(L, 1)) return go_back(L, rewind_loop);
    rewind_stop_loop(bound_session(L)->rewind);
    return 0;
}

void open_rewind(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"rewind", l_rewind}, {"loop", l_loop}, {0}};
    add_functions(L, FUNCTIONS);
}
