/* What LeakSanitizer must not blame on Troupe: memory that SDL's dependencies keep until exit. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

const char *__lsan_default_suppressions(void) {
    return "leak:libdbus-1.so\nleak:_dri.so\nleak:libEGL_mesa.so\nleak:libGLX_mesa.so\n";
}

/* An OpenGL driver that was unloaded would have no name to be excused by. */
int dlclose(void *library);
int dlclose(void *library) {
    (void)library;
    return 0;
}

const char *__lsan_default_options(void);
const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
#endif
