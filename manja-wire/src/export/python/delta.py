# Version 1 of the delta format.


@dataclass(slots=True)
class _Snapshot:
    sequence: int
    name: int
    image: bytes
    cells: list[_Cell]
    span: int


def _is_newer(sequence: int, other: int) -> bool:
    return 0 < (sequence - other) & 0xFFFFFF < 0x800000


def _checked_name(packet: bytes, seed: int, name: int) -> int:
    """Verifies the checksum, and returns the packet's name, which starts as its baseline's."""
    size = len(packet) - 2
    if binascii.crc_hqx(packet[:size], seed) ^ 0xFFFF != int.from_bytes(packet[size:], "big"):
        raise WireError("BadChecksum", "")
    for word in (*struct.unpack_from(f">{size // 4}I{size % 4}B", packet), size):
        product = (name ^ word) * 0x9E3779B1 & 0xFFFFFFFF
        name = product << 15 & 0xFFFFFFFF | product >> 17
    return name | 1


class _DeltaStream(_Generic[_T]):
    """Rebuilds the values of one stream from its packets."""

    def __init__(
        self, fingerprint: int, max_size: int, unpack_plain: Callable[[bytes], _T]
    ) -> None:
        self._fingerprint = fingerprint
        self._max_size = max_size
        self._unpack_plain = unpack_plain
        self._slots: dict[int, _Snapshot] = {}
        self._newest: _Snapshot | None = None

    def ack(self) -> bytes:
        """The four bytes to send back, whether or not `unpack` succeeded."""
        return (self._newest.name if self._newest else 0).to_bytes(4, "big")

    def unpack(self, packet: _Buffer) -> _T:
        """The value that a plain pack and unpack would give. After a refusal the stream goes on."""
        data = _bytes_of(packet)
        if len(data) < 4:
            raise WireError("BadChecksum", "")
        snapshot = self._keyframe(data) if data[0] >= 0x80 else self._delta(data)
        value = self._unpack_plain(snapshot.image)
        if self._newest and not _is_newer(snapshot.sequence, self._newest.sequence):
            self._slots.clear()
        self._newest = self._slots[snapshot.sequence % 64] = snapshot
        return value

    def _keyframe(self, packet: bytes) -> _Snapshot:
        name = _checked_name(packet, 0xFFFF, 0)
        if packet[0] != 0x81:
            raise WireError("WrongFingerprint", "")
        if len(packet) < 12:
            raise WireError("Invalid", "")
        if int.from_bytes(packet[1:5], "big") != self._fingerprint:
            raise WireError("WrongFingerprint", "")
        sequence, echo = int.from_bytes(packet[5:8], "big"), int.from_bytes(packet[8:10], "big")
        newest = self._newest
        if newest and not _is_newer(sequence, newest.sequence) and echo != newest.name & 0xFFFF:
            raise WireError("Stale", "")
        if len(packet) - 12 > self._max_size:
            raise WireError("Invalid", "")
        return _Snapshot(sequence, name, packet[10:-2], [], 1)

    def _delta(self, packet: bytes) -> _Snapshot:
        if not self._newest:
            raise WireError("MissingBaseline", "")
        r = _CodeReader(packet[:-2])
        ahead = (r.take(8) - self._newest.sequence + 64) % 128 - 64
        sequence, distance = (self._newest.sequence + ahead) & 0xFFFFFF, r.scaled(0, 6) + 1
        baseline = self._slots.get((sequence - distance) % 64)
        if not baseline or baseline.sequence != (sequence - distance) & 0xFFFFFF:
            raise WireError("MissingBaseline" if ahead > 0 else "Stale", "")
        name = _checked_name(packet, baseline.name >> 16, baseline.name)
        if ahead <= 0:
            raise WireError("Stale", "")
        image, cells = baseline.image, baseline.cells
        if len(image) >= 1 << 28:
            raise WireError("Invalid", "")
        if not r.flag():
            if r.left() < 0 or not r.is_finished():
                raise WireError("Invalid", "")
            return _Snapshot(sequence, name, image, cells, baseline.span)
        if r.flag():
            image, cells = self._splice(r, baseline, len(packet) - 2)
        image, cells = r.wake(*r.track(image, cells, distance, baseline.span))
        tail, fill = divmod(r.left(), 8)
        if not 0 <= tail <= len(image) or r.take(fill):
            raise WireError("Invalid", "")
        image = image[: len(image) - tail] + packet[-2 - tail : -2]
        return _Snapshot(sequence, name, image, cells, distance)

    def _splice(
        self, r: _CodeReader, baseline: _Snapshot, most_growth: int
    ) -> tuple[bytes, list[_Cell]]:
        growth = _unzigzag(r.count())
        size = len(baseline.image) + growth
        if growth > most_growth or not 0 <= size <= self._max_size or size >= 1 << 28:
            raise WireError("Invalid", "")
        old = _binary_digits(baseline.image)
        pieces: list[str] = []
        cells: list[_Cell] = []
        at = shift = 0
        while at < 8 * size:
            copies, count = r.flag(), r.count()
            length = count or 8 * size - at
            if at + length > 8 * size:
                raise WireError("Invalid", "")
            if copies:
                shift = (shift + _unzigzag(r.count()) + (1 << 31)) % (1 << 32) - (1 << 31)
                start, end = at + shift, min(at + shift + length, len(old))
                if start < 0 or start + count > len(old):
                    raise WireError("Invalid", "")
                pieces.append(old[start:end].ljust(length, "0"))
                first = bisect.bisect_left(baseline.cells, start, key=lambda cell: cell[0])
                past = bisect.bisect_right(baseline.cells, end, key=lambda cell: cell[0] + cell[1])
                cells += [(cell[0] - shift, *cell[1:]) for cell in baseline.cells[first:past]]
                # Each cell's miss takes a bit or more, so a short packet cannot make many cells.
                if len(cells) > r.left():
                    raise WireError("Invalid", "")
            else:
                pieces.append(r.digits(length))
            at += length
        return _image_of("".join(pieces)), cells
