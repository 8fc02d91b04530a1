/* Whom a snapshot's records tell of, for a pipeline that skips some users. */
#ifndef GA4_ENGINE_SNAPSHOT_SAVED_USERS_H
#define GA4_ENGINE_SNAPSHOT_SAVED_USERS_H

#include "engine/context.h"
#include "engine/snapshot/snapshot_format.h"

/* The record's bytes without what the context's filter skips; null if nothing is left. They may lie in `room`. */
Text without_skipped_users(const Context *context, FrameKind kind, Text record, Buffer *room);

#endif
