/* What `pack` and `unpack` return. */
enum {
    PREFIX_OK,
    PREFIX_UNEXPECTED_END,
    PREFIX_TRAILING_BYTES,
    PREFIX_BUFFER_TOO_SMALL,
    PREFIX_BAD_MAGIC,
    PREFIX_OUT_OF_RANGE,
    PREFIX_NOT_FINITE,
    PREFIX_RESERVED_BITS,
    PREFIX_UNKNOWN_TAG,
    PREFIX_TOO_LONG,
    PREFIX_INVALID_UTF8,
    PREFIX_INVALID
};

/* A 128-bit integer, in two's complement if it is signed. */
typedef struct {
    uint64_t high, low;
} prefix_Wide;

/* Names with a capital after the prefix, from here on, are internal. */

/* After the first error nothing more is written, and everything reads as zero. */
typedef struct {
    const uint8_t *in;
    uint8_t *out;
    uint64_t bit, end;
    int *error;
    uint64_t written; /* the bytes past these bits may never have been set */
    uint64_t word; /* the flag word that is read while `in_word` */
    bool in_word;
    int ended; /* 1 if what was last written runs to the end of the input */
} prefix_Cursor;

enum {
    prefix_Use_signed_type = 1,
    prefix_Use_signed_bits = 2,
    prefix_Use_offset = 4,
    prefix_Use_varint = 8,
    prefix_Use_little_endian = 16,
    prefix_Use_clamp = 32,
    prefix_Use_non_zero = 64,
    prefix_Use_scalar = 128,
    prefix_Use_non_finite = 256,
    prefix_Use_wrap = 512
};

static inline bool prefix_Require(prefix_Cursor *c, bool condition, int error) {
    if (!condition && !*c->error) *c->error = error;
    return !*c->error;
}

static inline prefix_Cursor prefix_Open(const uint8_t *in, uint8_t *out, size_t len, int *error) {
    uint64_t bytes = len;
    prefix_Cursor c = {in, out, 0, bytes > UINT64_MAX / 8 ? UINT64_MAX : bytes * 8, error, 0, 0, false, 0};
    return c;
}

static inline uint64_t prefix_Reverse(uint64_t value, unsigned width, unsigned use) {
    uint64_t reversed = 0;
    if (!(use & prefix_Use_little_endian)) return value;
    for (; width >= 8; width -= 8, value >>= 8) reversed = reversed << 8 | (value & 0xFF);
    return reversed;
}

/* Writes the low `width` bits of `value`. The bits around them stay. */
static inline void prefix_Put(prefix_Cursor *c, uint64_t value, unsigned width, unsigned use) {
    if (!prefix_Require(c, width <= c->end - c->bit, PREFIX_BUFFER_TOO_SMALL)) return;
    value = prefix_Reverse(value, width, use);
    while (width > 0) {
        unsigned room = 8 - (unsigned)(c->bit % 8), count = width < room ? width : room;
        unsigned mask = ((1u << count) - 1) << (room - count);
        uint8_t *byte = &c->out[c->bit / 8];
        width -= count;
        /* The byte's first bits find nothing in it to keep, unless they come after later ones. */
        if (room == 8 && c->bit >= c->written) *byte = 0;
        *byte = (uint8_t)((*byte & ~mask) | (value >> width << (room - count) & mask));
        c->bit += count;
        if (c->written < c->bit) c->written = c->bit;
    }
}

static inline uint64_t prefix_Get(prefix_Cursor *c, unsigned width, unsigned use) {
    uint64_t value = 0;
    unsigned left = width;
    if (!prefix_Require(c, width <= c->end - c->bit, PREFIX_UNEXPECTED_END)) return 0;
    while (left > 0) {
        unsigned room = 8 - (unsigned)(c->bit % 8), count = left < room ? left : room;
        unsigned byte = c->in_word ? (unsigned)(c->word >> (56 - c->bit / 8 * 8) & 0xFF) : c->in[c->bit / 8];
        value = value << count | (byte >> (room - count) & ((1u << count) - 1));
        left -= count;
        c->bit += count;
    }
    return prefix_Reverse(value, width, use);
}

static inline void prefix_PutZeros(prefix_Cursor *c, uint64_t bits) {
    for (; bits > 0 && !*c->error; bits--) prefix_Put(c, 0, 1, 0);
}

static inline void prefix_GetZeros(prefix_Cursor *c, uint64_t bits, bool lenient) {
    prefix_Require(c, bits <= c->end - c->bit, PREFIX_UNEXPECTED_END);
    for (; bits > 0 && !*c->error; bits--) prefix_Require(c, prefix_Get(c, 1, 0) == 0 || lenient, PREFIX_RESERVED_BITS);
}

static inline void prefix_PutBytes(prefix_Cursor *c, const void *bytes, size_t len) {
    for (size_t at = 0; at < len && !*c->error; at++) prefix_Put(c, ((const uint8_t *)bytes)[at], 8, 0);
}

static inline void prefix_GetBytes(prefix_Cursor *c, uint8_t *bytes, size_t len) {
    for (size_t at = 0; at < len; at++) bytes[at] = (uint8_t)prefix_Get(c, 8, 0);
}

static inline void prefix_PutMagic(prefix_Cursor *c, const char *magic, size_t len) {
    prefix_PutBytes(c, magic, len);
}

static inline void prefix_GetMagic(prefix_Cursor *c, const char *magic, size_t len) {
    prefix_Require(c, len <= (c->end - c->bit) / 8, PREFIX_UNEXPECTED_END);
    for (size_t at = 0; at < len; at++) prefix_Require(c, prefix_Get(c, 8, 0) == (uint8_t)magic[at], PREFIX_BAD_MAGIC);
}

static inline void prefix_PutFlag(prefix_Cursor *c, bool value) {
    prefix_Put(c, value, 1, 0);
}

static inline bool prefix_GetFlag(prefix_Cursor *c) {
    return prefix_Get(c, 1, 0) == 1;
}

static inline void prefix_PutLength(prefix_Cursor *c, uint64_t value, unsigned width, unsigned use) {
    prefix_Put(c, value, width, use);
}

static inline uint64_t prefix_GetLength(prefix_Cursor *c, unsigned width, unsigned use) {
    return prefix_Get(c, width, use);
}

/* Some bits that have been read or written before. */
static inline uint64_t prefix_Recall(const prefix_Cursor *c, uint64_t bit, unsigned width, unsigned use) {
    prefix_Cursor back = *c;
    if (c->out) back.in = c->out;
    back.bit = bit;
    return prefix_Get(&back, width, use);
}

/* Replaces bits that have been written. The cursor stays. */
static inline void prefix_Replace(prefix_Cursor *c, uint64_t bit, uint64_t value, unsigned width, unsigned use) {
    prefix_Cursor back = *c;
    back.bit = bit;
    prefix_Put(&back, value, width, use);
}

/* Reverses the bytes of the bits that were just written. */
static inline void prefix_PutReverseLast(prefix_Cursor *c, uint64_t bits) {
    for (uint64_t low = c->bit - bits, high = c->bit - 8; !*c->error && bits > 8; low += 8, high -= 8, bits -= bits < 16 ? bits : 16) {
        uint64_t first = prefix_Recall(c, low, 8, 0);
        prefix_Replace(c, low, prefix_Recall(c, high, 8, 0), 8, 0);
        prefix_Replace(c, high, first, 8, 0);
    }
}

/* Moves what was written from bit `from` on back to bit `to`, and what lay between them after it. */
static inline void prefix_PutMoveLast(prefix_Cursor *c, uint64_t from, uint64_t to) {
    while (!*c->error && from < c->bit) {
        unsigned width = c->bit - from < 64 ? (unsigned)(c->bit - from) : 64, step = 0;
        uint64_t moved = prefix_Recall(c, from, width, 0);
        for (uint64_t left = from - to; left > 0; left -= step) {
            step = left < 64 ? (unsigned)left : 64;
            prefix_Replace(c, to + left - step + width, prefix_Recall(c, to + left - step, step, 0), step, 0);
        }
        prefix_Replace(c, to, moved, width, 0);
        from += width, to += width;
    }
}

static inline void prefix_PutVarint(prefix_Cursor *c, uint64_t value) {
    for (; value > 0x7F; value >>= 7) prefix_Put(c, value | 0x80, 8, 0);
    prefix_Put(c, value, 8, 0);
}

/* Signed numbers come and go as their two's complement, so that all arithmetic wraps. */
static inline bool prefix_CheckInt(prefix_Cursor *c, uint64_t value, uint64_t low, uint64_t high, unsigned use) {
    bool excluded = ((use & prefix_Use_non_zero) && value == 0) || ((use & prefix_Use_scalar) && value >> 11 == 27);
    return prefix_Require(c, value - low <= high - low && !excluded, PREFIX_OUT_OF_RANGE);
}

static inline void prefix_PutInt(prefix_Cursor *c, uint64_t value, unsigned width, uint64_t low, uint64_t high, unsigned use) {
    if ((use & prefix_Use_clamp) && value - low > high - low) {
        bool below = use & prefix_Use_signed_type ? (int64_t)value < (int64_t)low : value < low;
        value = below ? low : high;
    }
    if (!prefix_CheckInt(c, value, low, high, use)) return;
    if (!(use & prefix_Use_varint)) prefix_Put(c, use & prefix_Use_offset ? value - low : value, width, use);
    else prefix_PutVarint(c, use & prefix_Use_signed_bits ? value << 1 ^ (0 - (value >> 63)) : value);
}

static inline uint64_t prefix_GetVarint(prefix_Cursor *c, unsigned width) {
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint64_t byte = prefix_Get(c, 8, 0);
        bool overflows = width - shift <= 7 && byte >> (width - shift) != 0;
        if (!prefix_Require(c, !overflows && (byte != 0 || shift == 0), PREFIX_OUT_OF_RANGE)) return 0;
        value |= (byte & 0x7F) << shift;
        if (byte <= 0x7F) return value;
    }
}

static inline uint64_t prefix_GetInt(prefix_Cursor *c, unsigned width, uint64_t low, uint64_t high, unsigned use) {
    uint64_t value = use & prefix_Use_varint ? prefix_GetVarint(c, width) : prefix_Get(c, width, use);
    if (use & prefix_Use_offset) {
        value += low;
    } else if (use & prefix_Use_signed_bits) {
        uint64_t sign = (uint64_t)1 << (width - 1);
        value = use & prefix_Use_varint ? value >> 1 ^ (0 - (value & 1)) : (value ^ sign) - sign;
    }
    return prefix_CheckInt(c, value, low, high, use) ? value : 0;
}

/* A 128-bit integer, whole or in `width` bits. Its range starts at `top` and `low`, the two halves. */
static inline void prefix_PutWide(prefix_Cursor *c, prefix_Wide value, unsigned width, uint64_t top, uint64_t low, uint64_t high, unsigned use) {
    bool little = (use & prefix_Use_little_endian) != 0;
    prefix_Require(c, !(use & prefix_Use_non_zero) || (value.high | value.low) != 0, PREFIX_OUT_OF_RANGE);
    if (width == 128) {
        prefix_Put(c, little ? value.low : value.high, 64, use);
        prefix_Put(c, little ? value.high : value.low, 64, use);
        return;
    }
    if (value.high - top != (uint64_t)(value.low < low) || value.low - low > high - low) {
        bool top_below = use & prefix_Use_signed_type ? (int64_t)value.high < (int64_t)top : value.high < top;
        prefix_Require(c, (use & prefix_Use_clamp) != 0, PREFIX_OUT_OF_RANGE);
        value.low = top_below || (value.high == top && value.low < low) ? low : high;
    }
    prefix_PutInt(c, value.low, width, low, high, use & ~(unsigned)prefix_Use_non_zero);
}

static inline prefix_Wide prefix_GetWide(prefix_Cursor *c, unsigned width, uint64_t top, uint64_t low, uint64_t high, unsigned use) {
    prefix_Wide value;
    if (width == 128) {
        uint64_t first = prefix_Get(c, 64, use), second = prefix_Get(c, 64, use);
        value.high = use & prefix_Use_little_endian ? second : first;
        value.low = use & prefix_Use_little_endian ? first : second;
    } else {
        value.low = prefix_GetInt(c, width, low, high, use & ~(unsigned)prefix_Use_non_zero);
        value.high = top + (value.low < low);
    }
    prefix_Require(c, !(use & prefix_Use_non_zero) || (value.high | value.low) != 0, PREFIX_OUT_OF_RANGE);
    return value;
}

/* Drops the bits that are not known, and unless `lenient` refuses them. */
static inline prefix_Wide prefix_KnownWide(prefix_Cursor *c, prefix_Wide bits, uint64_t known_high, uint64_t known_low, bool lenient) {
    prefix_Require(c, lenient || ((bits.high & ~known_high) | (bits.low & ~known_low)) == 0, PREFIX_RESERVED_BITS);
    bits.high &= known_high, bits.low &= known_low;
    return bits;
}

static inline uint64_t prefix_KnownInt(prefix_Cursor *c, uint64_t bits, uint64_t known_high, uint64_t known_low, bool lenient) {
    prefix_Wide wide = {0, bits};
    return prefix_KnownWide(c, wide, known_high, known_low, lenient).low;
}

/* Raw floats are passed by address, since loading a NaN may change its bits. */
static inline double prefix_CheckFloat(prefix_Cursor *c, const void *number, unsigned width, double low, double high, unsigned use) {
    double value = width == 32 ? *(const float *)number : *(const double *)number;
    prefix_Require(c, isfinite(value) || (use & prefix_Use_non_finite), PREFIX_NOT_FINITE);
    prefix_Require(c, !(value < low || value > high) || (use & prefix_Use_clamp), PREFIX_OUT_OF_RANGE);
    return value;
}

static inline void prefix_PutLong(prefix_Cursor *c, const void *number, unsigned width, double low, double high, unsigned use) {
    double value = prefix_CheckFloat(c, number, width, low, high, use), nearest = value < low ? low : high;
    bool clamped = value < low || value > high;
    float single = clamped && width == 32 ? (float)nearest : 0;
    uint32_t narrow = 0;
    uint64_t wide = 0;
    if (width == 32) memcpy(&narrow, clamped ? &single : number, 4);
    if (width == 64) memcpy(&wide, clamped ? &nearest : number, 8);
    prefix_Put(c, wide | narrow, width, use);
}

static inline void prefix_GetLong(prefix_Cursor *c, void *number, unsigned width, double low, double high, unsigned use) {
    uint64_t wide = prefix_Get(c, width, use);
    uint32_t narrow = (uint32_t)wide;
    memcpy(number, width == 32 ? (const void *)&narrow : &wide, width / 8);
    prefix_CheckFloat(c, number, width, low, high, use & ~(unsigned)prefix_Use_clamp);
}

/* Rust rounds each operation once, to a double. The x87 first rounds to 64 bits, and storing that
 * rounds again, so wherever arithmetic is wider than a double the next functions use integers.
 * Elsewhere `volatile` keeps the compiler from fusing one operation with the next. */

/* A positive number, `digits` times two to the `exponent`. */
typedef struct {
    uint64_t digits;
    int exponent;
} prefix_Binary;

/* Zeros and infinities give exact results at any precision. */
static inline bool prefix_RoundsOnce(double a, double b) {
    return sizeof(double_t) == sizeof(double) || a == 0 || b == 0 || !isfinite(a) || !isfinite(b);
}

static inline double prefix_Stored(double value) {
    volatile double stored = value;
    return stored;
}

/* The magnitude, in exactly 53 digits. */
static inline prefix_Binary prefix_Split(double value) {
    const uint64_t unit = (uint64_t)1 << 52;
    prefix_Binary x;
    memcpy(&x.digits, &value, 8);
    x.exponent = (int)(x.digits >> 52 & 0x7FF);
    x.digits = (x.digits & (unit - 1)) | (x.exponent ? unit : 0);
    x.exponent = (x.exponent ? x.exponent : 1) - 1075;
    for (; x.digits < unit; x.exponent--) x.digits <<= 1;
    return x;
}

/* The last digit stays set if anything was lost, which is all that rounding needs to know. */
static inline uint64_t prefix_Halve(uint64_t digits) {
    return digits >> 1 | (digits & 1);
}

/* The nearest double, ties to even. There are 55 to 63 digits. */
static inline double prefix_Join(bool negative, uint64_t digits, int exponent) {
    double value;
    for (; digits >> 62 == 0; exponent--) digits <<= 1;
    for (exponent += 62 + 1022; exponent < 0; exponent++) digits = prefix_Halve(digits);
    digits = (digits + 0x1FF + (digits >> 10 & 1)) >> 10;
    digits = exponent > 2045 ? (uint64_t)0x7FF << 52 : ((uint64_t)exponent << 52) + digits;
    digits |= (uint64_t)negative << 63;
    memcpy(&value, &digits, 8);
    return value;
}

static inline double prefix_Product(double a, double b) {
    if (prefix_RoundsOnce(a, b)) return prefix_Stored(a * b);
    prefix_Binary x = prefix_Split(a), y = prefix_Split(b);
    uint64_t digits = 0;
    for (; y.digits != 0; y.digits >>= 1) digits = prefix_Halve(digits) + (y.digits & 1 ? x.digits << 9 : 0);
    return prefix_Join((a < 0) != (b < 0), digits, x.exponent + y.exponent + 52 - 9);
}

static inline double prefix_Quotient(double a, double b) {
    if (prefix_RoundsOnce(a, b)) return prefix_Stored(a / b);
    prefix_Binary x = prefix_Split(a), y = prefix_Split(b);
    uint64_t digits = 0;
    for (unsigned step = 0; step <= 56; step++, x.digits <<= 1) {
        digits = digits << 1 | (x.digits >= y.digits);
        if (digits & 1) x.digits -= y.digits;
    }
    return prefix_Join((a < 0) != (b < 0), digits | (x.digits != 0), x.exponent - y.exponent - 56);
}

/* Neither may be negative. */
static inline double prefix_Sum(double a, double b) {
    if (prefix_RoundsOnce(a, b)) return prefix_Stored(a + b);
    prefix_Binary x = prefix_Split(a < b ? b : a), y = prefix_Split(a < b ? a : b);
    for (y.digits <<= 9; y.exponent < x.exponent; y.exponent++) y.digits = prefix_Halve(y.digits);
    return prefix_Join(false, (x.digits << 9) + y.digits, x.exponent - 9);
}

/* It may not be negative. */
static inline double prefix_Root(double a) {
    if (prefix_RoundsOnce(a, a)) return prefix_Stored(sqrt(a));
    prefix_Binary x = prefix_Split(a);
    uint64_t digits = 0, rest = 0;
    if (x.exponent % 2 != 0) x.digits <<= 1, x.exponent--;
    /* A digit for each of the 27 pairs, and 30 more. */
    for (unsigned step = 0; step < 27 + 30; step++, x.digits <<= 2) {
        uint64_t trial = digits << 2 | 1;
        rest = rest << 2 | (x.digits >> 52 & 3);
        digits = digits << 1 | (rest >= trial);
        if (digits & 1) rest -= trial;
    }
    return prefix_Join(false, digits | (rest != 0), x.exponent / 2 - 30);
}

/* Rounds ties to even, whatever the rounding mode, and saturates at 2^52. */
static inline int64_t prefix_Round(double value) {
    double steps = value > 4503599627370496.0 ? 4503599627370496.0 : value < -4503599627370496.0 ? -4503599627370496.0 : value;
    int64_t below = (int64_t)steps - ((double)(int64_t)steps > steps);
    double twice_half_up = 2 * (double)below + 1;
    return below + (2 * steps > twice_half_up || (2 * steps == twice_half_up && below % 2 != 0));
}

/* A value below `open_end` that rounds to one past the last index takes the last. */
static inline void prefix_PutSteps(prefix_Cursor *c, double value, double mul, double div, unsigned width, uint64_t low, uint64_t high, unsigned use, double open_end) {
    const uint64_t limit = (uint64_t)1 << 50;
    if (!prefix_Require(c, isfinite(value), PREFIX_NOT_FINITE)) return;
    if (use & prefix_Use_wrap) low = 0 - limit, high = limit;
    uint64_t index = (uint64_t)prefix_Round(prefix_Quotient(prefix_Product(value, mul), div));
    prefix_PutInt(c, index == high + 1 && value < prefix_Stored(open_end) ? high : index, width, low, high, use | prefix_Use_signed_type);
}

static inline double prefix_GetSteps(prefix_Cursor *c, double mul, double div, unsigned width, uint64_t low, uint64_t high, unsigned use) {
    double index = (double)(int64_t)prefix_GetInt(c, width, low, high, use);
    return prefix_Product(prefix_Quotient(index, mul), div);
}

/* The nearest float of 16 bits, of which `fraction` are its fraction: 10 for f16, and 7 for bf16. */
static inline uint64_t prefix_ShortBits(double value, unsigned fraction) {
    uint64_t infinity = 0x7FFFu >> fraction << fraction, sign = signbit(value) ? 0x8000 : 0, bits;
    unsigned shift = 52 - fraction;
    if (value == 0) return sign;
    if (!isfinite(value)) return sign | infinity | (isnan(value) ? 1u << (fraction - 1) : 0);
    prefix_Binary x = prefix_Split(value);
    for (x.exponent += 50 + (1 << (14 - fraction)); x.exponent < 0; x.exponent++) x.digits = prefix_Halve(x.digits);
    bits = ((uint64_t)x.exponent << fraction) + ((x.digits + ((uint64_t)1 << (shift - 1)) - 1 + (x.digits >> shift & 1)) >> shift);
    return sign | (bits < infinity ? bits : infinity);
}

static inline float prefix_ShortValue(uint64_t bits, unsigned fraction) {
    uint32_t magnitude = bits & 0x7FFF, special = magnitude >> fraction == 0x7FFFu >> fraction ? 0x7F800000 : 0;
    uint32_t single = (uint32_t)(bits >> 15 << 31) | magnitude << (23 - fraction) | special;
    float value;
    memcpy(&value, &single, 4);
    /* Two to the 112 moves the exponent of an f16 to that of a float. */
    return fraction == 7 || special ? value : (float)(value * 5192296858534827628530496329220096.0);
}

static inline float prefix_RoundShort(double value, unsigned fraction) {
    return prefix_ShortValue(prefix_ShortBits(value, fraction), fraction);
}

static inline void prefix_PutShort(prefix_Cursor *c, float number, unsigned fraction, double low, double high, unsigned use) {
    float rounded = prefix_RoundShort(number, fraction);
    double value = prefix_CheckFloat(c, &rounded, 32, low, high, use);
    prefix_Put(c, prefix_ShortBits(value < low ? low : value > high ? high : value, fraction), 16, use);
}

static inline float prefix_GetShort(prefix_Cursor *c, unsigned fraction, double low, double high, unsigned use) {
    float value = prefix_ShortValue(prefix_Get(c, 16, use), fraction);
    prefix_CheckFloat(c, &value, 32, low, high, use & ~(unsigned)prefix_Use_clamp);
    return value;
}

/* `fraction` is the bits of the fraction: 52, 23, 10 or 7. */
static inline void prefix_PutFloat(prefix_Cursor *c, const void *number, unsigned fraction, double low, double high, unsigned use) {
    if (fraction < 23) prefix_PutShort(c, *(const float *)number, fraction, low, high, use);
    else prefix_PutLong(c, number, fraction == 23 ? 32 : 64, low, high, use);
}

static inline void prefix_GetFloat(prefix_Cursor *c, void *number, unsigned fraction, double low, double high, unsigned use) {
    if (fraction < 23) *(float *)number = prefix_GetShort(c, fraction, low, high, use);
    else prefix_GetLong(c, number, fraction == 23 ? 32 : 64, low, high, use);
}

/* Refuses components that are not finite, or whose squares do not sum to about 1. Returns that sum. */
static inline double prefix_CheckUnit(prefix_Cursor *c, const float *parts, unsigned count) {
    double squares = 0;
    for (unsigned at = 0; at < count; at++) {
        prefix_Require(c, isfinite(parts[at]), PREFIX_NOT_FINITE);
        squares = prefix_Sum(squares, prefix_Product(parts[at], parts[at]));
    }
    prefix_Require(c, squares >= prefix_Stored(0.99) && squares <= prefix_Stored(1.01), PREFIX_OUT_OF_RANGE);
    return squares;
}

static inline int64_t prefix_Magnitude(int64_t index) {
    return index < 0 ? -index : index;
}

/* Takes the lower half of the octahedron to the corners of the square, and back. */
static inline void prefix_Fold(int64_t *indexes, int64_t limit) {
    int64_t a = indexes[0], b = indexes[1];
    indexes[0] = (limit - prefix_Magnitude(b)) * (a < 0 ? -1 : 1);
    indexes[1] = (limit - prefix_Magnitude(a)) * (b < 0 ? -1 : 1);
}

static inline void prefix_PutDirection(prefix_Cursor *c, const float *parts, unsigned width) {
    int64_t limit = ((int64_t)1 << (width - 1)) - 1, indexes[2];
    prefix_CheckUnit(c, parts, 3);
    if (*c->error) return;
    double sum = prefix_Sum(prefix_Sum(fabsf(parts[0]), fabsf(parts[1])), fabsf(parts[2]));
    for (unsigned at = 0; at < 2; at++) indexes[at] = prefix_Round(prefix_Product(prefix_Quotient(parts[at], sum), (double)limit));
    if (parts[2] < 0) prefix_Fold(indexes, limit);
    for (unsigned at = 0; at < 2; at++) prefix_Put(c, (uint64_t)indexes[at], width, 0);
}

static inline void prefix_GetDirection(prefix_Cursor *c, float *parts, unsigned width) {
    int64_t limit = ((int64_t)1 << (width - 1)) - 1, indexes[3], squares = 0;
    prefix_Require(c, 2 * width <= c->end - c->bit, PREFIX_UNEXPECTED_END);
    for (unsigned at = 0; at < 2; at++) indexes[at] = (int64_t)prefix_GetInt(c, width, (uint64_t)-limit, (uint64_t)limit, prefix_Use_signed_bits);
    indexes[2] = limit - prefix_Magnitude(indexes[0]) - prefix_Magnitude(indexes[1]);
    if (indexes[2] < 0) prefix_Fold(indexes, limit);
    for (unsigned at = 0; at < 3; at++) squares += indexes[at] * indexes[at];
    for (unsigned at = 0; at < 3; at++) parts[at] = (float)prefix_Quotient((double)indexes[at], prefix_Root((double)squares));
}

/* The index of a quaternion's component is the component times this. */
static inline double prefix_Scale(unsigned width) {
    return prefix_Product((double)((1L << (width - 1)) - 1), 1.4142135623730951);
}

/* A quaternion as it is sent. The index at `omitted` is zero. */
typedef struct {
    unsigned omitted;
    int64_t indexes[4];
} prefix_Rotation;

static inline prefix_Rotation prefix_Encode(const float *parts, unsigned omitted, double length, unsigned width) {
    prefix_Rotation code = {omitted, {0, 0, 0, 0}};
    for (unsigned at = 0; at < 4; at++) {
        if (at != omitted) code.indexes[at] = prefix_Round(prefix_Product(prefix_Quotient(parts[at], length), prefix_Scale(width)));
    }
    return code;
}

/* Returns whether the code is valid. */
static inline bool prefix_Decode(prefix_Rotation code, unsigned width, float *parts) {
    int64_t limit = ((int64_t)1 << (width - 1)) - 1, whole = 2 * limit * limit, rest = whole;
    for (unsigned at = 0; at < 4; at++) {
        int64_t index = code.indexes[at];
        rest -= index * index;
        if (index < -limit || index > limit || rest < 0) return false;
        parts[at] = (float)prefix_Quotient((double)index, prefix_Scale(width));
    }
    parts[code.omitted] = (float)prefix_Root(prefix_Quotient((double)rest, (double)whole));
    return true;
}

static inline bool prefix_DecodesTo(prefix_Rotation code, unsigned width, const float *parts) {
    float decoded[4];
    bool same = prefix_Decode(code, width, decoded);
    for (unsigned at = 0; same && at < 4; at++) {
        volatile float narrowed = decoded[at];
        same = narrowed == parts[at];
    }
    return same;
}

static inline void prefix_PutQuaternion(prefix_Cursor *c, const float *parts, unsigned width) {
    double squares = prefix_CheckUnit(c, parts, 4);
    unsigned largest = 0;
    if (*c->error) return;
    for (unsigned at = 0; at < 4; at++) {
        if (fabsf(parts[at]) > fabsf(parts[largest])) largest = at;
    }
    double length = prefix_Root(squares);
    prefix_Rotation code = prefix_Encode(parts, largest, parts[largest] < 0 ? -length : length, width);
    /* Decoding can make another component the largest. Such a value goes back as it came, or it
     * would never settle. */
    bool exact = prefix_DecodesTo(code, width, parts);
    for (unsigned omitted = 0; !exact && omitted < 4; omitted++) {
        prefix_Rotation other = prefix_Encode(parts, omitted, 1, width);
        exact = prefix_DecodesTo(other, width, parts);
        if (exact) code = other;
    }
    prefix_Put(c, code.omitted, 2, 0);
    for (unsigned at = 0; at < 4; at++) {
        if (at != code.omitted) prefix_Put(c, (uint64_t)code.indexes[at], width, 0);
    }
}

static inline void prefix_GetQuaternion(prefix_Cursor *c, float *parts, unsigned width) {
    uint64_t limit = ((uint64_t)1 << (width - 1)) - 1;
    prefix_Rotation code = {0, {0, 0, 0, 0}};
    prefix_Require(c, 2 + 3 * width <= c->end - c->bit, PREFIX_UNEXPECTED_END);
    code.omitted = (unsigned)prefix_Get(c, 2, 0);
    for (unsigned at = 0; at < 4; at++) {
        if (at != code.omitted) code.indexes[at] = (int64_t)prefix_GetInt(c, width, 0 - limit, limit, prefix_Use_signed_bits);
    }
    prefix_Require(c, prefix_Decode(code, width, parts), PREFIX_OUT_OF_RANGE);
}

/* `least` is the fewest bits of an element. */
static inline uint64_t prefix_GetCount(prefix_Cursor *c, uint64_t len, uint64_t max_len, uint64_t least) {
    prefix_Require(c, len <= max_len, PREFIX_TOO_LONG);
    return prefix_Require(c, len <= (c->end - c->bit) / least, PREFIX_UNEXPECTED_END) ? len : 0;
}

/* It is UINT64_MAX if only reading tells. `fixed` is 0, or the bits of every element. */
static inline uint64_t prefix_GetCountToEnd(prefix_Cursor *c, uint64_t max_len, uint64_t fixed) {
    uint64_t left = c->end - c->bit;
    return fixed > 0 && left % fixed < 8 ? prefix_GetCount(c, left / fixed, max_len, fixed) : UINT64_MAX;
}

static inline bool prefix_GetMore(prefix_Cursor *c, uint64_t read, uint64_t len, uint64_t max_len) {
    return len != UINT64_MAX ? read < len : c->end - c->bit >= 8 && prefix_Require(c, read < max_len, PREFIX_TOO_LONG);
}

/* The bytes before the next zero, which are not yet taken. */
static inline uint64_t prefix_GetCountToZero(prefix_Cursor *c, uint64_t max_len, bool padded) {
    prefix_Cursor ahead = *c;
    uint64_t len = 0;
    prefix_Require(c, !padded || max_len <= (c->end - c->bit) / 8, PREFIX_UNEXPECTED_END);
    while (!(padded && len == max_len) && prefix_Get(&ahead, 8, 0) != 0 && prefix_Require(c, len < max_len, PREFIX_TOO_LONG)) len++;
    return len;
}

static inline void prefix_PutRefuseZero(prefix_Cursor *c, const void *bytes, size_t len) {
    prefix_Require(c, *c->error || !memchr(bytes, 0, len), PREFIX_INVALID);
}

/* Below, at or above 0, as a governor is against a constant. */
static inline int prefix_Order(uint64_t number, bool is_signed, uint64_t constant) {
    uint64_t flip = (uint64_t)is_signed << 63;
    return ((number ^ flip) > (constant ^ flip)) - ((number ^ flip) < (constant ^ flip));
}

/* The count or length that a governor gives. One beyond 2^60 is cut to that, which no input holds either. */
static inline uint64_t prefix_Amount(prefix_Cursor *c, uint64_t number, bool is_signed, uint64_t times, int64_t plus) {
    const uint64_t most = (uint64_t)1 << 60;
    bool negative = is_signed && number >> 63;
    uint64_t magnitude = negative ? 0 - number : number;
    int64_t product = (int64_t)(magnitude > most / times ? most : magnitude * times);
    int64_t amount = (negative ? -product : product) + plus;
    return prefix_Require(c, amount >= 0, PREFIX_OUT_OF_RANGE) ? (uint64_t)amount : 0;
}

/* Ends the input after some bits, and returns where `Leave` goes on. */
static inline prefix_Cursor prefix_GetEnter(prefix_Cursor *c, uint64_t bits) {
    prefix_Cursor after = *c;
    if (prefix_Require(c, bits <= c->end - c->bit, PREFIX_UNEXPECTED_END)) after.bit += bits;
    c->end = after.bit;
    return after;
}

/* Takes a flag word, and reads on in its 64 bits. */
static inline prefix_Cursor prefix_GetEnterWord(prefix_Cursor *c, unsigned width, unsigned use, uint64_t known, bool lenient) {
    uint64_t word = prefix_Get(c, width, use);
    prefix_Cursor after = *c;
    prefix_Require(c, lenient || (word & ~known) == 0, PREFIX_RESERVED_BITS);
    c->word = word, c->in_word = true, c->bit = 0, c->end = 64;
    return after;
}

/* Takes a number of an `lsb_first` struct whose fields begin at `start`, and reads on in its bits. */
static inline prefix_Cursor prefix_GetEnterLow(prefix_Cursor *c, uint64_t start, unsigned width, unsigned use) {
    prefix_Cursor after = *c;
    uint64_t word = 0;
    for (unsigned bit = 0; bit < width; bit++) word |= prefix_Recall(c, start + ((c->bit - start + bit) ^ 7), 1, 0) << bit;
    if (!*c->error) after.bit += width;
    c->word = prefix_Reverse(word, width, use), c->in_word = true, c->bit = 64 - width, c->end = 64;
    return after;
}

static inline void prefix_GetLeave(prefix_Cursor *c, prefix_Cursor after) {
    *c = after;
}

/* RFC 3629: no overlong form, no surrogate, nothing above U+10FFFF. */
static inline void prefix_CheckText(prefix_Cursor *c, const char *text, size_t len) {
    static const uint32_t least[4] = {0, 0x80, 0x800, 0x10000};
    for (size_t at = 0; at < len && !*c->error;) {
        uint32_t first = (uint8_t)text[at++];
        unsigned more = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : first >= 0x80 ? 1 : 0;
        uint32_t code = more ? first & (0x3Fu >> more) : first;
        bool sound = (first < 0x80 || (first >= 0xC0 && first < 0xF8)) && more <= len - at;
        for (unsigned step = 0; sound && step < more; step++, at++) {
            sound = ((uint8_t)text[at] & 0xC0) == 0x80;
            code = code << 6 | ((uint8_t)text[at] & 0x3F);
        }
        prefix_Require(c, sound && code >= least[more] && code <= 0x10FFFF && code >> 11 != 27, PREFIX_INVALID_UTF8);
    }
}

static inline uint64_t prefix_PutMeasure(prefix_Cursor *c, const char *text, size_t len) {
    (void)c, (void)text;
    return len;
}

static inline void prefix_PutText(prefix_Cursor *c, const char *text, size_t len) {
    prefix_PutBytes(c, text, len);
    prefix_CheckText(c, text, len);
}

static inline void prefix_GetText(prefix_Cursor *c, char *text, size_t *len, uint64_t count) {
    prefix_GetBytes(c, (uint8_t *)text, *len = (size_t)count);
    prefix_CheckText(c, text, *len);
}

/* Where the fields have ended, the next one is read from its packed default. */
static inline void prefix_GetOrDefault(prefix_Cursor *c, const char *packed, size_t len, uint64_t bits) {
    (void)len;
    if (c->bit == c->end) c->in = (const uint8_t *)packed, c->in_word = false, c->bit = 0, c->end = bits;
}

static inline int prefix_EndPack(prefix_Cursor *c, size_t *len) {
    prefix_PutZeros(c, (0 - c->bit) % 8);
    *len = *c->error ? 0 : (size_t)(c->bit / 8);
    return *c->error;
}

static inline int prefix_EndUnpack(prefix_Cursor *c) {
    prefix_GetZeros(c, (0 - c->bit) % 8, false);
    prefix_Require(c, c->bit == c->end, PREFIX_TRAILING_BYTES);
    return *c->error;
}
