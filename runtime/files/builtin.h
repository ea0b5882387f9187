/* A zip that the build puts inside the binary. It holds the standard library (scripts/std,
 * actors/std, assets/std), bindings/definitions and templates/, under those paths. */
#pragma once

extern const char BUILTIN_ZIP[], BUILTIN_ZIP_END[];
