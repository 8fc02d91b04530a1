#include "engine/schedule/person_steps.h"

#include "tables/people.h"

typedef struct {
    Results *results;
    Output *out;
    bool has_begun;
    DeviceOwners device;
    Person person;
    Spending spending;
} PeopleSweep;

static ga4_status status_of(PeopleSweep *sweep) {
    ga4_status status = row_buffer_status(&sweep->results->own, sweep->results->context->error);
    arena_reset(&sweep->out->scratch);
    return status;
}

static void end_device(PeopleSweep *sweep) {
    if (sweep->has_begun) device_end(sweep->out, &sweep->device);
    sweep->has_begun = true;
}

static ga4_status take_of_device(void *context, const SharedRecord *record, Record packed, bool is_first) {
    (void)packed;
    PeopleSweep *sweep = context;
    Activity activity;
    if (!activity_unpack(record->details, &activity)) return fail_damaged_state(sweep->results->context->error);
    if (is_first) {
        end_device(sweep);
        device_begin(&sweep->device, record);
    }
    device_add(sweep->out, &sweep->device, record, &activity);
    return status_of(sweep);
}

static void end_person(PeopleSweep *sweep) {
    if (sweep->has_begun) {
        add_user_row(sweep->out, &sweep->person, &sweep->spending);
        count_cohort_weeks(sweep->out, &sweep->person);
    }
    sweep->has_begun = true;
    sweep->spending = (Spending){.currency = sweep->spending.currency};
    sweep->spending.currency.size = 0;
}

static ga4_status take_of_person(void *context, const SharedRecord *record, Record packed, bool is_first) {
    (void)packed;
    PeopleSweep *sweep = context;
    Activity activity;
    if (!activity_unpack(record->details, &activity)) return fail_damaged_state(sweep->results->context->error);
    if (is_first) {
        end_person(sweep);
        person_begin(&sweep->person, record);
    }
    person_add(sweep->out, &sweep->person, record, &activity);
    if (activity.kind != ACTIVITY_SESSION) {
        Values money;
        activity_money(&activity, &money);
        Sale sale = sale_of_purchase(sweep->out, (Day){record->brand, activity.date}, &money);
        spending_add(sweep->out, &sweep->spending, sale);
        count_cohort_transaction(sweep->out, &sweep->person, activity.date, sale);
    }
    return status_of(sweep);
}

static ga4_status sweep_people(Results *results, SharedKind kind, SharedTaker take, void (*end)(PeopleSweep *sweep)) {
    PeopleSweep sweep = {results, &results->own.out, .device.report = add_identity_row};
    DeviceOwners *device = &sweep.device;
    Person *person = &sweep.person;
    Buffer *buffers[] = {&device->id,
                         &device->current.user_id,
                         &device->latest.user_id,
                         &device->key,
                         &person->key,
                         &person->first_details,
                         &person->first_session_key,
                         &person->weeks,
                         &sweep.spending.currency};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) buffers[i]->memory = results->context->memory;
    ga4_status status = shared_drain(&results->shared, kind, take, &sweep);
    if (status == GA4_OK) {
        end(&sweep);
        status = status_of(&sweep);
    }
    for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
    return status;
}

ga4_status sweep_devices(Results *results) {
    return sweep_people(results, SHARED_DEVICES, take_of_device, end_device);
}

ga4_status sweep_persons(Results *results) {
    return sweep_people(results, SHARED_PERSONS, take_of_person, end_person);
}
