#include "base/memory.h"
#include "platform/platform.h"

#include <dlfcn.h>

const char *system_name(void) {
    return "Linux";
}

/* DejaVu, from where the common distributions keep it. */
char *system_font_path(SystemFont font) {
    static const char *const FOLDERS[] = {"truetype/dejavu", "TTF", "dejavu", "truetype"};
    static const char *const NAMES[] = {"Sans", "Sans-Bold", "SansMono"};
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        Buffer path = {0};
        buffer_printf(&path, "/usr/share/fonts/%s/DejaVu%s.ttf", FOLDERS[i], NAMES[font]);
        if (disk_is_file(path.bytes)) return path.bytes;
        buffer_free(&path);
    }
    return NULL;
}

bool system_may_have_graphics_card(void) {
    return disk_has("/dev/dri") || disk_has("/dev/nvidiactl") || disk_has("/dev/dxg");
}

typedef void AlsaErrorHandler(const char *, int, const char *, int, const char *, ...);

static void ignore_alsa_error(const char *file, int line, const char *function, int error,
                              const char *format, ...) {
    (void)file, (void)line, (void)function, (void)error, (void)format;
}

/* The library stays open, so that SDL finds the same copy, handler and all. */
void system_quiet_sound_driver(void) {
    void *alsa = dlopen("libasound.so.2", RTLD_LAZY);
    int (*set_handler)(AlsaErrorHandler *) = alsa ? dlsym(alsa, "snd_lib_error_set_handler") : NULL;
    if (set_handler) set_handler(ignore_alsa_error);
}
