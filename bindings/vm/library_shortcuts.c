/* The shortcuts of Lua's own library: arithmetic, and loops over lists. */
#include <math.h>

#include "bindings/vm/internal.h"

/* ---- math ---- */

static inline bool take_number(Call call, int argument, double *number) {
    return tvalue_to_number(call_argument(call, argument), number);
}

static inline int give_number(Call call, double number) {
    call_give_number(call, 1, number);
    return 1;
}

static int short_sqrt(Call call) {
    double number = 0;
    return take_number(call, 1, &number) ? give_number(call, sqrt(number)) : DECLINED;
}

static int short_sin(Call call) {
    double angle = 0;
    return take_number(call, 1, &angle) ? give_number(call, sin(angle)) : DECLINED;
}

static int short_cos(Call call) {
    double angle = 0;
    return take_number(call, 1, &angle) ? give_number(call, cos(angle)) : DECLINED;
}

static int short_abs(Call call) {
    lua_Integer whole = 0;
    if (tvalue_to_integer(call_argument(call, 1), &whole)) {
        call_give_integer(call, 1, whole < 0 ? luaL_intop(-, 0, whole) : whole);
        return 1;
    }
    double number = 0;
    return take_number(call, 1, &number) ? give_number(call, fabs(number)) : DECLINED;
}

/* Past this, a number has no fraction, and may not fit an integer. */
static const double LARGEST_WITH_FRACTION = 0x1p52;

static inline int round_towards(Call call, bool is_up) {
    double number = 0;
    if (!take_number(call, 1, &number) || !(fabs(number) < LARGEST_WITH_FRACTION)) return DECLINED;
    lua_Integer cut = (lua_Integer)number;
    call_give_integer(call, 1, is_up ? cut + ((double)cut < number) : cut - ((double)cut > number));
    return 1;
}

static int short_floor(Call call) {
    return round_towards(call, false);
}

static int short_ceil(Call call) {
    return round_towards(call, true);
}

static inline int choose(Call call, bool wants_greater) {
    double first = 0;
    double second = 0;
    if (call_argument(call, 3) || !take_number(call, 1, &first) || !take_number(call, 2, &second))
        return DECLINED;
    /* Two large integers can round to one number. */
    if (first == second && fabs(first) >= LARGEST_WITH_FRACTION) return DECLINED;
    bool takes_second = wants_greater ? first < second : second < first;
    call_give(call, 1, call_argument(call, 1 + takes_second));
    return 1;
}

static int short_min(Call call) {
    return choose(call, false);
}

static int short_max(Call call) {
    return choose(call, true);
}

void math_shortcuts_open(lua_State *L) {
    vm_add_shortcut_to(L, "abs", short_abs);
    vm_add_shortcut_to(L, "ceil", short_ceil);
    vm_add_shortcut_to(L, "cos", short_cos);
    vm_add_shortcut_to(L, "floor", short_floor);
    vm_add_shortcut_to(L, "max", short_max);
    vm_add_shortcut_to(L, "min", short_min);
    vm_add_shortcut_to(L, "sin", short_sin);
    vm_add_shortcut_to(L, "sqrt", short_sqrt);
}

/* ---- ipairs ---- */

static int short_ipairs(Call call) {
    if (!call_argument(call, 1)) return DECLINED;
    call_give_function(call, 1, vm_of(call.L)->next_item);
    call_give_integer(call, 3, 0); /* the list is in its place already */
    return 3;
}

static int short_next_item(Call call) {
    Table *list = tvalue_to_table(call_argument(call, 1));
    lua_Integer index = 0;
    if (!list || !tvalue_to_integer(call_argument(call, 2), &index)) return DECLINED;
    index = luaL_intop(+, index, 1);
    const TValue *item = table_item(list, index);
    if (tvalue_is_nil(item)) {
        if (table_has_metatable(list)) return DECLINED;
        call_give_nil(call, 1);
        return 1;
    }
    call_give_integer(call, 1, index);
    call_give(call, 2, item);
    return 2;
}

void ipairs_shortcuts_open(lua_State *L) {
    Vm *vm = vm_of(L);
    lua_getfield(L, -1, "ipairs");
    lua_pushnil(L);
    lua_call(L, 1, 1);
    vm->next_item = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    vm_add_shortcut(L, vm->next_item, short_next_item);
    vm_add_shortcut_to(L, "ipairs", short_ipairs);
}
