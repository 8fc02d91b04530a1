#include "config/csv_file.h"

#include "formats/codecs/zip.h"

static const Node *file_node(Loader *loader, const Node *entry) {
    return entry->kind == NODE_SCALAR ? entry : required_member(loader, entry, "file");
}

const char *csv_path(Loader *loader, const Node *entry) {
    return read_path(loader, file_node(loader, entry));
}

static ga4_status load(Loader *loader, CsvFile *file, Error *error) {
    TRY(loader->read_file(file->path, MAX_CSV_SIZE, &file->bytes, error));
    if (!is_zip_of_one_file(buffer_text(&file->bytes))) return GA4_OK;
    Buffer zip = file->bytes;
    file->bytes = (Buffer){.memory = zip.memory};
    ga4_status status = unzip_only_file(buffer_text(&zip), MAX_CSV_SIZE, &file->bytes, error);
    buffer_free(&zip);
    return status == GA4_OK ? GA4_OK : fail(error, status, "%s: %s", file->path, error->message);
}

bool csv_file_open(Loader *loader, const Node *entry, const char *path, CsvFile *file, CsvField *fields, size_t count) {
    const Memory *memory = &loader->settings->memory;
    *file = (CsvFile){.bytes.memory = memory, .node = file_node(loader, entry), .path = path};
    Spelling spelling = {(DecimalMark)read_choice(loader, node_member(entry, "decimal"), "auto, point, comma"),
                         (DateOrder)read_choice(loader, node_member(entry, "date_order"), "auto, dmy, mdy")};
    Error cause;
    if (loader_ok(loader) && load(loader, file, &cause) != GA4_OK) {
        refuse_with(loader, file->node, &cause);
    }
    return loader_ok(loader) && csv_open(&file->csv, memory, buffer_text(&file->bytes), spelling, fields, count);
}

void csv_file_close(Loader *loader, CsvFile *file) {
    Error *error = &file->csv.error;
    if (error->status != GA4_OK) {
        fail(error, error->status, "%s: %s", file->path, error->message);
        refuse_with(loader, file->node, error);
    }
    csv_close(&file->csv);
    buffer_free(&file->bytes);
}
