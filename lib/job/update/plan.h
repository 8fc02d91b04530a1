/* What an update has to do for one brand: its exports held against the manifest. */
#ifndef GA4_JOB_UPDATE_PLAN_H
#define GA4_JOB_UPDATE_PLAN_H

#include "base/date.h"
#include "job/inputs/inputs.h"
#include "job/update/manifest.h"
#include "users/horizons.h"

#define NEVER_DATE INT32_MAX

typedef struct {
    DayRecord record;
    const Input *files; /* null if the export is gone */
    size_t file_count;
    bool is_changed;
} ExportDay;

/* Where the derived tables are computed from. */
typedef struct {
    const CheckpointRecord *checkpoint; /* null: from the exports alone */
    int32_t first_read;                 /* the exports from this date on are read */
    int32_t horizon;                    /* the rows from this date on can be computed */
    int32_t first_row;                  /* and from this one on must be, whatever the exports hold */
} Start;

typedef struct {
    Settings settings; /* the job's, narrowed to this brand, so that no other brand has a say in its checkpoints */
    BrandRecord *record;
    ARRAY(ExportDay) days; /* every date that has or had an export */
    ARRAY(SpendRecord) spend;
    uint64_t rules;
    int32_t first_open_date;
    int32_t next_day;     /* that of the checkpoint to write */
    int32_t exports_from; /* the earliest date whose export changed, or NEVER_DATE */
    int32_t rows_from;    /* the earliest date whose rows change for another reason, or NEVER_DATE */
    bool has_work, has_new_stamps, has_new_rules;
    Start start;
} Plan;

/* `files` are the brand's, as `choose_inputs` left them. Free the plan whatever the status. */
ga4_status plan_brand(Job *job, const Manifest *manifest, int brand, int32_t as_of, Input *files, size_t count,
                      Plan *plan);

/* Chooses `start`, or refuses if an export that it would need is missing. */
ga4_status plan_start(Job *job, const Manifest *manifest, Plan *plan);

/* Enters what was read into the brand's record. */
ga4_status plan_record(Job *job, const Plan *plan);

void plan_free(Job *job, Plan *plan);

static inline int32_t last_export_date(const Plan *plan) {
    return plan->days.count ? plan->days.items[plan->days.count - 1].record.date : NO_DATE;
}

#endif
