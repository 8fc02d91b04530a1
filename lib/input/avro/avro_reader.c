#include "input/avro/avro_reader.h"

#include "formats/avro/avro_values.h"
#include "input/json/records.h"

static ALWAYS_INLINE Text checked_text(Text text, Arena *arena) {
    return LIKELY(padded_is_plain_ascii(text)) ? text : utf8_mended(text, arena);
}

static ga4_status read_list(AvroReading *reading, const AvroStep *list);

static ga4_status read_other(AvroReading *reading, const AvroStep *step) {
    if (step->action == STEP_LIST) return read_list(reading, step);
    if (step->action == STEP_CONVERT) return avro_convert(reading, step->type, step->field);
    avro_skip(&reading->bytes, step->type);
    return GA4_OK;
}

/* Takes the steps up to their STEP_END, so many times. `bytes` is a copy that can stay in registers. */
static ga4_status take_steps(AvroReading *reading, const AvroStep *first, uint64_t times) {
    Reader bytes = reading->bytes;
    Event *event = reading->event;
    for (const AvroStep *step = first; LIKELY(!bytes.failed);) {
        if (step->is_optional) {
            uint64_t differences = load64(bytes.at) ^ step->null_bytes;
            if ((uint8_t)differences == 0) {
                size_t run = LESSER((size_t)__builtin_ctzll(differences | (uint64_t)1 << 63) / 8, step->null_run);
                read_bytes(&bytes, run ? run : 1);
                step += run ? run : 1 + step->inner_steps;
                continue;
            }
            if (UNLIKELY((bytes.failed = (uint8_t)differences != 2 || bytes.at == bytes.end))) break;
            bytes.at++;
        }
        if (step->action == STEP_TEXT) {
            Text text = avro_read_bytes(&bytes);
            if (step->is_wanted && LIKELY(!bytes.failed))
                event_slot(event, step->level, step->slot)->text = checked_text(text, &event->arena);
        } else if (step->action == STEP_INTEGER) {
            int64_t number = read_signed(&bytes);
            if (step->is_wanted) event_slot(event, step->level, step->slot)->integer = number;
        } else if (step->action == STEP_ELEMENT) {
            if (step->is_wanted) TRY(event_add(event, step->level, reading->error));
        } else if (step->action == STEP_END) {
            if (--times == 0) break;
            step = first;
            continue;
        } else if (step->action == STEP_REAL) {
            uint64_t bits = read_fixed64(&bytes);
            if (step->is_wanted) store64(&event_slot(event, step->level, step->slot)->real, bits);
        } else if (step->action != STEP_RECORD) {
            reading->bytes = bytes;
            TRY(read_other(reading, step));
            bytes = reading->bytes;
            step += step->inner_steps;
        }
        step++;
    }
    reading->bytes = bytes;
    return GA4_OK;
}

static ga4_status read_list(AvroReading *reading, const AvroStep *list) {
    for (uint64_t count; !reading->bytes.failed && (count = avro_read_count(&reading->bytes));)
        TRY(take_steps(reading, list + 1, count));
    return GA4_OK;
}

ga4_status avro_read_row(AvroReading *reading, const AvroPlan *plan) {
    Reader start = reading->bytes;
    ga4_status status = take_steps(reading, plan->steps.items, 1);
    if (UNLIKELY(status != GA4_OK)) {
        reading->bytes = start;
        avro_skip(&reading->bytes, plan->row);
        return status;
    }
    Text row = text_between(start.at, reading->bytes.at);
    if (UNLIKELY(row.length > MAX_RECORD_SIZE)) return refuse_oversized_record(&row, reading->error);
    return event_complete(reading->event, reading->error);
}
