#include "bindings/api/api.h"
#include "bindings/api/l_locale.h"

void open_engine_tables(lua_State *L) {
    /* The simulation. */
    open_physics(L);

    /* What the player sees, hears and touches. */
    open_draw(L);
    open_audio(L);
    open_input(L);
    open_camera(L);
    open_window(L);

    /* What outlasts a run. */
    open_settings(L);
    open_locale(L);

    /* Packages. */
    open_assets(L);
    open_mods(L);
}

void extend_world_table(lua_State *L) {
    open_saves(L);
}
