/* `checks`: which are made, and how strictly. */
#include "base/hash.h"
#include "config/options.h"

#define AS_ELEMENT(id, name) name,
#define AS_CHOICE(id, name) ", " name

const char *check_name(CheckName check) {
    static const char *const names[] = {CHECK_NAMES(AS_ELEMENT)};
    return names[check];
}

void read_checks_off(Loader *loader, const Node *node) {
    static const char choices[] = CHECK_NAMES(AS_CHOICE);
    bool *is_off = loader->settings->checks.is_off;
    Nodes names = comma_separated(loader, node);
    for (size_t i = 0; i < names.count; i++)
        is_off[read_choice(loader, &names.items[i], choices + strlen(", "))] = true;
    for (int check = 0; check < CHECK_NAME_COUNT; check++) {
        if (is_off[check]) loader->digest += hash_sturdy(text_of(check_name(check)), 0);
    }
}

void read_order_tolerance(Loader *loader, const Node *node) {
    double percent = read_real(loader, node, 0);
    if (percent < 0 || percent > 100) {
        refuse(loader, node, "is in percent of the order's revenue and must be from 0 to 100, not %s", node->text.data);
    }
    loader->settings->checks.order_revenue_tolerance = percent;
    note_number(loader, load64(&percent));
}

void read_required_codes(Loader *loader, const Node *node) {
    loader->settings->required_codes = read_name_list(loader, node, MAX_REQUIRED_CODES);
    if (loader->settings->required_codes.count && loader->channels->code_parameters.count == 0) {
        refuse(loader, node, "no session would have a code; set channels.response_code_parameters first");
    }
}
