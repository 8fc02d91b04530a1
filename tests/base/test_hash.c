#include "base/hash.h"
#include "support/testing.h"

/* The output of the reference implementation (github.com/veorq/SipHash) with 1 and 3 rounds, for the bytes 0, 1, 2...
 * of each length from 0, under a key of zeros. */
static const uint64_t SIPHASH_1_3[] = {
    0xd1fba762150c532c, 0x68a914128e01e473, 0x010bac45c41e3669, 0x4d4c9a4a8ef6e0ad, 0x7cc43f98813e4dbd,
    0x5abe2169dff36275, 0xe3c25f87624f1cdb, 0x2f098ab0c751325a, 0xead411e67ebe2eea, 0x75927f9d95124362,
    0xaf9f77a65ab51a1d, 0xfe64ce8b6617fcff, 0xa6baf4fb0f9fe1c2, 0xa0cf3211850f8e0d, 0x7f86049379fbfe67,
    0xf30eb725bb91c9ea, 0x8972188433a5c5b7, 0x4883c49a2c009c1d, 0xadc2c0b63044067d, 0x091f4a3329f87d19,
    0x639e355ae68c0100, 0xb17bef2cb5213239, 0xf8aeb1066236ccfe, 0x37332b1389daa4ff, 0x31185a47af932f3a};

static void the_sturdy_hash_is_siphash_1_3(void **state) {
    (void)state;
    char bytes[COUNT_OF(SIPHASH_1_3)];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (char)i;
    for (size_t length = 0; length < sizeof bytes; length++) {
        assert_int_equal(hash_sturdy((Text){bytes, length}, 0), SIPHASH_1_3[length]);
    }
    /* The same, with 1 as the key's first byte. */
    assert_int_equal(hash_sturdy((Text){bytes, 0}, 1), 0xc44a0ebf4e962581);
    assert_int_equal(hash_sturdy((Text){bytes, 15}, 1), 0x535280d545ebc696);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_sturdy_hash_is_siphash_1_3)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
