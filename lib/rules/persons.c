#include "rules/persons.h"

#define BY_ID TEXT("id:")
#define BY_DEVICE TEXT("device:")

static void replace_text(Output *out, Buffer *buffer, Text text) {
    buffer->size = 0;
    buffer_add_text(buffer, text);
    out->failed |= buffer->failed;
}

/* ---- A transaction belongs to whom its session does, and one without a session stands for itself. */

static void note_transaction(Output *out, const PendingHit *purchase, ActivityKind kind, Text user_id) {
    const Hit *hit = &purchase->hit;
    Activity activity = {.kind = kind,
                         .date = hit->day.date,
                         .has_times = !hit_is(hit, LACKS_TIMESTAMP),
                         .first_time = hit->time,
                         .last_time = hit->time};
    Values money;
    hit_read(hit, ACTIVITY_MONEY, purchase->dictionary, &money);
    share_activity(out, hit->day.brand, hit->user, user_id, &activity, &money);
}

void note_session_activity(Output *out, const SessionSummary *summary) {
    const Session *session = summary->session;
    Text user_id = get_text(&summary->fields, HIT_USER_ID);
    Activity activity = {.kind = ACTIVITY_SESSION,
                         .date = summary->day.date,
                         .has_times = summary->has_times,
                         .first_time = summary->has_times ? summary->started_at : session_start(session),
                         .last_time = summary->has_times ? summary->ended_at : session_start(session),
                         .session_id = session->id,
                         .is_engaged = summary->is_engaged,
                         .is_new_user = summary->is_new_user,
                         .own = summary->source.own};
    share_activity(out, summary->day.brand, session->user->id, user_id, &activity, NULL);
    for (uint32_t i = 0; summary->revenue.transactions && i < session->hits.count; i++) {
        const PendingHit *event = hit_at(out, &session->hits, i);
        if (event->hit.kind == KIND_PURCHASE && !event->is_repeat)
            note_transaction(out, event, ACTIVITY_TRANSACTION, user_id);
    }
}

void note_lone_transaction(Output *out, const PendingHit *purchase) {
    Text user_id = field_text(purchase, HIT_USER_ID);
    if (purchase->hit.user.data || user_id.data) note_transaction(out, purchase, ACTIVITY_LONE_TRANSACTION, user_id);
}

/* ---- An activity is the person's of its own user_id, else of its device's latest, else the device's. */

void device_begin(DeviceOwners *device, const SharedRecord *first) {
    device->brand = first->brand;
    device->id.size = device->current.user_id.size = device->latest.user_id.size = 0;
    device->has_person = false;
    buffer_add_text(&device->id, first->subject);
}

/* The latest id is that of the activity which starts last; of two, the greater. */
static void close_identity(Output *out, DeviceOwners *device) {
    Identity closed = device->current;
    if (!closed.user_id.size) return;
    int order = device->latest.user_id.size ? COMPARE(closed.last_start, device->latest.last_start) : 1;
    if (!order) order = text_compare(buffer_text(&closed.user_id), buffer_text(&device->latest.user_id));
    if (order > 0) {
        device->current = device->latest;
        device->latest = closed;
    }
    if (device->current.user_id.size && device->id.size)
        device->report(out, device->brand, buffer_text(&device->id), &device->current, false);
    device->current.user_id.size = 0;
}

static void add_to_identity(Output *out, DeviceOwners *device, Text user_id, const Activity *activity) {
    Identity *identity = &device->current;
    if (!text_equals(user_id, buffer_text(&identity->user_id))) {
        close_identity(out, device);
        *identity = (Identity){identity->user_id, INT32_MAX, INT64_MAX, INT64_MIN};
        replace_text(out, &identity->user_id, user_id);
        device->has_person = false;
    }
    if (activity->kind == ACTIVITY_TRANSACTION) return;
    if (activity->date != NO_DATE) identity->first_date = LESSER(identity->first_date, activity->date);
    if (activity->has_times) identity->first_time = LESSER(identity->first_time, activity->first_time);
    identity->last_start = GREATER(identity->last_start, activity->first_time);
}

void device_add(Output *out, DeviceOwners *device, const SharedRecord *record, Activity *activity) {
    Text user_id = record->user_id;
    if (user_id.data) {
        add_to_identity(out, device, user_id, activity);
    } else {
        close_identity(out, device);
        user_id = buffer_text(&device->latest.user_id);
    }
    replace_text(out, &device->key, user_id.length ? BY_ID : BY_DEVICE);
    buffer_add_text(&device->key, user_id.length ? user_id : record->subject);
    out->failed |= device->key.failed || device->id.failed;
    activity->brings_device = record->subject.data && !device->has_person;
    device->has_person = true;
    share_with_person(out, record->brand, buffer_text(&device->key), record->subject, activity);
}

void device_end(Output *out, DeviceOwners *device) {
    close_identity(out, device);
    if (device->latest.user_id.size && device->id.size)
        device->report(out, device->brand, buffer_text(&device->id), &device->latest, true);
}

/* ---- What a person's activities add up to */

void person_begin(Person *person, const SharedRecord *first) {
    person->brand = first->brand;
    person->first_date = NO_DATE;
    person->devices = person->sessions = person->engaged_sessions = 0;
    person->first_time = person->first_purchase_time = INT64_MAX;
    person->last_time = person->last_purchase_time = INT64_MIN;
    person->first_session = (Activity){0};
    person->key.size = person->weeks.size = 0;
    buffer_add_text(&person->key, first->subject);
}

/* The first is the one that starts first; of two, that with the lesser key. */
static void add_session(Output *out, Person *person, const SharedRecord *record, const Activity *session) {
    int order = person->sessions++ ? COMPARE(session->first_time, person->first_session.first_time) : -1;
    person->engaged_sessions += session->is_engaged;
    Text key = order <= 0 ? session_key(record->device, session->session_id, &out->scratch) : NO_TEXT;
    if (order < 0 || (order == 0 && text_compare(key, buffer_text(&person->first_session_key)) < 0)) {
        replace_text(out, &person->first_session_key, key);
        replace_text(out, &person->first_details, record->details);
        activity_unpack(buffer_text(&person->first_details), &person->first_session);
    }
    if (session->date == NO_DATE) return;
    Buffer *weeks = &person->weeks;
    int32_t week = monday_of(session->date);
    if (!weeks->size || (int32_t)load32(weeks->data + weeks->size - sizeof week) != week)
        buffer_add(weeks, &week, sizeof week);
}

void person_add(Output *out, Person *person, const SharedRecord *record, const Activity *activity) {
    person->devices += activity->brings_device;
    if (activity->kind == ACTIVITY_SESSION) {
        add_session(out, person, record, activity);
    } else if (activity->has_times) {
        person->first_purchase_time = LESSER(person->first_purchase_time, activity->first_time);
        person->last_purchase_time = GREATER(person->last_purchase_time, activity->first_time);
    }
    out->failed |= person->key.failed || person->weeks.failed;
    if (activity->kind == ACTIVITY_TRANSACTION) return;
    if (activity->date != NO_DATE && (person->first_date == NO_DATE || activity->date < person->first_date))
        person->first_date = activity->date;
    if (!activity->has_times) return;
    person->first_time = LESSER(person->first_time, activity->first_time);
    person->last_time = GREATER(person->last_time, activity->last_time);
}

Text person_user_id(const Person *person) {
    Text key = buffer_text(&person->key);
    return text_starts_with(key, BY_ID) ? text_between(key.data + BY_ID.length, key.data + key.length) : NO_TEXT;
}
