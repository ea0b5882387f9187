#include "levels/decompress.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };

Decompressed decompress_zlib(Packed packed, void *bytes, size_t size) {
    z_stream stream = {
        .next_in = packed.bytes, .avail_in = packed.size, .next_out = bytes, .avail_out = size};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) return DECOMPRESSED_DAMAGED;
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END) return stream.avail_out ? DECOMPRESSED_LESS : DECOMPRESSED_EXACTLY;
    if (status != Z_BUF_ERROR) return DECOMPRESSED_DAMAGED;
    return stream.avail_in ? DECOMPRESSED_MORE : DECOMPRESSED_TRUNCATED;
}

Decompressed decompress_zstd(Packed packed, void *bytes, size_t size) {
    size_t result = ZSTD_decompress(bytes, size, packed.bytes, packed.size);
    switch (ZSTD_getErrorCode(result)) {
    case ZSTD_error_no_error: return result < size ? DECOMPRESSED_LESS : DECOMPRESSED_EXACTLY;
    case ZSTD_error_dstSize_tooSmall: return DECOMPRESSED_MORE;
    case ZSTD_error_srcSize_wrong: return DECOMPRESSED_TRUNCATED;
    default: return DECOMPRESSED_DAMAGED;
    }
}

const char *decompressed_fault(Decompressed result) {
    switch (result) {
    case DECOMPRESSED_LESS: return "holds less than";
    case DECOMPRESSED_MORE: return "holds more than";
    case DECOMPRESSED_TRUNCATED: return "is cut short before the end of";
    default: return "is damaged, and does not give";
    }
}
