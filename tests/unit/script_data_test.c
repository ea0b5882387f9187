/* Scripts' data in saves, over games of random Lua: points that are written a slice at a time, and
 * the reader over random damage. */
#include "bindings/vm/vm.h"
#include "played_game.h"
#include "scratch_content.h"
#include "timeline/snapshot.h"
#include "world/persist/world_save.h"

#include <lauxlib.h>
#include <lualib.h>

/* Large tables, of which a little changes in each tick, and which sometimes grow. */
static const char HOARD[] =
    "local Hoard, list = component 'Hoard' {}, {}\n"
    "function Hoard:init()\n"
    "  world.data.by_name = {}\n"
    "  for i = 1, 2000 do list[i] = { i } world.data.by_name['n' .. i] = { list[i] } end\n"
    "end\n"
    "function Hoard:update()\n"
    "  local at = math.random(#list)\n"
    "  list[at][1], list[#list + 1] = ('long'):rep(11) .. at, { at }\n"
    "  world.data.by_name['n' .. math.random(9000)] = at % 3 > 0 and { list[at] } or nil\n"
    "  self.last = world.data.by_name['n' .. at]\n"
    "  if at % 9 == 0 then world.first('doer'):destroy() world.spawn('Doer') end\n"
    "end\n"
    "function HOARDED() return list end";

static Session *start_random_game(Scratch *scratch, int seed) {
    Vm *vm = vm_create(&(VmDef){.time_limit = 60, .memory_limit = 64 << 20});
    lua_State *L = vm_state(vm);
    luaL_openlibs(L);
    assert_int_equal(luaL_dofile(L, "tests/e2e/lua_idioms.lua"), LUA_OK);
    lua_getfield(L, -1, "game");
    lua_pushinteger(L, seed);
    lua_call(L, 1, 1);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        scratch_write(scratch, lua_tostring(L, -2), lua_tostring(L, -1));
    vm_destroy(vm);
    return start_game(scratch->folder, (TimelineOptions){0}, (uint64_t)seed, NULL);
}

/* What only files' locals hold gets into the hash by way of `world.data`. */
static uint64_t hash_of_future(Session *session) {
    idle(session, 10, NULL);
    evaluate(session, "world.data.all = { HOARDED(), VALUES() }");
    uint64_t hash = session_hash(session);
    evaluate(session, "world.data.all = nil");
    return hash;
}

static void a_point_written_in_slices_is_the_game_at_its_last_tick(void **state) {
    scratch_write(*state, "scripts/hoard.lua", HOARD);
    scratch_write(*state, "actors/cast.xml",
                  "<Actors><Actor type='Hoard'><Hoard/></Actor>"
                  "<Actor type='Doer' tags='doer'><Doer/></Actor></Actors>");
    for (int seed = 1; seed <= rounds(3); seed++) {
        Session *session = start_random_game(*state, seed);
        evaluate(session, "world.spawn('Hoard') world.spawn('Doer')");
        int slices = 1;
        for (; !session->scripts->prepare_save(session->scripts, 0); slices++)
            idle(session, slices % 3 == 0, NULL);
        assert_true(slices > 10);
        Buffer point = {0};
        Buffer why = {0};
        assert_true(snapshot_take(&session->simulation, SAVE_LENIENT, &point, &why));
        uint64_t now = session_hash(session);
        uint64_t future = hash_of_future(session);
        assert_true(snapshot_restore(&session->simulation, &point, &why));
        assert_int_equal(session_hash(session), now);
        assert_int_equal(hash_of_future(session), future);
        buffer_free(&point);
        close_game(session);
    }
}

/* Most numbers are small, so a small change gives another slot, object or place in the code. */
static void edit_byte(char *byte, Random *random) {
    switch (random_up_to(random, 3)) {
    case 0: *byte = (char)(*byte + 2); break;
    case 1: *byte = (char)(*byte - 2); break;
    case 2: *byte = (char)random_up_to(random, 40); break;
    default: *byte ^= (char)(1 << random_up_to(random, 7));
    }
}

/* Whatever loads is played and saved. */
static int count_edits_that_load(Session *session, int count, Random *random) {
    Simulation *simulation = &session->simulation;
    Buffer save = {0};
    Buffer edited = {0};
    Buffer why = {0};
    world_save(session->world, &edited);
    size_t start = edited.size;
    assert_true(snapshot_take(simulation, SAVE_EXACT, &save, &why));
    int loaded = 0;
    for (int i = 0; i < count; i++) {
        buffer_truncate(&edited, 0);
        buffer_truncate(&why, 0);
        buffer_append(&edited, save.bytes, save.size);
        for (uint64_t left = 1 + random_up_to(random, 1); left > 0; left--)
            edit_byte(edited.bytes + start + random_up_to(random, save.size - start - 1), random);
        if (!snapshot_restore(simulation, &edited, &why)) {
            assert_true(why.size > 0);
            continue;
        }
        loaded++;
        idle(session, 4, NULL);
        buffer_truncate(&edited, 0);
        snapshot_take(simulation, SAVE_LENIENT, &edited, &why);
    }
    assert_true(snapshot_restore(simulation, &save, &why));
    buffer_free(&save);
    buffer_free(&edited);
    buffer_free(&why);
    return loaded;
}

static void edited_closures_and_coroutines_do_no_harm(void **state) {
    enum { EDITS = 150 };
    for (int seed = 1; seed <= rounds(4); seed++) {
        Session *session = start_random_game(*state, seed);
        Random random = random_seeded((uint64_t)seed);
        idle(session, 5 + (int)random_up_to(&random, 30), NULL);
        session->diagnostics.stream = NULL;
        assert_in_range(count_edits_that_load(session, EDITS, &random), 1, EDITS - 1);
        session_close(session);
    }
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_point_written_in_slices_is_the_game_at_its_last_tick),
        SCRATCH_TEST(edited_closures_and_coroutines_do_no_harm),
    };
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
