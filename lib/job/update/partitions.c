#include "job/update/partitions.h"

#include "base/date.h"
#include "base/hash.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define LARGEST_PIECE (16 * MIB)
#define LARGEST_BUDGET (1024 * MIB) /* a batch counts its bytes in 32 bits */

struct Partition {
    PartitionRecord record; /* its digest is a sum over rows, so their order does not matter */
    Batch *held;
    size_t held_size;
    Writer *writer; /* null until some rows had to be written */
    Draft draft;
};

static const PartitionRecord *find_record(const BrandRecord *brand, const PartitionRecord *key) {
    return brand->partitions.count
               ? bsearch(key, brand->partitions.items, brand->partitions.count, sizeof *key, compare_partitions)
               : NULL;
}

/* Where the partition is among the open ones, or belongs. */
static size_t place_of(const Partitions *partitions, const PartitionRecord *key, bool *is_there) {
    size_t low = 0, high = partitions->open.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_partitions(&partitions->open.items[middle]->record, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *is_there = low < partitions->open.count && compare_partitions(&partitions->open.items[low]->record, key) == 0;
    return low;
}

static Partition *partition_for(Partitions *partitions, const Table *table, int32_t date) {
    const Memory *memory = &partitions->out->job->memory;
    PartitionRecord key = {.date = date, .table = table->id};
    bool is_there;
    size_t place = place_of(partitions, &key, &is_there);
    if (!is_there) {
        if (!ARRAY_RESERVE(memory, partitions->open, partitions->open.count + 1)) return NULL;
        Partition *added = memory_zeroed(memory, 1, sizeof *added), **slot = partitions->open.items + place;
        if (!added) return NULL;
        memmove((void *)(slot + 1), (void *)slot, (partitions->open.count++ - place) * sizeof *slot);
        added->record = key;
        *slot = added;
    }
    Partition *partition = partitions->open.items[place];
    if (!partition->held) partition->held = batch_new(table);
    return partition->held ? partition : NULL;
}

/* A long history has more partitions than a process has descriptors, so a draft is open only while it is written. */
static ga4_status write_held(Partitions *partitions, Partition *partition, bool is_last) {
    Job *job = partitions->out->job;
    const PartitionRecord *record = &partition->record;
    Format format = partitions->manifest->format;
    if (!partitions->encoder) partitions->encoder = encoder_new(&job->memory);
    if (!partition->writer) {
        partition->writer = writer_new(&job->settings->tables[record->table], format, job->settings->temp_folder,
                                       draft_write, &partition->draft);
    }
    partitions->piece.bytes.memory = partitions->piece.layout.memory = &job->memory;
    const Batch *held = partition->held;
    if (!partitions->encoder || !partition->writer ||
        (held &&
         !(batch_seal(partition->held) && encode_piece(partitions->encoder, format, &held, 1, &partitions->piece)))) {
        return fail_memory(&job->error);
    }
    FileName path = partition_path(partitions->manifest, partitions->brand->name, record->table, record->date);
    Error error = {0};
    ga4_status status =
        draft_open(partitions->out, partition_draft_name(partitions->brand->name, record->table, record->date).text,
                   path.text, &partition->draft);
    if (status == GA4_OK && held) status = writer_add(partition->writer, &partitions->piece, &error);
    if (status == GA4_OK && is_last) status = writer_end(partition->writer, &error);
    if (status != GA4_OK && job->error.status == GA4_OK) job->error = error;
    batch_free(partition->held);
    partition->held = NULL;
    partitions->held -= partition->held_size;
    partition->held_size = 0;
    return draft_close(&partition->draft, job->error.status);
}

/* Writes out the larger ones until half the budget is free. */
static ga4_status make_room(Partitions *partitions) {
    size_t budget = LESSER(partitions->out->job->settings->memory_limit / 8, LARGEST_BUDGET);
    if (partitions->held <= budget) return GA4_OK;
    for (size_t size = LARGEST_PIECE; partitions->held > budget / 2; size /= 2) {
        for (size_t i = 0; i < partitions->open.count; i++) {
            if (partitions->open.items[i]->held_size > size)
                TRY(write_held(partitions, partitions->open.items[i], false));
        }
    }
    return GA4_OK;
}

/* Copies a column to each row's partition, and adds each cell to its row's hash. */
static void spread_column(const Batch *batch, int number, const Row *targets, uint64_t *hashes) {
    const Column *column = &batch->columns[number];
    ga4_type type = batch->table->columns[number].type;
    uint64_t seed = hash_number((uint64_t)number, HASH_ODD_B);
    for (uint32_t row = 0; column->filled && row < batch->rows; row++) {
        if (!targets[row].batch || cell_is_null(column, row)) continue;
        if (type == GA4_TYPE_TEXT) {
            hashes[row] += hash_text(cell_text(column, row), seed);
            set_text(targets[row], number, cell_text(column, row));
            continue;
        }
        int64_t value = cell_int(column, type, row);
        hashes[row] += hash_number((uint64_t)value, seed);
        if (type == GA4_TYPE_DATE) {
            set_date(targets[row], number, (int32_t)value);
        } else if (type == GA4_TYPE_BOOL) {
            set_bool(targets[row], number, value != 0);
        } else {
            set_int(targets[row], number, value);
        }
    }
}

static int32_t date_of_row(const Partitions *partitions, const Batch *batch, uint32_t row) {
    const Column *dates = &batch->columns[COLUMN_DATE];
    return cell_is_null(dates, row) ? partitions->date_for_undated : (int32_t)cell_int(dates, GA4_TYPE_DATE, row);
}

ga4_status partitions_add(Partitions *partitions, const Batch *batch) {
    Job *job = partitions->out->job;
    if (!ARRAY_RESERVE(&job->memory, partitions->targets, batch->rows) ||
        !ARRAY_RESERVE(&job->memory, partitions->hashes, batch->rows)) {
        return fail_memory(&job->error);
    }
    Row *targets = partitions->targets.items;
    Text brand = text_of(partitions->brand->name);
    Partition *partition = NULL;
    for (uint32_t row = 0; row < batch->rows; row++) {
        int32_t date = date_of_row(partitions, batch, row);
        targets[row] = (Row){0};
        partitions->hashes.items[row] = 0;
        /* Spend gives rows for the other brands too. */
        if (date < partitions->first_date || !text_equals(cell_text(&batch->columns[COLUMN_BRAND], row), brand))
            continue;
        if (!partition || partition->record.date != date) partition = partition_for(partitions, batch->table, date);
        if (!partition) return fail_memory(&job->error);
        targets[row] = batch_add_row(partition->held);
    }
    for (int column = 0; column < batch->table->column_count; column++)
        spread_column(batch, column, targets, partitions->hashes.items);
    size_t row_size = batch_size(batch) / GREATER(batch->rows, 1) + 1;
    for (uint32_t row = 0; partition && row < batch->rows; row++) {
        if (!targets[row].batch) continue;
        bool is_there;
        if (partition->held != targets[row].batch) {
            PartitionRecord key = {.date = date_of_row(partitions, batch, row), .table = batch->table->id};
            partition = partitions->open.items[place_of(partitions, &key, &is_there)];
        }
        partition->record.rows++;
        if (batch->table->id == TABLE_CHECKS) job->counts.failed_checks += is_failed_check(&(Row){(Batch *)batch, row});
        partition->record.digest += hash_number(partitions->hashes.items[row], HASH_ODD_A);
        /* Buffers double as they grow, and an empty one is not free. */
        size_t size = 2 * row_size + (targets[row].index ? 0 : (size_t)batch->table->column_count * KIB / 2);
        partition->held_size += size;
        partitions->held += size;
    }
    return make_room(partitions);
}

static bool differs(const Partitions *partitions, const PartitionRecord *record) {
    const PartitionRecord *old = find_record(partitions->brand, record);
    if (!old || record->rows == 0) return old || record->rows;
    FileName path = partition_path(partitions->manifest, partitions->brand->name, record->table, record->date);
    return record->date >= partitions->forced_from || old->rows != record->rows || old->digest != record->digest ||
           faccessat(partitions->out->folder, path.text, F_OK, 0) != 0;
}

static void remove_draft(const Partitions *partitions, const PartitionRecord *record) {
    unlinkat(partitions->out->drafts, partition_draft_name(partitions->brand->name, record->table, record->date).text,
             0);
}

ga4_status partitions_offer(Partitions *partitions, TableId table, int32_t date, int64_t rows, uint64_t digest) {
    Job *job = partitions->out->job;
    PartitionRecord record = {date, table, rows, partitions->manifest->run, digest, .is_removed = rows == 0};
    bool is_change = differs(partitions, &record);
    if (!is_change || record.is_removed) remove_draft(partitions, &record);
    if (!is_change) return GA4_OK;
    job->counts.partitions_replaced++;
    job->counts.rows[table] += rows;
    return ARRAY_PUSH(&job->memory, partitions->changes, record) ? GA4_OK : fail_memory(&job->error);
}

static void free_open(Partitions *partitions) {
    for (size_t i = 0; i < partitions->open.count; i++) {
        batch_free(partitions->open.items[i]->held);
        writer_free(partitions->open.items[i]->writer);
        memory_free(&partitions->out->job->memory, partitions->open.items[i]);
    }
    partitions->open.count = partitions->held = 0;
}

void partitions_drop_rows(Partitions *partitions) {
    for (size_t i = 0; i < partitions->open.count; i++) remove_draft(partitions, &partitions->open.items[i]->record);
    free_open(partitions);
}

ga4_status partitions_end(Partitions *partitions, TableSet tables) {
    for (size_t i = 0; i < partitions->open.count; i++) {
        Partition *partition = partitions->open.items[i];
        const PartitionRecord *record = &partition->record;
        if (partition->held && !batch_seal(partition->held)) return fail_memory(&partitions->out->job->error);
        if (record->date < partitions->first_date) {
            remove_draft(partitions, record);
            continue;
        }
        if (differs(partitions, record)) TRY(write_held(partitions, partition, true));
        TRY(partitions_offer(partitions, record->table, record->date, record->rows, record->digest));
        TRY(job_progress(partitions->out->job));
    }
    for (size_t i = 0; i < partitions->brand->partitions.count; i++) {
        const PartitionRecord *old = &partitions->brand->partitions.items[i];
        if (old->date < partitions->first_date || !(tables & TABLE_BIT(old->table))) continue;
        bool has_rows;
        place_of(partitions, old, &has_rows);
        if (!has_rows) TRY(partitions_offer(partitions, old->table, old->date, 0, 0));
    }
    free_open(partitions);
    return GA4_OK;
}

ga4_status partitions_record(Partitions *partitions) {
    Job *job = partitions->out->job;
    BrandRecord *brand = partitions->brand, sorted = *brand;
    if (!ARRAY_RESERVE(&job->memory, brand->partitions, brand->partitions.count + partitions->changes.count)) {
        return fail_memory(&job->error);
    }
    sorted.partitions.items = brand->partitions.items;
    for (size_t i = 0; i < partitions->changes.count; i++) {
        const PartitionRecord *change = &partitions->changes.items[i], *old = find_record(&sorted, change);
        brand->partitions.items[old ? (size_t)(old - brand->partitions.items) : brand->partitions.count++] = *change;
    }
    sort_partitions(brand);
    return GA4_OK;
}

void partitions_free(Partitions *partitions) {
    const Memory *memory = &partitions->out->job->memory;
    free_open(partitions);
    ARRAY_FREE(memory, partitions->open);
    ARRAY_FREE(memory, partitions->targets);
    ARRAY_FREE(memory, partitions->hashes);
    ARRAY_FREE(memory, partitions->changes);
    encoder_free(partitions->encoder);
    buffer_free(&partitions->piece.bytes);
    buffer_free(&partitions->piece.layout);
}
