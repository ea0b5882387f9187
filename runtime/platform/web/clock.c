#include "platform/platform.h"

#include <emscripten.h>

double clock_seconds(void) {
    return emscripten_get_now() / 1000;
}

void clock_sleep(double seconds) {
    (void)seconds;
}
