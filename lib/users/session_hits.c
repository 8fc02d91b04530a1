#include "users/session_hits.h"

static bool matches(const PendingHit *event, EventKind kind, uint64_t any_field) {
    return (kind == ANY_KIND || event->hit.kind == kind) && hit_field_set(&event->hit) & any_field;
}

static const PendingHit *first_matching(const Output *out, const Session *session, EventKind kind, uint64_t any_field) {
    for (uint32_t i = 0; i < session->hits.count; i++) {
        const PendingHit *event = hit_at(out, &session->hits, i);
        if (matches(event, kind, any_field)) return event;
    }
    return NULL;
}

const PendingHit *first_with(const Output *out, const Session *session, EventKind kind, HitField field) {
    return first_matching(out, session, kind, BIT(field));
}

const PendingHit *first_with_touch(const Output *out, const Session *session) {
    return first_matching(out, session, ANY_KIND, hit_fields_folded(FOLD_TOUCH));
}

const PendingHit *last_with(const Output *out, const Session *session, EventKind kind, HitField field) {
    for (uint32_t i = session->hits.count; i-- > 0;) {
        const PendingHit *event = hit_at(out, &session->hits, i);
        if (matches(event, kind, BIT(field))) return event;
    }
    return NULL;
}

const PendingHit *first_of_kind(const Output *out, const Session *session, EventKind kind) {
    return first_matching(out, session, kind, ALL_FIELDS);
}

void take_fields(const PendingHit *event, uint64_t wanted, Values *folded) {
    Values fields;
    hit_read(&event->hit, wanted, event->dictionary, &fields);
    copy_values(folded, &fields, wanted);
}

void fold_fields(const Output *out, const Session *session, Values *folded) {
    uint64_t lacking = ~(hit_fields_folded(FOLD_NONE) | hit_fields_folded(FOLD_LAST)), met = 0;
    folded->present = 0;
    for (uint32_t i = 0; i < session->hits.count; i++) {
        const PendingHit *event = hit_at(out, &session->hits, i);
        uint64_t present = hit_field_set(&event->hit);
        met |= present;
        if (!(present & lacking)) continue;
        take_fields(event, present & lacking, folded);
        lacking &= ~with_whole_groups(present & lacking);
    }
    for (uint64_t last = met & hit_fields_folded(FOLD_LAST); last;) {
        HitField field = take_lowest_bit(&last);
        take_fields(last_with(out, session, ANY_KIND, field), BIT(field), folded);
    }
}
