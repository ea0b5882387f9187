#include "files/builtin.h"

__asm__(".section .rodata\n"
        ".global BUILTIN_ZIP, BUILTIN_ZIP_END\n"
        "BUILTIN_ZIP:\n"
        ".incbin \"" TROUPE_BUILTIN_ZIP "\"\n"
        "BUILTIN_ZIP_END:\n"
        ".previous\n");
