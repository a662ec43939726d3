/* Packs values whose lengths and sums are stale, and prints each verdict with the bytes. */
#include <stdio.h>

#include "deep.h"

static uint8_t buffer[DEEP_FILLED_max_size];
static size_t len;

static void show(int verdict) {
    switch (verdict) {
    case DEEP_INVALID: puts("INVALID"); return;
    case DEEP_OUT_OF_RANGE: puts("OUT_OF_RANGE"); return;
    case DEEP_BAD_CHECKSUM: puts("BAD_CHECKSUM"); return;
    }
    printf("%d ", verdict);
    for (size_t at = 0; at < len; at++) printf("%02x", buffer[at]);
    puts("");
}

int main(void) {
    static deep_kinds kinds;
    static deep_outer outer;
    static deep_filled rules, options;

    memset(&kinds, 0xFF, sizeof kinds);
    memcpy(kinds.data, "123456789", 9);
    show(deep_kinds_pack(&kinds, buffer, sizeof buffer, &len));

    outer.len = outer.same = outer.inner.items[0]._0 = 200;
    outer.inner.len = 1, outer.inner.items[0]._1.len = 2;
    outer.inner.items[0]._1.items[0] = 7, outer.inner.items[0]._1.items[1] = 8;
    show(deep_outer_pack(&outer, buffer, sizeof buffer, &len));

    /* No number of pairs is three bytes, and `len` cannot count nine. */
    rules.tag = DEEP_FILLED_RULES, rules.as.Rules.bytes.len = 3;
    show(deep_filled_pack(&rules, buffer, sizeof buffer, &len));
    rules.as.Rules.bytes.len = 0, rules.as.Rules.name.len = 9;
    show(deep_filled_pack(&rules, buffer, sizeof buffer, &len));

    options.tag = DEEP_FILLED_OPTIONS, options.as.Options.rest.len = 2;
    options.as.Options.rest.items[0].tag = DEEP_CHOICE_END;
    show(deep_filled_pack(&options, buffer, sizeof buffer, &len));

    deep_kinds_pack(&kinds, buffer, sizeof buffer, &len);
    buffer[0] ^= 1;
    show(deep_kinds_unpack(&kinds, buffer, len));
    return 0;
}
