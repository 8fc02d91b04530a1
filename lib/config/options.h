/* The one table of configuration keys. */
#ifndef GA4_CONFIG_OPTIONS_H
#define GA4_CONFIG_OPTIONS_H

#include "config/fingerprints.h"

/* Room for them; outgrowing it is a compile error. */
enum { MAX_OPTIONS = 80 };

/* The value that an option was given. */
typedef struct {
    Node node; /* NODE_NULL: the default applies */
    Origin origin;
} Given;

/* Settings, with all that they point to and the values that they were compiled from. */
typedef struct Compiled {
    Settings settings;
    ChannelRules channels;
    Lookups lookups;
    Given given[MAX_OPTIONS];
    const struct Compiled *basis; /* if only RUNNING options differ from it: the owner of the rest */
} Compiled;

/* RULE options make up the fingerprint. RUNNING options can change without anything else being compiled again. */
typedef enum { OPTION_RULE, OPTION_DATA, OPTION_RUNNING } OptionKind;

typedef struct Option Option;
struct Option {
    const char *key;
    const char *fallback; /* as `ga4_config_set` takes it; without one the reader gets NULL */
    OptionKind kind;
    Reach reach;
    /* A value that goes to one member of `Compiled`, and what that needs. */
    void (*store)(Loader *loader, const Node *node, const Option *option, void *member);
    size_t offset;
    int64_t least, most, unit;
    const char *choices;
    /* Or one that takes more. */
    void (*read)(Loader *loader, const Node *node);
};

/* In the order of reading: an option may use the ones before it. */
extern const Option OPTIONS[];
extern const int OPTION_COUNT;

#define BRAND_KEYS "name, property_id, exports, hostnames"

/* The readers that have files of their own. */
void read_brands(Loader *loader, const Node *node);
void read_param_rules(Loader *loader, const Node *node);
void read_click_ids(Loader *loader, const Node *node);
void read_custom_columns(Loader *loader, const Node *node);
void read_ecommerce_dimensions(Loader *loader, const Node *node);
void read_funnel_events(Loader *loader, const Node *node);
void read_channel_rules(Loader *loader, const Node *node);
void read_marketing_groups(Loader *loader, const Node *node);
void read_excluded_sources(Loader *loader, const Node *node);
void read_ignored_referrals(Loader *loader, const Node *node);
void read_lower_case(Loader *loader, const Node *node);
void read_funnels(Loader *loader, const Node *node);
void read_checks_off(Loader *loader, const Node *node);
void read_order_tolerance(Loader *loader, const Node *node);
void read_required_codes(Loader *loader, const Node *node);
void read_lookups(Loader *loader, const Node *node);
void read_report_currency(Loader *loader, const Node *node);
void read_rates(Loader *loader, const Node *node);
void read_spend(Loader *loader, const Node *node);

/* Compiles `given`. With a `basis`, reads only the RUNNING options and shares the rest. */
ga4_status settings_compile(const Memory *memory, const Given *given, const Compiled *basis, FileSource read_file,
                            const Compiled **result, Error *error);

#endif
