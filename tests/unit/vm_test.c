#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <lualib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "bindings/vm/vm.h"

static const double SHORT_LIMIT = 0.03;
static const double AMPLE_LIMIT = 60;
enum { MEMORY_LIMIT = 16 << 20 };

/* guarded(f) -> nil, or the fault's kind: a nested call, such as world.spawn makes. */
static int l_guarded(lua_State *L) {
    const VmFault *fault = vm_call(L, 0, 0);
    if (fault) lua_pushinteger(L, fault->kind);
    return fault ? 1 : 0;
}

static int l_id(lua_State *L) {
    lua_pushlightuserdata(L, (void *)(uintptr_t)luaL_checkinteger(L, 1));
    return 1;
}

static int l_userdata(lua_State *L) {
    lua_newuserdatauv(L, (size_t)luaL_checkinteger(L, 1), (int)luaL_checkinteger(L, 2));
    return 1;
}

static int l_stuck(lua_State *L) {
    for (volatile bool stuck = lua_gettop(L) == 0; stuck;) {
    }
    return 0;
}

static int l_untimed(lua_State *L) {
    vm_pause_clock(vm_of(L));
    lua_call(L, 0, 0);
    vm_resume_clock(vm_of(L));
    return 0;
}

static int l_processor_time(lua_State *L) {
    lua_pushnumber(L, (double)clock() / CLOCKS_PER_SEC);
    return 1;
}

/* With the first package's globals at index 1. */
static lua_State *open_vm_as(VmDef def) {
    static const luaL_Reg helpers[] = {
        {"guarded", l_guarded}, {"id", l_id},           {"userdata", l_userdata},
        {"stuck", l_stuck},     {"untimed", l_untimed}, {"processor_time", l_processor_time},
    };
    def.memory_limit = MEMORY_LIMIT;
    lua_State *L = vm_state(vm_create(&def));
    for (size_t i = 0; i < COUNT_OF(helpers); i++) {
        lua_pushcfunction(L, helpers[i].func);
        vm_share(L, helpers[i].name);
    }
    vm_push_environment(L);
    return L;
}

static lua_State *open_vm(double time_limit) {
    return open_vm_as((VmDef){.time_limit = time_limit});
}

static const VmFault *run_in(lua_State *L, int environment, const char *file, const char *text) {
    const VmFault *fault = vm_load(L, environment, file, text, strlen(text));
    return fault ? fault : vm_call(L, 0, 0);
}

static const VmFault *run(lua_State *L, const char *text) {
    return run_in(L, 1, "scripts/a.lua", text);
}

static void expect_fine(const VmFault *fault) {
    if (fault)
        fail_msg("%s:%d: %s\n%s", fault->file, fault->line, fault->message, fault->traceback);
}

static void expect_fault(const VmFault *fault, VmFaultKind kind, int line, const char *text) {
    if (!fault || fault->kind != kind || fault->line != line) {
        fail_msg("%s\ngave line %d: %s", text, fault ? fault->line : 0,
                 fault ? fault->message : "no fault");
    }
}

static void errors_say_where(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int line;
        const char *message;
    } cases[] = {
        {"local t\nreturn t.x", 2, "attempt to index a nil value (local 't')"},
        {"\xEF\xBB\xBF#!/bin/lua\r\n\r\nerror('x')", 3, "x"},
        {"local function f()\nerror('yours', 2)\nend\nf()", 4, "yours"},
        {"\nerror({})", 2, "error called with a table value"},
        {"\nerror(setmetatable({}, {__tostring = function() return 'o' end}))", 2, "o"},
        {"coroutine.wrap(function()\nerror('inside')\nend)()", 2, "inside"},
        {"\n\nx = = 1", 3, "unexpected symbol near '='"},
        {"\x1bLua", 1, "this is compiled Lua; only source is loaded"},
        {"\xFF\xFEx", 1, "this file is UTF-16; save it as UTF-8"},
    };
    const char *file = "a_mod:scripts/with/a/very/long/path/that/lua/would/shorten/in/messages.lua";
    lua_State *L = open_vm(AMPLE_LIMIT);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const VmFault *fault = run_in(L, 1, file, cases[i].text);
        expect_fault(fault, VM_FAULT_ERROR, cases[i].line, cases[i].text);
        assert_string_equal(fault->file, file);
        assert_string_equal(fault->message, cases[i].message);
        assert_int_equal(lua_gettop(L), 1);
    }
    const VmFault *fault = run(L, "local function f()\nerror('x')\nend\nf()");
    assert_string_equal(fault->traceback, "in 'error'\nscripts/a.lua:2: in 'f'\n"
                                          "scripts/a.lua:4: in the main chunk");
    vm_destroy(vm_of(L));
}

static void expect_time_outs(lua_State *L) {
    static const char *const loops[] = {
        "spin()",
        "while true do pcall(spin) end",
        "repeat until false",
        "::again:: goto again",
        "for _ = 1, math.maxinteger do end",
        "for _ = 1.0, math.huge do end",
        "for _ in rawlen, {} do end",
        "local function f() return f() end f()",
        "local function f(n) return n > 0 and f(n - 1) + f(n - 1) or 1 end f(100)",
        "return pcall(spin)",
        "xpcall(spin, spin)",
        "xpcall(error, spin)",
        "coroutine.wrap(spin)()",
        "while true do coroutine.resume(coroutine.create(spin)) end",
        "coroutine.wrap(function() while true do pcall(coroutine.wrap(spin)) end end)()",
        "local c <close> = setmetatable({}, {__close = spin}) spin()",
        "coroutine.wrap(function() local c <close> = closer() spin() end)()",
        "local c = coroutine.create(suspend) coroutine.resume(c) coroutine.close(c)",
        "error(setmetatable({}, {__tostring = spin}))",
        "string.find(('a'):rep(3000), '.-.-.-.-b')",
        "string.gsub(('('):rep(1000000), '%b()', '')",
        "for _ in ('a'):rep(3000):gmatch('a*a*a*a*b') do end",
        "string.find(('a'):rep(2000000), ('a'):rep(1000000) .. 'b', 1, true)",
        "table.move({}, 1, 1 << 60, 2)",
        "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)",
        "table.remove(setmetatable({}, {__len = function() return 1 << 60 end}), 1)",
        "table.concat(setmetatable({}, {__index = table.concat, __len = rawlen}), '', 1, 1 << 60)",
        "table.sort({1, 2}, spin)",
        "load(spin)",
        "while true do guarded(function() end) end",
        "while true do guarded(spin) end",
    };
    expect_fine(run(L, "function spin() while true do end end "
                       "function suspend() local c <close> = closer() coroutine.yield() end "
                       "function closer() return setmetatable({}, {__close = spin}) end"));
    for (size_t i = 0; i < COUNT_OF(loops); i++) {
        expect_fault(run(L, loops[i]), VM_FAULT_TIME, 1, loops[i]);
        expect_fine(run(L, "assert(string.rep('', 1 << 40) == '')"));
    }
    assert_non_null(run(L, "c = coroutine.create(function() local c <close> = closer() spin() end) "
                           "coroutine.resume(c)"));
    expect_fine(run(L, "assert(not coroutine.close(c))"));
    vm_destroy(vm_of(L));
}

static void every_endless_loop_times_out(void **state) {
    (void)state;
    expect_time_outs(open_vm(SHORT_LIMIT));
}

static void endless_loops_time_out_without_a_watchdog(void **state) {
    (void)state;
    /* This clock is the real one, so a busy machine needs a longer limit. */
    expect_time_outs(open_vm_as((VmDef){.time_limit = 0.15, .without_watchdog = true}));
}

typedef struct {
    Buffer lines;
    double stop_seconds; /* of processor time, at line 2 */
} Steps;

static void take_step(void *context, lua_State *L, lua_Debug *event) {
    Steps *steps = context;
    if (steps->lines.size < 100) buffer_printf(&steps->lines, "%d ", event->currentline);
    if (event->currentline != 2) return;
    vm_pause_clock(vm_of(L));
    for (clock_t start = clock();
         (double)(clock() - start) < steps->stop_seconds * CLOCKS_PER_SEC;) {
    }
    vm_resume_clock(vm_of(L));
}

static void a_debugger_shares_the_hook_with_the_time_limit(void **state) {
    (void)state;
    for (int polled = 0; polled < 2; polled++) {
        lua_State *L = open_vm_as((VmDef){.time_limit = 0.2, .without_watchdog = polled});
        expect_fine(run(L, "older = coroutine.wrap(function() coroutine.yield()\n\n\n\n"
                           "coroutine.yield() return end) older()"));
        Steps steps = {.stop_seconds = 0.3};
        vm_set_debugger(vm_of(L), (VmDebugger){LUA_MASKLINE, take_step, &steps});
        expect_fault(run(L, "while true do end"), VM_FAULT_TIME, 1, "a loop");
        buffer_truncate(&steps.lines, 0);
        expect_fine(run(L, "local a\nolder()\nfor _ = 1, 1 do end"));
        vm_set_debugger(vm_of(L), (VmDebugger){0});
        expect_fine(run(L, "older()"));
        assert_string_equal(buffer_text(&steps.lines), "1 2 5 3 ");
        buffer_free(&steps.lines);
        vm_destroy(vm_of(L));
    }
}

static void time_is_charged_to_the_right_call(void **state) {
    (void)state;
    lua_State *L = open_vm(0.1);
    expect_fine(run(L, "assert(guarded(function() while true do end end) == 1)"));
    const char *loop =
        "while true do\nbad = guarded(function() for _ = 1, 999 do end end) or bad end";
    assert_int_equal(run(L, loop)->kind, VM_FAULT_TIME);
    expect_fine(run(L, "assert(not bad)"));
    expect_fine(run(L, "untimed(function() local t = processor_time() "
                       "while processor_time() < t + 0.2 do end end)"));
    vm_destroy(vm_of(L));
}

static void threads_are_resumed_and_closed_under_guard(void **state) {
    (void)state;
    const char *text = "local c <close> = setmetatable({}, {__close = function() closed = 1 end})\n"
                       "coroutine.yield(7)\nwhile true do end";
    lua_State *L = open_vm(SHORT_LIMIT);
    for (int closing = 0; closing < 2; closing++) {
        lua_State *thread = lua_newthread(L);
        expect_fine(vm_load(L, 1, "scripts/a.lua", text, strlen(text)));
        lua_xmove(L, thread, 1);
        int count;
        expect_fine(vm_resume(L, thread, 0, &count));
        assert_int_equal(lua_tointeger(thread, -count), 7);
        lua_pop(thread, count);
        if (closing) {
            expect_fine(vm_close_thread(L, thread));
        } else {
            expect_fault(vm_resume(L, thread, 0, &count), VM_FAULT_TIME, 3, text);
        }
        expect_fine(run(L, closing ? "assert(closed)" : "assert(not closed)"));
    }
    vm_destroy(vm_of(L));
}

static void the_last_resort_names_the_script(void **state) {
    (void)state;
    int channel[2];
    assert_int_equal(pipe(channel), 0);
    pid_t child = fork();
    if (child == 0) {
        dup2(channel[1], STDERR_FILENO);
        run(open_vm(SHORT_LIMIT), "\nstuck()");
        _exit(0);
    }
    close(channel[1]);
    char text[256] = "";
    assert_true(read(channel[0], text, sizeof text - 1) > 0);
    close(channel[0]);
    int status;
    waitpid(child, &status, 0);
    assert_int_equal(WEXITSTATUS(status), 1);
    assert_non_null(strstr(text, "scripts/a.lua:2: error: stuck"));
}

static void allocate_too_much(lua_State *L, void *data) {
    (void)data;
    lua_newuserdatauv(L, MEMORY_LIMIT, 0);
}

static void allocate_with_cap_lifted(lua_State *L, void *data) {
    vm_lift_cap(vm_of(L));
    allocate_too_much(L, data);
    vm_restore_cap(vm_of(L));
}

static void memory_is_capped_and_the_rest_goes_on(void **state) {
    (void)state;
    static const char *const hogs[] = {
        "local t = {}\nwhile true do t[#t + 1] = 1 end",
        "local s = 'x'\nwhile true do s = s .. s end",
        "\nlocal s = ('x'):rep(1 << 30)",
        "coroutine.wrap(function()\nlocal s = ('x'):rep(1 << 30)\nend)()",
        "local function f()\nreturn 1 + f() end f()",
        "\nwhile true do kept = {kept, ('x'):rep(999)} end",
    };
    lua_State *L = open_vm(AMPLE_LIMIT);
    assert_int_equal(vm_protect(L, allocate_too_much, NULL)->kind, VM_FAULT_MEMORY);
    expect_fine(vm_protect(L, allocate_with_cap_lifted, NULL));
    expect_fine(run(L, "for _ = 1, 9 do local s = ('x'):rep(7 << 20) end"));
    for (size_t i = 0; i < COUNT_OF(hogs); i++) {
        expect_fault(run(L, hogs[i]), VM_FAULT_MEMORY, 2, hogs[i]);
        expect_fine(run(L, "local t = {} for i = 1, 5000 do t[i] = {i} end"));
    }
    vm_destroy(vm_of(L));
}

static void slices_keep_garbage_bounded(void **state) {
    (void)state;
    lua_State *L = open_vm(AMPLE_LIMIT);
    for (int tick = 0; tick < 3000; tick++) {
        expect_fine(run(L, "for i = 1, 100 do local t = {i} end"));
        vm_collect_slice(vm_of(L));
    }
    assert_true(*vm_allocation_counter(vm_of(L)) > MEMORY_LIMIT);
    assert_true(vm_memory_used(vm_of(L)) < MEMORY_LIMIT / 2);
    vm_destroy(vm_of(L));
}

static void packages_cannot_touch_each_other(void **state) {
    (void)state;
    lua_State *L = open_vm(AMPLE_LIMIT);
    expect_fine(run(L, "api = setmetatable({nested = {}}, {__index = {speed = 3}})"));
    lua_getfield(L, 1, "api");
    vm_share(L, "api");
    vm_push_environment(L);
    vm_push_environment(L);
    expect_fine(run_in(L, 2, "one:a.lua",
                       "mine = 1 api.nested.x = 1 api.speed = 4 table.insert = nil\n"
                       "string.upper = nil getmetatable('').__index.lower = nil\n"
                       "function string.twice(s) return s .. s end\n"
                       "function string.quad(s) return s:twice():twice() end\n"
                       "assert(('a'):quad() == 'aaaa' and load('return mine')() == 1)\n"
                       "assert(not getmetatable(api) and not pcall(setmetatable, api, {}))"));
    expect_fine(run_in(L, 3, "two:a.lua",
                       "assert(not mine and not api.nested.x and api.speed == 3 and table.insert)\n"
                       "assert(('a'):upper():lower() == 'a' and not ('a').twice)\n"
                       "assert(not load('return mine')())"));
    vm_destroy(vm_of(L));
}

static void drawing_has_its_own_random_numbers(void **state) {
    (void)state;
    Random game = random_seeded(5), copy = game;
    lua_State *L = open_vm(AMPLE_LIMIT);
    vm_set_random(vm_of(L), &game, NULL);
    vm_set_drawing(vm_of(L), true);
    expect_fine(run(L, "math.random() math.randomseed(1)"));
    assert_true(game.state == copy.state);
    vm_set_drawing(vm_of(L), false);
    expect_fine(run(L, "drawn = math.random()"));
    lua_getfield(L, 1, "drawn");
    assert_true(lua_tonumber(L, -1) == random_fraction(&copy));
    vm_destroy(vm_of(L));
}

/* The script checks the library from the inside, and against Lua's own, which it gets as `plain`.
 */
static void the_library_behaves(void **state) {
    (void)state;
    lua_State *L = open_vm(AMPLE_LIMIT);
    assert_int_equal(luaL_loadfile(L, "tests/unit/vm_library.lua"), LUA_OK);
    lua_pushvalue(L, 1);
    lua_setupvalue(L, -2, 1);
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_newtable(L);
    luaopen_string(L);
    lua_setfield(L, -2, "string");
    luaopen_table(L);
    lua_setfield(L, -2, "table");
    lua_setfield(L, 1, "plain");
    lua_setmetatable(L, -2); /* opening the string library replaced it */
    lua_pop(L, 1);
    expect_fine(vm_call(L, 0, 0));
    vm_destroy(vm_of(L));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_say_where),
        cmocka_unit_test(every_endless_loop_times_out),
        cmocka_unit_test(endless_loops_time_out_without_a_watchdog),
        cmocka_unit_test(a_debugger_shares_the_hook_with_the_time_limit),
        cmocka_unit_test(time_is_charged_to_the_right_call),
        cmocka_unit_test(threads_are_resumed_and_closed_under_guard),
        cmocka_unit_test(the_last_resort_names_the_script),
        cmocka_unit_test(memory_is_capped_and_the_rest_goes_on),
        cmocka_unit_test(slices_keep_garbage_bounded),
        cmocka_unit_test(packages_cannot_touch_each_other),
        cmocka_unit_test(drawing_has_its_own_random_numbers),
        cmocka_unit_test(the_library_behaves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
