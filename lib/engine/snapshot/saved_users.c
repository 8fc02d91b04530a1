#include "engine/snapshot/saved_users.h"

#include "users/frozen_user.h"
#include "users/purchase_chains.h"

static bool skips(const Context *context, Text device, Text user_id) {
    return context->filter.skips(context->filter.context, device, user_id);
}

static bool skips_hit(const Context *context, Text packed) {
    Hit hit;
    if (!hit_unpack(packed, context->settings, &hit)) return false;
    Values fields;
    hit_read(&hit, BIT(HIT_USER_ID), context->dictionary, &fields);
    return skips(context, hit.user, get_text(&fields, HIT_USER_ID));
}

static bool skips_frozen_user(const Context *context, Text bytes) {
    FrozenUser user;
    if (!frozen_user_open(bytes, context->settings, &user)) return false;
    bool is_skipped = skips(context, user.id, NO_TEXT);
    for (FrozenEntry entry; !is_skipped && frozen_next_entry(&user.rest, &entry);)
        is_skipped = is_frozen_hit(&entry) && skips_hit(context, entry.packed);
    return is_skipped;
}

static bool skips_shared(const Context *context, Text bytes) {
    SharedRecord record;
    return shared_record_unpack(bytes, context->settings->brands.count, &record) &&
           skips(context, record.device, record.user_id);
}

static bool skips_activity(const Context *context, Text bytes) {
    SharedRecord record;
    return shared_record_unpack(bytes, context->settings->brands.count, &record) &&
           skips(context, record.subject, record.user_id);
}

static Text other_chains(const Context *context, Text packed, Buffer *room) {
    Reader reader;
    room->size = 0;
    chains_begin(room, (int)chains_open(packed, &reader));
    for (PurchaseChain chain; chains_next(&reader, &chain);) {
        if (!skips(context, chain.first.user, NO_TEXT)) chains_append(room, &chain);
    }
    return reader.failed ? packed : buffer_text(room);
}

Text without_skipped_users(const Context *context, FrameKind kind, Text record, Buffer *room) {
    switch (kind) {
    case FRAME_HITS: return skips_hit(context, record) ? NO_TEXT : record;
    case FRAME_USERS: return skips_frozen_user(context, record) ? NO_TEXT : record;
    case FRAME_CHAINS: return other_chains(context, record, room);
    case FRAME_ORDERS: return skips_shared(context, record) ? NO_TEXT : record;
    case FRAME_DEVICES: return skips_activity(context, record) ? NO_TEXT : record;
    default: return record;
    }
}
