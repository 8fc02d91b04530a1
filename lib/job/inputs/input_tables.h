/* Which inputs are the parts of one table, and whether two tables turn out to hold the same events. */
#ifndef GA4_JOB_INPUTS_INPUT_TABLES_H
#define GA4_JOB_INPUTS_INPUT_TABLES_H

#include "job/inputs/inputs.h"

/* Named as a table or as a numbered part of one, and not as someone's copy might be. */
bool has_regular_name(const Input *input);

/* Gives each input the number of its table. */
ga4_status number_tables(Job *job, Inputs *inputs);

/* Gives them a sample to share, if their names leave open whether they overlap. */
ga4_status watch_for_overlaps(Job *job, Inputs *inputs);

#endif
