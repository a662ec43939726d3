// Version 1 of the delta format.

/** A run of an image's bits that has changed lately. */
interface DeltaCell {
    at: number;
    width: number;
    reversed: boolean;
    change: number;
    level: number;
    idle: number;
}

interface DeltaSnapshot {
    sequence: number;
    name: number;
    image: Uint8Array;
    cells: DeltaCell[];
    span: number;
}

/** The number from −2^(width−1) up that equals `value` modulo 2^width. */
function wrap(value: number, width: number): number {
    return value << (32 - width) >> (32 - width);
}

function bitLength(value: number): number {
    return 32 - Math.clz32(value);
}

function zigzagLength(value: number): number {
    return bitLength(value << 1 ^ value >> 31);
}

function unzigzag(value: number): number {
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
}

function isNewer(a: number, b: number): boolean {
    return wrap(a - b, 24) > 0;
}

function setBits(image: Uint8Array, at: number, width: number, value: number): void {
    for (let left = width; left > 0; ) {
        const bit = at + width - left, count = Math.min(left, 8 - (bit & 7)), shift = 8 - (bit & 7) - count;
        const mask = ((1 << count) - 1) << shift, index = Math.floor(bit / 8);
        left -= count;
        image[index] = (image[index] ?? 0) & ~mask | value >>> left << shift & mask;
    }
}

class DeltaReader {
    private readonly r: WireReader;

    constructor(bytes: Uint8Array, start: number) {
        this.r = new WireReader(bytes, 8 * bytes.length);
        this.r.bit = start;
    }

    bits(width: number): number {
        check(width <= this.r.left(), "Invalid", "");
        return this.r.bits("", width);
    }

    left(): number {
        return this.r.left();
    }

    count(): number {
        if (this.bits(1) === 0) return 0;
        const width = this.bits(5);
        return 2 ** width + this.bits(width);
    }

    scaled(order: number, width: number): number {
        if (order + 1 >= width) return this.bits(width);
        let zeros = 0;
        while (zeros < width - order && this.bits(1) === 0) zeros++;
        if (zeros > 0 && zeros < width - order) this.r.bit--;
        return this.bits(order + zeros);
    }

    copyTo(image: Uint8Array, at: number, length: number): void {
        for (let done = 0; done < length; done += 32) {
            const width = Math.min(length - done, 32);
            setBits(image, at + done, width, this.bits(width));
        }
    }

    /** Checks the zeros up to the end of the byte, and returns how many bits follow. */
    fill(): number {
        check(this.bits(this.r.left() & 7) === 0, "Invalid", "");
        return this.r.left();
    }
}

/** Rebuilds the values of one stream from its packets. */
class DeltaStream<T> {
    private readonly fingerprint: number;
    private readonly maxSize: number;
    private readonly unpackPlain: (bytes: Uint8Array) => T;
    private slots: DeltaSnapshot[] = [];
    private newest: DeltaSnapshot | undefined;

    constructor(fingerprint: number, maxSize: number, unpackPlain: (bytes: Uint8Array) => T) {
        this.fingerprint = fingerprint;
        this.maxSize = maxSize;
        this.unpackPlain = unpackPlain;
    }

    /** The four bytes to send back, whether or not `unpack` succeeded. */
    ack(): Uint8Array {
        const name = this.newest?.name ?? 0;
        return Uint8Array.of(name >>> 24, name >>> 16, name >>> 8, name);
    }

    /** The value that a plain pack and unpack would give. After a `WireError` the stream goes on. */
    unpack(packet: Uint8Array): T {
        check(packet.length >= 4, "BadChecksum", "");
        const snapshot = (packet[0] ?? 0) >= 0x80 ? this.keyframe(packet) : this.delta(packet);
        const value = this.unpackPlain(snapshot.image);
        if (this.newest && !isNewer(snapshot.sequence, this.newest.sequence)) this.slots = [];
        this.newest = this.slots[snapshot.sequence % 64] = snapshot;
        return value;
    }

    /** Verifies the checksum, and returns the contents and their name. */
    private open(packet: Uint8Array, seed: number, baseline: number): [Uint8Array, number] {
        const contents = packet.subarray(0, -2), view = new DataView(packet.buffer, packet.byteOffset, packet.length);
        let crc = seed, name = baseline;
        for (const byte of contents) {
            const top = crc >> 8 ^ byte, folded = top ^ top >> 4;
            crc = (crc << 8 ^ folded << 12 ^ folded << 5 ^ folded) & 0xffff;
        }
        check((crc ^ 0xffff) === view.getUint16(contents.length), "BadChecksum", "");
        const mix = (word: number): void => {
            const product = Math.imul(name ^ word, 0x9e3779b1);
            name = product << 15 | product >>> 17;
        };
        let at = 0;
        for (; at + 4 <= contents.length; at += 4) mix(view.getUint32(at));
        for (; at < contents.length; at++) mix(view.getUint8(at));
        mix(contents.length);
        return [contents, (name | 1) >>> 0];
    }

    private keyframe(packet: Uint8Array): DeltaSnapshot {
        const [contents, name] = this.open(packet, 0xffff, 0), header = new DeltaReader(contents, 0);
        check(header.bits(8) === 0x81, "WrongFingerprint", "");
        const fingerprint = header.bits(32), sequence = header.bits(24), echo = header.bits(16), newest = this.newest;
        check(fingerprint === this.fingerprint, "WrongFingerprint", "");
        check(!newest || isNewer(sequence, newest.sequence) || echo === (newest.name & 0xffff), "Stale", "");
        check(contents.length - 10 <= this.maxSize, "Invalid", "");
        return { sequence, name, image: new Uint8Array(contents.subarray(10)), cells: [], span: 1 };
    }

    private delta(packet: Uint8Array): DeltaSnapshot {
        if (!this.newest) throw new WireError("MissingBaseline", "");
        const header = new DeltaReader(Uint8Array.of(...packet.subarray(0, Math.min(packet.length - 2, 3)), 0), 0);
        const ahead = wrap(header.bits(8) - this.newest.sequence, 7), sequence = (this.newest.sequence + ahead) & 0xffffff;
        const distance = header.scaled(0, 6) + 1, baseline = this.slots[(sequence - distance) & 63];
        if (baseline?.sequence !== ((sequence - distance) & 0xffffff)) throw new WireError(ahead > 0 ? "MissingBaseline" : "Stale", "");
        const [contents, name] = this.open(packet, baseline.name >>> 16, baseline.name), r = new DeltaReader(contents, 8);
        check(ahead > 0, "Stale", "");
        check(baseline.image.length < 2 ** 28, "Invalid", "");
        r.scaled(0, 6);
        if (r.bits(1) === 0) {
            check(r.fill() === 0, "Invalid", "");
            return { ...baseline, sequence, name };
        }
        const [image, cells] = r.bits(1) === 1
            ? this.splice(r, baseline, contents.length)
            : [baseline.image.slice(), baseline.cells.map((cell) => ({ ...cell }))];
        const tracked = this.track(r, image, cells, Math.floor((256 * distance + (baseline.span >> 1)) / baseline.span));
        const snapshot = { sequence, name, image, cells: this.wake(r, image, tracked), span: distance }, tail = r.fill();
        check(tail <= 8 * image.length, "Invalid", "");
        r.copyTo(image, 8 * image.length - tail, tail);
        return snapshot;
    }

    private splice(r: DeltaReader, baseline: DeltaSnapshot, contents: number): [Uint8Array, DeltaCell[]] {
        const growth = unzigzag(r.count()), size = baseline.image.length + growth, oldEnd = 8 * baseline.image.length;
        check(growth <= contents && size >= 0 && size <= this.maxSize && size < 2 ** 28, "Invalid", "");
        const image = new Uint8Array(size), cells: DeltaCell[] = [];
        for (let at = 0, shift = 0; at < 8 * size; ) {
            const copies = r.bits(1) === 1, count = r.count(), length = count === 0 ? 8 * size - at : count;
            check(at + length <= 8 * size, "Invalid", "");
            if (copies) {
                shift = (shift + unzigzag(r.count())) | 0;
                const from = at + shift, to = Math.min(from + length, oldEnd);
                check(from >= 0 && from + count <= oldEnd, "Invalid", "");
                new DeltaReader(baseline.image, from).copyTo(image, at, to - from);
                for (let index = this.firstFrom(baseline.cells, from); ; index++) {
                    const cell = baseline.cells[index];
                    if (!cell || cell.at + cell.width > to) break;
                    cells.push({ ...cell, at: cell.at - shift });
                }
                // Each cell's miss takes a bit or more, so a short packet cannot make many cells.
                check(cells.length <= r.left(), "Invalid", "");
            } else {
                r.copyTo(image, at, length);
            }
            at += length;
        }
        return [image, cells];
    }

    /** The index of the first cell that starts at `bit` or later. */
    private firstFrom(cells: DeltaCell[], bit: number): number {
        let low = 0, high = cells.length;
        while (low < high) {
            const middle = (low + high) >>> 1;
            if ((cells[middle]?.at ?? bit) < bit) low = middle + 1;
            else high = middle;
        }
        return low;
    }

    private move(image: Uint8Array, { at, width, reversed, change }: DeltaCell): void {
        const bits = new DeltaReader(image, at).bits(width);
        setBits(image, at, width, reversed ? reverse(reverse(bits, width) + change, width) : bits + change);
    }

    private track(r: DeltaReader, image: Uint8Array, cells: DeltaCell[], pace: number): DeltaCell[] {
        let surprise = 0;
        for (const cell of cells) {
            const miss = r.scaled(Math.max(0, 8 * cell.level + 3 * surprise) >> 5, cell.width), length = bitLength(miss);
            cell.change = wrap(Math.floor((cell.change * pace + 128) / 256) + unzigzag(miss), cell.width);
            this.move(image, cell);
            surprise = 4 * length - cell.level;
            cell.level = (cell.level >> 2) + 2 * length + Math.min(zigzagLength(cell.change), 2 * length);
            cell.idle = cell.change === 0 ? cell.idle + 1 : 0;
        }
        return cells.filter((cell) => cell.idle !== 16);
    }

    private wake(r: DeltaReader, image: Uint8Array, tracked: DeltaCell[]): DeltaCell[] {
        const cells: DeltaCell[] = [];
        let end = 0, width = 0, reversed = false, next = 0;
        while (r.bits(1) === 1) {
            const at = end + r.count();
            if (r.bits(1) === 1) {
                width = r.bits(5) + 1;
                reversed = width >= 16 && width % 8 === 0 && r.bits(1) === 1;
            }
            end = at + width;
            check(width > 0 && end <= 8 * image.length, "Invalid", "");
            const change = unzigzag(r.scaled(width >> 1, width)), cell = { at, width, reversed, change, level: 4 * zigzagLength(change), idle: 0 };
            this.move(image, cell);
            for (let old = tracked[next]; old && old.at < end; old = tracked[++next]) {
                if (old.at + old.width <= at) cells.push(old);
            }
            cells.push(cell);
        }
        return cells.concat(tracked.slice(next));
    }
}
