/* For the systems on which a program keeps its own loop. */
#include "platform/platform.h"

int process_run_frames(FrameLoop frames) {
    for (double next_at = 0; frames.frame(frames.context, &next_at); next_at = 0)
        if (next_at > 0) clock_sleep(next_at - clock_seconds());
    return frames.finish(frames.context);
}
