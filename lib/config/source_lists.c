/* `sessions.ignore_referrals` and `exclude.sessions_from`, as `source_is_listed` looks through them. */
#include "config/options.h"

static Text without_prefix(Text text, Text prefix) {
    return text_starts_with(text, prefix) ? text_between(text.data + prefix.length, text_end(text)) : text;
}

static NameSet read_sources(Loader *loader, const Node *node, bool covers_subdomains) {
    Nodes names = comma_separated(loader, node);
    NameSet set = read_name_set(loader, names);
    for (size_t i = 0; i < names.count && loader_ok(loader); i++) {
        Text name = keep_folded(loader, read_name(loader, &names.items[i])), host = without_prefix(name, TEXT("*."));
        if (host.length == 0 || strchr(host.data, '*')) {
            refuse(loader, &names.items[i], "'%s' would match no source; a wildcard is written *.example.com",
                   name.data);
        }
        if (covers_subdomains) add_to_set(loader, &set, keep_printed(loader, "*.%s", host.data));
        /* A source that comes from the referrer has lost its "www.". */
        add_to_set(loader, &set, without_prefix(name, TEXT("www.")));
    }
    return set;
}

void read_ignored_referrals(Loader *loader, const Node *node) {
    loader->settings->sessions.ignore_referrals = read_sources(loader, node, true);
}

void read_excluded_sources(Loader *loader, const Node *node) {
    loader->settings->gate.sessions_from = read_sources(loader, node, false);
}
