/* The CSV file that an entry of `lookups` or `spend` names. */
#ifndef GA4_CONFIG_CSV_FILE_H
#define GA4_CONFIG_CSV_FILE_H

#include "config/loader.h"
#include "formats/csv/csv.h"

/* The keys of the entry that are read here. */
#define CSV_FILE_KEYS "file, decimal, date_order"

typedef struct {
    Csv csv;
    Buffer bytes;
    const Node *node;
    const char *path;
} CsvFile;

/* Always call `csv_file_close`, which also hands the reader's error to the loader. */
bool csv_file_open(Loader *loader, const Node *entry, CsvFile *file, CsvField *fields, size_t count);
void csv_file_close(Loader *loader, CsvFile *file);

#endif
