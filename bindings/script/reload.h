/* Runs the scripts that changed, and those that require them. The world then brings the instances
 * up to date, through their `rebase` and `reload` hooks. */
#pragma once
#include "bindings/host.h"

void scripts_reload(Host *host, const FileList *changed);
