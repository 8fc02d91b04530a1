/* `channels.rules` and `channels.groups`. */
#include "config/condition_reader.h"
#include "config/options.h"

static RuleList read_rules(Loader *loader, const Node *node, ConditionUse use, const char *label_key,
                           const char *keys) {
    size_t count;
    Rule *rules = expect_list(loader, node, MAX_RULES, 0, sizeof *rules, &count);
    for (size_t i = 0; i < count && expect_object(loader, &node->items[i], keys); i++) {
        const Node *entry = &node->items[i], *name = node_member(entry, "name");
        Rule *rule = &rules[i];
        note_text(loader, rule->label = read_name(loader, required_member(loader, entry, label_key)));
        rule->name = name ? read_name(loader, name) : keep_printed(loader, "%s", node_path(entry).text);
        note_text(loader, rule->name);
        for (size_t j = 0; j < i; j++) {
            if (text_equals(rules[j].name, rule->name)) refuse(loader, entry, "has the name of rule %zu; change it", j);
        }
        rule->when = read_condition(loader, required_member(loader, entry, "when"), use);
    }
    return (RuleList){rules, count};
}

void read_channel_rules(Loader *loader, const Node *node) {
    loader->channels->rules = read_rules(loader, node, CONDITION_OF_CHANNEL, "channel", "channel, name, when");
}

void read_marketing_groups(Loader *loader, const Node *node) {
    loader->channels->groups = read_rules(loader, node, CONDITION_OF_GROUP, "group", "group, name, when");
}
