/* What Linux and Windows do alike, and a page does otherwise. */
#include "platform/platform.h"

const char *path_for_player(const char *user_folder) {
    return user_folder;
}

void system_place_text_field(bool is_wanted, int x, int y, int height) {
    (void)is_wanted, (void)x, (void)y, (void)height;
}

int process_run_frames(FrameLoop frames) {
    for (double next_at = 0; frames.frame(frames.context, &next_at); next_at = 0)
        if (next_at > 0) clock_sleep(next_at - clock_seconds());
    return frames.finish(frames.context);
}
