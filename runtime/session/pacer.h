/* Turns real time into ticks. A display shows frames evenly although they are measured unevenly, so
 * the game advances by a smoothed frame time that never drifts from the clock. All zero is a new
 * one. */
#pragma once

typedef struct {
    double usual_frame; /* in seconds, as is the next */
    double unspent;     /* real time that smoothing has held back or lent */
    double blend;       /* how far into the next tick the frame is, from 0 to 1 */
} Pacer;

/* How many ticks to run for a frame that took `seconds`. After a stall the game loses time rather
 * than racing to catch up. */
int pacer_advance(Pacer *pacer, double seconds, double speed);
