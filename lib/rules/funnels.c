#include "rules/funnels.h"

#include "rules/conditions.h"
#include "rules/events.h"

static bool names_event(const FunnelStep *step, EventKind kind, Text name) {
    return text_equals(step->event, name) || (kind == KIND_PURCHASE && text_equals(step->event, TEXT("purchase")));
}

void read_funnel_pages(const EventFacts *facts, const Hit *hit, Values *fields) {
    uint64_t met = 0;
    for (size_t i = 0; i < facts->settings->funnel_steps.count; i++) {
        const FunnelStep *step = &facts->settings->funnel_steps.items[i];
        if (!step->page || !names_event(step, hit->kind, get_text(fields, HIT_NAME))) continue;
        EventPage page = {facts->url_as_sent, fact_text(facts, facts->parameters.page_title), event_screen(facts)};
        if (page_meets(step->page, &page, &facts->event->arena)) met |= BIT(i);
    }
    if (met) put_int(fields, HIT_FUNNEL_PAGES, (int64_t)met);
}

static uint64_t steps_of_event(const Settings *settings, const PendingHit *event) {
    Values fields;
    uint64_t wanted = (BIT(HIT_NAME) | BIT(HIT_FUNNEL_PAGES)) & hit_field_set(&event->hit);
    hit_read(&event->hit, wanted, event->dictionary, &fields);
    uint64_t steps = (uint64_t)get_int(&fields, HIT_FUNNEL_PAGES);
    for (size_t i = 0; i < settings->funnel_steps.count; i++) {
        const FunnelStep *step = &settings->funnel_steps.items[i];
        if (!step->page && names_event(step, event->hit.kind, get_text(&fields, HIT_NAME))) steps |= BIT(i);
    }
    return steps;
}

uint64_t steps_of_session(const Output *out, const Session *session) {
    uint64_t steps = 0;
    for (uint32_t i = 0; i < session->hits.count; i++) {
        const PendingHit *event = hit_at(out, &session->hits, i);
        if (!event->is_repeat) steps |= steps_of_event(out->settings, event);
    }
    return steps;
}
