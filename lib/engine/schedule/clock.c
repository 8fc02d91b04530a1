#include "engine/schedule/clock.h"

#include "base/date.h"

static void accept(Clock *clock, Witness event) {
    for (Witness *leader = clock->leaders; leader < clock->leaders + CLOCK_LEADERS; leader++) {
        Witness ahead = *leader;
        if (event.time > ahead.time) *leader = event;
        if (event.user == ahead.user) return;
        if (event.time > ahead.time) event = ahead;
    }
    clock->time = GREATER(clock->time, event.time);
}

/* Moves to the earliest witness once there are enough. The others stay on as witnesses if they are still far ahead. */
static void hear_witness(Clock *clock, Witness event) {
    int at = 0;
    while (at < clock->witness_count && clock->witnesses[at].user != event.user) at++;
    clock->witness_count += at == clock->witness_count;
    clock->witnesses[at] = event;
    if (clock->witness_count < (clock->time == NO_WATERMARK ? CLOCK_LEADERS + 1 : CLOCK_WITNESSES)) return;
    Witness earliest = event;
    for (int i = 0; i < clock->witness_count; i++) {
        if (clock->witnesses[i].time < earliest.time) earliest = clock->witnesses[i];
    }
    clock->time = GREATER(clock->time, earliest.time);
    int kept = 0;
    for (int i = 0; i < clock->witness_count; i++) {
        if (clock->witnesses[i].time <= earliest.time + MICROS_PER_HOUR) {
            accept(clock, clock->witnesses[i]);
        } else {
            clock->witnesses[kept++] = clock->witnesses[i];
        }
    }
    clock->witness_count = kept;
}

int64_t clock_hear(Clock *clock, Witness event) {
    int64_t before = clock->time;
    if (event.time <= before) return before;
    int64_t vouched_for = GREATER(before, clock->leaders[event.user == clock->leaders[0].user].time);
    if (event.time > vouched_for + MICROS_PER_HOUR) {
        hear_witness(clock, event);
    } else {
        accept(clock, event);
        /* While ordinary traffic moves the clock, those far ahead are wrong, and must not add up over the months. */
        if (clock->time > before) clock->witness_count = 0;
    }
    return clock->time;
}

static void save_witness(Witness witness, Buffer *buffer) {
    buffer_add_varint(buffer, witness.user);
    buffer_add_signed(buffer, witness.time);
}

void clock_save(const Clock *clock, Buffer *buffer) {
    for (int i = 0; i < CLOCK_LEADERS; i++) save_witness(clock->leaders[i], buffer);
    buffer_add_signed(buffer, clock->time);
    buffer_add_varint(buffer, (uint64_t)clock->witness_count);
    for (int i = 0; i < clock->witness_count; i++) save_witness(clock->witnesses[i], buffer);
}

static Witness load_witness(Reader *reader) {
    uint64_t user = read_varint(reader);
    return (Witness){user, read_time(reader)};
}

void clock_load(Clock *clock, Reader *reader, uint32_t snapshot_version) {
    for (int i = 0; i < (snapshot_version == 1 ? 1 : CLOCK_LEADERS); i++) clock->leaders[i] = load_witness(reader);
    clock->time = read_time(reader);
    uint64_t count = read_varint(reader);
    reader->failed |= count >= CLOCK_WITNESSES;
    clock->witness_count = reader->failed ? 0 : (int)count;
    for (int i = 0; i < clock->witness_count; i++) clock->witnesses[i] = load_witness(reader);
}
