#include "tables/model.h"

/* These rows are made as records are read. */
const TableModel EVENTS_MODEL, EVENT_PARAMS_MODEL, USER_PROPERTIES_MODEL, ITEMS_MODEL, ITEM_PARAMS_MODEL, REJECTS_MODEL;

#define MODEL_ADDRESS(with, T, ...) &T##_MODEL,
static const TableModel *const MODELS[TABLE_COUNT] = {TABLES(MODEL_ADDRESS, )};

const TableModel *model_of(TableId table) {
    return MODELS[table];
}

#define TELL_CHOSEN(among, member, out, ...)                      \
    for (TableSet left = (out)->needs->tables & (among); left;) { \
        const TableModel *model = MODELS[take_lowest_bit(&left)]; \
        if (model->member) model->member(out, __VA_ARGS__);       \
    }

void report_session(Output *out, const SessionSummary *summary) {
    TELL_CHOSEN(SESSION_TABLES, session, out, summary)
}

void report_lone_event(Output *out, const PendingHit *event, bool session_has_left) {
    TELL_CHOSEN(SESSION_TABLES, lone_event, out, event, session_has_left)
}

void report_transaction(Output *out, const PendingHit *purchase, const SessionSource *session,
                        const SessionSource *credited) {
    Transaction transaction = {.hit = &purchase->hit, .session = session, .credited = credited};
    read_fields(purchase, &transaction.fields);
    TELL_CHOSEN(SESSION_TABLES, transaction, out, &transaction)
}

void report_refund(Output *out, const PendingHit *refund, const RefundedOrder *order) {
    Refund told = {.hit = &refund->hit, .order = order};
    read_fields(refund, &told.fields);
    TELL_CHOSEN(SESSION_TABLES, refund, out, &told)
}

void item_event_begin(const PendingHit *pending, ItemEvent *event) {
    event->pending = pending;
    event->hit = &pending->hit;
    hit_read(event->hit, BITS(HIT_NAME, HIT_ITEMS) | BIT(HIT_CUSTOM), pending->dictionary, &event->fields);
    event->currency = event->hit->kind == KIND_PURCHASE ? get_text(&event->fields, HIT_CURRENCY) : NO_TEXT;
    event->position = event->id_length = 0;
}

void report_item(Output *out, ItemEvent *event, const Values *item) {
    TELL_CHOSEN(ITEM_TABLES, item, out, event, item)
    event->position++;
}

void report_item_event(Output *out, const ItemEvent *event) {
    TELL_CHOSEN(ITEM_TABLES, item_event, out, event)
}
