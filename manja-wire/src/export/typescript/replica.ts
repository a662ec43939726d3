/** What a packet has done to one entity of a replica. */
export type ReplicaChange<T> =
    | { kind: "Added" | "Changed"; id: bigint; entity: T }
    | { kind: "Removed"; id: bigint };

// Version 1 of the replica format. A user's type cannot have a `$` in its name.

interface Replica$Epoch {
    readonly session: bigint;
    readonly start: number;
    /** The position of its first accepted packet. */
    readonly position: number;
}

/** A packet whose header and checksum hold. */
interface Replica$Packet<T> {
    readonly epoch: Replica$Epoch;
    readonly sequence: number;
    /** It grows as the sequence does, but never wraps or starts again. */
    readonly position: number;
    readonly tick: number;
    readonly tally: number;
    readonly proof: number;
    /** Which of the 32 packets before it were accepted. */
    readonly earlier: number;
    /** In order of id. They are let go once an anchor has reached the packet. */
    versions: Replica$Version<T>[];
}

/** How a packet stands to those accepted before it. */
interface Replica$Admission<T> {
    readonly packet: Replica$Packet<T>;
    readonly takesOver: boolean;
    /** A packet that takes over does so too. */
    readonly startsEpoch: boolean;
    readonly anchor: Replica$Packet<T> | undefined;
    /** The packets after the last anchor, up to and including this one. */
    readonly reached: Replica$Packet<T>[];
}

/** What one packet said of one entity. */
interface Replica$Version<T> {
    readonly entry: Replica$Entry<T>;
    readonly packet: Replica$Packet<T>;
    /** A removal has none. */
    readonly image: Uint8Array | undefined;
    readonly cells: DeltaCell[];
    readonly span: number;
    /** Of a Replace. */
    readonly age: number | undefined;
    /** The version before it, for as long as that may be a baseline. */
    previous: Replica$Version<T> | undefined;
}

/** An id that is held, or that a packet may still build on. */
interface Replica$Entry<T> {
    readonly id: bigint;
    /** The entity is held if this has an image. Without a version, the entry is spent. */
    latest: Replica$Version<T> | undefined;
    entity: T | undefined;
    isUnconfirmed: boolean;
}

const replicaCrcTable = globalThis.Int32Array.from({ length: 256 }, (_, byte) => {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = crc >>> 1 ^ -(crc & 1) & 0xedb88320;
    return crc;
});

function replicaCrc(seed: number, bytes: Uint8Array): number {
    let crc = ~seed;
    for (let at = 0; at < bytes.length; at++) crc = crc >>> 8 ^ (replicaCrcTable[(crc ^ (bytes[at] ?? 0)) & 0xff] ?? 0);
    return ~crc >>> 0;
}

function replicaMix(value: number): number {
    let mixed = value;
    for (let round = 0; round < 3; round++) mixed = Math.imul(mixed ^ mixed >>> 16, 0x9e3779b1);
    return mixed;
}

function isSameImage(a: Uint8Array, b: Uint8Array): boolean {
    let at = 0;
    while (at < a.length && at < b.length && a[at] === b[at]) at++;
    return at === a.length && at === b.length;
}

function isHeld<T>(entry: Replica$Entry<T>): boolean {
    return entry.latest?.image !== undefined;
}

/** `entries` are in order of id. A hash table would let a sender choose ids that collide. */
function findEntry<T>(entries: Replica$Entry<T>[], id: bigint): Replica$Entry<T> | undefined {
    let low = 0, high = entries.length;
    while (low < high) {
        const middle = (low + high) >>> 1;
        if ((entries[middle]?.id ?? id) < id) low = middle + 1;
        else high = middle;
    }
    return entries[low]?.id === id ? entries[low] : undefined;
}

/** The last that the anchor's epoch had said of the entry by then, which may be a removal. */
function versionAt<T>(entry: Replica$Entry<T>, anchor: Replica$Packet<T>): Replica$Version<T> | undefined {
    let version = entry.latest;
    while (version && version.packet.position > anchor.position) version = version.previous;
    return version?.packet.epoch === anchor.epoch ? version : undefined;
}

function isLively<T>(version: Replica$Version<T>, anchor: Replica$Packet<T>): boolean {
    return version.cells.length > 0 && (anchor.sequence - version.packet.sequence) >>> 0 < 32;
}

/** Which sender a receiver follows, and which of its packets it has accepted. */
class Replica$Session<T> {
    private readonly fingerprint: number;
    private readonly left: bigint[] = [];
    private anchor: Replica$Packet<T> | undefined;
    /** The accepted packets after the anchor, the oldest first. */
    private pending: Replica$Packet<T>[] = [];
    private newest: Replica$Packet<T> | undefined;

    constructor(fingerprint: number) {
        this.fingerprint = fingerprint;
    }

    ack(): Wire$Bytes {
        if (!this.newest) return new Uint8Array(12);
        const { epoch, sequence, earlier, tally } = this.newest, bytes = new Uint8Array(24);
        setBits(bytes, 0, 32, Number(epoch.session >> 32n));
        setBits(bytes, 32, 32, Number(epoch.session & 0xffffffffn));
        setBits(bytes, 64, 32, epoch.start);
        setBits(bytes, 96, 16, sequence);
        setBits(bytes, 112, 32, earlier);
        setBits(bytes, 144, 32, tally);
        setBits(bytes, 176, 16, replicaCrc(0, bytes.slice(0, 22)));
        return bytes.slice(12);
    }

    /** Checks all but the records, at which it leaves the reader. It changes nothing. */
    admit(bytes: Uint8Array): [Replica$Admission<T>, DeltaReader] {
        check(bytes.length >= 6, "BadChecksum", "");
        const contents = bytes.subarray(0, -4), checksum = wordAt(bytes, 8 * contents.length) >>> 0, r = new DeltaReader(contents, 0);
        return [r.flag() ? this.opening(r, contents, checksum) : this.anchored(r, contents, checksum), r];
    }

    accept({ packet, startsEpoch, anchor, reached }: Replica$Admission<T>): void {
        const last = this.newest?.epoch.session;
        if (startsEpoch) {
            if (last !== undefined && last !== packet.epoch.session && this.left.push(last) > 16) this.left.shift();
            this.anchor = undefined;
        }
        for (const passed of startsEpoch ? this.pending : reached) passed.versions = [];
        this.pending = startsEpoch ? [] : this.pending.slice(reached.length);
        this.pending.push(packet);
        this.anchor = anchor ?? this.anchor;
        this.newest = packet;
    }

    private opening(r: DeltaReader, contents: Uint8Array, checksum: number): Replica$Admission<T> {
        check(replicaCrc(0, contents) === checksum, "BadChecksum", "");
        check(r.bits(7) === 1, "WrongFingerprint", "");
        const fingerprint = r.bits(32), session = BigInt(r.bits(32)) << 32n | BigInt(r.bits(32));
        const sequence = r.bits(32), tick = r.bits(32), start = (sequence - r.bits(9)) >>> 0, echo = r.flag() ? r.bits(32) : undefined;
        check(r.left() >= 0, "Invalid", "");
        check(fingerprint === this.fingerprint, "WrongFingerprint", "");
        const newest = this.newest, follows = newest?.epoch.session === session && (sequence - newest.sequence | 0) > 0;
        check(!newest || follows || echo === replicaCrc(0, this.ack()) && !this.left.includes(session), "Stale", "");
        if (follows && newest.epoch.start === start) {
            return { packet: this.after(newest, sequence, tick, checksum), takesOver: false, startsEpoch: false, anchor: undefined, reached: [] };
        }
        const position = (newest?.position ?? 0) + 1, tally = replicaMix(checksum);
        const packet = { epoch: { session, start, position }, sequence, position, tick, tally, proof: replicaMix(tally), earlier: 0, versions: [] };
        return { packet, takesOver: !follows, startsEpoch: true, anchor: undefined, reached: [] };
    }

    private anchored(r: DeltaReader, contents: Uint8Array, checksum: number): Replica$Admission<T> {
        const newest = this.newest;
        if (!newest) throw new WireError("MissingBaseline", "");
        const ahead = (r.bits(10) - newest.sequence) & 1023, sequence = (newest.sequence + ahead) >>> 0;
        const distance = r.bits(r.flag() ? 9 : 3) + 1, ticks = r.flag() ? r.bits(r.flag() ? 32 : 8) : distance;
        check(ahead >= 1 && ahead <= 512, "Stale", "");
        const position = newest.position + ahead - distance, reached = this.pending.filter((packet) => packet.position <= position);
        const anchor = reached[reached.length - 1] ?? this.anchor;
        if (anchor?.position !== position) throw new WireError("MissingBaseline", "");
        check(replicaCrc(anchor.proof + sequence, contents) === checksum, "BadChecksum", "");
        return { packet: this.after(newest, sequence, (anchor.tick + ticks) >>> 0, checksum), takesOver: false, startsEpoch: false, anchor, reached };
    }

    private after(newest: Replica$Packet<T>, sequence: number, tick: number, checksum: number): Replica$Packet<T> {
        const ahead = (sequence - newest.sequence) >>> 0, mixed = replicaMix(checksum);
        return {
            epoch: newest.epoch,
            sequence,
            position: newest.position + ahead,
            tick,
            tally: newest.tally + mixed | 0,
            proof: newest.proof + replicaMix(mixed) | 0,
            earlier: ahead > 32 ? 0 : (newest.earlier << 1 | 1) << (ahead - 1),
            versions: [],
        };
    }
}

/** Reads the records of one packet. The versions go to that packet, and nothing else changes. */
class Replica$Records<T> {
    /** The held entities that a Keep names. */
    readonly kept: Replica$Entry<T>[] = [];
    /** The entries that the receiver lacks, in order of id. */
    readonly newcomers: Replica$Entry<T>[] = [];
    sweeps = false;
    private readonly r: DeltaReader;
    private readonly admission: Replica$Admission<T>;
    private readonly entries: Replica$Entry<T>[];
    private readonly lively: Replica$Version<T>[];
    private nextLively = 0;
    private lastId = -1n;
    private lastLength = 0;

    constructor(r: DeltaReader, admission: Replica$Admission<T>, entries: Replica$Entry<T>[], lively: Replica$Version<T>[]) {
        this.r = r;
        this.admission = admission;
        this.entries = entries;
        this.lively = lively;
    }

    read(maxSize: number): void {
        const r = this.r;
        while (!r.isFinished()) {
            if (r.flag()) {
                this.update(this.passLively(0), false);
            } else if (r.flag()) {
                if (r.flag()) this.update(this.passLively(0), true);
                else this.passLively(r.scaled(0, 32));
            } else if (r.flag()) {
                if (r.flag()) this.whole(this.passNamed(), undefined, maxSize);
                else this.update(this.baseline(this.passNamed()), true);
            } else if (r.flag()) {
                const entry = findEntry(this.entries, this.passNamed());
                if (entry && isHeld(entry)) this.add(entry, undefined, [], 1, undefined);
            } else if (r.flag()) {
                this.whole(this.passNamed(), r.scaled(0, 32), maxSize);
            } else if (r.flag()) {
                const entry = findEntry(this.entries, this.passNamed());
                if (entry && isHeld(entry)) this.kept.push(entry);
            } else {
                check(r.flag(), "Invalid", "");
                this.sweeps = true;
            }
        }
        check(r.left() >= 0, "Invalid", "");
    }

    /** Steps past so many lively entities and one more, whose baseline it returns. */
    private passLively(skipped: number): Replica$Version<T> {
        const baseline = this.lively[this.nextLively + skipped];
        if (!baseline) throw new WireError("Invalid", "");
        this.nextLively += skipped + 1;
        this.lastId = baseline.entry.id;
        return baseline;
    }

    /** Reads an id, and steps past it. */
    private passNamed(): bigint {
        let id = this.lastId + 1n;
        for (let shift = 0n, group = 32; group >= 32; shift += 5n) {
            check(shift < 65n, "Invalid", "");
            group = this.r.bits(6);
            id += BigInt(group & 31) << shift;
        }
        check(id <= 0xffffffffffffffffn, "Invalid", "");
        for (let next = this.lively[this.nextLively]; next && next.entry.id <= id; ) next = this.lively[++this.nextLively];
        this.lastId = id;
        return id;
    }

    private baseline(id: bigint): Replica$Version<T> | undefined {
        const entry = findEntry(this.entries, id), anchor = this.admission.anchor;
        return entry && anchor && versionAt(entry, anchor);
    }

    private update(baseline: Replica$Version<T> | undefined, wakes: boolean): void {
        if (!baseline?.image) throw new WireError("Invalid", "");
        const elapsed = Math.min(Math.max((this.admission.packet.tick - baseline.packet.tick) >>> 0, 1), 4095);
        const image = baseline.image.slice(), tracked = this.r.track(image, baseline.cells, elapsed, baseline.span);
        this.add(baseline.entry, image, wakes ? this.r.wake(image, tracked) : tracked, elapsed, undefined);
    }

    private whole(id: bigint, age: number | undefined, maxSize: number): void {
        if (this.r.flag()) this.lastLength = this.r.scaled(7, 32);
        const size = Math.ceil(this.lastLength / 8);
        check(size <= maxSize && size < 2 ** 28 && this.lastLength <= this.r.left(), "Invalid", "");
        const image = new Uint8Array(size), known = findEntry(this.entries, id);
        const entry = known ?? { id, latest: undefined, entity: undefined, isUnconfirmed: false };
        if (!known) this.newcomers.push(entry);
        this.r.copyTo(image, 0, this.lastLength);
        this.add(entry, image, [], 1, age);
    }

    private add(entry: Replica$Entry<T>, image: Uint8Array | undefined, cells: DeltaCell[], span: number, age: number | undefined): void {
        const packet = this.admission.packet;
        packet.versions.push({ entry, packet, image, cells, span, age, previous: undefined });
    }
}

/** A copy of the entities in one sender's view, which its packets keep fresh. */
class Replica$Stream<T> {
    private readonly session: Replica$Session<T>;
    private readonly maxSize: number;
    private readonly unpackPlain: (bytes: Uint8Array) => T;
    private readonly limit: number;
    /** In order of id. */
    private roster: Replica$Entry<T>[] = [];
    /** The lively baselines at the last anchor, in order of id. */
    private lively: Replica$Version<T>[] = [];
    private lastChanges: ReplicaChange<T>[] = [];
    private held = 0;
    private unconfirmed = 0;
    /** No more of the roster's entries than this are spent. */
    private spent = 0;

    constructor(fingerprint: number, maxSize: number, unpackPlain: (bytes: Uint8Array) => T, limit: number) {
        if (!(limit >= 0)) throw new globalThis.RangeError("the limit must be 0 or more");
        this.session = new Replica$Session(fingerprint);
        this.maxSize = maxSize;
        this.unpackPlain = unpackPlain;
        this.limit = limit;
    }

    /** How many entities it holds. */
    get size(): number {
        return this.held;
    }

    /** The entity with this id, as a plain pack and unpack gave it at `tickOf(id)`. */
    get(id: bigint): T | undefined {
        return findEntry(this.roster, id)?.entity;
    }

    /** The tick of the packet that last brought this entity's value, even if that was no change. */
    tickOf(id: bigint): number | undefined {
        const latest = findEntry(this.roster, id)?.latest;
        return latest?.image ? latest.packet.tick : undefined;
    }

    /** All entities with their ids, in order of id. */
    entries(): [bigint, T][] {
        return this.roster.filter(isHeld).map((entry) => [entry.id, entry.entity as T]);
    }

    /** What the last accepted packet did. Applying these after each one gives exactly what the receiver holds. */
    changes(): ReplicaChange<T>[] {
        return this.lastChanges;
    }

    /** The twelve bytes to send back, whether or not `unpack` succeeded. */
    ack(): Wire$Bytes {
        return this.session.ack();
    }

    /** Applies the whole packet, and returns its tick. After a `WireError` nothing has changed. */
    unpack(input: Wire$Input): number {
        const [admission, r] = this.session.admit(bytesOf(input)), { packet, anchor, reached, takesOver } = admission;
        const lively = anchor ? this.livelyAt(anchor, reached) : [];
        const records = new Replica$Records(r, admission, takesOver ? [] : this.roster, lively);
        records.read(this.maxSize);
        const sweeps = this.mustSweep(admission, records.kept) || records.sweeps;
        const changes: ReplicaChange<T>[] = [], entities = packet.versions.map((version) => this.entityOf(version, changes));

        // Nothing can be refused from here on.
        if (anchor) this.settle(reached, lively);
        if (admission.startsEpoch) this.startEpoch();
        this.lastChanges = takesOver ? this.sweep([]).concat(changes) : changes;
        packet.versions.forEach((version, index) => { this.apply(version, entities[index]); });
        for (const entry of records.kept) this.confirm(entry);
        this.enrol(records.newcomers);
        if (sweeps && this.unconfirmed > 0) this.sweep(this.lastChanges);
        if (2 * this.spent > this.roster.length) this.prune();
        this.session.accept(admission);
        return packet.tick;
    }

    private livelyAt(anchor: Replica$Packet<T>, reached: Replica$Packet<T>[]): Replica$Version<T>[] {
        // Once the sequence has come full circle, a baseline that has long rested can be lively again.
        if (anchor.position - anchor.epoch.position >= 2 ** 32) {
            return this.roster.flatMap((entry) => versionAt(entry, anchor) ?? []).filter((version) => isLively(version, anchor));
        }
        return reached.reduce((older, { versions }) => {
            const merged: Replica$Version<T>[] = [];
            for (let oldAt = 0, newAt = 0; ; ) {
                const old = older[oldAt], fresh = versions[newAt];
                const next = old && fresh ? (old.entry !== fresh.entry && old.entry.id < fresh.entry.id ? old : fresh) : old ?? fresh;
                if (!next) return merged;
                if (next.entry === old?.entry) oldAt++;
                if (next === fresh) newAt++;
                if (isLively(next, anchor)) merged.push(next);
            }
        }, this.lively);
    }

    /** Whether the packet stays within the limit only by a sweep. */
    private mustSweep({ packet, takesOver, startsEpoch }: Replica$Admission<T>, kept: Replica$Entry<T>[]): boolean {
        const before = takesOver ? 0 : this.held;
        const after = packet.versions.reduce((count, { entry, image }) => count + (image ? 1 : 0) - (isHeld(entry) ? 1 : 0), before);
        if (after <= this.limit) return false;
        const named = kept.concat(packet.versions.map((version) => version.entry));
        const confirmed = named.filter((entry) => startsEpoch ? isHeld(entry) : entry.isUnconfirmed).length;
        check(after - ((startsEpoch ? before : this.unconfirmed) - confirmed) <= this.limit, "TooLong", "");
        return true;
    }

    /** What the entry will hold. It adds to `changes` how that differs from now. */
    private entityOf({ entry, packet, image, age }: Replica$Version<T>, changes: ReplicaChange<T>[]): T | undefined {
        const { id, latest } = entry;
        const isReplaced = latest && age !== undefined && age < (packet.sequence - latest.packet.sequence) >>> 0;
        const old = isReplaced ? undefined : latest?.image;
        if (isHeld(entry) && (isReplaced || !image)) changes.push({ kind: "Removed", id });
        if (!image) return undefined;
        if (old && isSameImage(old, image)) return entry.entity;
        const entity = this.unpackPlain(image);
        changes.push({ kind: old ? "Changed" : "Added", id, entity });
        return entity;
    }

    /** Lets go of what no later packet can build on. */
    private settle(reached: Replica$Packet<T>[], lively: Replica$Version<T>[]): void {
        this.lively = lively;
        for (const { versions } of reached) {
            for (const version of versions) {
                version.previous = undefined;
                if (!version.image && version.entry.latest === version) this.spend(version.entry);
            }
        }
    }

    private startEpoch(): void {
        for (const entry of this.roster) {
            entry.isUnconfirmed = isHeld(entry);
            if (entry.latest?.image) entry.latest.previous = undefined;
            else this.spend(entry);
        }
        this.unconfirmed = this.held;
        this.lively = [];
    }

    private apply(version: Replica$Version<T>, entity: T | undefined): void {
        const entry = version.entry;
        this.held += (version.image ? 1 : 0) - (isHeld(entry) ? 1 : 0);
        version.previous = entry.latest;
        entry.latest = version;
        entry.entity = entity;
        this.confirm(entry);
    }

    private confirm(entry: Replica$Entry<T>): void {
        if (entry.isUnconfirmed) this.unconfirmed--;
        entry.isUnconfirmed = false;
    }

    /** Merges from the back, so that the entries before the first newcomer stay where they are. */
    private enrol(newcomers: Replica$Entry<T>[]): void {
        const roster = this.roster;
        let from = roster.length;
        for (const entry of newcomers) roster.push(entry);
        let to = roster.length;
        for (const entry of newcomers.reverse()) {
            for (let old; from > 0 && (old = roster[from - 1]) && old.id > entry.id; from--) roster[--to] = old;
            roster[--to] = entry;
        }
    }

    /** Removes every unconfirmed entity. Returns `changes`, to which it adds that. */
    private sweep(changes: ReplicaChange<T>[]): ReplicaChange<T>[] {
        for (const entry of this.roster) {
            if (!entry.isUnconfirmed) continue;
            changes.push({ kind: "Removed", id: entry.id });
            this.spend(entry);
        }
        this.held -= this.unconfirmed;
        this.unconfirmed = 0;
        this.prune();
        return changes;
    }

    private spend(entry: Replica$Entry<T>): void {
        entry.latest = undefined;
        this.spent++;
    }

    private prune(): void {
        this.roster = this.roster.filter((entry) => entry.latest);
        this.spent = 0;
    }
}
