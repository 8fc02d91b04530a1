/* Parts: the totals of one pipeline, in a form that another can add to its own. */
#ifndef GA4_ENGINE_SCHEDULE_PARTS_H
#define GA4_ENGINE_SCHEDULE_PARTS_H

#include <ga4/pipeline.h>

typedef struct {
    ga4_write_fn callback; /* null unless the pipeline hands its totals over */
    void *context;
} PartTaker;

/* Gives all that the store of sums holds to the pipeline's PartTaker. */
ga4_status parts_hand_over(ga4_pipeline *pipeline);

#endif
