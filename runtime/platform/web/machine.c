/* The page's script lays out the files, in memory: the game in /game, as though it were packed
 * beside /troupe, and the tools' fonts in /fonts. */
#include "base/memory.h"
#include "platform/platform.h"

#include <emscripten.h>

const char *system_name(void) {
    return "the web";
}

char *path_of_program(void) {
    return memory_copy_text("/troupe");
}

const char *path_for_player(const char *user_folder) {
    (void)user_folder;
    return "the Files menu, which shows when the mouse moves";
}

char *system_font_path(SystemFont font) {
    static const char *const NAMES[] = {"plain", "bold", "code"};
    Buffer path = {0};
    buffer_printf(&path, "/fonts/%s.ttf", NAMES[font]);
    if (!disk_is_file(path.bytes)) buffer_free(&path);
    return path.bytes;
}

/* The page finds that out, and sets TROUPE_RENDERER. */
bool system_may_have_graphics_card(void) {
    return false;
}

void system_place_text_field(bool is_wanted, int x, int y, int height) {
    EM_ASM(if (Module.placeTextField) Module.placeTextField($0, $1, $2, $3), is_wanted, x, y,
           height);
}
