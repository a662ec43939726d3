/** The names of Rust's `ErrorKind`. */
export type ErrorKind =
    | "UnexpectedEnd" | "TrailingBytes" | "BufferTooSmall" | "BadMagic" | "OutOfRange" | "NotFinite" | "ReservedBits"
    | "UnknownTag" | "TooLong" | "InvalidUtf8" | "Invalid" | "Stale" | "MissingBaseline" | "BadChecksum" | "WrongFingerprint";

/** Why a value could not be packed or unpacked. `path` names the field, as in `Packet.kites[3].id`. */
export class WireError extends Error {
    readonly kind: ErrorKind;
    path = "";

    constructor(kind: ErrorKind, path: string) {
        super(kind);
        this.name = "WireError";
        this.kind = kind;
        within(this, path);
    }
}

// The rest of this part is the same for every protocol. A parameter `at` is the path from the value in hand.

// Names with a `$`, or through `globalThis`, cannot meet those of the protocol.
type Wire$Input = globalThis.ArrayBufferLike | globalThis.ArrayBufferView;
/** A `Uint8Array` of its own `ArrayBuffer`, in a spelling that every compiler knows. */
type Wire$Bytes = globalThis.ReturnType<Uint8Array["slice"]>;

function bytesOf(input: Wire$Input): Uint8Array {
    if (input instanceof Uint8Array) return input;
    try {
        // Unlike `instanceof`, a `DataView` also knows the buffers of other windows and workers.
        const view = ArrayBuffer.isView(input) ? input : new DataView(input);
        return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    } catch {
        throw new globalThis.TypeError(`expected an ArrayBuffer or a view of one, but got ${Object.prototype.toString.call(input)}`);
    }
}

function within(error: unknown, at: string): unknown {
    if (error instanceof WireError) {
        error.path = at + error.path;
        error.message = `${error.path}: ${error.kind}`;
    }
    return error;
}

function check(condition: boolean, kind: ErrorKind, at: string): void {
    if (!condition) throw new WireError(kind, at);
}

const SIGNED_BITS = 1, OFFSET = 2, VARINT = 4, LITTLE_ENDIAN = 8, CLAMP = 16, NON_ZERO = 32, SCALAR = 64, NON_FINITE = 128, WRAP = 256;
const WORD = 2 ** 32;
const floatBits = new DataView(new ArrayBuffer(8));

/** Beside 1.5 × 2^52 a double has no fraction. It is exact up to 2^51, far beyond any index. */
function roundTiesEven(value: number): number {
    return value + 6755399441055744 - 6755399441055744;
}

function reverse(bits: number, width: number): number {
    return (bits << 24 | (bits & 0xff00) << 8 | bits >>> 8 & 0xff00 | bits >>> 24) >>> (32 - width);
}

/** The bits of the nearest float of 16 bits, of which `fraction` are its fraction: 10 for f16, and 7 for bf16. */
function shortBits(value: number, fraction: number): number {
    floatBits.setFloat64(0, value);
    const top = floatBits.getUint16(0), bias = 2 ** (14 - fraction) - 1, infinity = 0x7fff >> fraction << fraction;
    if (Number.isNaN(value)) return infinity | 1 << (fraction - 1);
    const exponent = Math.max((top >> 4 & 0x7ff) - 1023, 1 - bias);
    const bits = ((exponent + bias - 1) << fraction) + roundTiesEven(Math.abs(value) / 2 ** (exponent - fraction));
    return top & 0x8000 | Math.min(bits, infinity);
}

function shortValue(bits: number, fraction: number): number {
    const exponent = (bits & 0x7fff) >> fraction, digits = bits & ((1 << fraction) - 1), bias = 2 ** (14 - fraction) - 1;
    const finite = (exponent > 0 ? digits + (1 << fraction) : digits) * 2 ** (Math.max(exponent, 1) - bias - fraction);
    const magnitude = exponent <= 2 * bias ? finite : digits === 0 ? Infinity : NaN;
    return bits & 0x8000 ? -magnitude : magnitude;
}

/** Rounds to a float with so many bits of fraction: 52, 23, 10 or 7. */
function narrow(value: number, fraction: number): number {
    return fraction === 52 ? value : fraction === 23 ? Math.fround(value) : shortValue(shortBits(value, fraction), fraction);
}

/** `indexes` has a 0 at `omitted`. Gives `null` if they are no rotation. */
function rotationOf(indexes: number[], omitted: number, width: number): number[] | null {
    const limit = 2 ** (width - 1) - 1, whole = 2 * limit * limit;
    const rest = indexes.reduce((left, index) => left - index * index, whole);
    if (rest < 0 || indexes.some((index) => Math.abs(index) > limit)) return null;
    return indexes.map((index, at) => Math.fround(at === omitted ? Math.sqrt(rest / whole) : index / (limit * Math.SQRT2)));
}

/** Takes the lower half of an octahedron to the corners of a square, and back. */
function fold(a: number, b: number, limit: number): [number, number] {
    return [a < 0 ? Math.abs(b) - limit : limit - Math.abs(b), b < 0 ? Math.abs(a) - limit : limit - Math.abs(a)];
}

/** How many bytes of UTF-8 follow the first. */
function followingBytes(code: number): number {
    return code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
}

function Wire$mirror(byte: number): number {
    const nibbles = byte >> 4 | byte << 4, pairs = nibbles >> 2 & 0x33 | (nibbles & 0x33) << 2;
    return pairs >> 1 & 0x55 | (pairs & 0x55) << 1;
}

const Wire$crcTables = new Map<bigint, number[]>();

/** For each byte at the top of a CRC's 64 bits, the high and the low half of what it leaves. */
function Wire$crcTable(poly: bigint): number[] {
    const table = Wire$crcTables.get(poly) ?? Array.from({ length: 512 }, (_, index) => {
        let crc = BigInt(index >> 1) << 56n;
        for (let bit = 0; bit < 8; bit++) crc = BigInt.asUintN(64, crc << 1n) ^ (crc >> 63n) * poly;
        return Number(BigInt.asIntN(32, index & 1 ? crc : crc >> 32n));
    });
    Wire$crcTables.set(poly, table);
    return table;
}

/** A place in some bytes. */
class Wire$Cursor {
    data: Uint8Array;
    bit = 0;

    constructor(data: Uint8Array) {
        this.data = data;
    }

    check(condition: boolean, kind: ErrorKind, at: string): void {
        check(condition, kind, at);
    }

    /** Puts `at`, and an element's index, before the path of a refusal. */
    within(error: unknown, at: string, index?: number): unknown {
        return within(error, index === undefined ? at : `${at}[${index}]`);
    }

    /** Up to 32 bits that start `offset` bits on. Above them, and past the end of the bytes, it may give anything. */
    peek(offset: number, width: number): number {
        const start = this.bit + offset, skipped = start & 7, index = (start - skipped) / 8, data = this.data;
        let word = (data[index] ?? 0) << 24;
        if (width + skipped > 8) word |= (data[index + 1] ?? 0) << 16;
        if (width + skipped > 16) word |= (data[index + 2] ?? 0) << 8;
        if (width + skipped > 24) word |= data[index + 3] ?? 0;
        if (skipped > 0) word = word << skipped | (width + skipped > 32 ? (data[index + 4] ?? 0) >> (8 - skipped) : 0);
        return word >> (32 - width);
    }

    /** The byte that starts at a bit, wherever the cursor is. */
    byteAt(bit: number): number {
        return this.peek(bit - this.bit, 8) & 0xff;
    }

    /**
     * The sum of the salt and the bytes from bit `from` to `to`, in which the bits at `hole` count as zeros.
     * A width of 0 is the Internet checksum, of little-endian words if `refout`. `poly` and `init` are shifted to the top of 64 bits.
     */
    sum(from: number, to: number, hole: number, holeWidth: number, salt: number[], width: number, poly: bigint, init: bigint, refin: boolean, refout: boolean, xorout: bigint): bigint {
        const table = Wire$crcTable(poly);
        let total = 0, high = Number(init >> 32n), low = Number(BigInt.asUintN(32, init));
        for (let index = 0; index < salt.length + (to - from) / 8; index++) {
            const at = from + 8 * (index - salt.length);
            let byte = at < from ? salt[index] ?? 0 : this.byteAt(at);
            for (let bit = Math.max(at, hole); at >= from && bit < Math.min(at + 8, hole + holeWidth); bit++) byte &= ~(0x80 >> (bit - at));
            total += index % 2 === (refout ? 1 : 0) ? byte << 8 : byte;
            const row = 2 * (high >>> 24 ^ (refin ? Wire$mirror(byte) : byte));
            high = (high << 8 | low >>> 24) ^ (table[row] ?? 0);
            low = low << 8 ^ (table[row + 1] ?? 0);
        }
        if (width === 0) return BigInt(total === 0 ? 0xffff : 0xfffe - (total - 1) % 0xffff);
        floatBits.setInt32(0, high);
        floatBits.setInt32(4, low);
        if (!refout) return floatBits.getBigUint64(0) >> BigInt(64 - width) ^ xorout;
        for (let index = 0; index < 8; index++) floatBits.setUint8(index, Wire$mirror(floatBits.getUint8(index)));
        return floatBits.getBigUint64(0, true) ^ xorout;
    }

    /** The count or length that a governor gives. */
    amount(at: string, governor: number, times: number, plus: number): number {
        const amount = governor * times + plus;
        check(amount >= 0, "OutOfRange", at);
        return amount;
    }
}

class WireReader extends Wire$Cursor {
    end = 0;

    constructor(data: Uint8Array, end: number) {
        super(data);
        this.end = end;
    }

    static unpack<T>(name: string, bytes: Uint8Array, read: (r: WireReader, at: string) => T): T {
        const r = new WireReader(bytes, 8 * bytes.length), value = read(r, name);
        if (r.bit !== r.end) r.zeros(name, -r.bit & 7, false);
        check(r.bit === r.end, "TrailingBytes", name);
        return value;
    }

    left(): number {
        return this.end - this.bit;
    }

    /** Up to 32 bits. */
    bits(at: string, width: number): number {
        check(width <= this.left(), "UnexpectedEnd", at);
        const value = width === 0 ? 0 : (this.peek(0, width) & -1 >>> (32 - width)) >>> 0;
        this.bit += width;
        return value;
    }

    flag(at: string): boolean {
        return this.bits(at, 1) === 1;
    }

    /** Up to 128 bits. */
    private word(at: string, width: number, use: number): bigint {
        check(width <= this.left(), "UnexpectedEnd", at);
        let value = 0n;
        for (let done = 0; done < width; done += 8) {
            const count = Math.min(width - done, 8), byte = BigInt(this.bits(at, count));
            value = use & LITTLE_ENDIAN ? value | byte << BigInt(done) : value << BigInt(count) | byte;
        }
        return value;
    }

    length(at: string, width: number, use: number): number {
        return width <= 32 && use === 0 ? this.bits(at, width) : Number(this.word(at, width, use));
    }

    int(at: string, width: number, low: number, high: number, use: number): number {
        if (width > 32 || use & VARINT) return Number(this.big(at, width, BigInt(low), BigInt(high), use));
        let value = this.bits(at, width);
        if (use & LITTLE_ENDIAN) value = reverse(value, width);
        if (use & SIGNED_BITS) value = value << (32 - width) >> (32 - width);
        if (use & OFFSET) value += low;
        check(value >= low && value <= high && !(use & NON_ZERO && value === 0) && !(use & SCALAR && value >> 11 === 27), "OutOfRange", at);
        return value;
    }

    big(at: string, width: number, low: bigint, high: bigint, use: number): bigint {
        let value = use & VARINT ? this.varint(at, width) : this.word(at, width, use);
        if (use & SIGNED_BITS) value = use & VARINT ? value >> 1n ^ -(value & 1n) : BigInt.asIntN(width, value);
        if (use & OFFSET) value += low;
        check(value >= low && value <= high && !(use & NON_ZERO && value === 0n) && !(use & SCALAR && value >> 11n === 27n), "OutOfRange", at);
        return value;
    }

    private varint(at: string, width: number): bigint {
        for (let value = 0n, shift = 0; ; shift += 7) {
            const byte = this.bits(at, 8), overflows = width - shift <= 7 && byte >> (width - shift) !== 0;
            check(!overflows && (byte !== 0 || shift === 0), "OutOfRange", at);
            value |= BigInt(byte & 0x7f) << BigInt(shift);
            if (byte <= 0x7f) return value;
        }
    }

    /** A set of bit flags. `lenient` drops the bits that are not `known`. */
    known(at: string, width: number, known: bigint, lenient: boolean, use: number): bigint {
        const value = this.word(at, width, use);
        check(lenient || (value & ~known) === 0n, "ReservedBits", at);
        return value & known;
    }

    float(at: string, fraction: number, low: number, high: number, use: number): number {
        const bytes = fraction === 52 ? 8 : fraction === 23 ? 4 : 2, little = (use & LITTLE_ENDIAN) !== 0;
        for (let index = 0; index < bytes; index++) floatBits.setUint8(index, this.bits(at, 8));
        const value = bytes === 8 ? floatBits.getFloat64(0, little) : bytes === 4 ? floatBits.getFloat32(0, little) : shortValue(floatBits.getUint16(0, little), fraction);
        check(Number.isFinite(value) || (use & NON_FINITE) !== 0, "NotFinite", at);
        check(!(value < low || value > high), "OutOfRange", at);
        return value;
    }

    steps(at: string, mul: number, div: number, width: number, low: number, high: number, use: number): number {
        return this.int(at, width, low, high, use) / mul * div;
    }

    quaternion(at: string, width: number): number[] {
        const omitted = this.bits(at, 2);
        const indexes = [0, 1, 2, 3].map((part) => part === omitted ? 0 : this.int(at, width, -WORD, WORD, SIGNED_BITS));
        const parts = rotationOf(indexes, omitted, width);
        if (!parts) throw new WireError("OutOfRange", at);
        return parts;
    }

    direction(at: string, width: number): number[] {
        check(2 * width <= this.left(), "UnexpectedEnd", at);
        const limit = 2 ** (width - 1) - 1;
        let a = this.int(at, width, -limit, limit, SIGNED_BITS), b = this.int(at, width, -limit, limit, SIGNED_BITS);
        const c = limit - Math.abs(a) - Math.abs(b);
        if (c < 0) [a, b] = fold(a, b, limit);
        return [a, b, c].map((index) => Math.fround(index / Math.sqrt(a * a + b * b + c * c)));
    }

    zeros(at: string, bits: number, lenient: boolean): void {
        check(bits <= this.left(), "UnexpectedEnd", at);
        for (let left = bits; left > 0; left -= 32) check(this.bits(at, Math.min(left, 32)) === 0 || lenient, "ReservedBits", at);
    }

    magic(at: string, bytes: number[]): void {
        check(8 * bytes.length <= this.left(), "UnexpectedEnd", at);
        for (const byte of bytes) check(this.bits(at, 8) === byte, "BadMagic", at);
    }

    /** Checks a count against the limit and the input. `least` is the fewest bits of an element. */
    count(at: string, count: number, max: number, least: number): number {
        check(count <= max, "TooLong", at);
        check(count * least <= this.left(), "UnexpectedEnd", at);
        return count;
    }

    /** It is −1 if only reading tells. `fixed` is 0, or the bits of every element. */
    countToEnd(at: string, max: number, fixed: number): number {
        return fixed > 0 && this.left() % fixed < 8 ? this.count(at, Math.floor(this.left() / fixed), max, fixed) : -1;
    }

    more(at: string, read: number, count: number, max: number): boolean {
        const more = count < 0 ? this.left() >= 8 : read < count;
        check(!more || read < max, "TooLong", at);
        return more;
    }

    /** The bytes before a zero, which are not yet taken. If `padded`, there are `max` in all. */
    countToZero(at: string, max: number, padded: boolean): number {
        check(!padded || 8 * max <= this.left(), "UnexpectedEnd", at);
        const start = this.bit;
        let count = 0;
        while (!(padded && count === max) && this.bits(at, 8) !== 0) check(++count <= max, "TooLong", at);
        this.bit = start;
        return count;
    }

    bytes(at: string, count: number): Uint8Array {
        if (8 * count > this.left()) throw new WireError("UnexpectedEnd", `${at}[${Math.floor(this.left() / 8)}]`);
        const bytes = new Uint8Array(count);
        for (let index = 0; index < count; index++) bytes[index] = this.bits(at, 8);
        return bytes;
    }

    text(at: string, count: number): string {
        let escaped = "";
        for (const byte of this.bytes(at, count)) escaped += byte < 0x80 && byte !== 0x25 ? String.fromCharCode(byte) : `%${byte.toString(16)}`;
        try {
            // Unlike `TextDecoder`, this is part of the language, and it mends nothing.
            return decodeURIComponent(escaped);
        } catch {
            throw new WireError("InvalidUtf8", at);
        }
    }

    /** Turns to other bits, and returns where `leave` goes on. */
    private turn(data: Uint8Array, bit: number, end: number, skips: number): WireReader {
        const after = new WireReader(this.data, this.end);
        after.bit = this.bit + skips;
        this.data = data;
        this.bit = bit;
        this.end = end;
        return after;
    }

    /** Reads on as if the input ended after `bits`. */
    enter(at: string, bits: number): WireReader {
        check(bits <= this.left(), "UnexpectedEnd", at);
        return this.turn(this.data, this.bit, this.bit + bits, bits);
    }

    /** Takes a flag word, and reads on in its 64 bits. */
    enterWord(at: string, width: number, use: number, known: bigint, lenient: boolean): WireReader {
        floatBits.setBigUint64(0, this.known(at, width, known, lenient, use));
        return this.turn(new Uint8Array(floatBits.buffer.slice(0)), 0, 64, 0);
    }

    /** Takes a number of an `lsb_first` struct whose fields begin at `start`, and reads on in its bits. */
    enterLow(at: string, start: number, width: number, use: number): WireReader {
        check(width <= this.left(), "UnexpectedEnd", at);
        const skipped = (this.bit - start) % 8, word = new Uint8Array(Math.ceil(width / 8));
        for (let index = 0, bit = this.bit - skipped; index < word.length; index++, bit += 8) {
            word[use & LITTLE_ENDIAN ? index : word.length - 1 - index] = (this.byteAt(bit) | this.byteAt(bit + 8) << 8) >> skipped;
        }
        return this.turn(word, 8 * word.length - width, 8 * word.length, width);
    }

    checksum(at: string, sum: bigint, bit: number, width: number, use: number): void {
        const end = this.bit;
        this.bit = bit;
        check(this.word(at, width, use) === sum, "BadChecksum", at);
        this.bit = end;
    }

    leave(after: WireReader): void {
        this.data = after.data;
        this.bit = after.bit;
        this.end = after.end;
    }

    /** Where an extensible type's fields have ended, the next is read from its packed default. */
    orDefault(packed: number[], bits: number): void {
        if (this.left() === 0) this.turn(Uint8Array.from(packed), 0, bits, 0);
    }
}

class WireWriter extends Wire$Cursor {
    /** Its bytes are lent to each call of `pack`, which then allocates only its result. */
    private static spare: Uint8Array = new Uint8Array(2048);
    /** Its bytes only tell keys apart, so it takes a variant whose fields were skipped. */
    identifies = false;
    /** 1 if what was last written runs to the end of the input. */
    ended = 0;

    static pack<T>(name: string, value: T, write: (w: WireWriter, value: T, at: string) => void): Wire$Bytes {
        return new WireWriter(WireWriter.spare).packed(name, value, write);
    }

    /** Refuses a key that is an object if an equal one has been `seen`. Equal keys pack alike. */
    static distinct<K>(seen: Set<string>, key: K, write: (w: WireWriter, key: K) => void): void {
        const identity = new WireWriter(new Uint8Array(64)).packed("", key, (w) => {
            w.identifies = true;
            write(w, key);
        });
        check(seen.size < seen.add(identity.join()).size, "Invalid", "");
    }

    /** A typed array drops what is stored past its end. A value that long is written again, now that its size is known. */
    private packed<T>(name: string, value: T, write: (w: WireWriter, value: T, at: string) => void): Wire$Bytes {
        write(this, value, name);
        this.zeros(name, -this.bit & 7);
        const size = this.bit / 8;
        return size <= this.data.length ? this.data.slice(0, size) : new WireWriter(new Uint8Array(size)).packed(name, value, write);
    }

    /** The low bits of `value`, up to 32. The bits around them stay. This part is small, so that an engine inlines it. */
    put(value: number, width: number): void {
        const start = this.bit, data = this.data;
        if ((start | width) & 7 || width === 0) return this.putUnaligned(value, width);
        const last = (start + width) / 8 - 1;
        this.bit = start + width;
        data[last] = value;
        if (width > 8) data[last - 1] = value >> 8;
        if (width > 16) data[last - 2] = value >> 16;
        if (width > 24) data[last - 3] = value >> 24;
    }

    private putUnaligned(value: number, width: number): void {
        const data = this.data;
        for (let left = width; left > 0; ) {
            const used = this.bit & 7, index = (this.bit - used) / 8, count = Math.min(left, 8 - used);
            const shift = 8 - used - count, mask = ((1 << count) - 1) << shift;
            left -= count;
            data[index] = (data[index] ?? 0) & ~mask | value >> left << shift & mask;
            this.bit += count;
        }
    }

    flag(_at: string, value: boolean): void {
        this.put(value ? 1 : 0, 1);
    }

    private word(value: bigint, width: number, use: number): void {
        for (let done = 0; done < width; done += 8) {
            const count = Math.min(width - done, 8);
            this.put(Number(BigInt.asUintN(count, value >> BigInt(use & LITTLE_ENDIAN ? done : width - done - count))), count);
        }
    }

    length(_at: string, value: number, width: number, use: number): void {
        if (width <= 32 && use === 0) this.put(value, width);
        else this.word(BigInt(value), width, use);
    }

    /** Reverses the bytes of the bits that were just written. */
    reverseLast(width: number): void {
        this.bit -= width;
        this.bytes(Array.from({ length: width / 8 }, (_, index) => this.peek(width - 8 - 8 * index, 8)));
    }

    /** Moves what was written from bit `from` on back to bit `to`, and what lay between them after it. */
    moveLast(from: number, to: number): void {
        const end = this.bit, first = Math.floor(to / 8), old = new Wire$Cursor(this.data.slice(first, Math.ceil(end / 8)));
        const copy = (start: number, stop: number): void => {
            for (let bit = start; bit < stop; bit += 32) this.put(old.peek(bit - 8 * first, Math.min(stop - bit, 32)), Math.min(stop - bit, 32));
        };
        this.bit = to;
        copy(from, end);
        copy(to, from);
    }

    checksum(_at: string, sum: bigint, bit: number, width: number, use: number): void {
        const end = this.bit;
        this.bit = bit;
        this.word(sum, width, use);
        this.bit = end;
    }

    varint(at: string, value: number): void {
        this.int(at, value, 64, 0, value, VARINT);
    }

    int(at: string, value: number, width: number, low: number, high: number, use: number): void {
        check(Number.isInteger(value) && !(use & SCALAR && value >> 11 === 27), "OutOfRange", at);
        if (width > 32 || use & VARINT) return this.big(at, BigInt(value), width, BigInt(low), BigInt(high), use);
        const kept = use & CLAMP ? Math.min(Math.max(value, low), high) : value;
        check(kept >= low && kept <= high && !(use & NON_ZERO && kept === 0), "OutOfRange", at);
        const bits = use & OFFSET ? kept - low : kept;
        this.put(use & LITTLE_ENDIAN ? reverse(bits, width) : bits, width);
    }

    big(at: string, value: bigint, width: number, low: bigint, high: bigint, use: number): void {
        const kept = !(use & CLAMP) ? value : value < low ? low : value > high ? high : value;
        check(kept >= low && kept <= high && !(use & NON_ZERO && kept === 0n), "OutOfRange", at);
        if (!(use & VARINT)) return this.word(use & OFFSET ? kept - low : kept, width, use);
        let rest = !(use & SIGNED_BITS) ? kept : kept < 0n ? -2n * kept - 1n : 2n * kept;
        for (; rest > 0x7fn; rest >>= 7n) this.put(Number(rest & 0x7fn) | 0x80, 8);
        this.put(Number(rest), 8);
    }

    known(at: string, value: number | bigint, width: number, known: bigint, use: number): void {
        check(typeof value === "bigint" || Number.isInteger(value), "OutOfRange", at);
        check((BigInt(value) & ~known) === 0n, "ReservedBits", at);
        this.word(BigInt(value), width, use);
    }

    float(at: string, value: number, fraction: number, low: number, high: number, use: number): void {
        const rounded = narrow(value, fraction), little = (use & LITTLE_ENDIAN) !== 0;
        check(Number.isFinite(rounded) || (use & NON_FINITE) !== 0, "NotFinite", at);
        check(!(rounded < low || rounded > high) || (use & CLAMP) !== 0, "OutOfRange", at);
        const kept = rounded < low ? low : rounded > high ? high : rounded, bytes = fraction === 52 ? 8 : fraction === 23 ? 4 : 2;
        if (bytes === 8) floatBits.setFloat64(0, kept, little);
        else if (bytes === 4) floatBits.setFloat32(0, kept, little);
        else floatBits.setUint16(0, shortBits(kept, fraction), little);
        for (let index = 0; index < bytes; index++) this.put(floatBits.getUint8(index), 8);
    }

    /** A value below `openEnd` that rounds to one past the last index takes the last. */
    steps(at: string, value: number, mul: number, div: number, width: number, low: number, high: number, use: number, openEnd: number): void {
        check(Number.isFinite(value), "NotFinite", at);
        let index = roundTiesEven(value * mul / div);
        if (use & WRAP && Math.abs(index) <= 2 ** 50) index -= Math.floor((index - low) / (high - low + 1)) * (high - low + 1);
        check(index >= low && index <= high || (use & CLAMP) !== 0 || index === high + 1 && value < openEnd, "OutOfRange", at);
        this.int(at, Math.min(Math.max(index, low), high), width, low, high, use);
    }

    /** The components as `f32`, and the sum of their squares. */
    private unit(at: string, value: number[], count: number): [number[], number] {
        const parts = Array.from(value, Math.fround), squares = parts.reduce((sum, part) => sum + part * part, 0);
        check(parts.length === count, "Invalid", at);
        check(parts.every(Number.isFinite), "NotFinite", at);
        check(squares >= 0.99 && squares <= 1.01, "OutOfRange", at);
        return [parts, squares];
    }

    quaternion(at: string, value: number[], width: number): void {
        const [parts, squares] = this.unit(at, value, 4), scale = (2 ** (width - 1) - 1) * Math.SQRT2;
        const encode = (omitted: number, length: number): [number, number[]] =>
            [omitted, parts.map((part, index) => index === omitted ? 0 : roundTiesEven(part / length * scale))];
        const sizes = parts.map(Math.abs), largest = sizes.indexOf(Math.max(...sizes));
        const usual = encode(largest, Math.sign(parts[largest] ?? 1) * Math.sqrt(squares));
        // Decoding can make another component the largest. Such a value goes back as it came, or it would never settle.
        const isExact = ([omitted, indexes]: [number, number[]]): boolean =>
            rotationOf(indexes, omitted, width)?.every((part, index) => part === parts[index]) ?? false;
        const [omitted, indexes] = isExact(usual) ? usual : [0, 1, 2, 3].map((other) => encode(other, 1)).find(isExact) ?? usual;
        this.put(omitted, 2);
        for (const index of indexes.filter((_, part) => part !== omitted)) this.put(index, width);
    }

    direction(at: string, value: number[], width: number): void {
        const [[x = 0, y = 0, z = 0]] = this.unit(at, value, 3);
        const sum = Math.abs(x) + Math.abs(y) + Math.abs(z), limit = 2 ** (width - 1) - 1;
        const a = roundTiesEven(x / sum * limit), b = roundTiesEven(y / sum * limit);
        for (const index of z < 0 ? fold(a, b, limit) : [a, b]) this.put(index, width);
    }

    zeros(_at: string, bits: number): void {
        for (let left = bits; left > 0; left -= 32) this.put(0, Math.min(left, 32));
    }

    magic(_at: string, bytes: number[]): void {
        this.bytes(bytes);
    }

    bytes(bytes: Uint8Array | number[]): void {
        for (const byte of bytes) this.put(byte, 8);
    }

    refuseZero(at: string, value: Uint8Array | string): void {
        check(!(typeof value === "string" ? value.includes("\0") : value.includes(0)), "Invalid", at);
    }

    /** The length in UTF-8. A lone surrogate has none. */
    measure(at: string, text: string): number {
        let length = 0;
        for (const letter of text) {
            const code = letter.codePointAt(0) ?? 0;
            check(code >> 11 !== 27, "InvalidUtf8", at);
            length += 1 + followingBytes(code);
        }
        return length;
    }

    text(_at: string, text: string): void {
        for (const letter of text) {
            const code = letter.codePointAt(0) ?? 0;
            let more = followingBytes(code);
            this.put(more === 0 ? code : 0xff80 >> more | code >> 6 * more, 8);
            while (more-- > 0) this.put(0x80 | code >> 6 * more & 0x3f, 8);
        }
    }
}
