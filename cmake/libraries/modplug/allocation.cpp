// All that libmodplug needs of the C++ run-time library, which Troupe does not link.
#include <stdlib.h>

void *operator new(size_t size) {
    void *block = malloc(size ? size : 1);
    if (!block) abort();
    return block;
}

void *operator new[](size_t size) {
    return operator new(size);
}
void operator delete(void *block) noexcept {
    free(block);
}
void operator delete[](void *block) noexcept {
    free(block);
}
void operator delete(void *block, size_t) noexcept {
    free(block);
}
