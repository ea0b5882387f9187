#include "media/system_language.h"

#include <SDL.h>
#include <stdbool.h>

const char *system_language(LanguageCode *code) {
    SDL_Locale *wanted = SDL_GetPreferredLocales();
    /* A language's code has two or three letters, unlike C and POSIX. */
    size_t length = wanted && wanted->language ? SDL_strlen(wanted->language) : 0;
    bool is_language = length == 2 || length == 3;
    if (is_language)
        SDL_snprintf(code->text, sizeof code->text, "%s%s%s", wanted->language,
                     wanted->country ? "_" : "", wanted->country ? wanted->country : "");
    SDL_free(wanted);
    return is_language ? code->text : NULL;
}
