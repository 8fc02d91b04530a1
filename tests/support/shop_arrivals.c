#include "shop_arrivals.h"

#include "shop_catalog.h"
#include "shop_random.h"

#define UTM(source, medium) "?utm_source=" source SHOP_AMP "utm_medium=" medium
#define AND(name, value) SHOP_AMP name "=" value
#define TAGGED(from, by, name) \
    .source = (from), .medium = (by), .campaign = (name), .query = UTM(from, by) AND("utm_campaign", name)
#define REFERRED(host) .source = (host), .medium = "referral", .campaign = "(referral)", .referrer = "https://" host "/"
#define SEARCHED(engine) \
    .source = (engine), .medium = "organic", .campaign = "(organic)", .referrer = "https://www." engine ".com/"
#define LINKED(name) .ads = SHOP_GOOGLE_ADS, .ads_campaign = (name)
#define ONLY_REFERRER(from, by, url) \
    .source = (from), .medium = (by), .campaign = "(" by ")", .referrer = (url), .is_uncollected = true

const shop_arrival shop_arrivals[] = {
    [SHOP_DIRECT] = {230, .channel = "Direct"},
    [SHOP_FROM_PAYMENT] = {4, "Direct", REFERRED("paypal.com"), .ignores_referrer = true},
    [SHOP_FROM_UNLISTED_PAYMENT] = {0, "Referral", REFERRED("paypal.com")},
    [SHOP_FROM_BANK] = {4, "Direct", REFERRED("3ds.bank.example"), .ignores_referrer = true},
    [SHOP_FROM_ITSELF] = {30, "Direct", REFERRED("fernhill.example")},
    [SHOP_FROM_STORE] = {0, "Organic Search", "google-play", .medium = "organic"},
    [SHOP_FROM_PUSH] = {0, "Mobile Push Notifications", "firebase", "notification", .campaign = "back_in_stock"},
    [SHOP_FROM_APP_AD] = {0, "Cross-network", "google", "cpc", "App | Installs", LINKED("App | Installs")},
    {190, "Organic Search", SEARCHED("google")},
    {25, "Organic Search", SEARCHED("bing")},
    {10, "Organic Search", SEARCHED("duckduckgo"), .term = "(not provided)"},
    {15, "Organic Search", SEARCHED("google"), .click_id = "srsltid"},
    {20, "Direct", .source = "(direct)", .medium = "(none)", .campaign = "(direct)"},

    /* Click ids: alone, over a touch that they repair, and under tags that survive them. */
    {50, "Paid Search", SEARCHED("google"), .click_id = "gclid", LINKED("Search | Generic")},
    {30, "Paid Search", .click_id = "gclid", LINKED("Search | Generic")},
    {6, "Paid Search", .click_id = "gbraid", LINKED("Search | Generic")},
    {4, "Paid Search", .click_id = "wbraid", .query = "?utm_campaign=ios_web", LINKED("Search | Generic")},
    {4, "Paid Search", REFERRED("WWW.Fernhill.example"), .click_id = "gclid", LINKED("Search | Generic")},
    {15, "Organic Search", SEARCHED("bing"), .click_id = "msclkid"},
    {6, "Display", "dv360", "cpm", "reach", .is_uncollected = true, .click_id = "dclid", .ads = SHOP_DV360},
    {20, "Organic Social", "facebook.com", "referral", .is_uncollected = true, .click_id = "fbclid"},
    {35, "Cross-network", .click_id = "gclid", LINKED("PMax | All products")},
    {10, "Paid Search", TAGGED("adwords", "ppc", "jackets_manual"), .click_id = "gclid", LINKED("Search | Jackets")},
    {7, "Organic Social", REFERRED("tiktok.com"), .click_id = "ttclid"},
    {8, "Organic Social", REFERRED("t.co"), .click_id = "twclid"},
    {8, "Organic Social", REFERRED("linkedin.com"), .click_id = "li_fat_id"},
    {8, "Direct", .click_id = "ScCid"},
    {8, "Organic Social", REFERRED("reddit.com"), .click_id = "rdt_cid"},
    {8, "Organic Search", SEARCHED("yandex"), .click_id = "yclid"},
    {5, "Paid Social", TAGGED("tiktok", "paid_social", "creators"), .click_id = "ttclid"},
    {25, "Paid Social", TAGGED("facebook", "paid_social", "lookalike_us"), .click_id = "fbclid"},
    {6, "Display", TAGGED("cm360", "display", "awareness"), .click_id = "dclid", .ads = SHOP_CM360},
    {15, "Paid Search", "google", "cpc", "brand", "ad 1", "rain jacket",
     .query =
         UTM("google", "cpc") AND("utm_campaign", "brand") AND("utm_content", "ad+1") AND("utm_term", "rain%20jacket"),
     .click_id = "gclid", .ads = SHOP_SA360},

    {15, "Cross-network", TAGGED("google", "cpc", "pmax-cross-network"), LINKED("PMax | Outdoor")},
    {15, "Paid Shopping", TAGGED("google", "cpc", "shopping_feed")},
    {8, "Paid Video", TAGGED("youtube", "cpv", "how_to_pack")},
    {8, "Paid Other", TAGGED("criteo", "retargeting", "cart_reminder")},
    {8, "Organic Shopping", REFERRED("amazon.com")},
    {25, "Organic Social", REFERRED("instagram.com")},
    {6, "Organic Social", TAGGED("mastodon", "social", "launch")},
    {10, "Organic Video", REFERRED("youtube.com")},
    {12, "AI Assistant", .source = "chatgpt.com", .medium = "ai-assistant", .referrer = "https://chatgpt.com/"},
    {8, "AI Assistant", REFERRED("perplexity.ai")},
    {4, "Referral", REFERRED("gemini.google.com")},
    {9, "AI Assistant", "chatgpt.com", .query = "?utm_source=chatgpt.com"},
    {30, "Referral", REFERRED("gearblog.example")},
    {4, "Referral", REFERRED("app.asana.com")},
    {35, "Email", TAGGED("newsletter", "email", "weekly"), .has_response_code = true},
    {15, "Email", TAGGED("adobe", "e-mail", "winback"), .has_response_code = true},
    {12, "Affiliates", TAGGED("awin", "affiliate", "vouchers"), .has_response_code = true},
    {4, "Audio", TAGGED("podcast", "audio", "trail_talk")},
    {6, "SMS", TAGGED("attentive", "sms", "flash"), .has_response_code = true},
    {6, "Mobile Push Notifications", TAGGED("braze", "web_push", "restock")},
    {5, "Unassigned", TAGGED("catalogue", "qr", "spring_print"), .has_response_code = true},

    /* The shop's other hosts, which GA4 takes for referrers. A link that someone tagged is meant. */
    {12, "Referral", REFERRED("help.fernhill.example")},
    {9, "Referral", TAGGED("blog.fernhill.example", "referral", "gift_guide")},

    /* Nothing but a referrer. */
    {20, "Organic Search", ONLY_REFERRER("google", "organic", "https://www.google.co.uk/")},
    {6, "Organic Search", ONLY_REFERRER("google", "organic", "android-app://com.google.android.googlequicksearchbox/")},
    {5, "Organic Search", ONLY_REFERRER("yahoo", "organic", "https://search.yahoo.com/")},
    {5, "Referral", ONLY_REFERRER("mail.google.com", "referral", "android-app://com.google.android.gm/")},
    {10, "Referral", ONLY_REFERRER("hikers.example", "referral", "https://www.hikers.example/forum?topic=12")},
    {5, "AI Assistant", ONLY_REFERRER("claude.ai", "referral", "https://claude.ai/")},
    {5, "Direct", .referrer = "https://" SHOP_ACCOUNT_HOST "/account"},

    /* Tags as people really type them. */
    {8, "Email", "Newsletter", "Email", "Été 50% " SHOP_AMP " more",
     .query = "?UTM_Source=Newsletter" AND("UTM_MEDIUM", "Email") AND("utm_campaign", "%C3%89t%C3%A9+50%25+%26+more")
         AND("email", "kim%40mail.example")},
    {3, "Organic Social", "line", "social", "春のセール",
     .query = UTM("line", "social") AND("utm_campaign", "%E6%98%A5%E3%81%AE%E3%82%BB%E3%83%BC%E3%83%AB")},
    {3, "Email", "crm", "email", .query = UTM("crm", "email") AND("utm_campaign", "100%_off%2520now")},
    {3, "Referral", "forum", "link", .is_uncollected = true,
     .query = UTM("forum", "link") AND("utm_campaign", "caf%E9+latin1")},
    {3, "Unassigned", "flyer", .query = "?utm_source=flyer" AND("utm_source", "second") "#utm_medium=fragment"},
    {3, "Email", .medium = "email", .query = UTM("", "email")},
    {3, "Unassigned", "(not set)", "(not set)", "teaser", .query = "?utm_campaign=teaser", .click_id = "fbclid"},
    {2, "Direct", .query = "?xutm_source=no" AND("gclid", "") "#top"},
    {2, "Affiliates", "deals", "affiliate", "=1+1", .query = UTM("deals", "affiliate") AND("utm_campaign", "%3D1%2B1")},
};

uint8_t shop_pick_arrival(uint64_t *random, bool is_app) {
    static const uint8_t to_app[] = {SHOP_DIRECT, SHOP_DIRECT, SHOP_FROM_STORE, SHOP_FROM_PUSH, SHOP_FROM_APP_AD};
    if (is_app) return to_app[shop_below(random, SHOP_COUNT(to_app))];
    unsigned total = 0;
    for (unsigned i = 0; i < SHOP_COUNT(shop_arrivals); i++) total += shop_arrivals[i].weight;
    uint8_t arrival = 0;
    for (unsigned rest = shop_below(random, total); rest >= shop_arrivals[arrival].weight; arrival++) {
        rest -= shop_arrivals[arrival].weight;
    }
    return arrival;
}
