/* A zip that holds one file, as banks and ad platforms hand out their reports. */
#ifndef GA4_FORMATS_CODECS_ZIP_H
#define GA4_FORMATS_CODECS_ZIP_H

#include "base/buffer.h"
#include "base/error.h"

bool is_zip_of_one_file(Text bytes);

/* Of such a zip, into an empty buffer. Fails as `decompress_block` does. */
ga4_status unzip_only_file(Text zip, size_t most, Buffer *out, Error *error);

#endif
