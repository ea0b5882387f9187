#include "bindings/testing/testing.h"

#include "bindings/save/script_data.h"
#include "bindings/script/faults.h"
#include "bindings/script/loader.h"
#include "bindings/testing/tester.h"
#include "session/mod_choices.h"

#include <string.h>

/* Upvalue: the file's list, which holds a name and then a function for each test. */
static int l_test(lua_State *L) {
    luaL_checktype(L, 1, LUA_TSTRING);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_settop(L, 2);
    lua_Integer count = (lua_Integer)lua_rawlen(L, lua_upvalueindex(1));
    lua_rawseti(L, lua_upvalueindex(1), count + 2);
    lua_rawseti(L, lua_upvalueindex(1), count + 1);
    return 0;
}

/* ---- What the game reports during a test is the test's own ---- */

static Diagnostics begin_listening(Session *session) {
    Diagnostics outer = session->diagnostics;
    session->diagnostics = (Diagnostics){0};
    return outer;
}

static bool mentions(const Diagnostic *diagnostic, const char *text) {
    Source source = diagnostic->source;
    Buffer whole = {0};
    buffer_printf(&whole, "%s:%d: error: %s\n%s", source.file ? source.file : "troupe", source.line,
                  diagnostic->message, diagnostic->detail ? diagnostic->detail : "");
    bool found = strstr(whole.bytes, text) != NULL;
    buffer_free(&whole);
    return found && diagnostic->severity == SEVERITY_ERROR;
}

static bool is_expected(const Tester *tester, const Diagnostic *diagnostic) {
    array_each (text, &tester->expected_errors)
        if (mentions(diagnostic, *text)) return true;
    return false;
}

static void report_unmet(const Tester *tester, const Diagnostics *heard, Diagnostics *causes,
                         Source source) {
    array_each (text, &tester->expected_errors) {
        bool met = false;
        array_each (diagnostic, &heard->current)
            met = met || mentions(diagnostic, *text);
        if (!met) report_error(causes, source, "no error with '%s' was reported", *text);
    }
}

/* Keeps in `causes` the errors that fail the test, and passes the warnings on. */
static void end_listening(const Tester *tester, Diagnostics outer, Diagnostics *causes,
                          Source source) {
    Session *session = tester->host->bound.session;
    Diagnostics heard = session->diagnostics;
    session->diagnostics = outer;
    bool any_errors = false;
    array_each (diagnostic, &heard.current) {
        any_errors = any_errors || diagnostic->severity == SEVERITY_ERROR;
        diagnostic->topic = NULL;
        if (diagnostic->severity != SEVERITY_ERROR)
            diagnostics_add(&session->diagnostics, *diagnostic);
        else if (!is_expected(tester, diagnostic))
            diagnostics_add(causes, *diagnostic);
    }
    if (heard.errors && !any_errors && !tester->expected_errors.count)
        report_error(causes, source, "an error was reported before a load or a new level");
    report_unmet(tester, &heard, causes, source);
    diagnostics_free(&heard);
}

/* ---- Running ---- */

static void print_outcome(TestRun *run, Name file, const char *name, Diagnostics *causes) {
    printf("%s %s: %s\n", causes->errors ? "FAIL" : "ok  ", file, name);
    Diagnostics printer = {.stream = stderr};
    array_each (cause, &causes->current)
        diagnostics_add(&printer, *cause);
    if (causes->errors)
        run->failed++;
    else
        run->passed++;
    diagnostics_free(&printer);
    diagnostics_free(causes);
}

/* Calls the function on top, with `t` if it is a test's. `causes` takes what goes wrong. */
static void call_listening(Host *host, Script *script, bool is_test, Diagnostics *causes) {
    Session *session = host->bound.session;
    lua_State *L = host_state(host);
    Source source = function_source(L, -1, (Source){script->label});
    Diagnostics outer = begin_listening(session);
    Tester tester = {host};
    tester_begin(&tester);
    if (!is_test) lua_pop(L, 1);
    script_open(host, script);
    const VmFault *fault = vm_call(L, is_test, 0);
    if (fault) fault_report(host, causes, fault, source);
    script_close(host, script, fault != NULL);
    session_settle(session);
    end_listening(&tester, outer, causes, source);
    tester_end(&tester);
}

/* Leaves the list of its tests on the stack. */
static void declare_tests(Host *host, const File *file, Script *script, Diagnostics *causes) {
    lua_State *L = host_state(host);
    lua_newtable(L);
    int list = lua_gettop(L);
    push_environment(L, file->package);
    lua_pushliteral(L, "test");
    lua_pushvalue(L, list);
    lua_pushcclosure(L, l_test, 1);
    lua_rawset(L, -3);

    Buffer text = {0};
    if (files_read(host->bound.world->content->files, file, &text)) {
        const VmFault *fault = vm_load(L, -1, file->label, buffer_text(&text), text.size);
        if (fault) {
            fault_report(host, causes, fault, (Source){file->label});
        } else {
            baselines_use_code(host, file->label, baselines_add_code(host, file->label));
            call_listening(host, script, false, causes);
        }
    }
    buffer_free(&text);
    lua_settop(L, list);
}

/* A test may have turned mods on or changed their settings, which the next must not inherit. */
static void start_afresh(Session *session, uint64_t seed) {
    session_forget_mod_choices(session);
    session_reset(session, seed);
    if (!session->reload_wanted) return;
    session_settle(session);
    session_reset(session, seed);
}

static void run_tests(Host *host, Script *script, TestRun *run) {
    lua_State *L = host_state(host);
    int list = lua_gettop(L);
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) == LUA_TSTRING; i += 2) {
        const char *name = lua_tostring(L, -1);
        if (!run->filter || strstr(name, run->filter) || strstr(script->label, run->filter)) {
            Diagnostics causes = {0};
            start_afresh(host->bound.session, run->seed);
            host->bound.session->quit = false;
            lua_rawgeti(L, list, i + 1);
            call_listening(host, script, true, &causes);
            print_outcome(run, script->label, name, &causes);
        }
        lua_settop(L, list);
    }
}

void testing_run_file(Session *session, const File *file, TestRun *run) {
    Host *host = CONTAINER_OF(session->scripts, Host, hooks);
    lua_State *L = host_state(host);
    int top = lua_gettop(L);
    host->testing = true;
    Script *script = loader_open_script(host, file->package, file->label);
    Diagnostics causes = {0};
    start_afresh(session, run->seed);
    baselines_begin(host);
    declare_tests(host, file, script, &causes);
    baselines_end(host);
    if (causes.errors)
        print_outcome(run, file->label, "the file itself", &causes);
    else
        run_tests(host, script, run);
    lua_settop(L, top);
    start_afresh(session, run->seed);
    script_remove(host, script);
    types_settle(host);
    types_publish(host);
}
