#include "engine/schedule/clock.h"

#include "base/date.h"

static void accept(Clock *clock, Witness event) {
    if (event.user != clock->leader.user)
        clock->runner_up = GREATER(clock->runner_up, LESSER(event.time, clock->leader.time));
    if (event.time > clock->leader.time) clock->leader = event;
}

/* Moves to the earliest witness once there are enough. The others stay on as witnesses if they are still far ahead. */
static void hear_witness(Clock *clock, Witness event) {
    int at = 0;
    while (at < clock->witness_count && clock->witnesses[at].user != event.user) at++;
    clock->witness_count += at == clock->witness_count;
    clock->witnesses[at] = event;
    if (clock->witness_count < (clock->leader.time == NO_WATERMARK ? 2 : CLOCK_WITNESSES)) return;
    Witness earliest = event;
    for (int i = 0; i < clock->witness_count; i++) {
        if (clock->witnesses[i].time < earliest.time) earliest = clock->witnesses[i];
    }
    accept(clock, earliest);
    clock->runner_up = clock->leader.time;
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
    int64_t vouched_for = event.user == clock->leader.user ? clock->runner_up : clock->leader.time;
    if (event.time > vouched_for + MICROS_PER_HOUR) {
        hear_witness(clock, event);
    } else {
        /* While ordinary traffic moves the clock, those far ahead are wrong, and must not add up over the months. */
        if (event.time > clock->leader.time) clock->witness_count = 0;
        accept(clock, event);
    }
    return clock->leader.time;
}

static void save_witness(Witness witness, Buffer *buffer) {
    buffer_add_varint(buffer, witness.user);
    buffer_add_signed(buffer, witness.time);
}

void clock_save(const Clock *clock, Buffer *buffer) {
    save_witness(clock->leader, buffer);
    buffer_add_signed(buffer, clock->runner_up);
    buffer_add_varint(buffer, (uint64_t)clock->witness_count);
    for (int i = 0; i < clock->witness_count; i++) save_witness(clock->witnesses[i], buffer);
}

static Witness load_witness(Reader *reader) {
    uint64_t user = read_varint(reader);
    return (Witness){user, read_time(reader)};
}

void clock_load(Clock *clock, Reader *reader) {
    clock->leader = load_witness(reader);
    clock->runner_up = read_time(reader);
    uint64_t count = read_varint(reader);
    reader->failed |= count >= CLOCK_WITNESSES;
    clock->witness_count = reader->failed ? 0 : (int)count;
    for (int i = 0; i < clock->witness_count; i++) clock->witnesses[i] = load_witness(reader);
}
