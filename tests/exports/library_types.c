/* Reads triples of floats, and prints the bytes of each as a direction, a phase and two short floats. */
#include <stdio.h>

#include "deep.h"

#define SHOW(type, value) do { \
    uint8_t bytes[8]; \
    size_t len; \
    printf("%d ", type##_pack(&value, bytes, sizeof bytes, &len)); \
    for (size_t i = 0; i < len; i++) printf("%02x", bytes[i]); \
    puts(""); \
} while (0)

int main(void) {
    for (deep_aim aim; fread(aim._0, sizeof(float), 3, stdin) == 3;) {
        deep_phase phase = {aim._0[0]};
        deep_halves halves = {aim._0[1], aim._0[2]};
        SHOW(deep_aim, aim);
        SHOW(deep_phase, phase);
        SHOW(deep_halves, halves);
    }
    return 0;
}
