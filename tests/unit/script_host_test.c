/* What the window asks of the script host: completion, descriptions, and problems that go when they
 * are fixed. */
#include "bindings/bindings.h"
#include "scratch_content.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static Session *open_game(Scratch *scratch, const char *script) {
    scratch_write(scratch, "actors/rat.xml", "<Actor type='Rat'><Mover/><Rat/></Actor>");
    scratch_write(scratch, "scripts/rat.lua", script);
    Session *session = session_open(
        &(SessionOptions){.content.game = scratch->folder, .create_host = bindings_create});
    assert_non_null(session);
    session->diagnostics.stream = NULL;
    return session;
}

static const char *evaluate(Scratch *scratch, Session *session, const char *line) {
    buffer_truncate(&scratch->text, 0);
    assert_true(session_evaluate(session, "console", line, &scratch->text));
    return buffer_text(&scratch->text);
}

static void save(Scratch *scratch, Session *session, const char *name, const char *text) {
    scratch_write(scratch, name, text);
    const char *path = scratch_path(scratch, name);
    session_reload(session, &path, 1);
}

static void completes_chains_of_names(void **state) {
    static const char *const CASES[][2] = {
        {"wor", "world\n"},
        {"x = 1 + world.gr", "gravity\n"},
        {"world.t", "tagged\ntick\ntime\ntime_scale\n"},
        {"world.data.sc", "score\n"},
        {"rat.s", "speed\nsqueak\n"},
        {"'a'..rat.actor:set_", "set_facing\nset_position\n"},
        {"mover:dr", "drop_through\n"},
        {"mover.v", "vx\nvy\n"},
        {"world.find('x'):al", "alive\n"},
        {"nothing.at.all", ""},
        {"world.nothing.", ""},
    };
    Scratch *scratch = *state;
    Session *session =
        open_game(scratch, "component 'Rat' { props = { speed = 1 } }.squeak = print");
    evaluate(scratch, session, "rat = world.spawn('Rat'):get('Rat') world.data.score = 1");
    evaluate(scratch, session, "mover = rat.actor:get('Mover')");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        buffer_truncate(&scratch->text, 0);
        session->scripts->complete(session->scripts, CASES[i][0], &scratch->text);
        assert_string_equal(buffer_text(&scratch->text), CASES[i][1]);
    }
    session_close(session);
}

static void describes_where_a_run_waits(void **state) {
    Scratch *scratch = *state;
    Session *session = open_game(
        scratch,
        "local Rat = component 'Rat' {} "
        "Rat.states = { initial = 'nap', nap = { run = function() wait_for('poke') end } }");
    evaluate(scratch, session, "world.spawn('Rat')");
    ComponentType *type = world_find_type(session->world, "Rat");
    Component *rat = type_instances(type)->items[0].component;
    buffer_truncate(&scratch->text, 0);
    type->hooks.describe(type->context, rat, &scratch->text);
    assert_string_equal(scratch->text.bytes,
                        "waiting for = poke\nwaiting at = scripts/rat.lua:1\n");
    assert_string_equal(type->hooks.state_name(type->context, rat), "nap");
    session_close(session);
}

static void retracts_what_is_fixed(void **state) {
    static const char FAULTY[] = "component 'Rat' {}.update = function() require('lib').bite() end";
    Scratch *scratch = *state;
    scratch_write(scratch, "scripts/lib.lua", "return { bite = function() error('no') end }");
    Session *session = open_game(scratch, FAULTY);
    const Diagnostics *diagnostics = &session->diagnostics;
    evaluate(scratch, session, "world.spawn('Rat')");
    session_tick(session, (InputFrame){0});
    assert_int_equal(diagnostics->current.count, 1);
    save(scratch, session, "scripts/lib.lua", "return {");
    assert_int_equal(diagnostics->current.count, 2);
    save(scratch, session, "scripts/lib.lua", "return { bite = function() BITTEN = true end }");
    session_tick(session, (InputFrame){0});
    assert_int_equal(diagnostics->current.count, 0);
    assert_string_equal(evaluate(scratch, session, "BITTEN"), "true");
    session_close(session);
}

static void an_old_step_is_never_drawn_again(void **state) {
    Scratch *scratch = *state;
    Session *session = open_game(scratch, "component 'Rat' {}");
    World *world = session->world;
    evaluate(scratch, session, "world.gravity = 0 world.spawn('Rat', 0, 0, { name = 'rat' })");
    world_tick(world, &(InputFrame){0});
    Position *position = position_find(world, world_find(world, "rat"));
    position_move(world, position, 10, 0);
    assert_true(position_blended(world, position, 0.5).x == 5);
    for (int tick = 0; tick <= UINT16_MAX + 1; tick++) {
        world_tick(world, &(InputFrame){0});
        assert_true(position_blended(world, position, 0.5).x == 10);
    }
    session_close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(completes_chains_of_names),
        SCRATCH_TEST(an_old_step_is_never_drawn_again),
        SCRATCH_TEST(describes_where_a_run_waits),
        SCRATCH_TEST(retracts_what_is_fixed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
