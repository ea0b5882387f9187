/* The methods of `t`. Their upvalues: a pointer to the Tester while its test runs, and `t`. */
#include "base/text.h"
#include "bindings/api/arguments.h"
#include "bindings/api/values.h"
#include "bindings/console/console.h"
#include "bindings/script/instance.h"
#include "bindings/script/loader.h"
#include "bindings/testing/tester.h"
#include "media/gfx/canvas.h"
#include "platform/platform.h"

#include <math.h>
#include <string.h>

enum { USUAL_MOST_TICKS = 600, MOST_TICKS = 10000000 };

Tester *check_tester(lua_State *L) {
    Tester *tester = *(Tester **)lua_touserdata(L, lua_upvalueindex(1));
    if (tester && lua_rawequal(L, 1, lua_upvalueindex(2))) return tester;
    luaL_error(L, tester ? "call it with a colon, as in t:step()" : "the test of this 't' is over");
    __builtin_unreachable();
}

/* ---- Driving the game, which is neither timed nor charged to the test ---- */

Tester *check_driver(lua_State *L) {
    Tester *tester = check_tester(L);
    if (tester->host->depth) luaL_error(L, "a test cannot drive the game from inside a hook");
    loader_declare_early(L);
    return tester;
}

static Session *take_over(const Tester *tester) {
    Host *host = tester->host;
    vm_pause_clock(host->vm);
    vm_lift_cap(host->vm);
    states_settle(host, 0);
    session_settle(host->bound.session);
    return host->bound.session;
}

static int hand_back(const Tester *tester) {
    vm_restore_cap(tester->host->vm);
    vm_resume_clock(tester->host->vm);
    vm_restart_clock(tester->host->vm);
    return 0;
}

void tester_run_ticks(lua_State *L, Tester *tester, lua_Integer count) {
    tester->steps += count ? count : 1;
    if (tester->steps > MOST_TICKS) luaL_error(L, "a test runs at most %d ticks", MOST_TICKS);
    Session *session = take_over(tester);
    for (lua_Integer i = 0; i < count; i++) {
        tester_dismiss(tester, session->world->actions.wishes.dismissed);
        session_tick(session, tester->input);
    }
    hand_back(tester);
}

static lua_Integer opt_ticks(lua_State *L, int index, lua_Integer fallback) {
    lua_Integer count = luaL_optinteger(L, index, fallback);
    luaL_argcheck(L, count >= 0 && count <= MOST_TICKS, index, "not a number of ticks");
    return count;
}

static int l_step(lua_State *L) {
    Tester *tester = check_driver(L);
    tester_run_ticks(L, tester, opt_ticks(L, 2, 1));
    return 0;
}

static int l_step_until(lua_State *L) {
    Tester *tester = check_driver(L);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_Integer most = opt_ticks(L, 3, USUAL_MOST_TICKS);
    for (lua_Integer ticks = 0; ticks <= most; ticks++) {
        tester_run_ticks(L, tester, ticks > 0);
        lua_pushvalue(L, 2);
        lua_call(L, 0, 1);
        bool done = lua_toboolean(L, -1);
        lua_pop(L, 1);
        if (!done) continue;
        lua_pushinteger(L, ticks);
        return 1;
    }
    return luaL_error(L, "the condition is still false after %d ticks", (int)most);
}

/* A mistake is reported at its line in the test's file. A declaration must stay on the first. */
static Level *parse_level(Session *session, Span xml, Source source) {
    source.line += memchr(xml.start, '\n', xml.length) != NULL;
    if (xml.start[1] == '?') source.line = 0;
    return content_parse_level(session->content, (LevelText){xml, source});
}

static int l_level(lua_State *L) {
    const Tester *tester = check_driver(L);
    Span xml;
    bool is_text = opt_level_text(L, 2, &xml);
    Source source = caller_source(L);
    Session *session = take_over(tester);
    Level *level = is_text ? parse_level(session, xml, source)
                           : content_load_level(session->content, lua_tostring(L, 2), source);
    if (level) world_enter_level(session->world, level, &(LevelChange){0});
    session_settle(session);
    hand_back(tester);
    return level ? 0 : luaL_error(L, "the level cannot be read");
}

static int l_start(lua_State *L) {
    const Tester *tester = check_driver(L);
    const char *path = luaL_optstring(L, 2, NULL);
    bool started = session_start(take_over(tester), path);
    hand_back(tester);
    return started ? 0 : luaL_error(L, "the level cannot be read");
}

static int l_draw(lua_State *L) {
    const Tester *tester = check_driver(L);
    canvas_destroy(media_render(take_over(tester)->media, 1));
    return hand_back(tester);
}

static int l_screenshot(lua_State *L) {
    const Tester *tester = check_driver(L);
    const char *path = luaL_checkstring(L, 2);
    /* A mod's tests come from strangers, and must not write over a player's own pictures. */
    if (path_root_length(path) || strstr(path, "..") || !text_ends_with(path, ".png"))
        return luaL_argerror(L, 2,
                             "a .png inside the game's folder expected, such as 'shots/a.png'");
    const char *game = files_package(bound_world(L)->content->files, LAYER_GAME)->folder;
    Buffer whole = {0};
    buffer_printf(&whole, "%s/%s", game ? game : ".", path);
    path_adopt(whole.bytes);
    char *folder = path_folder(whole.bytes);
    disk_make_folders(folder);
    bool saved = media_screenshot(take_over(tester)->media, whole.bytes);
    free(folder);
    buffer_free(&whole);
    hand_back(tester);
    return saved ? 0 : luaL_error(L, "the screenshot cannot be written");
}

/* ---- Events: each list holds a target, a tick and a payload, again and again ---- */

static void record_event(void *context, Event *event) {
    const Tester *tester = context;
    lua_State *L = host_state(tester->host);
    vm_lift_cap(vm_of(L));
    push_kept(L, tester->events);
    if (get_raw(L, -1, event->name) == LUA_TNIL) {
        lua_newtable(L);
        lua_copy(L, -1, -2);
        set_raw(L, -3, event->name);
    }
    lua_Integer count = (lua_Integer)lua_rawlen(L, -1);
    lua_pushinteger(L, (lua_Integer)event->target.bits);
    lua_rawseti(L, -2, count + 1);
    lua_pushinteger(L, (lua_Integer)bound_world(L)->tick);
    lua_rawseti(L, -2, count + 2);
    push_new_payload(L, event);
    lua_rawseti(L, -2, count + 3);
    lua_pop(L, 2);
    vm_restore_cap(vm_of(L));
}

static int l_events(lua_State *L) {
    const Tester *tester = check_tester(L);
    Name name = check_name(L, 2);
    ActorId wanted = opt_actor(L, 3);
    push_kept(L, tester->events);
    get_raw(L, -1, name);
    int list = lua_gettop(L);
    lua_newtable(L);
    lua_Integer found = 0;
    for (lua_Integer i = 1; i < (lua_Integer)lua_rawlen(L, list); i += 3) {
        lua_rawgeti(L, list, i);
        ActorId target = {(uint64_t)lua_tointeger(L, -1)};
        lua_pop(L, 1);
        if (wanted.bits && actor_serial(wanted) != actor_serial(target)) continue;
        lua_newtable(L);
        push_actor(L, target);
        lua_setfield(L, -2, "target");
        lua_rawgeti(L, list, i + 1);
        lua_setfield(L, -2, "tick");
        lua_rawgeti(L, list, i + 2);
        copy_fields(L, -1, -2);
        lua_pop(L, 1);
        lua_rawseti(L, -2, ++found);
    }
    return 1;
}

/* ---- Assertions ---- */

static int l_equal(lua_State *L) {
    check_tester(L);
    if (lua_gettop(L) < 3) return luaL_error(L, "t:equal takes a value and what is expected");
    lua_settop(L, 4);
    const char *note = luaL_optstring(L, 4, NULL);
    bool are_components = to_handle(L, 2).type || to_handle(L, 3).type;
    if (are_components ? lua_rawequal(L, 2, 3) : data_equal(L, 2, 3, false)) return 0;
    Buffer why = {0};
    if (note) buffer_printf(&why, "%s: ", note);
    buffer_append_text(&why, "expected ");
    describe_value(L, 3, &why);
    buffer_append_text(&why, ", got ");
    describe_value(L, 2, &why);
    return raise_buffer(L, &why);
}

static int l_near(lua_State *L) {
    check_tester(L);
    double actual = luaL_checknumber(L, 2);
    double expected = luaL_checknumber(L, 3);
    double tolerance = luaL_optnumber(L, 4, 0.001);
    if (actual == expected || fabs(actual - expected) <= tolerance) return 0;
    return luaL_error(L, "expected %f, give or take %f, got %f", expected, tolerance, actual);
}

static int l_raises(lua_State *L) {
    check_tester(L);
    const char *expected = luaL_checkstring(L, 2);
    luaL_checktype(L, 3, LUA_TFUNCTION);
    lua_settop(L, 3);
    const VmFault *fault = vm_call(L, 0, 0);
    if (!fault) return luaL_error(L, "expected an error with '%s', but there was none", expected);
    if (strstr(fault->message, expected)) return 0;
    return luaL_error(L, "expected an error with '%s', got: %s", expected, fault->message);
}

static int l_expect_error(lua_State *L) {
    Tester *tester = check_tester(L);
    const char *text = luaL_checkstring(L, 2);
    array_push(&tester->expected_errors, memory_copy_text(text));
    return 0;
}

static const luaL_Reg METHODS[] = {
    {"level", l_level},
    {"start", l_start},
    {"step", l_step},
    {"step_until", l_step_until},
    {"draw", l_draw},
    {"screenshot", l_screenshot},
    {"events", l_events},
    {"equal", l_equal},
    {"near", l_near},
    {"raises", l_raises},
    {"expect_error", l_expect_error},
    {0},
};

void tester_begin(Tester *tester) {
    lua_State *L = host_state(tester->host);
    lua_newtable(L);
    tester->events = keep(L);
    array_push(&bound_world(L)->observers, (EventObserver){tester, record_event});
    lua_newtable(L);
    *(Tester **)lua_newuserdatauv(L, sizeof(Tester *), 0) = tester;
    lua_pushvalue(L, -1);
    tester->link = keep(L);
    lua_pushvalue(L, -2);
    luaL_setfuncs(L, METHODS, 2);
    push_kept(L, tester->link);
    lua_pushvalue(L, -2);
    luaL_setfuncs(L, TESTER_INPUT_METHODS, 2);
}

void tester_end(Tester *tester) {
    lua_State *L = host_state(tester->host);
    push_kept(L, tester->link);
    *(Tester **)lua_touserdata(L, -1) = NULL;
    lua_pop(L, 1);
    forget(L, &tester->link);
    forget(L, &tester->events);
    bound_world(L)->observers.count--;
    array_each (text, &tester->expected_errors)
        free(*text);
    array_free(&tester->expected_errors);
    buffer_free(&tester->typed);
}
