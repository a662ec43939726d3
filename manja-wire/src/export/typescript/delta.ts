// Version 1 of the delta format.

interface DeltaSnapshot {
    sequence: number;
    name: number;
    image: Uint8Array;
    cells: DeltaCell[];
    span: number;
}

function isNewer(a: number, b: number): boolean {
    return wrap(a - b, 24) > 0;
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
    ack(): Wire$Bytes {
        const name = this.newest?.name ?? 0;
        return Uint8Array.of(name >>> 24, name >>> 16, name >>> 8, name);
    }

    /** The value that a plain pack and unpack would give. After a `WireError` the stream goes on. */
    unpack(input: Wire$Input): T {
        const packet = bytesOf(input);
        check(packet.length >= 4, "BadChecksum", "");
        const snapshot = (packet[0] ?? 0) >= 0x80 ? this.keyframe(packet) : this.delta(packet);
        const value = this.unpackPlain(snapshot.image);
        if (this.newest && !isNewer(snapshot.sequence, this.newest.sequence)) this.slots = [];
        this.newest = this.slots[snapshot.sequence % 64] = snapshot;
        return value;
    }

    /** Verifies the checksum, and returns the contents and their name. */
    private open(packet: Uint8Array, seed: number, baseline: number): [Uint8Array, number] {
        const contents = packet.subarray(0, -2);
        let crc = seed, name = baseline;
        for (const byte of contents) {
            const top = crc >> 8 ^ byte, folded = top ^ top >> 4;
            crc = (crc << 8 ^ folded << 12 ^ folded << 5 ^ folded) & 0xffff;
        }
        check((crc ^ 0xffff) === wordAt(packet, 8 * contents.length) >>> 16, "BadChecksum", "");
        const mix = (word: number): void => {
            const product = Math.imul(name ^ word, 0x9e3779b1);
            name = product << 15 | product >>> 17;
        };
        let at = 0;
        for (; at + 4 <= contents.length; at += 4) mix(wordAt(contents, 8 * at));
        for (; at < contents.length; at++) mix(contents[at] ?? 0);
        mix(contents.length);
        return [contents, (name | 1) >>> 0];
    }

    private keyframe(packet: Uint8Array): DeltaSnapshot {
        const [contents, name] = this.open(packet, 0xffff, 0), header = new DeltaReader(contents, 0);
        check(header.bits(8) === 0x81, "WrongFingerprint", "");
        check(contents.length >= 10, "Invalid", "");
        const fingerprint = header.bits(32), sequence = header.bits(24), echo = header.bits(16), newest = this.newest;
        check(fingerprint === this.fingerprint, "WrongFingerprint", "");
        check(!newest || isNewer(sequence, newest.sequence) || echo === (newest.name & 0xffff), "Stale", "");
        check(contents.length - 10 <= this.maxSize, "Invalid", "");
        return { sequence, name, image: new Uint8Array(contents.subarray(10)), cells: [], span: 1 };
    }

    private delta(packet: Uint8Array): DeltaSnapshot {
        if (!this.newest) throw new WireError("MissingBaseline", "");
        const r = new DeltaReader(packet.subarray(0, -2), 0);
        const ahead = wrap(r.bits(8) - this.newest.sequence, 7), sequence = (this.newest.sequence + ahead) & 0xffffff;
        const distance = r.scaled(0, 6) + 1, baseline = this.slots[(sequence - distance) & 63];
        if (baseline?.sequence !== ((sequence - distance) & 0xffffff)) throw new WireError(ahead > 0 ? "MissingBaseline" : "Stale", "");
        const [contents, name] = this.open(packet, baseline.name >>> 16, baseline.name);
        check(ahead > 0, "Stale", "");
        check(baseline.image.length < 2 ** 28, "Invalid", "");
        if (!r.flag()) {
            check(r.isFinished() && r.left() >= 0, "Invalid", "");
            return { ...baseline, sequence, name };
        }
        const [image, spliced] = r.flag() ? this.splice(r, baseline, contents.length) : [baseline.image.slice(), baseline.cells];
        const cells = r.wake(image, r.track(image, spliced, distance, baseline.span));
        check(r.left() >= 0 && r.bits(r.left() & 7) === 0 && r.left() <= 8 * image.length, "Invalid", "");
        r.copyTo(image, 8 * image.length - r.left(), r.left());
        return { sequence, name, image, cells, span: distance };
    }

    private splice(r: DeltaReader, baseline: DeltaSnapshot, contents: number): [Uint8Array, DeltaCell[]] {
        const growth = unzigzag(r.count()), size = baseline.image.length + growth, oldEnd = 8 * baseline.image.length;
        check(growth <= contents && size >= 0 && size <= this.maxSize && size < 2 ** 28, "Invalid", "");
        const image = new Uint8Array(size), cells: DeltaCell[] = [];
        for (let at = 0, shift = 0; at < 8 * size; ) {
            const copies = r.flag(), count = r.count(), length = count === 0 ? 8 * size - at : count;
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
}
