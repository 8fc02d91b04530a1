/* What the fuzz targets share. */
#ifndef GA4_FUZZ_H
#define GA4_FUZZ_H

#include "base/buffer.h"
#include "base/error.h"
#include "support/digest.h"

extern const Memory MALLOC;

/* Each target defines this. The bytes end where their allocation does. */
void fuzz(Text input);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

_Noreturn void fuzz_fail(const char *what, const char *file, int line);
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
/* For a function that describes a fault, or gives NULL. */
#define REQUIRE_NO(fault) ((fault) ? fuzz_fail(fault, __FILE__, __LINE__) : (void)0)

/* Not empty, and safe to print. */
void require_message(const char *message);

/* Takes what stands before the first `separator`, or everything, off the front. */
Text take_until(Text *input, char separator);

/* The configuration of examples/multi-brand, which uses most features, and the first day of its events. */
ga4_config *example_config(void);
Text example_events(void);

/* A configuration in which every file named has these contents. */
ga4_config *config_reading(Text contents);

/* A pipeline with every table going into the digest, and one, chosen by `choice`, into a file format too. */
ga4_pipeline *digesting_pipeline(const ga4_config *config, Digest *digest, size_t choice);

/* The tables of these bytes, pushed `step` at a time. */
Digest digest_of_pushes(const ga4_config *config, Text input, size_t step);

/* Runs the example's events under this configuration. */
void run_example_with(const ga4_config *config);

#endif
