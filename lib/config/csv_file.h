/* The CSV file that an entry of `lookups`, `spend` or `currency.rates` names. */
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

/* Of the entry's "file", or of an entry that is only a name. */
const char *csv_path(Loader *loader, const Node *entry);

/* The file may be alone in a zip. Always call `csv_file_close`, which also hands the reader's error to the loader. */
bool csv_file_open(Loader *loader, const Node *entry, const char *path, CsvFile *file, CsvField *fields, size_t count);
void csv_file_close(Loader *loader, CsvFile *file);

#endif
