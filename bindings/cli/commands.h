/* The subcommands. Each returns an exit status, and has complained unless it is 0. */
#ifndef GA4_CLI_COMMANDS_H
#define GA4_CLI_COMMANDS_H

#include "options.h"

#include <ga4/job.h>

/* `run` and `update`. */
int do_job(const Options *options, const ga4_config *config);
int do_forget(const Options *options, const ga4_config *config);
int do_classify(const Options *options, const ga4_config *config);
int do_schema(const Options *options, const ga4_config *config);

#endif
