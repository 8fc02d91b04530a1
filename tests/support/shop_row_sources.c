/* A row's three accounts of where its traffic came from. */
#include "shop_arrivals.h"
#include "shop_random.h"
#include "shop_row.h"

typedef struct {
    const char *source, *medium, *campaign;
} credit;

/* What GA4 itself reports, which knows the Google Ads account. */
static credit credit_of(const shop_arrival *arrival) {
    if (arrival->ads == SHOP_GOOGLE_ADS) return (credit){"google", "cpc", arrival->ads_campaign};
    if (!arrival->source && arrival->medium) return (credit){"(not set)", arrival->medium, NULL};
    if (!arrival->source || strcmp(arrival->channel, "Direct") == 0) return (credit){"(direct)", "(none)", "(direct)"};
    return (credit){arrival->source, arrival->medium, arrival->campaign};
}

char *shop_append_click_id(char *end, const shop_hit *hit) {
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    uint64_t click = hit->user + (uint64_t)shop_page_id(hit);
    for (int word = 0; word < 3; word++) {
        for (uint64_t bits = shop_random(&click) | UINT64_C(1) << 59; bits; bits >>= 6) *end++ = letters[bits % 64];
    }
    return shop_append(end, "_BwE");
}

void shop_write_first_source(shop_json *json, const shop_hit *hit) {
    if (!shop_json_record(json, "traffic_source", !(hit->traits & (SHOP_COOKIELESS | SHOP_SERVER)))) return;
    credit first = credit_of(&shop_arrivals[hit->first_arrival]);
    shop_json_text(json, "name", first.campaign);
    shop_json_text(json, "medium", first.medium);
    shop_json_text(json, "source", first.source);
    shop_json_close(json, '}');
}

void shop_write_collected_source(shop_json *json, const shop_hit *hit) {
    const shop_arrival *arrival = &shop_arrivals[hit->arrival == SHOP_NONE ? SHOP_DIRECT : hit->arrival];
    bool has_tags = (arrival->source || arrival->medium) && !arrival->is_uncollected;
    bool is_collected = (has_tags || arrival->ads) && !(hit->traits & SHOP_NO_COLLECTED_TAGS);
    if (!shop_json_record(json, "collected_traffic_source", is_collected)) return;
    bool is_detailed = arrival->ads == SHOP_SA360;
    shop_json_text(json, "manual_campaign_id", is_detailed ? "7710" : NULL);
    shop_json_text(json, "manual_campaign_name", !has_tags ? NULL : arrival->campaign);
    shop_json_text(json, "manual_source", !has_tags ? NULL : arrival->source);
    shop_json_text(json, "manual_medium", !has_tags ? NULL : arrival->medium);
    shop_json_text(json, "manual_term", arrival->term);
    shop_json_text(json, "manual_content", arrival->content);
    shop_json_text(json, "manual_source_platform", is_detailed ? "SA360" : NULL);
    shop_json_text(json, "manual_creative_format", is_detailed ? "text" : NULL);
    shop_json_text(json, "manual_marketing_tactic", is_detailed ? "prospecting" : NULL);
    static const char *const click_columns[] = {"gclid", "dclid", "srsltid"};
    for (unsigned i = 0; i < SHOP_COUNT(click_columns); i++) {
        char id[48];
        bool is_clicked = arrival->click_id && strcmp(arrival->click_id, click_columns[i]) == 0;
        if (is_clicked) shop_append_click_id(id, hit);
        shop_json_text(json, click_columns[i], is_clicked ? id : NULL);
    }
    shop_json_close(json, '}');
}

typedef struct {
    const char *key, *value;
} field;

static const field sa360[] = {{"campaign_id", "7710"},
                              {"campaign_name", "brand"},
                              {"source", "google"},
                              {"medium", "cpc"},
                              {"ad_group_id", "881"},
                              {"ad_group_name", "Exact"},
                              {"creative_format", "text"},
                              {"engine_account_name", "Fernhill US"},
                              {"engine_account_type", "Google Ads"},
                              {"manager_account_name", "Fernhill"},
                              {NULL, NULL}};
static const field cm360[] = {{"campaign_id", "3051"},
                              {"campaign_name", "awareness"},
                              {"source", "cm360"},
                              {"medium", "display"},
                              {"account_id", "61"},
                              {"account_name", "Fernhill"},
                              {"advertiser_id", "904"},
                              {"advertiser_name", "Fernhill US"},
                              {"creative_id", "1207"},
                              {"creative_format", "Display"},
                              {"creative_name", "300x250"},
                              {"creative_type", "HTML5"},
                              {"creative_type_id", "4"},
                              {"creative_version", "2"},
                              {"placement_id", "5518"},
                              {"placement_cost_structure", "CPM"},
                              {"placement_name", "Sidebar"},
                              {"rendering_id", "7002"},
                              {"site_id", "33"},
                              {"site_name", "News"},
                              {NULL, NULL}};
static const field dv360[] = {{"campaign_id", "6620"},
                              {"campaign_name", "reach"},
                              {"source", "dv360"},
                              {"medium", "cpm"},
                              {"advertiser_id", "905"},
                              {"advertiser_name", "Fernhill EU"},
                              {"creative_id", "1311"},
                              {"creative_format", "Standard"},
                              {"creative_name", "728x90"},
                              {"exchange_id", "1"},
                              {"exchange_name", "Ad Manager"},
                              {"insertion_order_id", "480"},
                              {"insertion_order_name", "Q1"},
                              {"line_item_id", "4801"},
                              {"line_item_name", "Outdoor fans"},
                              {"partner_id", "12"},
                              {"partner_name", "Agency"},
                              {NULL, NULL}};

static void write_ad_platform(shop_json *json, const char *key, bool is_present, const field *fields) {
    if (!shop_json_record(json, key, is_present)) return;
    for (; fields->key; fields++) shop_json_text(json, fields->key, fields->value);
    shop_json_close(json, '}');
}

static void write_credit(shop_json *json, credit given, bool is_detailed) {
    shop_json_text(json, "campaign_id", is_detailed ? "7710" : NULL);
    shop_json_text(json, "campaign_name", given.campaign);
    shop_json_text(json, "source", given.source);
    shop_json_text(json, "medium", given.medium);
}

static void write_google_ads(shop_json *json, const char *campaign) {
    if (!shop_json_record(json, "google_ads_campaign", campaign != NULL)) return;
    char id[24];
    int64_t number = 2094417;
    for (const char *letter = campaign; letter && *letter; letter++) number += *letter;
    shop_append_number(id, number);
    shop_json_text(json, "customer_id", "4410023");
    shop_json_text(json, "account_name", "Fernhill");
    shop_json_text(json, "campaign_id", id);
    shop_json_text(json, "campaign_name", campaign);
    shop_json_text(json, "ad_group_id", "155302");
    shop_json_text(json, "ad_group_name", "Jackets");
    shop_json_close(json, '}');
}

typedef enum { ANSWERED, NO_RECORD, NO_CHANNEL, BLANK } answer;

/* In a few sessions GA4's answer has gaps; some are blank in their first request only. */
static answer answer_of(const shop_hit *hit) {
    uint64_t draw = (hit->user + hit->session_id) % 100;
    if (draw == 0 || (draw < 4 && hit->page_number == 1 && hit->request == 1)) return BLANK;
    return draw >= 95 ? NO_RECORD : draw >= 92 ? NO_CHANNEL : ANSWERED;
}

static void write_answer(shop_json *json, const shop_arrival *arrival, answer given) {
    if (!shop_json_record(json, "cross_channel_campaign", given != NO_RECORD)) return;
    bool is_blank = given == BLANK;
    bool is_detailed = arrival->ads == SHOP_SA360;
    const char *channel = is_blank ? "Unassigned" : given == NO_CHANNEL ? NULL : arrival->channel;
    write_credit(json, is_blank ? (credit){"(not set)", "(not set)", "(not set)"} : credit_of(arrival), is_detailed);
    shop_json_text(json, "source_platform", is_detailed ? "SA360" : NULL);
    shop_json_text(json, "default_channel_group", channel);
    shop_json_text(json, "primary_channel_group", channel);
    shop_json_close(json, '}');
}

void shop_write_session_source(shop_json *json, const shop_hit *hit) {
    bool is_known = !(hit->traits & (SHOP_COOKIELESS | SHOP_NO_SESSION_ID | SHOP_SERVER));
    if (!shop_json_record(json, "session_traffic_source_last_click", is_known)) return;
    answer given = answer_of(hit);
    const shop_arrival *arrival = &shop_arrivals[given == BLANK ? SHOP_DIRECT : hit->session_arrival];
    bool is_detailed = arrival->ads == SHOP_SA360;
    if (shop_json_record(json, "manual_campaign", arrival->source != NULL)) {
        write_credit(json, (credit){arrival->source, arrival->medium, arrival->campaign}, is_detailed);
        shop_json_text(json, "term", arrival->term);
        shop_json_text(json, "content", arrival->content);
        shop_json_text(json, "source_platform", is_detailed ? "SA360" : NULL);
        shop_json_text(json, "creative_format", is_detailed ? "text" : NULL);
        shop_json_text(json, "marketing_tactic", is_detailed ? "prospecting" : NULL);
        shop_json_close(json, '}');
    }
    write_google_ads(json, arrival->ads_campaign);
    write_answer(json, arrival, given);
    write_ad_platform(json, "sa360_campaign", arrival->ads == SHOP_SA360, sa360);
    write_ad_platform(json, "cm360_campaign", arrival->ads == SHOP_CM360, cm360);
    write_ad_platform(json, "dv360_campaign", arrival->ads == SHOP_DV360, dv360);
    shop_json_close(json, '}');
}
