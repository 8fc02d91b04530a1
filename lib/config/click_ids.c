/* `channels.click_ids`: the URL parameters that ad platforms add, and the touch that each stands for. */
#include "config/options.h"

#define CLICK_ID(name, source, medium, paid) \
    { TEXT_CONSTANT(name), TEXT_CONSTANT(source), TEXT_CONSTANT(medium), paid }

/* Best first. A gclid survives copying a URL into another platform's ad, so Microsoft's id beats it. */
// clang-format off
static const ClickId BUILT_IN[] = {
    CLICK_ID("msclkid", "bing", "cpc", true),
    CLICK_ID("gclid", "google", "cpc", true),
    CLICK_ID("gbraid", "google", "cpc", true),
    CLICK_ID("wbraid", "google", "cpc", true),
    CLICK_ID("dclid", "dfa", "cpm", true),
    CLICK_ID("ttclid", "tiktok", "cpc", true),
    CLICK_ID("twclid", "twitter", "cpc", true),
    CLICK_ID("li_fat_id", "linkedin", "cpc", true),
    CLICK_ID("sccid", "snapchat", "cpc", true),
    CLICK_ID("rdt_cid", "reddit", "cpc", true),
    CLICK_ID("yclid", "yandex", "cpc", true),
    CLICK_ID("fbclid", "facebook", "referral", false),
};
// clang-format on

static bool is_listed(const ClickId *ids, size_t count, Text name) {
    for (size_t i = 0; i < count; i++) {
        if (text_equals(ids[i].name, name)) return true;
    }
    return false;
}

static ClickId read_click_id(Loader *loader, const Node *node) {
    ClickId id = {0};
    if (!expect_object(loader, node, "name, source, medium, paid")) return id;
    note_text(loader, id.name = keep_folded(loader, read_name(loader, required_member(loader, node, "name"))));
    note_text(loader, id.source = read_name(loader, required_member(loader, node, "source")));
    note_text(loader, id.medium = read_name(loader, required_member(loader, node, "medium")));
    note_number(loader, id.paid = read_flag(loader, node_member(node, "paid"), true));
    return id;
}

void read_click_ids(Loader *loader, const Node *node) {
    size_t count;
    ClickId *ids =
        expect_list(loader, node, MAX_CLICK_IDS - COUNT_OF(BUILT_IN), COUNT_OF(BUILT_IN), sizeof *ids, &count);
    if (!ids) return;
    for (size_t i = 0; i < count; i++) {
        ids[i] = read_click_id(loader, &node->items[i]);
        if (is_listed(ids, i, ids[i].name)) refuse(loader, &node->items[i], "is listed twice; keep one");
    }
    for (size_t i = 0; i < COUNT_OF(BUILT_IN); i++) {
        if (!is_listed(ids, count, BUILT_IN[i].name)) ids[count++] = BUILT_IN[i];
    }
    loader->settings->click_ids.items = ids;
    loader->settings->click_ids.count = count;
}
