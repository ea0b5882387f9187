/* The curves by which a tween goes from 0 to 1. Saves hold their numbers. */
#pragma once

typedef enum {
    EASE_LINEAR,
    EASE_IN,
    EASE_OUT,
    EASE_IN_OUT,
    EASE_SINE,
    EASE_BACK,
    EASE_ELASTIC,
    EASE_BOUNCE
} Ease;

extern const char *const EASE_NAMES[]; /* ends in NULL */

double ease(Ease kind, double t); /* `t` is held between 0 and 1 */
