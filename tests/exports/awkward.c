/* Unpacks standard input as the awkward type, prints its values, and packs them again. */
#include <stdio.h>

#include "deep.h"

int main(void) {
    uint8_t in[64], out[DEEP_AWKWARD_max_size];
    size_t len = fread(in, 1, sizeof in, stdin), packed;
    deep_awkward v;
    if (deep_awkward_unpack(&v, in, len) != DEEP_OK) return 1;
    printf("%d %d %d %d ", v.class_, v.int_, v.end, v.hit__points_________);
    printf("%d%d%d%d ", v.wide.low, v.wide.unset, v.wide.middle, v.wide.high);
    printf("%llx %llx %s\n", (unsigned long long)v.far.high, (unsigned long long)v.far.low, v.tail.items);
    v.far.high = 0;
    return deep_awkward_pack(&v, out, sizeof out, &packed) != DEEP_OK || packed != len || memcmp(in, out, len) != 0;
}
