/* The flat tables and `rejects` of an update. They need no state, so only the days that changed are read for them. */
#ifndef GA4_JOB_UPDATE_UPDATE_FLAT_H
#define GA4_JOB_UPDATE_UPDATE_FLAT_H

#include "job/update/plan.h"

/* Whether `update_flat_day` reads its day. */
bool reads_for_flat_tables(const Job *job, const ExportDay *day);

/* The partitions take the export's date, whatever each event's own says. */
ga4_status update_flat_day(Partitions *partitions, const ExportDay *day);

#endif
