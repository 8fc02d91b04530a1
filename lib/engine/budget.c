#include "engine/budget.h"

static size_t clamp(size_t value, size_t least, size_t greatest) {
    return LESSER(GREATER(value, least), greatest);
}

Budget budget_of(const Settings *settings, const Needs *needs) {
    /* What readers and encoders need however small their tasks. */
    size_t fixed = LESSER(settings->memory_limit / 4, 16 * MIB);
    size_t limit = settings->memory_limit - fixed, threads = (size_t)settings->threads;
    size_t tables = (size_t)GREATER(__builtin_popcount(needs->tables), 1);
    return (Budget){
        .tasks = threads == 1 ? 0 : 3 * (int)threads,
        .chunk = clamp(limit / 128 / threads, 32 * KIB, MIB),
        .dictionary = limit / 32,
        .hits = needs->ids ? limit / 4 : limit / 2,
        .seen = limit / (needs_any(needs, DERIVED_TABLES) ? 6 : 3),
        .totals = clamp(limit / 64 / threads, 64 * KIB, 2 * MIB),
        .sums = limit / 24,
        .shared = limit / 64,
        .rows = clamp(limit / (16 * KIB) / threads, 512, 16384),
        .row_group = LESSER(limit / 24, 24 * MIB),
        .gathering = limit / 16,
        .encoding = LESSER(limit / 24, 24 * MIB * threads),
        .arrow_batch = LESSER(limit / 24 / tables, 8 * MIB),
    };
}
