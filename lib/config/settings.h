/* A configuration, checked and compiled. It never changes, and is shared by counting references. All of its texts are
 * NUL-terminated. */
#ifndef GA4_CONFIG_SETTINGS_H
#define GA4_CONFIG_SETTINGS_H

#include "base/arena.h"
#include "base/error.h"
#include "config/check_names.h"
#include "config/click_ids.h"
#include "config/custom_columns.h"
#include "config/lower_case.h"
#include "config/name_set.h"
#include "output/table.h"

#include <ga4/config.h>
#include <stdatomic.h>

#define LIST_OF(Type)                                                       \
    struct {                                                                \
        const Type *items; /* NOLINT(bugprone-macro-parentheses): a type */ \
        size_t count;                                                       \
    }

typedef LIST_OF(Text) TextList;

enum { MAX_BRANDS = 1000, MAX_THREADS = 64, MAX_REQUIRED_CODES = 64, MAX_PARAM_RULES = 64 };

typedef struct {
    Text name;              /* safe as a folder's name */
    Text property_id;       /* null if not given */
    const char *exports;    /* resolved against the configuration file's folder; null if not given */
    NameSet hostnames;      /* empty: any */
    TextList hostname_list; /* the same, in lower case */
} Brand;

/* One of `exclude.params`. It matches when every test that it has holds; with no test, when the parameter is filled. */
typedef struct {
    Text key;
    Text rule; /* "param:KEY" */
    NameSet equals;
    double above, below; /* NaN if not given */
} ParamRule;

enum { MAX_FUNNELS = 16, MAX_FUNNEL_STEPS = 64 }; /* the steps of all funnels together */

typedef struct {
    Text name, event;
    const struct Condition *page; /* for `page_meets`; null: on any page */
} FunnelStep;

/* One of `funnels`: a run of `funnel_steps`. */
typedef struct {
    Text name;
    size_t first_step, step_count;
} Funnel;

/* They are sorted by their members up to the campaign, so that those of one brand and date stand together. */
typedef struct {
    int brand;
    int32_t date;
    Text source, medium;                  /* in lower case, and never null */
    Text campaign, campaign_id, currency; /* null if blank */
    double cost;                          /* converted, if there is a `currency.report` */
    int64_t clicks, impressions;
    ptrdiff_t by_id; /* how far on the row is that would stand here if campaigns were sorted by their ids */
} SpendRow;

typedef enum { MODEL_FIRST_EVENT, MODEL_SESSION_START, MODEL_GA4 } SourceModel;

typedef struct ChannelRules ChannelRules;
typedef struct Lookups Lookups;
typedef struct Rates Rates;

typedef struct {
    Memory memory;
    Arena arena;
    atomic_int references;

    /* Of everything that changes the derived tables' rows, look-up contents included, but not of the brands' list
     * (see `brand_fingerprint`), spend, rates, `as_of`, `stream`, or limits on resources. The same in every release for
     * the same rules, however they are spelled. */
    uint64_t fingerprint;
    /* The same without the look-ups that only add columns to finished rows. */
    uint64_t rules_fingerprint;
    /* Those rules that each table depends on, and the look-ups joined to it. 0 under the defaults. */
    struct {
        uint64_t rules, lookups;
    } table_fingerprints[TABLE_COUNT];

    int threads;             /* 1 unless set; `threads: 0` has become the number of cores */
    size_t memory_limit;     /* 1 GiB unless set; at least 16 MiB */
    const char *temp_folder; /* null if not given */
    const char *scanner;     /* "auto", "avx2", "sse2", "neon" or "portable" */
    int32_t as_of;           /* NO_DATE means today */
    int final_after_days;
    int64_t max_lateness; /* microseconds, as are all spans here; -1 if not given */

    LIST_OF(Brand) brands; /* at least one: "default" */

    struct {
        bool is_configured; /* any rule here, or any brand's hostnames */
        NameSet countries, traffic_types;
        NameSet sessions_from; /* for `source_is_listed` */
        LIST_OF(ParamRule) params;
    } gate;

    struct {
        SourceModel model;
        int64_t lookback, hold;
        NameSet ignore_referrals; /* for `source_is_listed` */
        TextList background_events;
        bool ignores_ga4_answer; /* `last_non_direct` is `own` */
    } sessions;

    struct {
        int64_t lookback;
        size_t max_entries; /* derived from the memory limit unless set */
        bool evict_oldest, first_click, same_session, match_by_name, clear_after_purchase;
        TextList click_events; /* "select_item" unless set */
    } item_attribution;

    NameSet placeholder_ids; /* transaction ids that count as none */
    bool lower_case[NAME_KIND_COUNT];

    TextList key_events;
    struct {
        int64_t lookback;
        size_t max_touches;
    } conversions;

    struct {
        bool strip_all;
        NameSet strip;
    } urls;

    struct {
        Text report;        /* null: nothing is converted */
        const Rates *rates; /* NULL if not given */
    } currency;

    LIST_OF(ClickId) click_ids;
    LIST_OF(CustomColumn) columns;
    LIST_OF(FunnelEvent) funnel_events;
    LIST_OF(SpendRow) spend;
    LIST_OF(Funnel) funnels;
    LIST_OF(FunnelStep) funnel_steps;
    TextList required_codes; /* `checks.required_codes` */

    struct {
        bool is_off[CHECK_NAME_COUNT];
        double order_revenue_tolerance; /* in percent of the order's revenue */
    } checks;

    const ChannelRules *channels;
    bool has_custom_channels; /* rules, groups or response codes: sessions then need `label_session` */
    const Lookups *lookups;

    /* With the columns that the configuration adds. */
    Table tables[TABLE_COUNT];
} Settings;

/* Adds a reference to the configuration's current settings. Safe from any thread. */
const Settings *settings_acquire(const ga4_config *config);
void settings_release(const Settings *settings);

/* Whether it is safe as the name of a folder. */
bool is_brand_name(Text name);

/* What `gate.is_configured` holds. */
bool has_gate(const Settings *settings);

/* `as_of`, or today. */
int32_t as_of_date(const Settings *settings);

/* A brand's position; NULL means the first. GA4_BAD_CONFIG if there is none of that name. */
ga4_status find_brand(const Settings *settings, const char *name, int *brand, Error *error);

/* Of the brand's name and hostnames. */
uint64_t brand_fingerprint(const Brand *brand);

#endif
