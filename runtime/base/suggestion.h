/* Finds the name that a misspelt one was meant to be. Offer it each candidate, then append
 * `suggestion_text` to the message: it is " (did you mean 'speed'?)", or empty. */
#pragma once
#include <stddef.h>

enum { SUGGESTION_MAX_LENGTH = 80 };

typedef struct {
    const char *wrong; /* the only field to set */
    size_t distance;
    char best[SUGGESTION_MAX_LENGTH + 1];
    char text[SUGGESTION_MAX_LENGTH + 32];
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);
const char *suggestion_text(Suggestion *suggestion);
