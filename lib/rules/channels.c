/* The rules of https://support.google.com/analytics/answer/9756891, in the order listed there. */
#include "rules/channels.h"

#include "base/fold.h"
#include "config/channel_rules.h"

#define IS(text, literal) text_equals(text, TEXT(literal))
#define HAS(text, literal) (find(text, TEXT(literal), 0) >= 0)

/* These texts are too short for memmem to pay. */
static ALWAYS_INLINE ptrdiff_t find(Text text, Text part, size_t from) {
    for (size_t at = from; at + part.length <= text.length; at++) {
        if (memcmp(text.data + at, part.data, part.length) == 0) return (ptrdiff_t)at;
    }
    return -1;
}

/* ^(.*cp.*|ppc|retargeting|paid.*)$ */
static bool is_paid(Text medium) {
    return HAS(medium, "cp") || IS(medium, "ppc") || IS(medium, "retargeting") ||
           text_starts_with(medium, TEXT("paid"));
}

/* ^(.*(([^a-df-z]|^)shop|shopping).*)$ */
static bool is_shopping_campaign(Text campaign) {
    for (ptrdiff_t at = -1; (at = find(campaign, TEXT("shop"), (size_t)(at + 1))) >= 0;) {
        char before = (char)(at ? campaign.data[at - 1] : ' ');
        if (before < 'a' || before > 'z' || before == 'e') return true;
        if (text_starts_with((Text){campaign.data + at, campaign.length - (size_t)at}, TEXT("shopping"))) return true;
    }
    return false;
}

static bool is_display(Text medium) {
    return IS(medium, "display") || IS(medium, "banner") || IS(medium, "expandable") || IS(medium, "interstitial") ||
           IS(medium, "cpm");
}

static bool is_social(Text medium) {
    return IS(medium, "social") || IS(medium, "social-network") || IS(medium, "social-media") || IS(medium, "sm") ||
           IS(medium, "social network") || IS(medium, "social media");
}

static bool is_email(Text name) {
    return IS(name, "email") || IS(name, "e-mail") || IS(name, "e_mail") || IS(name, "e mail");
}

static bool is_push(Text medium) {
    return text_ends_with(medium, TEXT("push")) || HAS(medium, "mobile") || HAS(medium, "notification");
}

Text default_channel(const Settings *settings, const Touch *touch, Arena *scratch) {
    Text source = folded(touch->source, scratch), medium = folded(touch->medium, scratch);
    if (is_direct(source) && (IS(medium, "(none)") || IS(medium, "(not set)"))) return TEXT("Direct");
    Text campaign = folded(touch->campaign, scratch);
    if (HAS(campaign, "cross-network")) return TEXT("Cross-network");

    SourceCategory category = source_category(&settings->channels->sources, source);
    bool paid = is_paid(medium), shopping = category == SHOPPING_SOURCE || is_shopping_campaign(campaign);
    if (paid && shopping) return TEXT("Paid Shopping");
    if (paid && category == SEARCH_SOURCE) return TEXT("Paid Search");
    if (paid && category == SOCIAL_SOURCE) return TEXT("Paid Social");
    if (paid && category == VIDEO_SOURCE) return TEXT("Paid Video");
    if (is_display(medium)) return TEXT("Display");
    if (paid) return TEXT("Paid Other");
    if (shopping) return TEXT("Organic Shopping");
    if (category == SOCIAL_SOURCE || is_social(medium)) return TEXT("Organic Social");
    if (category == VIDEO_SOURCE || HAS(medium, "video")) return TEXT("Organic Video");
    if (category == SEARCH_SOURCE || IS(medium, "organic")) return TEXT("Organic Search");
    if (IS(medium, "ai-assistant")) return TEXT("AI Assistant");
    if (category == AI_SOURCE && (IS(medium, "referral") || IS(medium, "(not set)"))) return TEXT("AI Assistant");
    if (IS(medium, "referral") || IS(medium, "app") || IS(medium, "link")) return TEXT("Referral");
    if (is_email(source) || is_email(medium)) return TEXT("Email");
    if (IS(medium, "affiliate")) return TEXT("Affiliates");
    if (IS(medium, "audio")) return TEXT("Audio");
    if (IS(source, "sms") || IS(medium, "sms")) return TEXT("SMS");
    if (is_push(medium) || IS(source, "firebase")) return TEXT("Mobile Push Notifications");
    return TEXT("Unassigned");
}
