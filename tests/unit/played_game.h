/* Whole games, for the tests of saves, replays and rewind to play. */
#pragma once
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "session/session.h"

#define SAMPLE "."
#define SMALL_GAME "tests/games/saves"

int rounds(int usual); /* TROUPE_FUZZ=100 makes every random test that many times longer */
char *sample_level(size_t turn); /* takes turns among the sample's levels; the caller frees it */

Session *open_game(const char *game, TimelineOptions timeline, uint64_t seed);
Session *start_game(const char *game, TimelineOptions timeline, uint64_t seed, const char *level);
void close_game(Session *session); /* it must have had no error */

typedef struct {
    Random random;
    InputFrame frame;
} Masher;

void play(Session *session, Masher *masher, int ticks);   /* with random input */
void idle(Session *session, int ticks, const char *held); /* that action, or none for NULL */
void evaluate(Session *session, const char *source);
void go_back(Session *session, double seconds);
