/* The files that a job reads: finding them, and choosing one copy of each day. */
#ifndef GA4_JOB_INPUTS_INPUTS_H
#define GA4_JOB_INPUTS_INPUTS_H

#include "input/origin.h"
#include "job/inputs/export_name.h"
#include "job/job.h"

typedef enum { INPUT_FILE, INPUT_PIPE, INPUT_STANDARD, INPUT_FEED } InputKind;

typedef struct {
    const char *path;  /* as the user would write it */
    Text folder;       /* resolved */
    Text table_folder; /* the same, above any folders named column=value */
    Text property;     /* null if the path names none */
    ExportName name;
    InputKind kind;
    int brand;
    int table; /* the same for the parts of one table */
    OverlapSample *sample;
    bool was_named; /* itself, not by a folder that holds it */
    bool is_passed_over;
    int64_t size;
    uint64_t times; /* of its last changes, mixed */
    uint64_t device, inode;
} Input;

typedef ARRAY(Input) Inputs;

/* Lists every file under the job's inputs, or with none under each brand's `exports`. Texts are in the scratch arena.
 */
ga4_status find_inputs(Job *job, Inputs *inputs);

/* The same for `update`: a brand's folder may be missing, and `judge` says whether its failure ends the search. */
typedef ga4_status (*BrandVerdict)(void *context, int brand, ga4_status status);
ga4_status find_exports(Job *job, Inputs *inputs, BrandVerdict judge, void *context);

/* Keeps the files to read, by brand and date with the undated ones last, and says what it passed over. */
ga4_status choose_inputs(Job *job, Inputs *inputs);

/* What the source of this input is to know of it. */
Origin input_origin(const Input *input);

/* Once they have been read: refuses chosen inputs that held the same events. */
ga4_status refuse_overlaps(Job *job, const Input *inputs, size_t count);

#endif
