/* Colours as people write them: #f80, #ff8800, #ff880080 or a common name. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

bool color_read(const char *text, uint32_t *color); /* as 0xRRGGBBAA */
