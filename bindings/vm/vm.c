/* Creating the VM, and compiling source in it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "bindings/vm/internal.h"

void push_weak_table(lua_State *L, const char *mode) {
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

void keep_only(lua_State *L, const char *const *names) {
    lua_newtable(L);
    for (; *names; names++) {
        lua_getfield(L, -2, *names);
        lua_setfield(L, -2, *names);
    }
    lua_replace(L, -2);
}

void wrap_function(lua_State *L, const char *name, lua_CFunction wrapper) {
    lua_getfield(L, -1, name);
    lua_pushcclosure(L, wrapper, 1);
    lua_setfield(L, -2, name);
}

static int reserve_slot(lua_State *L) {
    lua_pushboolean(L, false);
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

static int open_libraries(lua_State *L) {
    Vm *vm = vm_of(L);
    vm->slots.anchor = reserve_slot(L);
    memory_start(vm);
    text_open(L);
    environment_open(L);
    return 0;
}

Vm *vm_create(const VmDef *def) {
    Vm *vm = calloc(1, sizeof *vm);
    if (!vm) return NULL;
    vm->owner = def->owner;
    vm->def = *def;
    vm->heap.last_serial = VM_FIRST_SERIAL;
    vm->ceiling = def->memory_limit;
    vm->alarm = SIZE_MAX;
    vm->own_randoms[0] = random_seeded(0);
    vm->own_randoms[1] = random_seeded(1);
    vm_set_random(vm, NULL, NULL);

    lua_State *L = lua_newstate(memory_allocate, vm);
    vm->main = vm->running = L;
    if (L) {
        *(Vm **)lua_getextraspace(L) = vm;
        lua_pushcfunction(L, open_libraries);
        if (lua_pcall(L, 0, 0, 0) == LUA_OK) {
            clock_start(vm);
            budget_start(vm);
            return vm;
        }
    }
    vm_destroy(vm);
    return NULL;
}

void vm_destroy(Vm *vm) {
    if (!vm) return;
    watchdog_stop(vm->watchdog);
    budget_stop(vm);
    if (vm->main) lua_close(vm->main);
    heap_destroy(&vm->heap);
    free(vm);
}

lua_State *vm_state(const Vm *vm) {
    return vm->running;
}

void vm_set_random(Vm *vm, Random *simulation, Random *drawing) {
    vm->randoms[0] = simulation ? simulation : &vm->own_randoms[0];
    vm->randoms[1] = drawing ? drawing : &vm->own_randoms[1];
}

void vm_set_drawing(Vm *vm, bool drawing) {
    vm->drawing = drawing;
}

typedef struct {
    const char *file;
    const char *text;
    size_t size;
} Source;

/* The #! line's own newline stays, so that line numbers hold. */
static void skip_preamble(Source *source) {
    size_t skip = text_bom_size(source->text, source->size);
    if (skip < source->size && source->text[skip] == '#') {
        while (skip < source->size && source->text[skip] != '\n' && source->text[skip] != '\r') {
            skip++;
        }
    }
    source->text += skip;
    source->size -= skip;
}

static const char *why_not_source(const Source *source) {
    if (source->size == 0) return NULL;
    if (source->text[0] == LUA_SIGNATURE[0]) return "this is compiled Lua; only source is loaded";
    if (source->size >= 2 &&
        (memcmp(source->text, "\xFF\xFE", 2) == 0 || memcmp(source->text, "\xFE\xFF", 2) == 0)) {
        return "this file is UTF-16; save it as UTF-8";
    }
    return NULL;
}

/* compile(source, environment) -> function */
static int compile(lua_State *L) {
    const Source *source = lua_touserdata(L, 1);
    const char *refusal = why_not_source(source);
    if (refusal) return luaL_error(L, "%s", refusal);

    const char *name = lua_pushfstring(L, "@%s", source->file);
    if (!precompiled_push(L, source->text, source->size) &&
        luaL_loadbufferx(L, source->text, source->size, name, "t") != LUA_OK)
        return lua_error(L);
    lua_pushvalue(L, 2);
    lua_setupvalue(L, -2, 1);

    lua_rawgeti(L, LUA_REGISTRYINDEX, vm_of(L)->slots.sources);
    lua_pushvalue(L, 2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
    return 1;
}

const VmFault *vm_load(lua_State *L, int environment, const char *file, const char *text,
                       size_t size) {
    Source source = {file, text, size};
    skip_preamble(&source);
    environment = lua_absindex(L, environment);
    lua_pushcfunction(L, compile);
    lua_pushlightuserdata(L, &source);
    lua_pushvalue(L, environment);
    if (!vm_call(L, 2, 1)) return NULL;

    /* The fault is in the file being compiled, whichever script asked for it. Lua's messages show
     * only the end of a long name. */
    VmFault *fault = &vm_of(L)->fault;
    char shown[LUA_IDSIZE];
    size_t length = strlen(file);
    if (length < sizeof shown) {
        snprintf(shown, sizeof shown, "%s", file);
    } else {
        snprintf(shown, sizeof shown, "...%s", file + length - (sizeof shown - sizeof "..."));
    }
    if (!fault_take_position(fault, shown, file)) {
        snprintf(fault->file, sizeof fault->file, "%s", file);
        fault->line = 1;
    }
    return fault;
}
