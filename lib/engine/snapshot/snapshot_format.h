/* The container of a snapshot: a magic number and a version, then frames, each with a checksum that also covers all
 * before it. docs/streaming.md gives the layout. */
#ifndef GA4_ENGINE_SNAPSHOT_SNAPSHOT_FORMAT_H
#define GA4_ENGINE_SNAPSHOT_SNAPSHOT_FORMAT_H

#include "base/buffer.h"
#include "base/error.h"

enum { SNAPSHOT_VERSION = 2 };

typedef enum {
    FRAME_RULES = 1,
    FRAME_DICTIONARY, /* the room that it needs; in version 1, its entries */
    FRAME_POSITION,
    FRAME_SEEN, /* these hold records, and can repeat */
    FRAME_HITS,
    FRAME_USERS,
    FRAME_SUMS,
    FRAME_CHAINS, /* version 1 has its end here */
    FRAME_ORDERS,
    FRAME_DEVICES,
    FRAME_END,
    FRAME_TEXTS /* entries of the dictionary, before the first frame of records that refers to them */
} FrameKind;

/* Start one with its callback, `context`, `error` and the payload's `memory`. */
typedef struct {
    ga4_write_fn write;
    ga4_read_fn read;
    void *context;
    Error *error;
    uint32_t version; /* of what is read */
    uint64_t checksum;
    FrameKind kind;
    Buffer payload;
    bool could_not_read; /* as against having read something wrong */
} FrameChannel;

/* A failing callback gives GA4_IO_ERROR. */
ga4_status snapshot_write_start(FrameChannel *channel);
/* Writes `kind` and `payload`, and empties that. */
ga4_status frame_write(FrameChannel *channel);

/* Anything but a sound frame of a known version gives GA4_BAD_INPUT. */
ga4_status snapshot_read_start(FrameChannel *channel);
ga4_status frame_read(FrameChannel *channel);

ga4_status fail_damaged_snapshot(Error *error, const char *how);

#endif
