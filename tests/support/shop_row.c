#include "shop_row.h"

#include "shop_catalog.h"
#include "shop_random.h"

static bool has_old_app(const shop_hit *hit) {
    return (hit->traits & SHOP_APP) && hit->user % 3 == 0;
}

static const char *event_name(const shop_hit *hit) {
    static const char *const names[] = {
        [SHOP_FIRST_VISIT] = "first_visit",
        [SHOP_SESSION_START] = "session_start",
        [SHOP_PAGE_VIEW] = "page_view",
        [SHOP_SCROLL] = "scroll",
        [SHOP_USER_ENGAGEMENT] = "user_engagement",
        [SHOP_SEARCH] = "view_search_results",
        [SHOP_SIGN_UP] = "sign_up",
        [SHOP_LOGIN] = "login",
        [SHOP_GENERATE_LEAD] = "generate_lead",
        [SHOP_SHARE] = "share",
        [SHOP_AD_IMPRESSION] = "ad_impression",
        [SHOP_FIREBASE_CAMPAIGN] = "firebase_campaign",
        [SHOP_CAMPAIGN_DETAILS] = "campaign_details",
        [SHOP_NOTIFICATION_RECEIVE] = "notification_receive",
        [SHOP_NOTIFICATION_DISMISS] = "notification_dismiss",
        [SHOP_APP_UPDATE] = "app_update",
        [SHOP_OS_UPDATE] = "os_update",
        [SHOP_APP_CLEAR_DATA] = "app_clear_data",
        [SHOP_APP_REMOVE] = "app_remove",
        [SHOP_STORE_CANCEL] = "app_store_subscription_cancel",
        [SHOP_STORE_RENEW] = "app_store_subscription_renew",
        [SHOP_STORE_CONVERT] = "app_store_subscription_convert",
        [SHOP_STORE_REFUND] = "app_store_refund",
        [SHOP_STORE_PURCHASE] = "in_app_purchase",
        [SHOP_VIEW_PROMOTION] = "view_promotion",
        [SHOP_SELECT_PROMOTION] = "select_promotion",
        [SHOP_VIEW_ITEM_LIST] = "view_item_list",
        [SHOP_SELECT_ITEM] = "select_item",
        [SHOP_VIEW_ITEM] = "view_item",
        [SHOP_ADD_TO_CART] = "add_to_cart",
        [SHOP_BEGIN_CHECKOUT] = "begin_checkout",
        [SHOP_ADD_SHIPPING_INFO] = "add_shipping_info",
        [SHOP_ADD_PAYMENT_INFO] = "add_payment_info",
        [SHOP_PURCHASE] = "purchase",
        [SHOP_REFUND] = "refund",
    };
    if ((hit->traits & SHOP_APP) && hit->kind == SHOP_PAGE_VIEW) return "screen_view";
    if ((hit->traits & SHOP_APP) && hit->kind == SHOP_FIRST_VISIT) return "first_open";
    if (has_old_app(hit) && hit->kind == SHOP_PURCHASE && !(hit->traits & SHOP_SERVER)) return "ecommerce_purchase";
    return names[hit->kind];
}

static bool is_ios(const shop_hit *hit) {
    return strcmp(shop_devices[hit->device].system, "iOS") == 0;
}

static void write_user_properties(shop_json *json, const shop_hit *hit) {
    static const char *const tiers[] = {"bronze", "silver", "gold", "platine ★"};
    int64_t set_at = hit->session_id * SHOP_SECOND;
    const shop_entry properties[] = {
        {"tier", SHOP_STRING, tiers[hit->user % SHOP_COUNT(tiers)], 0, set_at},
        {"visits", SHOP_INT, NULL, hit->session_number, set_at},
        {"affinity", hit->traits & SHOP_APP ? SHOP_FLOAT : SHOP_DOUBLE, NULL, (int64_t)(hit->user % 100), set_at},
    };
    bool has_properties =
        (hit->account || (hit->traits & SHOP_APP)) && !(hit->traits & (SHOP_COOKIELESS | SHOP_SERVER));
    shop_json_entries(json, "user_properties", properties, has_properties ? 1 + (hit->user >> 8) % 3 : 0);
}

static void write_user(shop_json *json, const shop_hit *hit) {
    bool is_known = !(hit->traits & SHOP_COOKIELESS);
    char id[48];
    bool is_signed_in = hit->account && (is_known || (hit->traits & SHOP_SERVER));
    if (is_signed_in) shop_append_number(shop_append(id, "C"), hit->account);
    shop_json_text(json, "user_id", is_signed_in ? id : NULL);
    char *end = shop_append_number(id, (int64_t)(hit->user >> 33));
    shop_append_number(shop_append(end, "."), hit->first_touch / SHOP_SECOND);
    shop_json_text(json, "user_pseudo_id", is_known ? id : NULL);
    shop_json_open(json, "privacy_info", '{');
    shop_json_text(json, "analytics_storage", is_known ? "Yes" : "No");
    shop_json_text(json, "ads_storage", is_known && hit->user % 4 ? "Yes" : "No");
    shop_json_text(json, "uses_transient_token", "No");
    shop_json_close(json, '}');
    write_user_properties(json, hit);
    shop_json_integer(json, "user_first_touch_timestamp", shop_number_if(is_known, hit->first_touch));
    if (shop_json_record(json, "user_ltv", is_signed_in)) {
        shop_json_cents(json, "revenue", (hit->session_number - 1) * (int64_t)(hit->user % 5000));
        shop_json_text(json, "currency", "USD");
        shop_json_close(json, '}');
    }
}

static void write_device(shop_json *json, const shop_hit *hit) {
    const shop_device *device = &shop_devices[hit->device];
    const shop_place *place = &shop_places[hit->place];
    bool is_app = hit->traits & SHOP_APP;
    char id[32] = "";
    if (is_app) shop_append_number(shop_append(id, "D-"), (int64_t)(hit->user >> 4));
    shop_json_open(json, "device", '{');
    shop_json_text(json, "category", device->category);
    shop_json_text(json, "mobile_brand_name", device->brand);
    shop_json_text(json, "mobile_model_name", device->model);
    shop_json_text(json, "mobile_marketing_name", is_app ? device->model : NULL);
    shop_json_text(json, "mobile_os_hardware_model", is_app ? device->model : NULL);
    shop_json_text(json, "operating_system", device->system);
    shop_json_text(json, "operating_system_version", device->system_version);
    shop_json_text(json, "vendor_id", is_app && is_ios(hit) ? id : NULL);
    shop_json_text(json, "advertising_id", is_app && !is_ios(hit) ? id : NULL);
    shop_json_text(json, "language", place->language);
    shop_json_text(json, "is_limited_ad_tracking", "No");
    shop_json_integer(json, "time_zone_offset_seconds", shop_number_if(is_app, place->utc_offset_hours * 3600));
    shop_json_text(json, "browser", is_app ? device->browser : NULL);
    shop_json_text(json, "browser_version", is_app ? device->browser_version : NULL);
    if (shop_json_record(json, "web_info", !is_app)) {
        shop_json_text(json, "browser", device->browser);
        shop_json_text(json, "browser_version", device->browser_version);
        shop_json_text(json, "hostname", hit->user % 32 ? shop_host_of(hit->page) : NULL);
        shop_json_close(json, '}');
    }
    shop_json_close(json, '}');
}

static void write_geo(shop_json *json, const shop_place *place) {
    shop_json_open(json, "geo", '{');
    shop_json_text(json, "city", place->city);
    shop_json_text(json, "country", place->country);
    shop_json_text(json, "continent", place->continent);
    shop_json_text(json, "region", place->region);
    shop_json_text(json, "sub_continent", place->sub_continent);
    shop_json_text(json, "metro", place->metro);
    shop_json_close(json, '}');
}

static void write_app_info(shop_json *json, const shop_hit *hit) {
    if (!shop_json_record(json, "app_info", hit->traits & SHOP_APP)) return;
    shop_json_text(json, "id", "example.fernhill.app");
    shop_json_text(json, "version", has_old_app(hit) ? "4.1.7" : "4.2.0");
    shop_json_text(json, "install_store", is_ios(hit) ? NULL : "Google Play");
    shop_json_text(json, "firebase_app_id", is_ios(hit) ? "1:4021:ios:9f3a" : "1:4021:android:77c1");
    shop_json_text(json, "install_source", is_ios(hit) ? "iTunes" : "com.android.vending");
    shop_json_close(json, '}');
}

static void write_stream(shop_json *json, const shop_hit *hit) {
    bool is_app = hit->traits & SHOP_APP;
    shop_json_text(json, "stream_id", is_app ? "4820017733" : "4820013156");
    shop_json_text(json, "platform", !is_app ? "WEB" : is_ios(hit) ? "IOS" : "ANDROID");
    if (shop_json_record(json, "event_dimensions", hit->page.kind == SHOP_ACCOUNT)) {
        shop_json_text(json, "hostname", shop_host_of(hit->page));
        shop_json_close(json, '}');
    }
}

static void write_publisher(shop_json *json, const shop_hit *hit) {
    shop_json_cents(json, "ad_revenue_in_usd", shop_dollars(hit));
    shop_json_text(json, "ad_format", "banner");
    shop_json_text(json, "ad_source_name", "AdMob Network");
    shop_json_text(json, "ad_unit_id", "unit/6300978111");
    shop_json_close(json, '}');
}

void shop_write_row(shop_json *json, const shop_hit *hit, int date) {
    bool is_app = hit->traits & SHOP_APP;
    bool has_batch = !(hit->traits & (SHOP_BATCH_IN_PARAMS | SHOP_SERVER));
    uint64_t request = (uint64_t)hit->timestamp;
    char date_text[24];
    shop_append_number(date_text, date);
    shop_json_text(json, "event_date", date_text);
    shop_json_integer(json, "event_timestamp", hit->timestamp);
    shop_json_text(json, "event_name", event_name(hit));
    shop_write_event_params(json, hit);
    shop_json_integer(json, "event_previous_timestamp", shop_number_if(is_app, hit->first_touch));
    /* Other ad networks report through the event's value. */
    bool is_from_admob = hit->kind == SHOP_AD_IMPRESSION && hit->salt % 4;
    shop_json_cents(json, "event_value_in_usd", shop_number_if(!is_from_admob, shop_dollars(hit)));
    shop_json_integer(json, "event_bundle_sequence_id", (int32_t)shop_random(&request));
    shop_json_integer(json, "event_server_timestamp_offset", shop_number_if(is_app, shop_below(&request, 900000)));
    write_user(json, hit);
    if (hit->traits & SHOP_SERVER) {
        shop_json_record(json, "device", false);
        shop_json_record(json, "geo", false);
    } else {
        write_device(json, hit);
        write_geo(json, &shop_places[hit->place]);
    }
    write_app_info(json, hit);
    shop_write_first_source(json, hit);
    write_stream(json, hit);
    shop_write_ecommerce(json, hit);
    shop_write_items(json, hit);
    shop_write_collected_source(json, hit);
    shop_json_boolean(json, "is_active_user", !(hit->traits & (SHOP_BOT | SHOP_COOKIELESS)));
    shop_json_integer(json, "batch_event_index", shop_number_if(has_batch, hit->index_in_request));
    shop_json_integer(json, "batch_page_id", shop_number_if(has_batch, shop_page_id(hit)));
    shop_json_integer(json, "batch_ordering_id", shop_number_if(has_batch, hit->request));
    shop_write_session_source(json, hit);
    if (shop_json_record(json, "publisher", is_from_admob)) write_publisher(json, hit);
    shop_json_integer(json, "event_original_occurrence_timestamp",
                      shop_number_if(hit->salt % 200 == 0, hit->timestamp - 90 * SHOP_SECOND));
}
