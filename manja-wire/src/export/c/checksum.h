
/* What `unpack` returns for a wrong checksum. */
enum {
    PREFIX_BAD_CHECKSUM = PREFIX_INVALID + 1
};

static inline uint64_t prefix_Mirror(uint64_t bits, unsigned width) {
    uint64_t mirrored = 0;
    for (; width > 0; width--, bits >>= 1) mirrored = mirrored << 1 | (bits & 1);
    return mirrored;
}

/* The sum of the salt and the bytes from bit `from` to `to`, in which `hole_width` bits at `hole` count as zeros.
 * A width of 0 is the Internet checksum, of little-endian words if `refout`. `poly` and `crc`, the first value, are shifted to the top of 64 bits. */
static inline uint64_t prefix_SumBytes(prefix_Cursor *c, uint64_t from, uint64_t to, uint64_t hole, unsigned hole_width, const char *salt, size_t salt_len,
                                       unsigned width, uint64_t poly, uint64_t crc, bool refin, bool refout, uint64_t xorout) {
    uint64_t total = 0;
    for (uint64_t index = 0; !*c->error && index < salt_len + (to - from) / 8; index++) {
        uint64_t at = from + 8 * (index - salt_len), byte = index < salt_len ? (uint8_t)salt[index] : prefix_Recall(c, at, 8, 0);
        for (unsigned bit = 0; index >= salt_len && at + 8 > hole && at < hole + hole_width && bit < 8; bit++) {
            if (at + bit - hole < hole_width) byte &= ~(0x80u >> bit);
        }
        total += index % 2 == (unsigned)refout ? byte << 8 : byte;
        crc ^= (refin ? prefix_Mirror(byte, 8) : byte) << 56;
        for (unsigned bit = 0; width > 0 && bit < 8; bit++) crc = crc << 1 ^ (crc >> 63) * poly;
    }
    if (width == 0) return total == 0 ? 0xFFFF : 0xFFFE - (total - 1) % 0xFFFF;
    return (refout ? prefix_Mirror(crc >> (64 - width), width) : crc >> (64 - width)) ^ xorout;
}

static inline void prefix_PutChecksum(prefix_Cursor *c, uint64_t sum, uint64_t bit, unsigned width, unsigned use) {
    prefix_Replace(c, bit, sum, width, use);
}

static inline void prefix_GetChecksum(prefix_Cursor *c, uint64_t sum, uint64_t bit, unsigned width, unsigned use) {
    prefix_Require(c, prefix_Recall(c, bit, width, use) == sum, PREFIX_BAD_CHECKSUM);
}
