/* A save of format 1 has all of each tween in its record, whatever the target. */
#include "bindings/api/l_tween.h"
#include "bindings/api/tween_records.h"

#include <math.h>

enum { FROM = TWEEN_FIELD + 1, TO, ELAPSED, DURATION, EASE, EVENT };

/* These read the record on top. */
static double number_in(lua_State *L, int slot, double min, double max) {
    lua_rawgeti(L, -1, slot);
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return clamp(isfinite(number) ? number : 0, min, max);
}

static Name name_in(lua_State *L, int slot) {
    Name name = NULL;
    if (lua_rawgeti(L, -1, slot) == LUA_TSTRING && lua_rawlen(L, -1))
        name = names_admit(bound_world(L)->names, lua_tostring(L, -1), lua_rawlen(L, -1));
    lua_pop(L, 1);
    return name;
}

/* It leaves things on the stack. */
static void adopt(lua_State *L) {
    int record = lua_gettop(L);
    Tween tween = {.from = number_in(L, FROM, -TWEEN_LARGEST_NUMBER, TWEEN_LARGEST_NUMBER),
                   .to = number_in(L, TO, -TWEEN_LARGEST_NUMBER, TWEEN_LARGEST_NUMBER),
                   .elapsed = number_in(L, ELAPSED, -TWEEN_MOST_TICKS, TWEEN_MOST_TICKS),
                   .duration = floor(number_in(L, DURATION, 1, TWEEN_MOST_TICKS)),
                   .event = name_in(L, EVENT),
                   .ease = (uint8_t)number_in(L, EASE, EASE_LINEAR, EASE_BOUNCE)};
    lua_rawgeti(L, record, TWEEN_TARGET);
    Handle handle = to_handle(L, -1);
    bool is_table = lua_istable(L, -1);
    lua_pop(L, 1);
    if (is_table) {
        lua_createtable(L, TWEEN_SLOTS, 0);
        for (int slot = TWEEN_TARGET; slot <= TWEEN_END; slot++) {
            lua_rawgeti(L, record, slot == TWEEN_END ? TO : slot);
            lua_rawseti(L, -2, slot);
        }
        tween_record_add(L, record + 1);
    } else {
        tween.actor = handle.actor;
        tween.type = handle.type;
        tween.property = name_in(L, TWEEN_FIELD);
        if (handle.kind != HANDLE_REFERENCE || !tween.property || !actor_serial(tween.actor))
            return;
    }
    tween_list_add(&host_of(L)->tweens, &tween);
}

void tweens_adopt_format_1(Host *host) {
    lua_State *L = host_state(host);
    vm_lift_cap(host->vm);
    lua_newtable(L);
    int old = lua_gettop(L);
    push_root(L, ROOT_TWEENS);
    copy_fields(L, old + 1, old);
    clear_table(L, old + 1);
    for (lua_Integer i = 1; lua_rawgeti(L, old, i) == LUA_TTABLE; i++) {
        adopt(L);
        lua_settop(L, old);
    }
    lua_settop(L, old - 1);
    vm_restore_cap(host->vm);
}
