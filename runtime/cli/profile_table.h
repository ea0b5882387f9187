/* What --profile prints. */
#pragma once
#include "base/profile.h"

void profile_table_print(const Profile *profile); /* to stdout, the costliest row first */
