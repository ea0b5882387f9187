/* What Linux and Windows do alike, and a page does otherwise. */
#include "platform/platform.h"

const char *path_for_player(const char *user_folder) {
    return user_folder;
}

int process_run_frames(FrameLoop frames) {
    for (double next_at = 0; frames.frame(frames.context, &next_at); next_at = 0)
        if (next_at > 0) clock_sleep(next_at - clock_seconds());
    return frames.finish(frames.context);
}
