#pragma once

/* Shows an error in a window of the system's, and waits until it is closed. It needs no Media. */
void message_box_show(const char *title, const char *text);
