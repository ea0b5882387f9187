#include "session/pacer.h"

#include "world/world.h"

#include <math.h>

#define LONGEST_FRAME 0.1
#define SMOOTHING 0.03

static double smooth(Pacer *pacer, double seconds) {
    if (pacer->usual_frame == 0) pacer->usual_frame = seconds;
    pacer->unspent += seconds;
    double surplus = pacer->unspent - pacer->usual_frame;
    bool steady = fabs(surplus) < pacer->usual_frame * 0.75;
    double step =
        steady ? pacer->usual_frame + surplus * SMOOTHING * 3 : greater(pacer->unspent, 0);
    pacer->usual_frame +=
        (lesser(seconds, pacer->usual_frame * 2) - pacer->usual_frame) * SMOOTHING;
    pacer->unspent -= step;
    return step;
}

int pacer_advance(Pacer *pacer, double seconds, double speed) {
    pacer->blend += smooth(pacer, lesser(seconds, LONGEST_FRAME)) * speed * TICKS_PER_SECOND;
    double ticks = floor(pacer->blend);
    pacer->blend -= ticks;
    return (int)ticks;
}
