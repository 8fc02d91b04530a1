#include "users/activity.h"

enum { KIND_BITS = 3, HAS_TIMES = 4, BRINGS_DEVICE = 8, WAS_ENGAGED = 16, WAS_NEW_USER = 32 };

static void append_activity(Buffer *packed, const Activity *activity) {
    buffer_add_varint(
        packed, activity->kind | (activity->has_times ? HAS_TIMES : 0) | (activity->brings_device ? BRINGS_DEVICE : 0) |
                    (activity->is_engaged ? WAS_ENGAGED : 0) | (activity->is_new_user ? WAS_NEW_USER : 0));
    buffer_add_signed(packed, activity->date);
    buffer_add_signed(packed, activity->first_time);
    if (activity->kind != ACTIVITY_SESSION) {
        buffer_add_text(packed, activity->money);
        return;
    }
    buffer_add_signed(packed, activity->last_time - activity->first_time);
    buffer_add_signed(packed, activity->session_id);
    const Touch *touch = &activity->own.touch;
    const Text texts[] = {touch->source, touch->medium, touch->campaign, activity->own.channel};
    for (size_t i = 0; i < COUNT_OF(texts); i++) buffer_add_counted(packed, texts[i]);
}

static void share(Output *out, SharedKind kind, SharedRecord record, const Activity *activity, const Values *money) {
    out->details.size = 0;
    append_activity(&out->details, activity);
    if (money) pack_values(&out->details, money, ACTIVITY_MONEY, HIT_LAYOUT, &NO_DICTIONARY);
    out->failed |= out->details.failed;
    record.details = buffer_text(&out->details);
    out->share(out, kind, &record);
}

void share_activity(Output *out, int brand, Text device, Text user_id, const Activity *activity, const Values *money) {
    if (activity->date != NO_DATE && activity->date < out->finality->history_from) return;
    share(out, SHARED_DEVICES, (SharedRecord){brand, device, !user_id.data, user_id, NO_TEXT, NO_TEXT}, activity,
          money);
}

void share_with_person(Output *out, int brand, Text user_key, Text device, const Activity *activity) {
    int64_t rank = (activity->kind == ACTIVITY_SESSION ? 0 : INT64_C(1) << 33) + activity->date;
    share(out, SHARED_PERSONS, (SharedRecord){brand, user_key, rank, NO_TEXT, device, NO_TEXT}, activity, NULL);
}

bool activity_unpack(Text packed, Activity *activity) {
    Reader reader = reader_of(packed);
    uint64_t flags = read_varint(&reader);
    int64_t date = read_signed(&reader), time = read_time(&reader);
    *activity = (Activity){.kind = flags & KIND_BITS,
                           .date = (int32_t)date,
                           .first_time = time,
                           .last_time = time,
                           .has_times = flags & HAS_TIMES,
                           .brings_device = flags & BRINGS_DEVICE,
                           .is_engaged = flags & WAS_ENGAGED,
                           .is_new_user = flags & WAS_NEW_USER};
    if (activity->kind == ACTIVITY_SESSION) {
        activity->last_time += read_time(&reader);
        activity->session_id = read_signed(&reader);
        Touch *touch = &activity->own.touch;
        Text *texts[] = {&touch->source, &touch->medium, &touch->campaign, &activity->own.channel};
        for (size_t i = 0; i < COUNT_OF(texts); i++) *texts[i] = read_counted(&reader);
    } else {
        activity->money = read_rest(&reader);
    }
    return !reader.failed && (date == NO_DATE || (date >= FIRST_DATE && date <= LAST_DATE));
}

void activity_money(const Activity *transaction, Values *money) {
    Reader reader = reader_of(transaction->money);
    unpack_values(&reader, money, ACTIVITY_MONEY, HIT_LAYOUT, &NO_DICTIONARY);
}
