#include "hits/hit_fields.h"

// clang-format off
#define FOR(T) TABLE_BIT(TABLE_##T)
#define TIES true
#define NO_TIES false
#define UNFOLDED {FOLD_NONE, 0}
#define FIRST(column) {FOLD_FIRST, column}
#define LAST(column) {FOLD_LAST, column}
#define GROUP(group, column) {FOLD_##group, column}
#define AS_SPEC(name, number, type, from, on, session, ties, tables) {name, HIT_TYPE_##type, HIT_FROM_##from, on, session, ties, tables},
// clang-format on

const HitFieldSpec HIT_FIELD_SPECS[HIT_FIELD_COUNT] = {HIT_FIELDS(AS_SPEC)};
