#include "platform/backend.h"

FILE *disk_open_temporary(void) {
    return tmpfile();
}
