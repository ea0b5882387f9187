/* Writes the resource section of a Windows program. */
#pragma once
#include "cli/pack/windows_program.h"

/* Fills an empty buffer. `address` is where the section will be loaded. */
void windows_resources_write(const WindowsBrand *brand, uint64_t address, Buffer *section);
