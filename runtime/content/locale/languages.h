/* Facts about languages, by codes such as "pl" and "pt_BR". */
#pragma once
#include <stdbool.h>
#include <stdint.h>

bool language_is(const char *code, const char *other); /* ignores case, and takes - for _ */
/* Whether the code is the other, or one of its regions or scripts, as pt_BR is of pt. */
bool language_is_within(const char *code, const char *other);
const char *language_name(const char *code); /* in that language; the code if it is not known */
uint32_t language_sample_letter(const char *code); /* one from its script, or zero */
bool language_is_right_to_left(const char *code);
