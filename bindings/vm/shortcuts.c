#include "bindings/vm/shortcuts.h"

#include "bindings/vm/internal.h"

/* Functions are 16 bytes apart or more, except in WebAssembly, where they are numbered. */
static inline ShortcutSlot *find_slot(lua_State *L, lua_CFunction function) {
    ShortcutSlot *slots = vm_of(L)->shortcuts;
    size_t place = ((uintptr_t)function ^ (uintptr_t)function >> 4) % SHORTCUT_SLOTS;
    while (slots[place].function != function && slots[place].function)
        place = (place + 1) % SHORTCUT_SLOTS;
    return &slots[place];
}

Shortcut *vm_find_shortcut(lua_State *L, lua_CFunction function) {
    return find_slot(L, function)->shortcut;
}

void vm_add_shortcut(lua_State *L, lua_CFunction function, Shortcut *shortcut) {
    *find_slot(L, function) = (ShortcutSlot){function, shortcut};
}

void vm_add_shortcut_to(lua_State *L, const char *name, Shortcut *shortcut) {
    lua_getfield(L, -1, name);
    vm_add_shortcut(L, lua_tocfunction(L, -1), shortcut);
    lua_pop(L, 1);
}
