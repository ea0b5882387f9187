#pragma once

typedef struct {
    char text[32];
} LanguageCode;

/* The one that the player's system or browser is set to, such as "pt_BR". NULL if it has none. */
const char *system_language(LanguageCode *code);
