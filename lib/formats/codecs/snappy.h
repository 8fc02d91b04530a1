/* Snappy's raw format, as Parquet pages and Avro blocks use it. */
#ifndef GA4_FORMATS_CODECS_SNAPPY_H
#define GA4_FORMATS_CODECS_SNAPPY_H

#include "formats/codecs/flow.h"

/* Appends the compressed form of `input`, which is under 4 GiB. */
void snappy_compress(const Buffer *input, Buffer *out);

/* Decodes all the input, or with FLOW_NEEDS_ROOM none of it. A length that the input is too short for is not believed.
 */
FlowStop snappy_decode(Flow *flow);

#endif
