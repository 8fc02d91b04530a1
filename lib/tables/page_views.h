/* `page_views`, with each page's place in its session and the time spent on it. */
#ifndef GA4_TABLES_PAGE_VIEWS_H
#define GA4_TABLES_PAGE_VIEWS_H

#include "users/history.h"

/* `hits` are a session's, in event order, and `count` of them are page views. */
void report_page_views(Output *out, const List *hits, int64_t count, const SessionSource *visit);

void report_lone_page_view(Output *out, const PendingHit *pending);

#endif
