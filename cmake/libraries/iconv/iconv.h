/* Windows has no iconv, so libxml2 gets musl's, as it does on the web. */
#pragma once
#include <stddef.h>

typedef void *iconv_t;

iconv_t iconv_open(const char *to, const char *from);
size_t iconv(iconv_t converter, char **restrict in, size_t *restrict in_left, char **restrict out,
             size_t *restrict out_left);
int iconv_close(iconv_t converter);
