# The codes and cells of the delta format, which replicas use too.

# A run of an image's bits that has changed lately: its position, its width, whether its bytes are
# reversed, and its change, level and idle. A tuple is far quicker to make than an object.
_Cell = tuple[int, int, bool, int, int, int]


def _binary_digits(data: bytes) -> str:
    """CPython finds and slices digits sooner than it shifts bits, however many there are."""
    return bin(int.from_bytes(b"\x01" + data, "big"))[3:]


def _image_of(digits: str) -> bytes:
    """The bits, and zeros to the end of the byte."""
    return (int(digits or "0", 2) << (-len(digits) & 7)).to_bytes((len(digits) + 7) >> 3, "big")


def _unzigzag(number: int) -> int:
    return number >> 1 ^ -(number & 1)


def _moved(image: bytes, cells: list[_Cell]) -> bytes:
    """The image with each cell's change added to its value."""
    moved = bytearray(image)
    # Only a window of the image is a number at a time, since each step takes time by its length.
    window = first = size = window_end = 0
    for at, width, is_reversed, change, _, _ in cells:
        if not change:
            continue
        if at + width > window_end:
            if size:
                moved[first : first + size] = window.to_bytes(size, "big")
            first = at >> 3
            part = moved[first : first + 64]
            window, size = int.from_bytes(part, "big"), len(part)
            window_end = 8 * (first + size)
        shift, mask = window_end - at - width, (1 << width) - 1
        old = window >> shift & mask
        if is_reversed:
            value = int.from_bytes(old.to_bytes(width >> 3, "big"), "little") + change & mask
            new = int.from_bytes(value.to_bytes(width >> 3, "little"), "big")
        else:
            new = old + change & mask
        window ^= (old ^ new) << shift
    moved[first : first + size] = window.to_bytes(size, "big")
    return bytes(moved)


class _CodeReader:
    """It reads a few zeros past the end, where `left` is negative, and then refuses."""

    __slots__ = ("_at", "_digits", "_end")

    def __init__(self, contents: bytes) -> None:
        self._digits = _binary_digits(contents + bytes(16))
        self._at = 0
        self._end = 8 * len(contents)

    def left(self) -> int:
        return self._end - self._at

    def is_finished(self) -> bool:
        """Whether only the zeros that fill the last byte are left, or less than nothing."""
        return self._end - self._at < 8 and self._digits.find("1", self._at) < 0

    def digits(self, count: int) -> str:
        start = self._at
        self._at = start + count
        if start + count > self._end + 64:
            raise WireError("Invalid", "")
        return self._digits[start : start + count]

    def flag(self) -> bool:
        self._at += 1
        return self._digits.startswith("1", self._at - 1)

    def take(self, width: int) -> int:
        return int(self.digits(width), 2) if width else 0

    def count(self) -> int:
        if not self.flag():
            return 0
        width = self.take(5)
        return 1 << width | self.take(width)

    def scaled(self, order: int, width: int) -> int:
        if order + 1 >= width:
            return self.take(width)
        one = self._digits.find("1", self._at, self._at + width - order)
        zeros = width - order if one < 0 else one - self._at
        self._at += zeros or 1
        return self.take(order + zeros)

    def track(
        self, image: bytes, cells: list[_Cell], distance: int, span: int
    ) -> tuple[bytes, list[_Cell]]:
        """Reads a miss for each cell. Returns the new image, and the cells still tracked."""
        pace = (256 * distance + span // 2) // span
        digits, bit, end = self._digits, self._at, self._end
        tracked: list[_Cell] = []
        surprise = 0
        for at, width, is_reversed, change, level, idle in cells:
            if bit >= end:
                raise WireError("Invalid", "")
            # This is `scaled`, since a call would take longer than the rest of the loop.
            unrest = 8 * level + 3 * surprise
            order = unrest >> 5 if unrest > 0 else 0
            if order + 1 >= width:
                start = bit
                bit += width
            elif digits[bit] == "1":
                start = bit + 1
                bit = start + order
            else:
                start = digits.find("1", bit, bit + width - order)
                start = bit + width - order if start < 0 else start
                bit = 2 * start - bit + order
            miss = int(digits[start:bit], 2) if bit > start else 0

            half = 1 << width - 1
            change = (change * pace + 128 >> 8) + (miss >> 1 ^ -(miss & 1))
            change = (change + half & 2 * half - 1) - half
            if miss:
                twice = 2 * miss.bit_length()
                size = (change << 1 ^ change >> 31).bit_length()
                surprise = 2 * twice - level
                level = (level >> 2) + (twice + size if size < twice else 2 * twice)
            else:
                surprise = -level
                level >>= 2
            if change or idle < 15:
                tracked.append((at, width, is_reversed, change, level, 0 if change else idle + 1))
        self._at = bit
        return _moved(image, tracked), tracked

    def wake(self, image: bytes, tracked: list[_Cell]) -> tuple[bytes, list[_Cell]]:
        """Reads the cells that wake. Returns the new image, and all of its cells."""
        woken: list[_Cell] = []
        cells: list[_Cell] = []
        end = width = passed = 0
        is_reversed = False
        while self.flag():
            at = end + self.count()
            if self.flag():
                width = self.take(5) + 1
                is_reversed = width in (16, 24, 32) and self.flag()
            end = at + width
            if not width or end > 8 * len(image):
                raise WireError("Invalid", "")
            zigzag = self.scaled(width // 2, width)
            while passed < len(tracked) and (old := tracked[passed])[0] < end:
                if old[0] + old[1] <= at:
                    cells.append(old)
                passed += 1
            woken.append((at, width, is_reversed, _unzigzag(zigzag), 4 * zigzag.bit_length(), 0))
            cells.append(woken[-1])
        return (_moved(image, woken), cells + tracked[passed:]) if woken else (image, tracked)
