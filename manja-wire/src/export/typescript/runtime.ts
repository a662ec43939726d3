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

type Wire$Input = ArrayBufferLike | ArrayBufferView;
type Wire$Bytes = ReturnType<Uint8Array["slice"]>;

function bytesOf(input: Wire$Input): Uint8Array {
    if (input instanceof Uint8Array) return input;
    return ArrayBuffer.isView(input) ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength) : new Uint8Array(input);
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

/** A value below `openEnd` that rounds to one past the last index takes the last. */
function stepsOutside(at: string, value: number, index: number, low: number, high: number, use = 0, openEnd = -Infinity): number {
    check(Number.isFinite(value), "NotFinite", at);
    if (use & WRAP && Math.abs(index) <= 2 ** 50) return index - Math.floor((index - low) / (high - low + 1)) * (high - low + 1);
    check((use & CLAMP) !== 0 || index === high + 1 && value < openEnd, "OutOfRange", at);
    return index < low ? low : high;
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

/** Tells keys apart that are objects: equal keys pack alike. */
function identity<K>(key: K, write: (w: WireWriter, key: K) => void): string {
    return new WireWriter(new Uint8Array(64)).packed("", key, (w) => {
        w.identifies = true;
        write(w, key);
    }).join();
}

class WireReader {
    private data: Uint8Array;
    private end: number;
    bit = 0;

    constructor(data: Uint8Array, end: number) {
        this.data = data;
        this.end = end;
    }

    static unpack<T>(name: string, bytes: Uint8Array, read: (r: WireReader, at: string) => T): T {
        const r = new WireReader(bytes, 8 * bytes.length), value = read(r, name);
        r.zeros(name, -r.bit & 7, false);
        check(r.bit === r.end, "TrailingBytes", name);
        return value;
    }

    left(): number {
        return this.end - this.bit;
    }

    /** Up to 32 bits. */
    bits(at: string, width: number): number {
        const start = this.bit, data = this.data;
        check(start + width <= this.end, "UnexpectedEnd", at);
        this.bit = start + width;
        let index = Math.floor(start / 8), spare = 8 - (start & 7) - width, value = (data[index] ?? 0) & 0xff >> (start & 7);
        for (; spare <= -8; spare += 8) value = value << 8 | (data[++index] ?? 0);
        return (spare >= 0 ? value >>> spare : value << -spare | (data[index + 1] ?? 0) >> (8 + spare)) >>> 0;
    }

    u8(at: string): number {
        const start = this.bit;
        if (start & 7 || start + 8 > this.end) return this.bits(at, 8);
        this.bit = start + 8;
        return this.data[start / 8] ?? 0;
    }

    u16(at: string): number {
        const start = this.bit, data = this.data;
        if (start & 7 || start + 16 > this.end) return this.bits(at, 16);
        this.bit = start + 16;
        return (data[start / 8] ?? 0) << 8 | (data[start / 8 + 1] ?? 0);
    }

    atMost(at: string, high: number, value: number): number {
        return value <= high ? value : this.refuse("OutOfRange", at);
    }

    bool(at: string): boolean {
        return this.bits(at, 1) === 1;
    }

    /** Up to 128 bits. */
    word(at: string, width: number, use: number): bigint {
        check(width <= this.left(), "UnexpectedEnd", at);
        let value = 0n;
        for (let done = 0; done < width; done += 8) {
            const count = Math.min(width - done, 8), byte = BigInt(this.bits(at, count));
            value = use & LITTLE_ENDIAN ? value | byte << BigInt(done) : value << BigInt(count) | byte;
        }
        return value;
    }

    int(at: string, width: number, low: number, high: number, use = 0): number {
        if (width > 32 || use & VARINT) return Number(this.big(at, width, BigInt(low), BigInt(high), use));
        let value = this.bits(at, width);
        if (use & LITTLE_ENDIAN) value = reverse(value, width);
        if (use & SIGNED_BITS) value = value << (32 - width) >> (32 - width);
        if (use & OFFSET) value += low;
        check(value >= low && value <= high && !(use & NON_ZERO && value === 0) && !(use & SCALAR && value >> 11 === 27), "OutOfRange", at);
        return value;
    }

    big(at: string, width: number, low: bigint, high: bigint, use = 0): bigint {
        let value = use & VARINT ? this.varint(at, width) : this.word(at, width, use);
        if (use & SIGNED_BITS) value = use & VARINT ? value >> 1n ^ -(value & 1n) : BigInt.asIntN(width, value);
        if (use & OFFSET) value += low;
        check(value >= low && value <= high && !(use & NON_ZERO && value === 0n), "OutOfRange", at);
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

    /** A set of bit flags, or a flag word. `lenient` drops the bits that are not `known`. */
    known(at: string, width: number, known: bigint, lenient: boolean, use = 0): bigint {
        const value = this.word(at, width, use);
        check(lenient || (value & ~known) === 0n, "ReservedBits", at);
        return value & known;
    }

    /** A flag word of up to 31 bits. */
    smallFlags(width: number, known: number, lenient: boolean, use = 0): number {
        const word = width === 8 ? this.u8("") : this.int("", width, 0, WORD, use);
        if (word & ~known && !lenient) throw new WireError("ReservedBits", "");
        return word;
    }

    /** A reader of any flag word, whose fields `flag` finds. */
    flags(width: number, known: bigint, lenient: boolean, use = 0): WireReader {
        floatBits.setBigUint64(0, this.known("", width, known, lenient, use));
        return new WireReader(new Uint8Array(floatBits.buffer.slice(0)), 64);
    }

    flag<T>(lowest: number, width: number, read: (r: WireReader) => T): T {
        this.end = 64 - lowest;
        this.bit = this.end - width;
        return read(this);
    }

    float(at: string, fraction: number, low: number, high: number, use = 0): number {
        const bytes = fraction === 52 ? 8 : fraction === 23 ? 4 : 2, little = (use & LITTLE_ENDIAN) !== 0;
        for (let index = 0; index < bytes; index++) floatBits.setUint8(index, this.bits(at, 8));
        const value = bytes === 8 ? floatBits.getFloat64(0, little) : bytes === 4 ? floatBits.getFloat32(0, little) : shortValue(floatBits.getUint16(0, little), fraction);
        check(Number.isFinite(value) || (use & NON_FINITE) !== 0, "NotFinite", at);
        check(!(value < low || value > high), "OutOfRange", at);
        return value;
    }

    quaternion(at: string, width: number): number[] {
        const omitted = this.bits(at, 2);
        const indexes = [0, 1, 2, 3].map((part) => part === omitted ? 0 : this.int(at, width, -WORD, WORD, SIGNED_BITS));
        return rotationOf(indexes, omitted, width) ?? this.refuse("OutOfRange", at);
    }

    direction(at: string, width: number): number[] {
        check(2 * width <= this.left(), "UnexpectedEnd", at);
        const limit = 2 ** (width - 1) - 1;
        let a = this.int(at, width, -limit, limit, SIGNED_BITS), b = this.int(at, width, -limit, limit, SIGNED_BITS);
        const c = limit - Math.abs(a) - Math.abs(b);
        if (c < 0) [a, b] = fold(a, b, limit);
        return [a, b, c].map((index) => Math.fround(index / Math.sqrt(a * a + b * b + c * c)));
    }

    refuse(kind: ErrorKind, at: string): never {
        throw new WireError(kind, at);
    }

    zeros(at: string, bits: number, lenient: boolean): void {
        check(bits <= this.left(), "UnexpectedEnd", at);
        for (let left = bits; left > 0; left -= 32) check(this.bits(at, Math.min(left, 32)) === 0 || lenient, "ReservedBits", at);
    }

    reserved<T>(at: string, before: number, after: number, lenient: boolean, read: () => T): T {
        this.zeros(at, before, lenient);
        const value = read();
        this.zeros(at, after, lenient);
        return value;
    }

    padded<T>(lenient: boolean, read: () => T): T {
        const start = this.bit, value = read();
        this.zeros("", (start - this.bit) & 7, lenient);
        return value;
    }

    magic(bytes: number[]): void {
        check(8 * bytes.length <= this.left(), "UnexpectedEnd", "");
        for (const byte of bytes) check(this.bits("", 8) === byte, "BadMagic", "");
    }

    /** Checks a count against the limit and the input. `least` is the fewest bits of an element. */
    count(at: string, count: number, max: number, least: number): number {
        check(count >= 0, "OutOfRange", at);
        check(count <= max, "TooLong", at);
        check(count * least <= this.left(), "UnexpectedEnd", at);
        return count;
    }

    /** The count of a list that runs to the end, or −1 if only reading tells. `fixed` is 0, or the bits of every element. */
    toEnd(at: string, max: number, fixed: number): number {
        return fixed > 0 && this.left() % fixed < 8 ? this.count(at, Math.floor(this.left() / fixed), max, fixed) : -1;
    }

    list<T>(at: string, count: number, max: number, read: (r: WireReader) => T): T[] {
        const items: T[] = [];
        while (count < 0 ? this.left() >= 8 : items.length < count) {
            check(items.length < max, "TooLong", at);
            try {
                items.push(read(this));
            } catch (error) {
                throw within(error, `${at}[${items.length}]`);
            }
        }
        return items;
    }

    /** `write` is for a key that is an object. */
    map<K, V>(at: string, count: number, max: number, read: (r: WireReader) => [K, V], write?: (w: WireWriter, key: K) => void): Map<K, V> {
        const seen = new Set<K | string>();
        return new Map(this.list(at, count, max, (r) => {
            const entry = read(r), before = seen.size;
            check(seen.add(write ? identity(entry[0], write) : entry[0]).size > before, "Invalid", "");
            return entry;
        }));
    }

    set<K>(at: string, count: number, max: number, read: (r: WireReader) => K, write?: (w: WireWriter, key: K) => void): Set<K> {
        return new Set(this.map(at, count, max, (r) => [read(r), null], write).keys());
    }

    bytes(at: string, count: number): Uint8Array {
        if (8 * count > this.left()) this.refuse("UnexpectedEnd", `${at}[${Math.floor(this.left() / 8)}]`);
        const bytes = new Uint8Array(count);
        for (let index = 0; index < count; index++) bytes[index] = this.bits(at, 8);
        return bytes;
    }

    address(at: string, octets: number): Uint8Array {
        return this.bytes(at, this.count(at, octets, octets, 8));
    }

    /** The bytes before a zero. If `padded`, zeros follow up to `max`; `lenient` reads any bytes after the first. */
    zeroEnded(at: string, max: number, padded: boolean, lenient: boolean): Uint8Array {
        check(!padded || 8 * max <= this.left(), "UnexpectedEnd", at);
        const start = this.bit;
        let count = 0;
        while (!(padded && count === max) && this.bits(at, 8) !== 0) check(++count <= max, "TooLong", at);
        this.bit = start;
        const bytes = this.bytes(at, count);
        this.zeros(at, padded ? 8 * (max - count) : 8, lenient);
        return bytes;
    }

    text(at: string, bytes: Uint8Array): string {
        let escaped = "";
        for (const byte of bytes) escaped += byte < 0x80 && byte !== 0x25 ? String.fromCharCode(byte) : `%${byte.toString(16)}`;
        try {
            // Unlike `TextDecoder`, this is part of the language, and it mends nothing.
            return decodeURIComponent(escaped);
        } catch {
            return this.refuse("InvalidUtf8", at);
        }
    }

    /** Reads as if the input ended after `bits`, and steps over them all. */
    private part<T>(at: string, bits: number, read: () => T): T {
        check(bits <= this.left(), "UnexpectedEnd", at);
        const { data, end } = this, last = this.bit + bits;
        this.end = last;
        const value = read();
        this.data = data;
        this.bit = last;
        this.end = end;
        return value;
    }

    sized<T>(at: string, bytes: number, read: () => T): T {
        check(bytes >= 0, "OutOfRange", at);
        return this.part(at, 8 * bytes, () => {
            const value = read();
            check(this.left() === 0, "TrailingBytes", at);
            return value;
        });
    }

    extensible<T>(width: number, maxBits: number, wholeBytes: boolean, use: number, read: () => T): T {
        const bits = this.int("", width, 0, WORD, use);
        check(bits <= maxBits, "TooLong", "");
        check(!wholeBytes || bits % 8 === 0, "OutOfRange", "");
        return this.part("", bits, read);
    }

    /** Where an extensible type's fields have ended, the next is read from its packed default. */
    orDefault<T>(packed: number[], bits: number, read: () => T): T {
        if (this.left() === 0) {
            this.data = Uint8Array.from(packed);
            this.bit = 0;
            this.end = bits;
        }
        return read();
    }
}

class WireWriter {
    /** Its bytes are lent to each call of `pack`, which then allocates only its result. */
    private static spare: Uint8Array = new Uint8Array(2048);
    private data: Uint8Array;
    bit = 0;
    /** Its bytes only tell keys apart, so it takes a variant whose fields were skipped. */
    identifies = false;

    constructor(data: Uint8Array) {
        this.data = data;
    }

    static pack<T>(name: string, value: T, write: (w: WireWriter, value: T, at: string) => void): Uint8Array {
        return new WireWriter(WireWriter.spare).packed(name, value, write);
    }

    /** A typed array drops what is stored past its end. A value that long is written again, now that its size is known. */
    packed<T>(name: string, value: T, write: (w: WireWriter, value: T, at: string) => void): Uint8Array {
        write(this, value, name);
        const size = Math.ceil(this.bit / 8);
        return size <= this.data.length ? this.data.slice(0, size) : new WireWriter(new Uint8Array(size)).packed(name, value, write);
    }

    /** Up to 32 bits, which `value` must fit. The rest of the last byte becomes zeros. */
    private put(value: number, width: number): void {
        let index = Math.floor(this.bit / 8), left = width - (-this.bit & 7);
        const data = this.data;
        if (left < width) data[index] = (data[index++] ?? 0) | (left <= 0 ? value << -left : value >>> left);
        for (; left >= 8; left -= 8) data[index++] = value >>> (left - 8);
        if (left > 0) data[index] = value << (8 - left);
        this.bit += width;
    }

    // These two are small, so that an engine inlines them.

    u8(at: string, value: number, high: number): void {
        const start = this.bit;
        if (start & 7 || value >>> 0 !== value || value > high) return this.int(at, value, 8, 0, high);
        this.bit = start + 8;
        this.data[start / 8] = value;
    }

    u16(at: string, value: number, high: number): void {
        const start = this.bit;
        if (start & 7 || value >>> 0 !== value || value > high) return this.int(at, value, 16, 0, high);
        this.bit = start + 16;
        this.data[start / 8] = value >> 8;
        this.data[start / 8 + 1] = value;
    }

    bool(value: boolean): void {
        this.put(value ? 1 : 0, 1);
    }

    private word(value: bigint, width: number, use: number): void {
        for (let done = 0; done < width; done += 8) {
            const count = Math.min(width - done, 8);
            this.put(Number(BigInt.asUintN(count, value >> BigInt(use & LITTLE_ENDIAN ? done : width - done - count))), count);
        }
    }

    int(at: string, value: number, width: number, low: number, high: number, use = 0): void {
        check(Number.isInteger(value) && !(use & SCALAR && value >> 11 === 27), "OutOfRange", at);
        if (width > 32 || use & VARINT) return this.big(at, BigInt(value), width, BigInt(low), BigInt(high), use);
        const kept = use & CLAMP ? Math.min(Math.max(value, low), high) : value;
        check(kept >= low && kept <= high && !(use & NON_ZERO && kept === 0), "OutOfRange", at);
        const bits = (use & OFFSET ? kept - low : kept) & -1 >>> (32 - width);
        this.put(use & LITTLE_ENDIAN ? reverse(bits, width) : bits, width);
    }

    big(at: string, value: bigint, width: number, low: bigint, high: bigint, use = 0): void {
        const kept = !(use & CLAMP) ? value : value < low ? low : value > high ? high : value;
        check(kept >= low && kept <= high && !(use & NON_ZERO && kept === 0n), "OutOfRange", at);
        if (!(use & VARINT)) return this.word(use & OFFSET ? kept - low : kept, width, use);
        let rest = !(use & SIGNED_BITS) ? kept : kept < 0n ? -2n * kept - 1n : 2n * kept;
        for (; rest > 0x7fn; rest >>= 7n) this.put(Number(rest & 0x7fn) | 0x80, 8);
        this.put(Number(rest), 8);
    }

    known(at: string, value: number | bigint, width: number, known: bigint, use = 0): void {
        check(typeof value === "bigint" || Number.isInteger(value), "OutOfRange", at);
        check((BigInt(value) & ~known) === 0n, "ReservedBits", at);
        this.big(at, BigInt(value), width, 0n, (1n << BigInt(width)) - 1n, use);
    }

    /** One field of a flag word, in its place. */
    flag(lowest: number, write: (w: WireWriter) => void): bigint {
        const part = new WireWriter(new Uint8Array(16));
        write(part);
        return new WireReader(part.data, part.bit).word("", part.bit, 0) << BigInt(lowest);
    }

    float(at: string, value: number, fraction: number, low: number, high: number, use = 0): void {
        const rounded = narrow(value, fraction), little = (use & LITTLE_ENDIAN) !== 0;
        check(Number.isFinite(rounded) || (use & NON_FINITE) !== 0, "NotFinite", at);
        check(!(rounded < low || rounded > high) || (use & CLAMP) !== 0, "OutOfRange", at);
        const kept = rounded < low ? low : rounded > high ? high : rounded, bytes = fraction === 52 ? 8 : fraction === 23 ? 4 : 2;
        if (bytes === 8) floatBits.setFloat64(0, kept, little);
        else if (bytes === 4) floatBits.setFloat32(0, kept, little);
        else floatBits.setUint16(0, shortBits(kept, fraction), little);
        for (let index = 0; index < bytes; index++) this.put(floatBits.getUint8(index), 8);
    }

    /** The index of a quantized value. */
    steps(at: string, value: number, mul: number, div: number, low: number, high: number, use?: number, openEnd?: number): number {
        const index = roundTiesEven(value * mul / div);
        return index >= low && index <= high ? index : stepsOutside(at, value, index, low, high, use, openEnd);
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
        for (const index of indexes.filter((_, part) => part !== omitted)) this.int(at, index, width, -WORD, WORD);
    }

    direction(at: string, value: number[], width: number): void {
        const [[x = 0, y = 0, z = 0]] = this.unit(at, value, 3);
        const sum = Math.abs(x) + Math.abs(y) + Math.abs(z), limit = 2 ** (width - 1) - 1;
        const a = roundTiesEven(x / sum * limit), b = roundTiesEven(y / sum * limit);
        for (const index of z < 0 ? fold(a, b, limit) : [a, b]) this.int(at, index, width, -limit, limit);
    }

    zeros(bits: number): void {
        for (let left = bits; left > 0; left -= 32) this.put(0, Math.min(left, 32));
    }

    bytes(bytes: Uint8Array | number[]): void {
        for (const byte of bytes) this.u8("", byte, 0xff);
    }

    /** A width of 0 sends no count. */
    count(at: string, count: number, max: number, width: number, use = 0): void {
        check(count <= max, "TooLong", at);
        if (width > 0) this.int(at, count, width, 0, count, use);
    }

    /** Checks a count or length against the one that it must have. */
    agree(at: string, found: number, declared: number): void {
        check(declared >= 0, "OutOfRange", at);
        check(found === declared, "Invalid", at);
    }

    list<T>(at: string, items: Iterable<T>, write: (w: WireWriter, item: T) => void): void {
        let index = 0;
        try {
            for (const item of items) {
                write(this, item);
                index++;
            }
        } catch (error) {
            throw within(error, `${at}[${index}]`);
        }
    }

    /** For keys that are objects, of which a `Map` or `Set` can hold equal ones. */
    distinct<K>(at: string, keys: Iterable<K>, write: (w: WireWriter, key: K) => void): void {
        const seen = new Set<string>();
        this.list(at, keys, (_, key) => check(seen.size < seen.add(identity(key, write)).size, "Invalid", ""));
    }

    zeroEnded(at: string, bytes: Uint8Array, max: number, padded: boolean): void {
        this.count(at, bytes.length, max, 0);
        check(!bytes.includes(0), "Invalid", at);
        this.bytes(bytes);
        this.zeros(padded ? 8 * (max - bytes.length) : 8);
    }

    utf8(at: string, text: string): Uint8Array {
        // With the flag `u`, only a lone surrogate matches.
        check(!/[\ud800-\udfff]/u.test(text), "InvalidUtf8", at);
        const units = encodeURIComponent(text).match(/%..|./g) ?? [];
        return Uint8Array.from(units, (unit) => unit.length === 1 ? unit.charCodeAt(0) : parseInt(unit.slice(1), 16));
    }

    sized(at: string, bytes: number, write: () => void): void {
        check(bytes >= 0, "OutOfRange", at);
        const start = this.bit;
        write();
        this.agree(at, (this.bit - start) / 8, bytes);
    }

    extensible(width: number, use: number, write: () => void): void {
        const start = this.bit;
        this.zeros(width);
        write();
        const bits = this.bit - start - width, length = use & LITTLE_ENDIAN ? reverse(bits, width) : bits;
        for (let bit = start; bit < start + width; bit++) {
            const index = Math.floor(bit / 8);
            this.data[index] = (this.data[index] ?? 0) | (length >>> (start + width - 1 - bit) & 1) << (7 - (bit & 7));
        }
    }
}
