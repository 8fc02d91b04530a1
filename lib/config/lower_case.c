#include "config/options.h"

const char *name_kind_word(NameKind kind) {
    static const char *const words[NAME_KIND_COUNT] = {"campaigns", "item_lists", "promotions"};
    return words[kind];
}

void read_lower_case(Loader *loader, const Node *node) {
    bool *is_lowered = loader->settings->lower_case;
    Nodes kinds = comma_separated(loader, node);
    for (size_t i = 0; i < kinds.count; i++)
        is_lowered[read_choice(loader, &kinds.items[i], "campaigns, item_lists, promotions")] = true;
    for (NameKind kind = 0; kind < NAME_KIND_COUNT; kind++) {
        if (is_lowered[kind]) note_text(loader, text_of(name_kind_word(kind)));
    }
}
