/* What --profile prints. */
#pragma once
#include "world/profile.h"

void profile_table_print(const Profile *profile); /* to stdout, the costliest row first */
