/* `breakpoint()`: a stop that is written in the script, for those with an editor or without. */
#include "bindings/console/console.h"

static void show_place(lua_State *L) {
    Session *session = bound_session(L);
    Source source = caller_source(L);
    Buffer locals = {0};
    describe_locals(L, L, source, &locals);
    Diagnostic note = {SEVERITY_NOTE, source, "breakpoint", .locals = buffer_text(&locals)};
    bool has_panel = session->observer.context;
    if (has_panel) {
        note.message = "breakpoint; F3 plays on, and F4 runs one tick";
        note.topic = names_intern(session->names, BREAKPOINT_TOPIC);
        session->frozen = true;
    }
    diagnostics_add(&session->diagnostics, note);
    buffer_free(&locals);
}

static int l_breakpoint(lua_State *L) {
    const Session *session = bound_session(L);
    if (vm_break(L) || !session->content->game.developer_tools) return 0;
    if (!session->is_silent) show_place(L);
    return 0;
}

void open_breakpoint(lua_State *L) {
    lua_pushcfunction(L, l_breakpoint);
    vm_share(L, "breakpoint");
}
