#include "platform/windows/system.h"

const char *system_name(void) {
    return "Windows";
}

char *system_font_path(SystemFont font) {
    static const char *const NAMES[] = {"segoeui", "segoeuib", "consola"};
    const char *windows = process_variable("WINDIR");
    Buffer path = {0};
    buffer_printf(&path, "%s/Fonts/%s.ttf", windows ? windows : "C:/Windows", NAMES[font]);
    path_adopt(path.bytes);
    if (!disk_is_file(path.bytes)) buffer_free(&path);
    return path.bytes;
}

bool system_may_have_graphics_card(void) {
    return true;
}

void system_quiet_sound_driver(void) {
}
