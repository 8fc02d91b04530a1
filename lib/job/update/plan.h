/* What an update has to do for one brand: its exports, spend and rules held against the manifest. */
#ifndef GA4_JOB_UPDATE_PLAN_H
#define GA4_JOB_UPDATE_PLAN_H

#include "job/finality.h"
#include "job/folder/partitions.h"
#include "job/inputs/inputs.h"
#include "users/horizons.h"

typedef struct {
    DayRecord record;
    const Input *files; /* null if the export is gone */
    size_t file_count;
    bool is_changed; /* it is new, differs from what was read, or is in a backfill */
    bool is_unread;  /* no checkpoint holds any copy of it */
    bool is_newly_left_out;
    TableSet flat_tables; /* to make from it, `rejects` among them */
} ExportDay;

/* Where the derived tables are computed from. */
typedef struct {
    const CheckpointRecord *checkpoint; /* null: from the exports alone */
    int32_t first_read;                 /* the exports from this date on are read, and any that are unread */
    int32_t horizon;                    /* the rows from this date on can be computed */
    int32_t first_row;                  /* and from this one on must be, whatever the exports hold */
    int32_t first_fresh;                /* from this one on they come of no event that was read under earlier rules */
} Start;

typedef struct {
    Settings settings; /* narrowed to this brand */
    BrandRecord *record;
    Inputs files;
    ARRAY(ExportDay) days; /* every date that has or had an export */
    BeforeDaily before_daily;
    ARRAY(SpendRow) spend_rows; /* of the files; `settings.spend` can have more */
    ARRAY(SpendRecord) spend;
    TableSet new_rules; /* the tables that are new, or whose rules are */
    int32_t first_open_date;
    int32_t next_day;         /* that of the checkpoint to write */
    int32_t exports_from;     /* the earliest date whose export should be read again, or NEVER_DATE */
    int32_t rows_from;        /* the earliest date whose rows change for another reason, or NEVER_DATE */
    size_t sound_checkpoints; /* the rest were found damaged */
    bool computes_dates;      /* and so moves the watermark */
    bool has_work;
    bool has_news; /* for the manifest alone */
    Start start;
} Plan;

/* Takes the brand's files out of `found`, but for those dated before `first_date`. The job's settings are the plan's
 * afterwards. Free the plan whatever the status. */
ga4_status plan_brand(KeptFolder *folder, int brand, const Inputs *found, int32_t first_date, Plan *plan);
void plan_free(Job *job, Plan *plan);

/* Chooses `files`, and lists `days`. */
ga4_status list_export_days(Job *job, Plan *plan);

/* Chooses the latest start that reaches `exports_from` and `rows_from`, or else the one that reaches furthest back. */
ga4_status plan_start(Job *job, TableSet tables, Plan *plan);

/* The earliest date whose rows some start can compute. */
int32_t earliest_row_date(TableSet tables, const Plan *plan);

/* Tells the job's pipeline which dates are never final. */
ga4_status note_provisional_days(Job *job, const Plan *plan);

/* NEVER_DATE if checkpoints hold every export. */
int32_t first_unread_date(const Plan *plan);

/* NULL if that date never had an export. */
const ExportDay *export_day(const Plan *plan, int32_t date);

static inline int32_t last_export_date(const Plan *plan) {
    return plan->days.count ? plan->days.items[plan->days.count - 1].record.date : NO_DATE;
}

#endif
