/* What `ga4 run` prints at the end. Each figure comes from one table, whichever are written. */
#ifndef GA4_CLI_SUMMARY_H
#define GA4_CLI_SUMMARY_H

#include <ga4/job.h>

typedef struct Summary Summary;

/* `tables` is the value of --tables, or NULL for all. NULL when memory runs out. */
Summary *summary_new(const char *tables);
void summary_free(Summary *summary);

/* A `ga4_start_fn`. */
int summary_subscribe(void *context, ga4_pipeline *pipeline);

void summary_print(Summary *summary, const ga4_config *config, const ga4_job *job);

#endif
