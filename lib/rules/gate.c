#include "rules/gate.h"

static bool meets(const ParamRule *rule, const Param *parameter, Text value) {
    if (!value.data || (rule->equals.names.count && !name_set_has(&rule->equals, value))) return false;
    if (isnan(rule->above) && isnan(rule->below)) return true;
    double number;
    return parameter_double(parameter, &number) && !(number <= rule->above) && !(number >= rule->below);
}

Exclusion gate_mark_event(const EventFacts *facts) {
    const Settings *settings = facts->settings;
    Text traffic_type = fact_text(facts, facts->parameters.traffic_type);
    if (name_set_has(&settings->gate.traffic_types, traffic_type))
        return (Exclusion){TEXT("traffic_type"), traffic_type};
    for (size_t i = 0; i < settings->gate.params.count; i++) {
        const ParamRule *rule = &settings->gate.params.items[i];
        const Param *parameter = find_parameter(facts->event->params, rule->key);
        Text value = fact_text(facts, parameter);
        if (meets(rule, parameter, value)) return (Exclusion){rule->rule, value};
    }
    return (Exclusion){0};
}

Exclusion gate_judge(const Settings *settings, int brand, const Values *fields, Text last_non_direct_source) {
    if (!settings->gate.is_configured) return (Exclusion){0};
    const NameSet *own_hosts = &settings->brands.items[brand].hostnames;
    Text hostname = get_text(fields, HIT_HOSTNAME), country = get_text(fields, HIT_COUNTRY);
    if (hostname.data && own_hosts->names.count && !name_set_has(own_hosts, hostname)) {
        return (Exclusion){TEXT("hostname"), hostname};
    }
    if (name_set_has(&settings->gate.countries, country)) return (Exclusion){TEXT("country"), country};
    if (has(fields, HIT_GATE_RULE))
        return (Exclusion){get_text(fields, HIT_GATE_RULE), get_text(fields, HIT_GATE_VALUE)};
    if (source_is_listed(&settings->gate.sessions_from, last_non_direct_source)) {
        return (Exclusion){TEXT("sessions_from"), last_non_direct_source};
    }
    return (Exclusion){0};
}

Exclusion gate_judge_alone(const Settings *settings, const PendingHit *event) {
    if (!settings->gate.is_configured) return (Exclusion){0};
    Values fields;
    read_fields(event, &fields);
    return gate_judge(settings, event->hit.day.brand, &fields, get_text(&fields, HIT_SOURCE));
}
