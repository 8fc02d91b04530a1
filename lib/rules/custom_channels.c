#include "rules/custom_channels.h"

#include "rules/channels.h"
#include "rules/conditions.h"
#include "rules/response_codes.h"
#include "rules/touch.h"

static void decide(Labels *labels, Text channel, Text rule) {
    labels->custom_channel = channel;
    labels->matched_rule = rule;
}

static void choose_channel(Labels *labels, RuleSubjects *facts, const CodeMeaning *code) {
    const ChannelRules *channels = facts->settings->channels;
    bool uses_codes = channels->code_parameters.count > 0;
    if (channels->rules.count == 0 && !uses_codes) return;
    const Rule *rule = first_match(channels->rules, facts);
    if (rule) {
        decide(labels, rule->label, rule->name);
        return;
    }
    labels->marketing_group_id = code->marketing_group_id;
    if (code->channel.data) {
        decide(labels, code->channel, code->rule);
    } else if (uses_codes && !labels->response_code.data && !is_present(facts->arrival->touch.medium)) {
        decide(labels, TEXT("Direct"), TEXT("fallback:direct"));
    } else {
        labels->is_unmapped = !channels->falls_back_on_default;
        labels->custom_channel = labels->is_unmapped ? TEXT("Unmapped") : facts->arrival->channel;
    }
}

Labels label_session(const Settings *settings, const TrafficSource *own, const TrafficSource *last_non_direct,
                     Arena *scratch) {
    const ChannelRules *channels = settings->channels;
    Labels labels = {.response_code = response_code_in(settings, own->landing_page, scratch)};
    if (!labels.response_code.data && last_non_direct->landing_page.data != own->landing_page.data) {
        labels.response_code = response_code_in(settings, last_non_direct->landing_page, scratch);
    }
    CodeMeaning code = {0};
    if (labels.response_code.data) code = follow_response_code(settings, labels.response_code, scratch);
    labels.code_is_unknown = code.is_unknown;

    RuleSubjects facts; /* member by member, so that its subjects are not cleared for every session */
    facts.settings = settings;
    facts.arrival = channels->sees_own_touch ? own : last_non_direct;
    facts.labels = &labels;
    facts.scratch = scratch;
    facts.known = 0;
    choose_channel(&labels, &facts, &code);
    if (!labels.marketing_group_id.data && channels->groups.count) {
        const Rule *group = first_match(channels->groups, &facts);
        labels.marketing_group_id = group ? group->label : channels->default_group;
    }
    return labels;
}

ga4_status ga4_classify(const ga4_config *config, const char *source, const char *medium, const char *campaign,
                        const char *landing_page, ga4_label label, const char **result) {
    if (!config || !result || (unsigned)label > GA4_LABEL_MATCHED_RULE) return GA4_MISUSE;
    const Settings *settings = settings_acquire(config);
    Arena scratch = {.memory = &settings->memory};
    Touch touch = {
        .source = filled(text_of(source)), .medium = filled(text_of(medium)), .campaign = filled(text_of(campaign))};
    TrafficSource arrival = {.landing_page = filled(text_of(landing_page))};
    arrival.touch = touch_as_reported(touch_of_arrival(settings, touch, arrival.landing_page, &scratch));
    arrival.channel = default_channel(settings, &arrival.touch, &scratch);
    Labels labels = label_session(settings, &arrival, &arrival, &scratch);
    const Text results[] = {arrival.channel, labels.custom_channel, labels.marketing_group_id, labels.matched_rule};
    ga4_status status = scratch.failed ? GA4_NO_MEMORY : GA4_OK;
    *result = status == GA4_OK ? results[label].data : NULL;
    arena_free(&scratch);
    settings_release(settings);
    return status;
}
