/* An edit with an error changes nothing. So while a reload runs a script, what its top level can
 * reach is noted, and is put back if the script fails. */
#pragma once
#include "bindings/script/loader.h"

/* `edited`: the file itself has changed, and not only a module that it requires. */
void undo_begin(Host *host, Script *script, bool edited);
void undo_end(Host *host, Script *script); /* goes back if it `failed` */
