_Kind = Literal[
    "UnexpectedEnd",
    "TrailingBytes",
    "BadMagic",
    "OutOfRange",
    "NotFinite",
    "ReservedBits",
    "UnknownTag",
    "TooLong",
    "InvalidUtf8",
    "Invalid",
    "Stale",
    "MissingBaseline",
    "BadChecksum",
    "WrongFingerprint",
]


class WireError(ValueError):
    """Why a value could not be packed or unpacked.

    `kind` is the name of Rust's `ErrorKind`. `path` names the field, as in `Packet.kites[3].id`.
    """

    def __init__(self, kind: _Kind, path: str) -> None:
        super().__init__(kind, path)
        self.kind: _Kind = kind
        self.path = path

    def __str__(self) -> str:
        return f"{self.path}: {self.kind}" if self.path else self.kind


# The rest of this part is the same for every protocol. `at` is the path from the value in hand.

_T = TypeVar("_T")
_Enum = TypeVar("_Enum", bound=IntEnum)
_Buffer = bytes | bytearray | memoryview

_SIGNED_BITS, _OFFSET, _VARINT, _LITTLE_ENDIAN, _CLAMP = 1, 2, 4, 8, 16
_NON_ZERO, _SCALAR, _NON_FINITE, _WRAP = 32, 64, 128, 256
_SINGLE, _DOUBLE = struct.Struct(">f"), struct.Struct(">d")
# A trip through these rounds to the nearest `f32`. The machine's own byte order is the quickest.
_to_single, _from_single = struct.Struct("f").pack, struct.Struct("f").unpack


def _within(error: WireError, at: str, index: int | None = None) -> None:
    error.path = at + error.path if index is None else f"{at}[{index}]{error.path}"
    error.args = (error.kind, error.path)


def _bytes_of(data: _Buffer) -> bytes:
    # `bytes(3)` would make three zeros, where a view refuses what is no buffer.
    return data if type(data) is bytes else memoryview(data).tobytes()


def _member(names: type[_Enum], number: int) -> _Enum | int:
    try:
        return names(number)
    except ValueError:
        return number


def _hashable(value: object) -> object:
    if isinstance(value, list | tuple):
        return tuple(map(_hashable, value))
    if isinstance(value, dict):
        return frozenset(map(_hashable, value.items()))
    if isinstance(value, bytearray):
        return bytes(value)
    return frozenset(value) if isinstance(value, builtins.set) else value


def _hash_of_fields(self: object) -> int:
    """Lets any value be a key, which must then not be changed."""
    names: tuple[str, ...] = getattr(self, "__match_args__", ())
    return hash(_hashable([getattr(self, name) for name in names]))


def _reversed(bits: int, width: int) -> int:
    return int.from_bytes(bits.to_bytes(width >> 3, "big"), "little")


def _is_excluded(value: int, use: int) -> bool:
    return bool(use & _NON_ZERO and value == 0 or use & _SCALAR and value >> 11 == 27)


def _single(value: float) -> float:
    """The nearest `f32`."""
    try:
        nearest: float = _from_single(_to_single(value))[0]
    except OverflowError:
        return math.copysign(math.inf, value)
    except struct.error:
        raise TypeError(f"expected a float, but got {value!r}") from None
    return nearest


def _short_bits(value: float, fraction: int) -> int:
    """The nearest float of 16 bits. Its fraction has 10 bits in an `f16`, and 7 in a `bf16`."""
    sign = 0x8000 if math.copysign(1, value) < 0 else 0
    bias, infinity = (1 << 14 - fraction) - 1, 0x7FFF >> fraction << fraction
    if not math.isfinite(value):
        return sign | infinity | (1 << fraction - 1 if math.isnan(value) else 0)
    exponent = max(math.frexp(value)[1] - 1, 1 - bias) if value else 1 - bias
    digits = round(math.ldexp(abs(value), fraction - exponent))
    return sign | min((exponent + bias - 1 << fraction) + digits, infinity)


def _short_value(bits: int, fraction: int) -> float:
    exponent, digits = divmod(bits & 0x7FFF, 1 << fraction)
    bias = (1 << 14 - fraction) - 1
    if exponent > 2 * bias:
        magnitude = math.nan if digits else math.inf
    else:
        digits += 1 << fraction if exponent else 0
        magnitude = math.ldexp(digits, max(exponent, 1) - bias - fraction)
    return -magnitude if bits & 0x8000 else magnitude


def _narrow(value: float, fraction: int) -> float:
    """The nearest float with so many bits of fraction: 52, 23, 10 or 7."""
    if fraction == 52:
        # Unlike `float`, this refuses text.
        return math.ldexp(value, 0)
    return _single(value) if fraction == 23 else _short_value(_short_bits(value, fraction), fraction)


def _rotation(indexes: list[int], omitted: int, width: int) -> tuple[float, ...] | None:
    """`indexes` has a 0 at `omitted`. Gives `None` if they are no rotation."""
    limit = (1 << width - 1) - 1
    whole = 2 * limit * limit
    rest = whole - sum(index * index for index in indexes)
    if rest < 0 or max(map(abs, indexes)) > limit:
        return None
    parts = [index / (limit * math.sqrt(2)) for index in indexes]
    parts[omitted] = math.sqrt(rest / whole)
    return tuple(map(_single, parts))


def _fold(a: int, b: int, limit: int) -> tuple[int, int]:
    """Takes the lower half of an octahedron to the corners of a square, and back."""
    return (limit - abs(b)) * (-1 if a < 0 else 1), (limit - abs(a)) * (-1 if b < 0 else 1)


def _mirrored(bits: int, width: int) -> int:
    return int(f"{bits:0{width}b}"[::-1], 2)


_MIRRORED_BYTES = bytes(_mirrored(byte, 8) for byte in range(256))
_CRC_TABLES: dict[int, list[int]] = {}


def _crc_table(poly: int) -> list[int]:
    """For each byte at the top of a CRC's 64 bits, what it leaves."""
    if poly not in _CRC_TABLES:
        table = [byte << 56 for byte in range(256)]
        for _ in range(8):
            table = [(crc & (1 << 63) - 1) << 1 ^ (crc >> 63) * poly for crc in table]
        _CRC_TABLES[poly] = table
    return _CRC_TABLES[poly]


class _Cursor:
    __slots__ = ("bit", "data")
    bit: int
    data: bytes | bytearray

    def recall(self, start: int, end: int) -> int:
        """The bits from `start` to `end`, which are there, wherever the cursor is."""
        around = int.from_bytes(self.data[start >> 3 : end + 7 >> 3], "big")
        return around >> (-end & 7) & (1 << end - start) - 1

    def sum(
        self,
        start: int,
        end: int,
        hole: int,
        hole_width: int,
        salt: bytes,
        width: int,
        poly: int,
        crc: int,
        refin: bool,
        refout: bool,
        xorout: int,
    ) -> int:
        """The sum of the salt and some bytes, in which the bits at `hole` count as zeros.

        A width of 0 is the Internet checksum, of little-endian words if `refout`. `poly` and `crc`,
        the first value, are shifted to the top of 64 bits.
        """
        bits = self.recall(start, end)
        if start <= hole < end:
            bits &= ~((1 << hole_width) - 1 << end - hole - hole_width)
        summed = salt + bits.to_bytes(end - start >> 3, "big")
        if width == 0:
            # 0x10000 leaves 1 by 0xFFFF, so one long number leaves what the sum of its words does.
            total = int.from_bytes(summed + bytes(len(summed) % 2), "little" if refout else "big")
            return 0xFFFE - (total - 1) % 0xFFFF if total else 0xFFFF
        table = _crc_table(poly)
        for byte in summed.translate(_MIRRORED_BYTES) if refin else summed:
            crc = (crc & 0xFF_FFFF_FFFF_FFFF) << 8 ^ table[crc >> 56 ^ byte]
        return (_mirrored(crc, 64) if refout else crc >> 64 - width) ^ xorout

    def check(self, condition: bool, kind: _Kind, at: str) -> None:
        if not condition:
            raise WireError(kind, at)

    def amount(self, at: str, governor: int, times: int, plus: int) -> int:
        """The count or length that a governor gives."""
        amount = operator.index(governor) * times + plus
        self.check(amount >= 0, "OutOfRange", at)
        return amount


class _Reader(_Cursor):
    __slots__ = ("end",)
    data: bytes

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.bit = 0
        self.end = 8 * len(data)

    def peek(self, offset: int, width: int) -> int:
        """The bits that start `offset` bits on. Above them, and past the end, it gives anything."""
        start = self.bit + offset
        end = start + width
        return int.from_bytes(self.data[start >> 3 : end + 7 >> 3], "big") >> (-end & 7)

    def bits(self, at: str, width: int) -> int:
        start = self.bit
        self.bit = end = start + width
        if end > self.end:
            raise WireError("UnexpectedEnd", at)
        around = int.from_bytes(self.data[start >> 3 : end + 7 >> 3], "big")
        return around >> (-end & 7) & (1 << width) - 1

    def signed_bits(self, at: str, width: int) -> int:
        sign = 1 << width - 1
        return (self.bits(at, width) ^ sign) - sign

    def flag(self, at: str) -> bool:
        return self.bits(at, 1) == 1

    def length(self, at: str, width: int, use: int) -> int:
        bits = self.bits(at, width)
        return _reversed(bits, width) if use & _LITTLE_ENDIAN else bits

    def integer(self, at: str, width: int, low: int, high: int, use: int) -> int:
        value = self.varint(at, width) if use & _VARINT else self.length(at, width, use)
        if use & _OFFSET:
            value += low
        elif use & _SIGNED_BITS:
            sign = 1 << width - 1
            value = value >> 1 ^ -(value & 1) if use & _VARINT else (value ^ sign) - sign
        if not low <= value <= high or use and _is_excluded(value, use):
            raise WireError("OutOfRange", at)
        return value

    def varint(self, at: str, width: int) -> int:
        value = shift = 0
        while True:
            byte = self.bits(at, 8)
            overflows = width - shift <= 7 and byte >> width - shift != 0
            self.check(not overflows and (byte != 0 or shift == 0), "OutOfRange", at)
            value |= (byte & 0x7F) << shift
            if byte <= 0x7F:
                return value
            shift += 7

    def known(self, at: str, width: int, known: int, lenient: bool, use: int) -> int:
        """A set of bit flags. `lenient` drops the bits that are not `known`."""
        value = self.length(at, width, use)
        self.check(lenient or value & ~known == 0, "ReservedBits", at)
        return value & known

    def real(self, at: str, fraction: int, low: float, high: float, use: int) -> float:
        if fraction < 23:
            value = _short_value(self.length(at, 16, use), fraction)
        else:
            form = _SINGLE if fraction == 23 else _DOUBLE
            (value,) = form.unpack(self.length(at, 8 * form.size, use).to_bytes(form.size, "big"))
        self.check(math.isfinite(value) or use & _NON_FINITE != 0, "NotFinite", at)
        self.check(not (value < low or value > high), "OutOfRange", at)
        return value

    def steps(
        self, at: str, mul: float, div: float, width: int, low: int, high: int, use: int
    ) -> float:
        return self.integer(at, width, low, high, use) / mul * div

    def quaternion(self, at: str, width: int) -> tuple[float, ...]:
        omitted = self.bits(at, 2)
        indexes = [0 if part == omitted else self.signed_bits(at, width) for part in range(4)]
        parts = _rotation(indexes, omitted, width)
        if parts is None:
            raise WireError("OutOfRange", at)
        return parts

    def direction(self, at: str, width: int) -> tuple[float, ...]:
        limit, a, b = (1 << width - 1) - 1, self.signed_bits(at, width), self.signed_bits(at, width)
        self.check(min(a, b) >= -limit, "OutOfRange", at)
        c = limit - abs(a) - abs(b)
        if c < 0:
            a, b = _fold(a, b, limit)
        length = math.sqrt(a * a + b * b + c * c)
        return _single(a / length), _single(b / length), _single(c / length)

    def zeros(self, at: str, bits: int, lenient: bool) -> None:
        # The mask of a length that is not there could take any amount of memory.
        self.check(bits <= self.end - self.bit, "UnexpectedEnd", at)
        self.check(self.bits(at, bits) == 0 or lenient, "ReservedBits", at)

    def magic(self, at: str, magic: bytes) -> None:
        if self.bits(at, 8 * len(magic)) != int.from_bytes(magic, "big"):
            raise WireError("BadMagic", at)

    def count(self, at: str, count: int, most: int, least: int) -> int:
        """Checks a count against the limit and the input. An element has `least` bits or more."""
        if count > most:
            raise WireError("TooLong", at)
        if count * least > self.end - self.bit:
            raise WireError("UnexpectedEnd", at)
        return count

    def count_to_end(self, at: str, most: int, fixed: int) -> int:
        """It is -1 if only reading tells. `fixed` is 0, or the bits of every element."""
        left = self.end - self.bit
        return self.count(at, left // fixed, most, fixed) if fixed and left % fixed < 8 else -1

    def more(self, at: str, read: int, count: int, most: int) -> bool:
        more = self.end - self.bit >= 8 if count < 0 else read < count
        self.check(not more or read < most, "TooLong", at)
        return more

    def count_to_zero(self, at: str, most: int, padded: bool) -> int:
        """The bytes before a zero, which are not yet taken. If `padded`, there are `most` in all."""
        self.check(not padded or 8 * most <= self.end - self.bit, "UnexpectedEnd", at)
        start, count = self.bit, 0
        while not (padded and count == most) and self.bits(at, 8) != 0:
            count += 1
            self.check(count <= most, "TooLong", at)
        self.bit = start
        return count

    def octets(self, at: str, count: int) -> bytes:
        there = self.end - self.bit >> 3
        if count > there:
            raise WireError("UnexpectedEnd", f"{at}[{there}]")
        return self.bits(at, 8 * count).to_bytes(count, "big")

    def text(self, at: str, count: int) -> str:
        try:
            return self.octets(at, count).decode()
        except UnicodeError:
            raise WireError("InvalidUtf8", at) from None

    def enter(self, at: str, bits: int) -> tuple[bytes, int, int]:
        """Ends the input after some bits, and returns where `leave` goes on."""
        self.check(bits <= self.end - self.bit, "UnexpectedEnd", at)
        after = (self.data, self.bit + bits, self.end)
        self.end = self.bit + bits
        return after

    def enter_word(
        self, at: str, width: int, use: int, known: int, lenient: bool
    ) -> tuple[bytes, int, int]:
        """Takes a flag word, and reads on in its 64 bits."""
        word = self.known(at, width, known, lenient, use)
        after = (self.data, self.bit, self.end)
        self.data, self.end = word.to_bytes(8, "big"), 64
        return after

    def enter_low(self, at: str, start: int, width: int, use: int) -> tuple[bytes, int, int]:
        """Takes a number of an `lsb_first` struct that begins at `start`, and reads on in its bits."""
        self.check(width <= self.end - self.bit, "UnexpectedEnd", at)
        skipped = self.bit - start & 7
        first, bits = self.bit - skipped, skipped + width + 7 & ~7
        word = _reversed(self.recall(first, first + bits), bits) >> skipped & (1 << width) - 1
        after = (self.data, self.bit + width, self.end)
        self.data = (_reversed(word, width) if use & _LITTLE_ENDIAN else word).to_bytes(8, "big")
        self.bit, self.end = 64 - width, 64
        return after

    def checksum(self, at: str, total: int, bit: int, width: int, use: int) -> None:
        end, self.bit = self.bit, bit
        self.check(self.length(at, width, use) == total, "BadChecksum", at)
        self.bit = end

    def leave(self, after: tuple[bytes, int, int]) -> None:
        self.data, self.bit, self.end = after

    def or_default(self, packed: bytes, bits: int) -> None:
        """Where an extensible type's fields have ended, the next is read from its packed default."""
        if self.bit == self.end:
            self.data, self.bit, self.end = packed, 0, bits


class _Writer(_Cursor):
    __slots__ = ("ended",)
    data: bytearray
    # Keys are compared as values, so nothing is written only to identify it.
    identifies: ClassVar[bool] = False

    def __init__(self) -> None:
        self.data = bytearray()
        self.bit = 0
        # It is 1 if what was last written runs to the end of the input.
        self.ended = 0

    def put(self, value: int, width: int) -> None:
        """`value` must fit the width. The bits around it stay."""
        start, data = self.bit, self.data
        self.bit = end = start + width
        if start == 8 * len(data) and not width & 7:
            data += value.to_bytes(width >> 3, "big")
            return
        spare = -end & 7
        first, last = start >> 3, end + 7 >> 3
        around = int.from_bytes(data[first:last].ljust(last - first, b"\0"), "big")
        around &= ~((1 << width) - 1 << spare)
        data[first:last] = (around | value << spare).to_bytes(last - first, "big")

    def flag(self, at: str, value: bool) -> None:
        self.put(1 if value else 0, 1)

    def length(self, at: str, value: int, width: int, use: int) -> None:
        bits = value & (1 << width) - 1
        self.put(_reversed(bits, width) if use & _LITTLE_ENDIAN else bits, width)

    def reverse_last(self, width: int) -> None:
        """Reverses the bytes of the bits that were just written."""
        self.bit -= width
        self.length("", self.recall(self.bit, self.bit + width), width, _LITTLE_ENDIAN)

    def move_last(self, start: int, to: int) -> None:
        """Moves what was written from `start` on back to `to`, and what lay between them after it."""
        end, self.bit = self.bit, to
        self.put(self.recall(start, end) << start - to | self.recall(to, start), end - to)

    def checksum(self, at: str, total: int, bit: int, width: int, use: int) -> None:
        end, self.bit = self.bit, bit
        self.length(at, total, width, use)
        self.bit = end

    def whole(self, at: str, value: int) -> int:
        try:
            return operator.index(value)
        except TypeError:
            raise WireError("OutOfRange", at) from None

    def integer(self, at: str, value: int, width: int, low: int, high: int, use: int) -> None:
        value = self.whole(at, value)
        if use & _CLAMP:
            value = min(max(value, low), high)
        if not low <= value <= high or use and _is_excluded(value, use):
            raise WireError("OutOfRange", at)
        if not use & _VARINT:
            self.length(at, value - low if use & _OFFSET else value, width, use)
            return
        if use & _SIGNED_BITS:
            value = 2 * value if value >= 0 else -2 * value - 1
        self.varint(at, value)

    def varint(self, at: str, value: int) -> None:
        while value > 0x7F:
            self.put(value & 0x7F | 0x80, 8)
            value >>= 7
        self.put(value, 8)

    def known(self, at: str, value: int, width: int, known: int, use: int) -> None:
        value = self.whole(at, value)
        self.check(value & ~known == 0, "ReservedBits", at)
        self.length(at, value, width, use)

    def real(self, at: str, value: float, fraction: int, low: float, high: float, use: int) -> None:
        value = _narrow(value, fraction)
        self.check(math.isfinite(value) or use & _NON_FINITE != 0, "NotFinite", at)
        self.check(not (value < low or value > high) or use & _CLAMP != 0, "OutOfRange", at)
        value = low if value < low else min(value, high)
        if fraction < 23:
            self.length(at, _short_bits(value, fraction), 16, use)
        else:
            form = _SINGLE if fraction == 23 else _DOUBLE
            self.length(at, int.from_bytes(form.pack(value), "big"), 8 * form.size, use)

    def steps(
        self,
        at: str,
        value: float,
        mul: float,
        div: float,
        width: int,
        low: int,
        high: int,
        use: int,
        open_end: float,
    ) -> None:
        """A value below `open_end` that rounds to one past the last index takes the last."""
        self.check(math.isfinite(value), "NotFinite", at)
        # The product may be infinite, which has no nearest integer.
        index = round(min(max(value * mul / div, -(2.0**60)), 2.0**60))
        if not (low <= index <= high or use & _WRAP and abs(index) <= 1 << 50):
            is_last = index == high + 1 and value < open_end
            self.check(is_last or use & _CLAMP != 0, "OutOfRange", at)
            index = low if index < low else high
        self.length(at, index - low if use & _OFFSET else index, width, use)

    def unit(self, at: str, value: Sequence[float], count: int) -> tuple[tuple[float, ...], float]:
        """The components as `f32`, and the sum of their squares."""
        parts, squares = tuple(map(_single, value)), 0.0
        self.check(len(parts) == count, "Invalid", at)
        self.check(all(map(math.isfinite, parts)), "NotFinite", at)
        # `sum` rounds otherwise than Rust, from Python 3.12 on.
        for part in parts:
            squares += part * part
        self.check(0.99 <= squares <= 1.01, "OutOfRange", at)
        return parts, squares

    def quaternion(self, at: str, value: Sequence[float], width: int) -> None:
        parts, squares = self.unit(at, value, 4)
        scale = ((1 << width - 1) - 1) * math.sqrt(2)

        def encode(omitted: int, length: float) -> tuple[list[int], int]:
            indexes = [round(part / length * scale) for part in parts]
            indexes[omitted] = 0
            return indexes, omitted

        largest = max(range(4), key=lambda part: abs(parts[part]))
        usual = encode(largest, math.copysign(math.sqrt(squares), parts[largest]))
        # Decoding can make another component the largest. Such a value goes back as it came, or it
        # would never settle.
        codes = [usual] + [encode(other, 1) for other in range(4)]
        indexes, omitted = next((code for code in codes if _rotation(*code, width) == parts), usual)
        self.put(omitted, 2)
        for index in indexes[:omitted] + indexes[omitted + 1 :]:
            self.length(at, index, width, 0)

    def direction(self, at: str, value: Sequence[float], width: int) -> None:
        (x, y, z), _ = self.unit(at, value, 3)
        total, limit = abs(x) + abs(y) + abs(z), (1 << width - 1) - 1
        a, b = round(x / total * limit), round(y / total * limit)
        for index in _fold(a, b, limit) if z < 0 else (a, b):
            self.length(at, index, width, 0)

    def zeros(self, at: str, bits: int) -> None:
        self.put(0, bits)

    def magic(self, at: str, magic: bytes) -> None:
        self.octets(magic)

    def octets(self, octets: bytes) -> None:
        self.put(int.from_bytes(octets, "big"), 8 * len(octets))

    def refuse_zero(self, at: str, value: bytes | str) -> None:
        self.check(0 not in (value.encode() if isinstance(value, str) else value), "Invalid", at)

    def measure(self, at: str, text: str) -> int:
        """The length in UTF-8. A lone surrogate has none."""
        try:
            return len(str.encode(text))
        except UnicodeError:
            raise WireError("InvalidUtf8", at) from None

    def text(self, at: str, text: str) -> None:
        self.octets(text.encode())


def _packed(name: str, value: _T, write: Callable[[_Writer, _T, str], None]) -> bytes:
    w = _Writer()
    write(w, value, name)
    return bytes(w.data)


def _unpacked(name: str, data: _Buffer, read: Callable[[_Reader, str], _T]) -> _T:
    r = _Reader(_bytes_of(data))
    value = read(r, name)
    if r.bit != r.end:
        r.zeros(name, -r.bit & 7, False)
        r.check(r.bit == r.end, "TrailingBytes", name)
    return value
