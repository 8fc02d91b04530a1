/* How a table is made. Each derived table has a file here that defines its model: the things it wants to be told of.
 * All of them have passed the gate, and a model is called only if its table was chosen. */
#ifndef GA4_TABLES_MODEL_H
#define GA4_TABLES_MODEL_H

#include "hits/hit_item.h"
#include "rules/orders.h"
#include "rules/sessions.h"
#include "tables/aggregates.h"
#include "tables/cells.h"

typedef struct {
    const Hit *hit;
    Values fields;
    const SessionSource *session;  /* NULL for a purchase without one */
    const SessionSource *credited; /* whose last non-direct source it takes; NULL if nobody's */
} Transaction;

typedef struct {
    const Hit *hit;
    Values fields;
    const RefundedOrder *order; /* NULL if it matches none */
} Refund;

/* What the items of one hit share. */
typedef struct {
    const PendingHit *pending;
    const Hit *hit;
    Values fields;
    Text currency;    /* of a purchase */
    size_t position;  /* of the item at hand */
    Text session_key; /* in the scratch arena; these two are made for the first row that shows them */
    size_t id_length;
    char id[ID_TEXT_MAX];
} ItemEvent;

/* Any member can be left out. */
typedef struct {
    void (*session)(Output *out, const SessionSummary *summary);
    /* An event without a session or, in a stream, one whose session has left. */
    void (*lone_event)(Output *out, const PendingHit *event, bool session_has_left);
    void (*transaction)(Output *out, const Transaction *transaction);
    void (*refund)(Output *out, const Refund *refund);
    /* Each item with its list and promotion credited, and then their event. */
    void (*item)(Output *out, ItemEvent *event, const Values *item);
    void (*item_event)(Output *out, const ItemEvent *event);
    /* Makes rows of what the others added to `totals_for`: `total` is the first of a group, and `rest` has its other
     * details. What it leaves there comes in further calls. */
    void (*total)(Output *out, Total *total, TotalGroup *rest);
} TableModel;

#define DECLARE_MODEL(with, T, ...) extern const TableModel T##_MODEL;
TABLES(DECLARE_MODEL, )

const TableModel *model_of(TableId table);

/* These tell the chosen tables. */
void report_session(Output *out, const SessionSummary *summary);
void report_lone_event(Output *out, const PendingHit *event, bool session_has_left);
void report_transaction(Output *out, const PendingHit *purchase, const SessionSource *session,
                        const SessionSource *credited);
void report_refund(Output *out, const PendingHit *refund, const RefundedOrder *order);
void item_event_begin(const PendingHit *pending, ItemEvent *event);
void report_item(Output *out, ItemEvent *event, const Values *item);
void report_item_event(Output *out, const ItemEvent *event);

#endif
