// The codes and cells of the delta format, which replicas use too.

/** A run of an image's bits that has changed lately. */
interface DeltaCell {
    readonly at: number;
    readonly width: number;
    readonly reversed: boolean;
    readonly change: number;
    readonly level: number;
    readonly idle: number;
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
    return value >>> 1 ^ -(value & 1);
}

/** The 32 bits from bit `at` on, as if zeros followed the bytes. */
function wordAt(bytes: Uint8Array, at: number): number {
    const index = Math.floor(at / 8), skipped = at & 7;
    const word = (bytes[index] ?? 0) << 24 | (bytes[index + 1] ?? 0) << 16 | (bytes[index + 2] ?? 0) << 8 | (bytes[index + 3] ?? 0);
    return word << skipped | (bytes[index + 4] ?? 0) >> (8 - skipped);
}

function setBits(image: Uint8Array, at: number, width: number, value: number): void {
    for (let left = width; left > 0; ) {
        const bit = at + width - left, count = Math.min(left, 8 - (bit & 7)), shift = 8 - (bit & 7) - count;
        const mask = ((1 << count) - 1) << shift, index = bit >>> 3;
        left -= count;
        image[index] = (image[index] ?? 0) & ~mask | value >>> left << shift & mask;
    }
}

function swapBytes(word: number): number {
    return word << 24 | (word & 0xff00) << 8 | word >>> 8 & 0xff00 | word >>> 24;
}

function moveCell(image: Uint8Array, { at, width, reversed, change }: DeltaCell): void {
    if (change === 0) return;
    const word = wordAt(image, at), spare = 32 - width;
    setBits(image, at, width, reversed ? swapBytes(swapBytes(word) + change | 0) >> spare : (word >> spare) + change | 0);
}

/** It reads zeros past the end, where `left` is negative. */
class DeltaReader {
    private readonly bytes: Uint8Array;
    private bit: number;

    constructor(bytes: Uint8Array, start: number) {
        this.bytes = bytes;
        this.bit = start;
    }

    left(): number {
        return 8 * this.bytes.length - this.bit;
    }

    /** Whether only the zeros that fill the last byte are left, or less than nothing. */
    isFinished(): boolean {
        return this.left() < 8 && wordAt(this.bytes, this.bit) === 0;
    }

    flag(): boolean {
        const bit = this.bit++;
        return ((this.bytes[Math.floor(bit / 8)] ?? 0) & 0x80 >> (bit & 7)) !== 0;
    }

    /** Up to 32 bits. */
    bits(width: number): number {
        const word = wordAt(this.bytes, this.bit);
        this.bit += width;
        return width === 0 ? 0 : word >>> (32 - width);
    }

    count(): number {
        if (!this.flag()) return 0;
        const width = this.bits(5);
        return (1 << width | this.bits(width)) >>> 0;
    }

    scaled(order: number, width: number): number {
        if (order + 1 >= width) return this.bits(width);
        const zeros = Math.min(Math.clz32(wordAt(this.bytes, this.bit)), width - order);
        this.bit += Math.max(zeros, 1);
        return this.bits(order + zeros);
    }

    copyTo(image: Uint8Array, at: number, length: number): void {
        for (let done = 0; done < length; done += 24) {
            const width = Math.min(length - done, 24);
            setBits(image, at + done, width, this.bits(width));
        }
    }

    /** Reads a miss for each cell, and moves it in the image. Returns the cells that are still tracked. */
    track(image: Uint8Array, cells: DeltaCell[], distance: number, span: number): DeltaCell[] {
        const pace = Math.floor((256 * distance + (span >> 1)) / span), tracked = cells.slice();
        let surprise = 0, count = 0;
        for (const old of cells) {
            const { at, width, reversed } = old;
            const miss = this.scaled(Math.max(0, 8 * old.level + 3 * surprise) >> 5, width), length = bitLength(miss);
            const change = wrap(Math.floor((old.change * pace + 128) / 256) + unzigzag(miss), width);
            const level = (old.level >> 2) + 2 * length + Math.min(zigzagLength(change), 2 * length);
            const cell = { at, width, reversed, change, level, idle: change === 0 ? old.idle + 1 : 0 };
            surprise = 4 * length - old.level;
            moveCell(image, cell);
            if (cell.idle !== 16) tracked[count++] = cell;
        }
        return count < cells.length ? tracked.slice(0, count) : tracked;
    }

    /** Reads the cells that wake, and moves them in the image. Returns them among the tracked cells that they leave. */
    wake(image: Uint8Array, tracked: DeltaCell[]): DeltaCell[] {
        const cells: DeltaCell[] = [];
        let end = 0, width = 0, reversed = false, next = 0;
        while (this.flag()) {
            const at = end + this.count();
            if (this.flag()) {
                width = this.bits(5) + 1;
                reversed = width >= 16 && width % 8 === 0 && this.flag();
            }
            end = at + width;
            check(width > 0 && end <= 8 * image.length, "Invalid", "");
            const change = unzigzag(this.scaled(width >> 1, width));
            const cell = { at, width, reversed, change, level: 4 * zigzagLength(change), idle: 0 };
            moveCell(image, cell);
            for (let old = tracked[next]; old && old.at < end; old = tracked[++next]) {
                if (old.at + old.width <= at) cells.push(old);
            }
            cells.push(cell);
        }
        return cells.length === 0 ? tracked : cells.concat(tracked.slice(next));
    }
}
