/* Rewriting published partitions from their own rows: for new columns, new look-ups, or to erase users. */
#ifndef GA4_JOB_FOLDER_RESTATE_H
#define GA4_JOB_FOLDER_RESTATE_H

#include "job/folder/partitions.h"

typedef struct {
    bool joins_lookups; /* anew, where they have changed */
    /* Every partition is searched for forgotten users, and it is an error if one is damaged or would lose a column.
     * Otherwise only those that were missing and are back are searched, and the rest gives a notice. */
    bool erases;
    const Forgotten *owners; /* as in an Erasure */
} Restating;

/* The tables whose partitions have other columns, or other look-ups, than the settings give. */
TableSet tables_with_new_columns(const Settings *settings, const Manifest *manifest, const BrandRecord *brand);
TableSet tables_with_new_lookups(const Settings *settings, const Manifest *manifest, const BrandRecord *brand);

/* Of the partitions that this job has not computed; then gives each table that has no rows a file with its columns.
 * It is a brand's last round, and enters all changes into its record. */
ga4_status restate_partitions(Partitions *partitions, Restating restating);

#endif
