/* Any bytes as Parquet: as a flat table, and through a whole pipeline. */
#include "base/file.h"
#include "base/utf8.h"
#include "formats/parquet/flat_reader.h"
#include "formats/parquet/footer_reader.h"
#include "fuzz.h"

#include <unistd.h>

/* A few bytes can stand for any number of equal rows, each of which takes its time. */
enum { MOST_ROWS = 300 };

static void read_flat(int descriptor) {
    FlatReader *reader;
    const FlatCell *row = NULL;
    Error error;
    int64_t rows = 0;
    ga4_status status = flat_reader_open(&MALLOC, descriptor, &reader, &error);
    for (; status == GA4_OK && (status = flat_reader_next(reader, &row, &error)) == GA4_OK && row; rows++) {
        for (int i = 0; i < flat_reader_columns(reader); i++)
            REQUIRE(row[i].is_null || flat_reader_column(reader, i)->kind != PARQUET_TEXT ||
                    utf8_is_valid(row[i].text));
    }
    REQUIRE(status == GA4_OK ? rows == flat_reader_rows(reader) : status == GA4_BAD_INPUT);
    if (status != GA4_OK) require_message(error.message);
    flat_reader_free(reader);
}

void fuzz(Text input) {
    static ga4_config *config;
    static int descriptor;
    Error error;
    if (!config) {
        config = example_config();
        REQUIRE(file_open_temporary(NULL, &descriptor, &error) == GA4_OK);
    }
    REQUIRE(file_write_at(descriptor, input.data, input.length, 0) && ftruncate(descriptor, (off_t)input.length) == 0);
    ParquetFooter footer;
    ga4_status status = parquet_footer_read(&MALLOC, descriptor, &footer, &error);
    REQUIRE(status == GA4_OK || status == GA4_BAD_INPUT);
    if (status != GA4_OK) require_message(error.message);
    if (status == GA4_OK && footer.rows <= MOST_ROWS) {
        read_flat(descriptor);
        digest_of_pushes(config, input, input.length);
    }
    parquet_footer_free(&footer);
}
