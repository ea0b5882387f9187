/* What LeakSanitizer must not blame on Troupe: memory that SDL's dependencies keep until exit. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

const char *__lsan_default_suppressions(void) {
    /* An OpenGL driver is unloaded by then, so it has no name. */
    return "leak:libdbus-1.so\nleak:<unknown module>\n";
}

const char *__lsan_default_options(void);
const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
#endif
