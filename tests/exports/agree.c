/* Reads packets, each after a 16-bit length, and prints what the generated header makes of them:
 * the verdict, each leaf in the order of leaves.rs, and the bytes packed again. */
#include <stdio.h>
#include <stdlib.h>

#include "deep.h"

#define EACH(list) integer((list).len); for (size_t i = 0; i < (list).len; i++)

static void integer(uint64_t value) { printf(" %llx", (unsigned long long)value); }
static void wide(deep_Wide value) { integer(value.high), integer(value.low); }

static void bytes(const void *start, size_t len) {
    printf(" x");
    for (size_t i = 0; i < len; i++) printf("%02x", ((const uint8_t *)start)[i]);
}

static void singles(const float *values, size_t len) {
    for (size_t i = 0; i < len; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        integer(bits);
    }
}

static void real(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    integer(bits);
}

static void status(deep_status v) { integer(v.alive), integer(v.trim), integer(v.weapon); }
static void cell(deep_cell v) { integer(v.height), integer(v.wet); }

static void numbers(const deep_numbers *v) {
    integer(v->narrow), integer(v->shifted), integer(v->clamped), integer(v->long_), integer(v->count);
    integer(v->delta), integer(v->wide_bool), wide(v->huge), integer(v->nonzero), integer(v->letter);
    integer(v->slot), integer(v->pair._0), integer(v->pair._1);
}

static void floats(const deep_floats *v) {
    integer(v->velocity.present), singles(v->velocity.value, v->velocity.present ? 3 : 0);
    singles(&v->wind, 1), singles(&v->stick, 1), singles(&v->pitch, 1), singles(&v->volume, 1);
    singles(&v->anything, 1), real(v->distance), real(v->heading), real(v->plain);
}

static void lists(const deep_lists *v) {
    integer(v->odd);
    EACH(v->names) bytes(v->names.items[i].items, v->names.items[i].len);
    EACH(v->maybe) {
        integer(v->maybe.items[i].present);
        if (v->maybe.items[i].present) integer(v->maybe.items[i].value);
    }
    bytes(v->title.items, v->title.len);
    EACH(v->weapons) integer(v->weapons.items[i]);
    bytes(v->note.items, v->note.len), singles(v->point, 2);
}

static void foreign(const deep_foreign *v) {
    integer(v->offset), singles(&v->gain, 1);
    EACH(v->samples) integer(v->samples.items[i]);
    bytes(v->v4, 4), bytes(v->v6, 16), wide(v->id), status(v->status), integer(v->buttons);
}

static void message(const deep_message *v) {
    integer(v->tag);
    switch (v->tag) {
    case DEEP_MESSAGE_NUMBERS: numbers(&v->as.Numbers._0); break;
    case DEEP_MESSAGE_FLOATS: floats(&v->as.Floats._0); break;
    case DEEP_MESSAGE_LISTS: lists(&v->as.Lists._0); break;
    case DEEP_MESSAGE_LEGACY: foreign(&v->as.Legacy._0); break;
    case DEEP_MESSAGE_CROWD:
        EACH(v->as.Crowd.aligned) cell(v->as.Crowd.aligned.items[i]);
        for (size_t i = 0; i < 9; i++) cell(v->as.Crowd.grid[i]);
        EACH(v->as.Crowd.unaligned) status(v->as.Crowd.unaligned.items[i]);
        break;
    case DEEP_MESSAGE_LOSSY:
        singles(v->as.Lossy.rotation, 4), integer(v->as.Lossy.lenient.buttons);
    }
}

int main(void) {
    static deep_packet packet;
    for (int high; (high = getchar()) != EOF; puts("")) {
        size_t len = (size_t)high << 8 | (size_t)getchar(), packed;
        /* Exactly as long as the packet, so that the sanitizer sees any step past it. */
        uint8_t *buffer = (uint8_t *)malloc(len);
        if (fread(buffer, 1, len, stdin) != len) return 1;
        int verdict = deep_packet_unpack(&packet, buffer, len);
        printf("%d", verdict);
        if (verdict == DEEP_OK) {
            integer(packet.seq), integer(packet.session.present);
            if (packet.session.present) integer(packet.session.value);
            EACH(packet.messages) message(&packet.messages.items[i]);
            integer(deep_packet_pack(&packet, buffer + 1, len - 1, &packed));
            memset(buffer, 0xFF, len);
            integer(deep_packet_pack(&packet, buffer, len, &packed));
            bytes(buffer, packed);
        }
        free(buffer);
    }
    return 0;
}
