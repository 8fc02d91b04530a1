/* `brands`: the properties that feed one set of tables. */
#include "base/hash.h"
#include "base/utf8.h"
#include "config/options.h"

enum { MAX_BRAND_NAME = 64 };

/* Spark and its kin skip folders that start with '.' or '_'. */
bool is_brand_name(Text name) {
    for (size_t i = 0; i < name.length; i++) {
        char c = ascii_lower(name.data[i]);
        bool is_mark = c == '-' || c == '_' || c == ' ' || c == '.';
        bool is_letter = (c >= 'a' && c <= 'z') || (unsigned char)c >= 0x80;
        if (is_mark ? i == 0 : !is_letter && !is_digit(c)) return false;
    }
    char shown[MAX_BRAND_NAME + 1];
    utf8_printable(shown, sizeof shown, name);
    return text_equals(text_of(shown), name) && !text_ends_with(name, TEXT("."));
}

static void read_hostnames(Loader *loader, const Node *node, Brand *brand) {
    Nodes names = comma_separated(loader, node);
    Text *list = arena_zeroed(loader->arena, names.count, sizeof *list);
    if (!list) return;
    for (size_t i = 0; i < names.count; i++) {
        Text name = read_name(loader, &names.items[i]);
        list[i] = keep_folded(loader, name);
        if (name.length && name.data[0] != '[' && strpbrk(name.data, "/*: ")) {
            refuse(loader, &names.items[i],
                   "'%s' would match no session; give whole host names such as www.example.com, without a scheme, "
                   "port, path or wildcard",
                   name.data);
        }
    }
    brand->hostnames = read_name_set(loader, names);
    brand->hostname_list = (TextList){list, names.count};
}

static Brand read_brand(Loader *loader, const Node *node) {
    if (!expect_object(loader, node, BRAND_KEYS)) return (Brand){0};
    const Node *name = required_member(loader, node, "name"), *id = node_member(node, "property_id");
    Brand brand = {.name = read_name(loader, name)};
    if (name && !is_brand_name(brand.name)) {
        refuse(loader, name,
               "'%s' cannot name a folder; use up to %d bytes of letters and digits, with '-', '_', '.' or spaces "
               "between them",
               brand.name.data, MAX_BRAND_NAME);
    }
    brand.property_id = read_name(loader, id);
    if (id && strspn(brand.property_id.data, "0123456789") < brand.property_id.length) {
        refuse(loader, id, "'%s' is not a property id; give the digits of the dataset's name, analytics_123456",
               brand.property_id.data);
    }
    brand.exports = read_path(loader, node_member(node, "exports"));
    read_hostnames(loader, node_member(node, "hostnames"), &brand);
    return brand;
}

/* The key in which two brands are the same, or NULL. */
static const char *clash(const Brand *a, const Brand *b, bool same_name) {
    if (same_name) return "name";
    if (a->property_id.data && text_equals(a->property_id, b->property_id)) return "property_id";
    return a->exports && b->exports && strcmp(a->exports, b->exports) == 0 ? "exports" : NULL;
}

void read_brands(Loader *loader, const Node *node) {
    size_t count;
    Brand *brands = expect_list(loader, node, MAX_BRANDS, 1, sizeof *brands, &count);
    Text *lower_names = arena_zeroed(loader->arena, count, sizeof *lower_names);
    if (!brands || !lower_names) return;
    brands[0].name = TEXT("default");
    for (size_t i = 0; i < count && loader_ok(loader); i++) {
        brands[i] = read_brand(loader, &node->items[i]);
        lower_names[i] = keep_folded(loader, brands[i].name);
        for (size_t j = 0; j < i && loader_ok(loader); j++) {
            const char *key = clash(&brands[i], &brands[j], text_equals(lower_names[i], lower_names[j]));
            if (!key) continue;
            refuse(loader, node_member(&node->items[i], key), "is the same as that of brands[%zu]; each needs its own",
                   j);
        }
    }
    loader->settings->brands.items = brands;
    loader->settings->brands.count = GREATER(count, 1);
}

uint64_t brand_fingerprint(const Brand *brand) {
    const TextMap *hostnames = &brand->hostnames.names;
    uint64_t sum = 0;
    for (size_t i = 0; i < hostnames->capacity; i++) {
        if (hostnames->slots[i].value) sum += hash_sturdy(hostnames->slots[i].key, 0);
    }
    return hash_sturdy(brand->name, sum);
}
