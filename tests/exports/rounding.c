/* Reads doubles, packs each through every kind of limit, and prints the verdicts and bytes. */
#include <stdio.h>

#include "deep.h"

#define PACK(type, initializer)                                    \
    do {                                                           \
        deep_##type v = {initializer};                             \
        uint8_t buffer[16];                                        \
        size_t len;                                                \
        printf("%d ", deep_##type##_pack(&v, buffer, 16, &len));   \
        for (size_t i = 0; i < len; i++) printf("%02x", buffer[i]); \
        puts("");                                                  \
    } while (0)
#define FOUR(a, b, c, d) {a, b, c, d}

int main(void) {
    for (double x; fread(&x, sizeof x, 1, stdin) == 1;) {
        float single = (float)x;
        PACK(tenths, single);
        PACK(clamped, x);
        PACK(angle, x);
        PACK(raw, single);
        PACK(whole, fabs(x) < 1e9 ? (int32_t)x : 0);
        PACK(rotation, FOUR(0.5f, -0.5f, single / 64, -0.7f));
    }
    return 0;
}
