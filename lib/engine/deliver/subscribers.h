/* The three public kinds of subscriber: rows, Arrow batches and the bytes of a file. */
#ifndef GA4_ENGINE_DELIVER_SUBSCRIBERS_H
#define GA4_ENGINE_DELIVER_SUBSCRIBERS_H

#include "engine/deliver/sinks.h"

#include <ga4/pipeline.h>

ga4_status subscribe_rows(Sinks *sinks, TableId table, ga4_row_fn callback, void *context);
ga4_status subscribe_batches(Sinks *sinks, TableId table, ga4_batch_fn callback, void *context);
ga4_status subscribe_file(Sinks *sinks, TableId table, Format format, ga4_write_fn callback, void *context);

#endif
