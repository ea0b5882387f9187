/* A zip that the build puts inside the binary. It holds the standard library (scripts/std,
 * actors/std, assets/std), bindings/definitions and templates/, under those paths. */
#pragma once
#include <stddef.h>

extern const unsigned char BUILTIN_ZIP[];
extern const size_t BUILTIN_ZIP_SIZE;
