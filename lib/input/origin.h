/* What is known of an input's events from outside it: the columns that its folders stand for, and its table. */
#ifndef GA4_INPUT_ORIGIN_H
#define GA4_INPUT_ORIGIN_H

#include "input/overlap.h"

enum { MAX_FOLDER_COLUMNS = 8, FOLDER_VALUE_SIZE = 256 };

typedef struct {
    FieldId field;
    size_t length;
    char text[FOLDER_VALUE_SIZE];
} FolderColumn;

/* All zeros says nothing. */
typedef struct {
    bool is_needed; /* whether `origin_apply` has anything to do */
    int32_t date;   /* of the column event_date, if that is among them */
    int column_count;
    FolderColumn columns[MAX_FOLDER_COLUMNS];
    OverlapSample *sample; /* NULL unless inputs could overlap */
    int table;
} Origin;

/* Takes the columns from the folders of a file's path, as in "event_date=20260302/platform=WEB/part-0.parquet". */
void origin_of_path(Origin *origin, Text path);
/* The same for the path of a folder, after the columns that it has. */
void origin_add_folders(Origin *origin, Text folder);

/* NO_DATE unless a folder gives one. */
int32_t origin_date(const Origin *origin);

/* Gives a completed event the columns that it lacks, which it borrows, and shows it to the sample. On any thread. */
void origin_apply(const Origin *origin, Event *event);

#endif
