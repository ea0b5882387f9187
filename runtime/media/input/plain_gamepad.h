/* For a gamepad that SDL does not know. Where its buttons lie cannot be told, but most pads number
 * them alike, and the player can remap the rest. */
#pragma once

void plain_gamepad_map(int device_index); /* does nothing for what has no buttons */
