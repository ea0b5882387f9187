#include "files/builtin.h"

const unsigned char BUILTIN_ZIP[] = {
#include "builtin_zip.inc"
};
const size_t BUILTIN_ZIP_SIZE = sizeof BUILTIN_ZIP;
