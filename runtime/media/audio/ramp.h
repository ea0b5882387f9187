/* A volume that moves evenly to its target. */
#pragma once
#include "base/geometry.h"

typedef struct {
    double value, target;
    double seconds_left;
} Ramp;

/* Asking again for the same target does not put off the arrival. */
static inline void ramp_aim(Ramp *ramp, double target, double seconds) {
    ramp->seconds_left = target == ramp->target ? lesser(ramp->seconds_left, seconds) : seconds;
    ramp->target = target;
}

static inline double ramp_advance(Ramp *ramp, double seconds) {
    if (seconds >= ramp->seconds_left) {
        *ramp = (Ramp){ramp->target, ramp->target, 0};
    } else {
        ramp->value += (ramp->target - ramp->value) * seconds / ramp->seconds_left;
        ramp->seconds_left -= seconds;
    }
    return ramp->value;
}
