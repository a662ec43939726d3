@dataclass(slots=True)
class ReplicaChange(_Generic[_T]):
    """What a packet has done to one entity of a replica. `entity` is `None` if it was removed."""

    kind: Literal["Added", "Changed", "Removed"]
    id: int
    entity: _T | None


# Version 1 of the replica format.


@dataclass(slots=True, eq=False)
class _Epoch:
    session: int
    start: int
    # The position of its first accepted packet.
    position: int


@dataclass(slots=True, eq=False)
class _Packet(_Generic[_T]):
    """A packet whose header and checksum hold."""

    epoch: _Epoch
    sequence: int
    # It grows as the sequence does, but never wraps or starts again.
    position: int
    tick: int
    tally: int
    proof: int
    # Which of the 32 packets before it were accepted.
    earlier: int
    # In order of id. They come once it is accepted, and go once an anchor has reached it.
    versions: "list[_Version[_T]]"


@dataclass(slots=True, eq=False)
class _Admission(_Generic[_T]):
    """How a packet stands to those accepted before it."""

    packet: _Packet[_T]
    # The packets after the last anchor, up to and including this one.
    reached: list[_Packet[_T]]
    anchor: _Packet[_T] | None = None
    takes_over: bool = False
    # A packet that takes over does so too.
    starts_epoch: bool = False


@dataclass(slots=True, eq=False)
class _Version(_Generic[_T]):
    """What one packet said of one entity. A removal has no image."""

    entry: "_Entry[_T]"
    packet: _Packet[_T]
    image: bytes | None
    cells: list[_Cell]
    span: int = 1
    # Of a Replace.
    age: int | None = None
    # The version before it, for as long as that may be a baseline.
    previous: "_Version[_T] | None" = None

    def replaces(self, old: "_Version[_T]") -> bool:
        """Whether the id has come to mean a new entity since `old`."""
        if self.age is None:
            return False
        return self.age < (self.packet.sequence - old.packet.sequence) & 0xFFFFFFFF


@dataclass(slots=True, eq=False)
class _Entry(_Generic[_T]):
    """An id that is held, or that a packet may still build on."""

    id: int
    # Without one, the entry is spent.
    latest: _Version[_T] | None = None
    # It is held unless this is `None`.
    entity: _T | None = None
    is_unconfirmed: bool = False

    def version_at(self, anchor: _Packet[_T]) -> _Version[_T] | None:
        """The last that the anchor's epoch had said of it by then, which may be a removal."""
        version = self.latest
        while version and version.packet.position > anchor.position:
            version = version.previous
        return version if version and version.packet.epoch is anchor.epoch else None


_ID_OF_ENTRY = operator.attrgetter("id")
_ID_OF_VERSION = operator.attrgetter("entry.id")


def _find_entry(entries: list[_Entry[_T]], id: int) -> _Entry[_T] | None:
    """`entries` are in order of id. A `dict` would let a sender choose ids that collide."""
    index = bisect.bisect_left(entries, id, key=_ID_OF_ENTRY)
    return entries[index] if index < len(entries) and entries[index].id == id else None


def _mixed(number: int) -> int:
    for _ in range(3):
        number = (number ^ number >> 16) * 0x9E3779B1 & 0xFFFFFFFF
    return number


class _Session(_Generic[_T]):
    """Which sender a receiver follows, and which of its packets it has accepted."""

    def __init__(self, fingerprint: int) -> None:
        self._fingerprint = fingerprint
        self._left: list[int] = []
        self._anchor: _Packet[_T] | None = None
        # The accepted packets after the anchor. The last is the newest.
        self._pending: list[_Packet[_T]] = []

    def ack(self) -> bytes:
        if not self._pending:
            return bytes(12)
        newest = self._pending[-1]
        epoch = struct.pack(">QI", newest.epoch.session, newest.epoch.start)
        ack = struct.pack(">HII", newest.sequence & 0xFFFF, newest.earlier, newest.tally)
        return ack + (zlib.crc32(epoch + ack) & 0xFFFF).to_bytes(2, "big")

    def admit(self, packet: bytes) -> tuple[_Admission[_T], _CodeReader]:
        """Checks all but the records, at which it leaves the reader. It changes nothing."""
        if len(packet) < 6:
            raise WireError("BadChecksum", "")
        contents, checksum = packet[:-4], int.from_bytes(packet[-4:], "big")
        r = _CodeReader(contents)
        return (self._opening if r.flag() else self._anchored)(r, contents, checksum), r

    def accept(self, admission: _Admission[_T]) -> None:
        if self._pending and self._pending[-1].epoch.session != admission.packet.epoch.session:
            self._left = [*self._left[-15:], self._pending[-1].epoch.session]
        if admission.starts_epoch or admission.anchor:
            self._anchor = admission.anchor
        passed = self._pending if admission.starts_epoch else admission.reached
        for packet in passed:
            packet.versions = []
        self._pending = [*self._pending[len(passed) :], admission.packet]

    def _opening(self, r: _CodeReader, contents: bytes, checksum: int) -> _Admission[_T]:
        if zlib.crc32(contents) != checksum:
            raise WireError("BadChecksum", "")
        if r.take(7) != 1:
            raise WireError("WrongFingerprint", "")
        fingerprint, session, sequence, tick = r.take(32), r.take(64), r.take(32), r.take(32)
        start = (sequence - r.take(9)) & 0xFFFFFFFF
        echo = r.take(32) if r.flag() else None
        if r.left() < 0:
            raise WireError("Invalid", "")
        if fingerprint != self._fingerprint:
            raise WireError("WrongFingerprint", "")
        follows, position = False, 0
        if self._pending:
            newest = self._pending[-1]
            ahead, position = (sequence - newest.sequence) & 0xFFFFFFFF, newest.position + 1
            follows = session == newest.epoch.session and 0 < ahead < 1 << 31
            if follows and start == newest.epoch.start:
                return _Admission(self._after_newest(ahead, tick, checksum), [])
            if not follows and (echo != zlib.crc32(self.ack()) or session in self._left):
                raise WireError("Stale", "")
        epoch, tally = _Epoch(session, start, position), _mixed(checksum)
        packet: _Packet[_T] = _Packet(epoch, sequence, position, tick, tally, _mixed(tally), 0, [])
        return _Admission(packet, [], takes_over=not follows, starts_epoch=True)

    def _anchored(self, r: _CodeReader, contents: bytes, checksum: int) -> _Admission[_T]:
        if not self._pending:
            raise WireError("MissingBaseline", "")
        newest = self._pending[-1]
        ahead = (r.take(10) - newest.sequence) % 1024
        distance = r.take(9 if r.flag() else 3) + 1
        ticks = r.take(32 if r.flag() else 8) if r.flag() else distance
        if not 1 <= ahead <= 512:
            raise WireError("Stale", "")
        position = newest.position + ahead - distance
        reached = [packet for packet in self._pending if packet.position <= position]
        anchor = reached[-1] if reached else self._anchor
        if not anchor or anchor.position != position:
            raise WireError("MissingBaseline", "")
        if zlib.crc32(contents, (anchor.proof + newest.sequence + ahead) & 0xFFFFFFFF) != checksum:
            raise WireError("BadChecksum", "")
        tick = (anchor.tick + ticks) & 0xFFFFFFFF
        return _Admission(self._after_newest(ahead, tick, checksum), reached, anchor)

    def _after_newest(self, ahead: int, tick: int, checksum: int) -> _Packet[_T]:
        newest, mixed = self._pending[-1], _mixed(checksum)
        return _Packet(
            epoch=newest.epoch,
            sequence=(newest.sequence + ahead) & 0xFFFFFFFF,
            position=newest.position + ahead,
            tick=tick,
            tally=(newest.tally + mixed) & 0xFFFFFFFF,
            proof=(newest.proof + _mixed(mixed)) & 0xFFFFFFFF,
            earlier=(newest.earlier << 1 | 1) << min(ahead - 1, 32) & 0xFFFFFFFF,
            versions=[],
        )


class _Records(_Generic[_T]):
    """Reads the records of one packet. It changes no entry."""

    def __init__(
        self,
        r: _CodeReader,
        admission: _Admission[_T],
        entries: list[_Entry[_T]],
        lively: list[_Version[_T]],
    ) -> None:
        self.versions: list[_Version[_T]] = []
        # The held entities that a Keep names.
        self.kept: list[_Entry[_T]] = []
        # The entries that the receiver lacks, in order of id.
        self.newcomers: list[_Entry[_T]] = []
        self.sweeps = False
        self._r, self._packet, self._anchor = r, admission.packet, admission.anchor
        self._entries, self._lively = entries, lively
        self._next_lively = self._next_id = self._last_length = 0

    def read(self, max_size: int) -> None:
        r = self._r
        while not r.is_finished():
            if r.flag():
                self._update(self._pass_lively(0), wakes=False)
            elif r.flag():
                if r.flag():
                    self._update(self._pass_lively(0), wakes=True)
                else:
                    self._pass_lively(r.scaled(0, 32))
            elif r.flag():
                if r.flag():
                    self._whole(self._pass_named(), None, max_size)
                else:
                    self._update(self._baseline(self._pass_named()), wakes=True)
            elif r.flag():
                if entry := self._held(self._pass_named()):
                    self.versions.append(_Version(entry, self._packet, None, []))
            elif r.flag():
                self._whole(self._pass_named(), r.scaled(0, 32), max_size)
            elif r.flag():
                if entry := self._held(self._pass_named()):
                    self.kept.append(entry)
            elif r.flag():
                self.sweeps = True
            else:
                raise WireError("Invalid", "")
        if r.left() < 0:
            raise WireError("Invalid", "")

    def _pass_lively(self, skipped: int) -> _Version[_T]:
        """Steps past so many lively entities and one more, whose baseline it returns."""
        index = self._next_lively + skipped
        if index >= len(self._lively):
            raise WireError("Invalid", "")
        baseline = self._lively[index]
        self._next_lively, self._next_id = index + 1, baseline.entry.id + 1
        return baseline

    def _pass_named(self) -> int:
        """Reads an id, and steps past it."""
        id = self._next_id
        for shift in range(0, 65, 5):
            group = self._r.take(6)
            id += (group & 31) << shift
            if group < 32:
                break
        if group >= 32 or id >> 64:
            raise WireError("Invalid", "")
        self._next_id = id + 1
        self._next_lively = bisect.bisect(self._lively, id, self._next_lively, key=_ID_OF_VERSION)
        return id

    def _held(self, id: int) -> _Entry[_T] | None:
        entry = _find_entry(self._entries, id)
        return entry if entry and entry.entity is not None else None

    def _baseline(self, id: int) -> _Version[_T] | None:
        entry = _find_entry(self._entries, id)
        return entry.version_at(self._anchor) if entry and self._anchor else None

    def _update(self, baseline: _Version[_T] | None, wakes: bool) -> None:
        if baseline is None or baseline.image is None:
            raise WireError("Invalid", "")
        elapsed = min((self._packet.tick - baseline.packet.tick) & 0xFFFFFFFF or 1, 4095)
        image, cells = self._r.track(baseline.image, baseline.cells, elapsed, baseline.span)
        if wakes:
            image, cells = self._r.wake(image, cells)
        self.versions.append(_Version(baseline.entry, self._packet, image, cells, elapsed))

    def _whole(self, id: int, age: int | None, max_size: int) -> None:
        if self._r.flag():
            self._last_length = self._r.scaled(7, 32)
        if self._last_length > 8 * min(max_size, (1 << 28) - 1):
            raise WireError("Invalid", "")
        image, entry = _image_of(self._r.digits(self._last_length)), _find_entry(self._entries, id)
        if entry is None:
            entry = _Entry(id)
            self.newcomers.append(entry)
        self.versions.append(_Version(entry, self._packet, image, [], age=age))


class _ReplicaStream(_Generic[_T]):
    """A copy of the entities in one sender's view, which its packets keep fresh."""

    def __init__(
        self, fingerprint: int, max_size: int, unpack_plain: Callable[[bytes], _T], limit: int
    ) -> None:
        if limit < 0:
            raise ValueError("the limit must be 0 or more")
        self._session: _Session[_T] = _Session(fingerprint)
        self._max_size = max_size
        self._unpack_plain = unpack_plain
        self._limit = limit
        # In order of id.
        self._roster: list[_Entry[_T]] = []
        # The lively baselines at the last anchor, in order of id.
        self._lively: list[_Version[_T]] = []
        self._changes: list[ReplicaChange[_T]] = []
        self._held = self._unconfirmed = 0
        # No more of the roster's entries than this are spent.
        self._spent = 0

    def __len__(self) -> int:
        """How many entities it holds."""
        return self._held

    def get(self, id: int) -> _T | None:
        """The entity with this id, as a plain pack and unpack gave it at `tick_of(id)`."""
        entry = _find_entry(self._roster, id)
        return entry.entity if entry else None

    def tick_of(self, id: int) -> int | None:
        """The tick of the packet that last brought the entity, even if that was no change."""
        entry = _find_entry(self._roster, id)
        latest = entry.latest if entry else None
        return latest.packet.tick if latest and latest.image is not None else None

    def items(self) -> list[tuple[int, _T]]:
        """All entities with their ids, in order of id."""
        return [(entry.id, entry.entity) for entry in self._roster if entry.entity is not None]

    def changes(self) -> list[ReplicaChange[_T]]:
        """What the last accepted packet did. Applying these after each gives what is held."""
        return self._changes

    def ack(self) -> bytes:
        """The twelve bytes to send back, whether or not `unpack` succeeded."""
        return self._session.ack()

    def unpack(self, packet: _Buffer) -> int:
        """Applies the whole packet, and returns its tick. After a refusal nothing has changed."""
        admission, r = self._session.admit(_bytes_of(packet))
        lively = self._lively_at(admission.anchor, admission.reached) if admission.anchor else []
        records = _Records(r, admission, [] if admission.takes_over else self._roster, lively)
        records.read(self._max_size)
        sweeps = self._must_sweep(admission, records) or records.sweeps
        changes: list[ReplicaChange[_T]] = []
        entities = [self._entity_of(version, changes) for version in records.versions]

        # Nothing can be refused from here on.
        if admission.anchor:
            self._settle(admission.reached, lively)
        if admission.starts_epoch:
            self._start_epoch()
        self._changes = self._sweep() + changes if admission.takes_over else changes
        self._apply(records, entities)
        if sweeps and self._unconfirmed:
            self._changes += self._sweep()
        if 2 * self._spent > len(self._roster):
            self._prune()
        admission.packet.versions = records.versions
        self._session.accept(admission)
        return admission.packet.tick

    def _lively_at(self, anchor: _Packet[_T], reached: list[_Packet[_T]]) -> list[_Version[_T]]:
        if not reached:
            return self._lively
        if anchor.position - anchor.epoch.position < 1 << 32:
            runs = [self._lively, *(packet.versions for packet in reached)]
            baselines = {version.entry: version for run in runs for version in run}
        else:
            # The sequence has come full circle, so a baseline that has long rested can be lively.
            baselines = {entry: old for entry in self._roster if (old := entry.version_at(anchor))}
        lively = [
            version
            for version in baselines.values()
            if version.cells and (anchor.sequence - version.packet.sequence) & 0xFFFFFFFF < 32
        ]
        return sorted(lively, key=_ID_OF_VERSION)

    def _must_sweep(self, admission: _Admission[_T], records: _Records[_T]) -> bool:
        """Whether the packet stays within the limit only by a sweep."""
        before = 0 if admission.takes_over else self._held
        if before + len(records.versions) <= self._limit:
            return False
        updated = [each.entry for each in records.versions if each.entry.entity is not None]
        after = before - len(updated) + sum(each.image is not None for each in records.versions)
        named = updated + records.kept
        if admission.starts_epoch:
            swept = before - len(named)
        else:
            swept = self._unconfirmed - sum(entry.is_unconfirmed for entry in named)
        if after - swept > self._limit:
            raise WireError("TooLong", "")
        return after > self._limit

    def _entity_of(self, version: _Version[_T], changes: list[ReplicaChange[_T]]) -> _T | None:
        """What the entry will hold. It adds to `changes` how that differs from now."""
        entry, image = version.entry, version.image
        old = entry.latest if entry.entity is not None else None
        if old and (image is None or version.replaces(old)):
            changes.append(ReplicaChange("Removed", entry.id, None))
            old = None
        if image is None:
            return None
        if old and old.image == image:
            return entry.entity
        entity = self._unpack_plain(image)
        changes.append(ReplicaChange("Changed" if old else "Added", entry.id, entity))
        return entity

    def _settle(self, reached: list[_Packet[_T]], lively: list[_Version[_T]]) -> None:
        """Lets go of what no later packet can build on."""
        self._lively = lively
        for packet in reached:
            for version in packet.versions:
                version.previous = None
                if version.image is None and version.entry.latest is version:
                    self._spend(version.entry)

    def _start_epoch(self) -> None:
        for entry in self._roster:
            if entry.latest and entry.entity is not None:
                entry.is_unconfirmed, entry.latest.previous = True, None
            else:
                self._spend(entry)
        self._unconfirmed = self._held
        self._lively = []

    def _apply(self, records: _Records[_T], entities: list[_T | None]) -> None:
        for version, entity in zip(records.versions, entities, strict=True):
            entry = version.entry
            self._held += (entity is not None) - (entry.entity is not None)
            version.previous, entry.latest, entry.entity = entry.latest, version, entity
        if self._unconfirmed:
            for entry in records.kept + [version.entry for version in records.versions]:
                self._unconfirmed -= entry.is_unconfirmed
                entry.is_unconfirmed = False
        if newcomers := records.newcomers:
            first = bisect.bisect(self._roster, newcomers[0].id, key=_ID_OF_ENTRY)
            past = bisect.bisect(self._roster, newcomers[-1].id, key=_ID_OF_ENTRY)
            among = self._roster[first:past] + newcomers
            self._roster[first:past] = sorted(among, key=_ID_OF_ENTRY)

    def _sweep(self) -> list[ReplicaChange[_T]]:
        """Removes every unconfirmed entity."""
        swept = [entry for entry in self._roster if entry.is_unconfirmed]
        for entry in swept:
            self._spend(entry)
        self._held -= len(swept)
        self._unconfirmed = 0
        self._prune()
        return [ReplicaChange("Removed", entry.id, None) for entry in swept]

    def _spend(self, entry: _Entry[_T]) -> None:
        entry.latest = None
        self._spent += 1

    def _prune(self) -> None:
        self._roster = [entry for entry in self._roster if entry.latest]
        self._spent = 0
