#include "rules/referrals.h"

#include "base/fold.h"
#include "formats/url.h"

/* Under these, each further label is somebody else's site. */
static const char *const UNDER_A_COUNTRY[] = {"co", "com", "org", "net", "gov", "edu", "ac", "or", "ne", "go"};
static const char *const SHARED_HOSTS[] = {"myshopify.com", "blogspot.com", "wordpress.com", "wixsite.com",
                                           "substack.com",  "github.io",    "vercel.app",    "netlify.app",
                                           "web.app",       "pages.dev"};
static const char *const SEARCH_ENGINES[] = {"google", "bing", "duckduckgo", "baidu"};

#define IS_AMONG(text, names) is_among(text, names, COUNT_OF(names))

static bool is_among(Text text, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (text_equals_ignoring_case(text, text_of(names[i]))) return true;
    }
    return false;
}

static bool is_letters(Text label, size_t least, size_t most) {
    for (size_t i = 0; i < label.length; i++) {
        if (ascii_lower(label.data[i]) < 'a' || ascii_lower(label.data[i]) > 'z') return false;
    }
    return label.length >= least && label.length <= most;
}

static bool is_ip_address(Text host) {
    for (size_t i = 0; i < host.length; i++) {
        if (!is_digit(host.data[i]) && host.data[i] != '.') return false;
    }
    return true;
}

static Text without_www(Text host) {
    bool has_www = host.length > 4 && text_equals_ignoring_case((Text){host.data, 4}, TEXT("www."));
    return has_www ? (Text){host.data + 4, host.length - 4} : host;
}

/* Takes the last label off `host`, with the dot before it. */
static Text take_last_label(Text *host) {
    const char *dot = text_find_last(*host, '.');
    Text label = text_between(dot ? dot + 1 : host->data, text_end(*host));
    host->length = dot ? (size_t)(dot - host->data) : 0;
    return label;
}

/* A host's last two labels, or three where the two are shared by many. */
static Text site_of(Text host) {
    if (is_ip_address(host)) return host;
    host = without_www(host);
    host.length -= text_ends_with(host, TEXT("."));
    Text rest = host, last = take_last_label(&rest), first = take_last_label(&rest);
    bool is_shared = (is_letters(last, 2, 2) && IS_AMONG(first, UNDER_A_COUNTRY)) ||
                     IS_AMONG(text_between(first.data, text_end(host)), SHARED_HOSTS);
    return text_between(is_shared ? take_last_label(&rest).data : first.data, text_end(host));
}

static bool is_on_site(Text host, Text site) {
    return host.data && text_equals_ignoring_case(site_of(host), site);
}

bool is_false_referral(const Settings *settings, int brand, const Touch *touch, Text page) {
    if (!touch->source.data || !text_equals_ignoring_case(touch->medium, TEXT("referral"))) return false;
    Text site = site_of(touch->source);
    TextList own_hosts = settings->brands.items[brand].hostname_list;
    for (size_t i = 0; i < own_hosts.count; i++) {
        if (is_on_site(own_hosts.items[i], site)) return true;
    }
    return is_on_site(url_host(page), site) || source_is_listed(&settings->sessions.ignore_referrals, touch->source);
}

/* The name in google.de, bing.com or google.co.uk, but not in mail.google.com; else null. */
static Text search_engine_at(Text host) {
    Text last = take_last_label(&host);
    if (!is_letters(last, 2, 3)) return NO_TEXT;
    if (IS_AMONG(host, SEARCH_ENGINES)) return host;
    return last.length == 2 && is_letters(take_last_label(&host), 2, 3) && IS_AMONG(host, SEARCH_ENGINES) ? host
                                                                                                          : NO_TEXT;
}

Touch touch_of_referrer(Text referrer, Arena *arena) {
    Text host = url_host(referrer);
    if (host.data) host = folded(host, arena);
    if (!host.data) return (Touch){0};
    Text engine = search_engine_at(without_www(host));
    if (text_equals(host, TEXT("com.google.android.googlequicksearchbox"))) engine = TEXT("google");
    if (text_equals(host, TEXT("search.yahoo.com"))) engine = TEXT("yahoo");
    if (engine.data) return (Touch){.source = engine, .medium = TEXT("organic")};
    if (text_equals(host, TEXT("com.google.android.gm"))) host = TEXT("mail.google.com");
    return (Touch){.source = without_www(host), .medium = TEXT("referral")};
}
