/* What `troupe check` says of mods that do not know of each other. */
#pragma once
#include "content/content.h"

void check_rival_bindings(Content *content);
