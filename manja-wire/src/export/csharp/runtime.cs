    /// <summary>The kinds of refusal, as in Rust.</summary>
    public enum ErrorKind
    {
        UnexpectedEnd = 1, TrailingBytes, BufferTooSmall, BadMagic, OutOfRange, NotFinite, ReservedBits, UnknownTag,
        TooLong, InvalidUtf8, Invalid, Stale, MissingBaseline, BadChecksum, WrongFingerprint,
    }

    /// <summary>Why a value could not be packed or unpacked.</summary>
    public sealed class WireException : Exception
    {
        public WireException(ErrorKind kind, string path) : base(path + ": " + kind)
        {
            Kind = kind;
            Path = path;
        }

        public ErrorKind Kind { get; }

        /// <summary>The field at fault, as in <c>Packet.kites[3].id</c>.</summary>
        public string Path { get; }
    }

    /// <summary>A 128-bit integer, in two's complement if it is signed.</summary>
    public struct Wide : IEquatable<Wide>
    {
        public ulong High;
        public ulong Low;

        public static bool operator ==(in Wide a, in Wide b) => a.High == b.High && a.Low == b.Low;
        public static bool operator !=(in Wide a, in Wide b) => !(a == b);
        public readonly bool Equals(Wide other) => this == other;
        public override readonly bool Equals(object other) => other is Wide wide && this == wide;
        public override readonly int GetHashCode() => HashCode.Combine(High, Low);
        public override readonly string ToString() => $"0x{High:X16}{Low:X16}";
    }

    // The rest of this part is the same for every protocol. A parameter `at` is the path from the value in hand.
    // Integers come and go as their low 64 bits, so that all arithmetic on them wraps.

    [Flags]
    internal enum Use
    {
        None = 0, SignedBits = 1, Offset = 2, Varint = 4, LittleEndian = 8, Clamp = 16, NonZero = 32, Scalar = 64,
        NonFinite = 128, Wrap = 256, SignedType = 512,
    }

    /// <summary>The first refusal. The path is put together only if it is wanted, since that allocates.</summary>
    internal struct WireFault
    {
        public ErrorKind Kind;
        public string Path;
        public bool Explains;

        public void Note(ErrorKind kind, string at)
        {
            if (Kind != 0) return;
            Kind = kind;
            Path = at;
        }

        public void Within(string at, int index)
        {
            if (Explains) Path = index < 0 ? at + Path : at + "[" + index + "]" + Path;
        }

        /// <summary>Drops the bits that are not known, and unless <c>lenient</c> refuses them.</summary>
        public Wide Known(string at, Wide bits, ulong knownHigh, ulong knownLow, bool lenient)
        {
            if (!lenient && (bits.High & ~knownHigh | bits.Low & ~knownLow) != 0) Note(ErrorKind.ReservedBits, at);
            return new Wide { High = bits.High & knownHigh, Low = bits.Low & knownLow };
        }

        public long Known(string at, long bits, ulong knownHigh, ulong knownLow, bool lenient) =>
            unchecked((long)Known(at, new Wide { Low = (ulong)bits }, knownHigh, knownLow, lenient).Low);

        public WireException ToException(string root) => new WireException(Kind, root + Path);
    }

    internal static class WireMath
    {
        public const MethodImplOptions Inline = MethodImplOptions.AggressiveInlining;

        [MethodImpl(Inline)]
        public static ulong InWireOrder(ulong bits, int width, Use use) =>
            (use & Use.LittleEndian) == 0 ? bits : BinaryPrimitives.ReverseEndianness(bits) >> (64 - width);

        [MethodImpl(Inline)]
        public static bool IsValue(long value, long low, long high, Use use) =>
            unchecked((ulong)(value - low) <= (ulong)(high - low))
            && ((use & Use.NonZero) == 0 || value != 0)
            && ((use & Use.Scalar) == 0 || value >> 11 != 27);

        [MethodImpl(Inline)]
        public static long Saturate(ulong number) => (long)Math.Min(number, long.MaxValue);

        /// <summary>A count or length, cut to ±2^56, which no input holds either.</summary>
        public static long Amount(long governor, long times, long plus)
        {
            long most = (1L << 56) / times;
            return Math.Max(Math.Min(governor, most), -most) * times + plus;
        }

        /// <summary>Beside this a double has no fraction. Mono's <c>Math.Round</c> errs just below one half.</summary>
        private const double Rounder = 6755399441055744.0;

        /// <summary>Ties go to even. It is exact up to 2^51, far beyond any index.</summary>
        [MethodImpl(Inline)]
        public static double Round(double value) => (double)(value + Rounder) - Rounder;

        /// <summary>The same as an integer, for a value that is known to be that small.</summary>
        [MethodImpl(Inline)]
        public static long Index(double value) => BitConverter.DoubleToInt64Bits(value + Rounder) - 0x4338000000000000;

        /// <summary>The nearest float of 16 bits, of which <c>fraction</c> are its fraction: 10 for f16, and 7 for bf16.</summary>
        public static ulong ShortBits(double value, int fraction)
        {
            long bits = BitConverter.DoubleToInt64Bits(value), infinity = 0x7FFF >> fraction << fraction;
            if (double.IsNaN(value)) return (ulong)(infinity | 1L << (fraction - 1));
            int bias = (1 << (14 - fraction)) - 1, exponent = Math.Max((int)(bits >> 52 & 0x7FF) - 1023, 1 - bias);
            double rounded = ((exponent + bias - 1) << fraction) + Round(Math.Abs(value) / PowerOfTwo(exponent - fraction));
            return (bits < 0 ? 0x8000u : 0u) | (ulong)Math.Min(rounded, infinity);
        }

        public static float ShortValue(ulong bits, int fraction)
        {
            int exponent = (int)(bits & 0x7FFF) >> fraction, digits = (int)bits & ((1 << fraction) - 1), bias = (1 << (14 - fraction)) - 1;
            double finite = (exponent > 0 ? digits + (1 << fraction) : digits) * PowerOfTwo(Math.Max(exponent, 1) - bias - fraction);
            float magnitude = exponent <= 2 * bias ? (float)finite : digits == 0 ? float.PositiveInfinity : float.NaN;
            return bits >= 0x8000 ? -magnitude : magnitude;
        }

        public static float RoundShort(double value, int fraction) => ShortValue(ShortBits(value, fraction), fraction);

        private static double PowerOfTwo(int exponent) => BitConverter.Int64BitsToDouble((long)(1023 + exponent) << 52);

        /// <summary>The index of a quaternion's component is the component times this.</summary>
        public static double Scale(int width) => ((1 << (width - 1)) - 1) * 1.4142135623730951;

        /// <summary>The index at <c>omitted</c> is 0. Returns whether they are a rotation.</summary>
        public static bool Rotation(Array4<long> indexes, int omitted, int width, out Array4<float> parts)
        {
            long limit = (1L << (width - 1)) - 1, whole = 2 * limit * limit, rest = whole;
            parts = default;
            for (int i = 0; i < 4; i++)
            {
                rest -= indexes[i] * indexes[i];
                if (Math.Abs(indexes[i]) > limit || rest < 0) return false;
                parts[i] = (float)(indexes[i] / Scale(width));
            }
            parts[omitted] = (float)Math.Sqrt((double)rest / whole);
            return true;
        }

        public static ulong Mirror(ulong bits, int width)
        {
            ulong mirrored = 0;
            for (; width > 0; width--, bits >>= 1) mirrored = mirrored << 1 | bits & 1;
            return mirrored;
        }

        /// <summary>Takes the lower half of an octahedron to the corners of a square, and back.</summary>
        public static (long, long) Fold(long a, long b, long limit) =>
            ((limit - Math.Abs(b)) * (a < 0 ? -1 : 1), (limit - Math.Abs(a)) * (b < 0 ? -1 : 1));
    }

    /// <summary>After the first refusal it still reads, but what it gives means nothing.</summary>
    internal ref struct WireReader
    {
        private ReadOnlySpan<byte> bytes;
        private ulong word;
        private bool inWord;
        public long Bit, End;
        public WireFault Fault;

        public WireReader(ReadOnlySpan<byte> bytes, bool explains)
        {
            this = default;
            this.bytes = bytes;
            End = 8L * bytes.Length;
            Fault.Explains = explains;
        }

        public readonly bool Ok => Fault.Kind == 0;

        public readonly long Left => Ok ? End - Bit : 0;

        [MethodImpl(WireMath.Inline)]
        public bool Check(bool condition, ErrorKind kind, string at)
        {
            if (!condition) Fault.Note(kind, at);
            return condition;
        }

        /// <summary>Adds to the path of a refusal that has just come from a part.</summary>
        public void Within(string at, int index = -1) => Fault.Within(at, index);

        public bool Finish()
        {
            if (Bit != End) Zeros("", -Bit & 7, false);
            return Check(Bit == End, ErrorKind.TrailingBytes, "") && Ok;
        }

        /// <summary>Up to 64 bits that start <c>offset</c> bits on. Above them, and past the end, it may give anything.</summary>
        [MethodImpl(WireMath.Inline)]
        public readonly long Peek(int offset, int width)
        {
            long start = Bit + offset;
            int index = (int)(start >> 3), skipped = (int)start & 7;
            ReadOnlySpan<byte> all = bytes;
            // This is the very test that `Slice` makes, so the JIT makes it once.
            if (skipped > 64 - width || (ulong)(uint)index + 8 > (uint)all.Length) return PeekSlowly(start, width);
            return BinaryPrimitives.ReadInt64BigEndian(all.Slice(index, 8)) << (width == 64 ? 0 : skipped) >> (64 - width);
        }

        private readonly long PeekSlowly(long start, int width)
        {
            if (width > End - start) return 0;
            if (inWord) return unchecked((long)word) << (int)start >> (64 - width);
            int index = (int)(start >> 3), spare = 8 - (int)(start & 7) - width;
            long value = bytes[index];
            for (; spare <= -8; spare += 8) value = value << 8 | bytes[++index];
            return spare >= 0 ? value >> spare : value << -spare | (long)bytes[index + 1] >> (8 + spare);
        }

        [MethodImpl(WireMath.Inline)]
        public ulong Bits(string at, int width)
        {
            if (!Check(width <= End - Bit, ErrorKind.UnexpectedEnd, at) || width == 0) return 0;
            ulong value = unchecked((ulong)Peek(0, width)) & ulong.MaxValue >> (64 - width);
            Bit += width;
            return value;
        }

        public bool Flag(string at) => Bits(at, 1) != 0;

        [MethodImpl(WireMath.Inline)]
        public long Length(string at, int width, Use use) => WireMath.Saturate(Word(at, width, use));

        [MethodImpl(WireMath.Inline)]
        public ulong Word(string at, int width, Use use = Use.None) => WireMath.InWireOrder(Bits(at, width), width, use);

        [MethodImpl(WireMath.Inline)]
        public long Int(string at, int width, long low, long high, Use use = Use.None)
        {
            long value = unchecked((long)((use & Use.Varint) != 0 ? Varint(at, width) : Word(at, width, use)));
            if ((use & Use.Offset) != 0) value = unchecked(value + low);
            if ((use & Use.SignedBits) != 0)
            {
                value = (use & Use.Varint) != 0 ? (value >> 1 & long.MaxValue) ^ -(value & 1) : value << (64 - width) >> (64 - width);
            }
            return Check(WireMath.IsValue(value, low, high, use), ErrorKind.OutOfRange, at) ? value : 0;
        }

        private ulong Varint(string at, int width)
        {
            ulong value = 0;
            for (int shift = 0; ; shift += 7)
            {
                ulong group = Bits(at, 8);
                bool overflows = width - shift <= 7 && group >> (width - shift) != 0;
                if (!Check(!overflows && (group != 0 || shift == 0), ErrorKind.OutOfRange, at)) return 0;
                value |= (group & 0x7F) << shift;
                if (group <= 0x7F) return value;
            }
        }

        /// <summary>All 128 bits, or fewer in a range whose start has the halves <c>top</c> and <c>low</c>.</summary>
        public Wide Int128(string at, int width, long top, long low, long high, Use use = Use.None)
        {
            Wide value;
            if (width == 128)
            {
                ulong first = Word(at, 64, use), second = Word(at, 64, use);
                (value.High, value.Low) = (use & Use.LittleEndian) != 0 ? (second, first) : (first, second);
            }
            else
            {
                value.Low = unchecked((ulong)Int(at, width, low, high, use & ~Use.NonZero));
                value.High = unchecked((ulong)top + (value.Low < (ulong)low ? 1u : 0u));
            }
            Check((use & Use.NonZero) == 0 || (value.High | value.Low) != 0, ErrorKind.OutOfRange, at);
            return value;
        }

        /// <summary><c>fraction</c> is the bits of the fraction: 52, 23, 10 or 7.</summary>
        public double Float(string at, int fraction, double low, double high, Use use)
        {
            double value = fraction == 52 ? BitConverter.Int64BitsToDouble(unchecked((long)Word(at, 64, use)))
                : fraction == 23 ? BitConverter.Int32BitsToSingle(unchecked((int)Word(at, 32, use)))
                : WireMath.ShortValue(Word(at, 16, use), fraction);
            Check(double.IsFinite(value) || (use & Use.NonFinite) != 0, ErrorKind.NotFinite, at);
            Check(!(value < low || value > high), ErrorKind.OutOfRange, at);
            return value;
        }

        [MethodImpl(WireMath.Inline)]
        public double Steps(string at, double mul, double div, int width, long low, long high, Use use) => Int(at, width, low, high, use) / mul * div;

        public Array4<float> Quaternion(string at, int width)
        {
            int omitted = (int)Bits(at, 2);
            Array4<long> indexes = default;
            for (int i = 0; i < 4; i++) indexes[i] = i == omitted ? 0 : Int(at, width, int.MinValue, int.MaxValue, Use.SignedBits);
            Check(WireMath.Rotation(indexes, omitted, width, out var parts), ErrorKind.OutOfRange, at);
            return parts;
        }

        public Array3<float> Direction(string at, int width)
        {
            Check(2 * width <= Left, ErrorKind.UnexpectedEnd, at);
            long limit = (1L << (width - 1)) - 1;
            long a = Int(at, width, -limit, limit, Use.SignedBits), b = Int(at, width, -limit, limit, Use.SignedBits);
            long c = limit - Math.Abs(a) - Math.Abs(b);
            if (c < 0) (a, b) = WireMath.Fold(a, b, limit);
            double length = Math.Sqrt(a * a + b * b + c * c);
            return new Array3<float>((float)(a / length), (float)(b / length), (float)(c / length));
        }

        public void Zeros(string at, long bits, bool lenient)
        {
            Check(bits <= Left, ErrorKind.UnexpectedEnd, at);
            for (; bits > 0 && Ok; bits -= 64) Check(Bits(at, (int)Math.Min(bits, 64)) == 0 || lenient, ErrorKind.ReservedBits, at);
        }

        /// <summary>Each character is a byte.</summary>
        public void Magic(string at, string magic)
        {
            Check(8L * magic.Length <= Left, ErrorKind.UnexpectedEnd, at);
            foreach (char expected in magic) Check(Bits(at, 8) == expected, ErrorKind.BadMagic, at);
        }

        public long Amount(string at, long governor, long times, long plus)
        {
            long amount = WireMath.Amount(governor, times, plus);
            return Check(amount >= 0, ErrorKind.OutOfRange, at) ? amount : 0;
        }

        /// <summary>Checks a count against the limit and the input. <c>least</c> is the fewest bits of an element.</summary>
        [MethodImpl(WireMath.Inline)]
        public long Count(string at, long count, long max, long least)
        {
            Check(count <= max, ErrorKind.TooLong, at);
            return Check(count <= Math.Min(Left / least, int.MaxValue), ErrorKind.UnexpectedEnd, at) && Ok ? count : 0;
        }

        /// <summary>It is −1 if only reading tells. <c>bits</c> is 0, or those of every element.</summary>
        public long CountToEnd(string at, long max, long bits) => bits > 0 && Left % bits < 8 ? Count(at, Left / bits, max, bits) : -1;

        public bool More(string at, int read, long count, long max) =>
            count >= 0 ? read < count : Left >= 8 && Check(read < max, ErrorKind.TooLong, at);

        /// <summary>The bytes before a zero, which are not yet taken. If <c>padded</c>, there are <c>max</c> in all.</summary>
        public long CountToZero(string at, long max, bool padded)
        {
            Check(!padded || 8 * max <= Left, ErrorKind.UnexpectedEnd, at);
            long start = Bit, count = 0;
            while (Ok && !(padded && count == max) && Bits(at, 8) != 0) Check(++count <= max, ErrorKind.TooLong, at);
            Bit = start;
            return Ok ? count : 0;
        }

        /// <summary>How many bytes of <c>count</c> are to be read: all, or none if some are missing.</summary>
        public int Available(string at, long count)
        {
            int there = (int)Math.Min(Left / 8, count);
            if (Ok && !Check(there == count, ErrorKind.UnexpectedEnd, "")) Within(at, there);
            return Ok ? there : 0;
        }

        public byte[] Bytes(string at, long count)
        {
            var result = Available(at, count) == 0 ? Array.Empty<byte>() : new byte[count];
            for (int i = 0; i < result.Length; i++) result[i] = (byte)Bits(at, 8);
            return result;
        }

        /// <summary>RFC 3629: no overlong form, no surrogate, nothing above U+10FFFF.</summary>
        public string Text(string at, long count)
        {
            // The decoder puts U+FFFD for what is wrong, and that does not encode to the same bytes.
            byte[] utf8 = Bytes(at, count);
            string text = Encoding.UTF8.GetString(utf8);
            Check(text.IndexOf('\uFFFD') < 0 || utf8.AsSpan().SequenceEqual(Encoding.UTF8.GetBytes(text)), ErrorKind.InvalidUtf8, at);
            return text;
        }

        /// <summary>Ends the input after some bits, and returns where <c>Leave</c> goes on.</summary>
        public WireReader Enter(string at, long bits)
        {
            WireReader after = this;
            if (Check(bits <= Left, ErrorKind.UnexpectedEnd, at)) after.Bit += bits;
            End = after.Bit;
            return after;
        }

        /// <summary>Takes a flag word, and reads on in its 64 bits.</summary>
        public WireReader EnterWord(string at, int width, Use use, ulong known, bool lenient)
        {
            ulong flags = unchecked((ulong)Fault.Known(at, (long)Word(at, width, use), 0, known, lenient));
            WireReader after = this;
            bytes = default;
            (word, inWord, End) = (flags, true, 64);
            return after;
        }

        /// <summary>Takes a number of an <c>lsb_first</c> struct whose fields begin at <c>start</c>, and reads on in its bits.</summary>
        public WireReader EnterLow(string at, long start, int width, Use use)
        {
            ulong number = 0;
            Check(width <= Left, ErrorKind.UnexpectedEnd, at);
            for (int done = 0; Ok && done < width;)
            {
                int skipped = (int)(Bit + done - start) & 7;
                number |= Recall(Bit + done - skipped, 8) >> skipped << done;
                done += 8 - skipped;
            }
            WireReader after = this;
            if (Ok) after.Bit += width;
            bytes = default;
            (word, inWord, Bit, End) = (WireMath.InWireOrder(number, width, use), true, 64 - width, 64);
            return after;
        }

        /// <summary>One to 64 bits that are known to be there, wherever the cursor is.</summary>
        public readonly ulong Recall(long bit, int width) => unchecked((ulong)PeekSlowly(bit, width)) & ulong.MaxValue >> (64 - width);

        /// <summary>
        /// The sum of the salt and the bytes from bit <c>from</c> to <c>to</c>, in which the bits at <c>hole</c> count as zeros.
        /// A width of 0 is the Internet checksum, of little-endian words if <c>refout</c>. <c>poly</c> and <c>crc</c>, the first value, are shifted to the top of 64 bits.
        /// </summary>
        public readonly ulong Sum(long from, long to, long hole, int holeWidth, string salt, int width, ulong poly, ulong crc, bool refin, bool refout, ulong xorout)
        {
            ulong total = 0;
            for (long index = 0; Ok && index < salt.Length + (to - from) / 8; index++)
            {
                long at = from + 8 * (index - salt.Length);
                ulong unit = at < from ? salt[(int)index] : Recall(at, 8);
                for (long bit = Math.Max(at, hole); at >= from && bit < Math.Min(at + 8, hole + holeWidth); bit++) unit &= ~(0x80ul >> (int)(bit - at));
                total += index % 2 == (refout ? 1 : 0) ? unit << 8 : unit;
                crc ^= (refin ? WireMath.Mirror(unit, 8) : unit) << 56;
                for (int bit = 0; width > 0 && bit < 8; bit++) crc = crc << 1 ^ (crc >> 63) * poly;
            }
            if (width == 0) return total == 0 ? 0xFFFF : 0xFFFE - (total - 1) % 0xFFFF;
            return (refout ? WireMath.Mirror(crc >> (64 - width), width) : crc >> (64 - width)) ^ xorout;
        }

        public void Checksum(string at, ulong sum, long bit, int width, Use use) =>
            Check(!Ok || WireMath.InWireOrder(Recall(bit, width), width, use) == sum, ErrorKind.BadChecksum, at);

        public void Leave(WireReader after)
        {
            after.Fault = Fault;
            this = after;
        }

        /// <summary>Where an extensible type's fields have ended, the next is read from its packed default.</summary>
        public void OrDefault(string packed, long bits)
        {
            if (Bit != End) return;
            bytes = Defaults.GetValue(packed, text => Array.ConvertAll(text.ToCharArray(), unit => (byte)unit));
            (inWord, Bit, End) = (false, 0, bits);
        }

        private static readonly ConditionalWeakTable<string, byte[]> Defaults = new ConditionalWeakTable<string, byte[]>();
    }

    internal delegate bool Writes<T>(ref WireWriter w, in T value);

    /// <summary>Equal keys pack alike. <c>Equals</c> would box them, and compare arrays by their addresses.</summary>
    internal sealed class WireKeys<T> : IEqualityComparer<T>
    {
        [ThreadStatic] private static byte[] first, second;
        [ThreadStatic] private static HashSet<T> seen;
        private readonly Writes<T> write;

        public WireKeys(Writes<T> write) => this.write = write;

        /// <summary>An empty set, which is good until the next call.</summary>
        public HashSet<T> Scratch()
        {
            if (seen?.Comparer != this) seen = new HashSet<T>(this);
            seen.Clear();
            return seen;
        }

        public bool Equals(T a, T b) =>
            Packs(a, ref first, out var left) && Packs(b, ref second, out var right) ? left.SequenceEqual(right) : EqualityComparer<T>.Default.Equals(a, b);

        public int GetHashCode(T key)
        {
            var hash = new HashCode();
            Packs(key, ref first, out var bytes);
            foreach (byte unit in bytes) hash.Add(unit);
            return hash.ToHashCode();
        }

        private bool Packs(T key, ref byte[] buffer, out ReadOnlySpan<byte> bytes)
        {
            for (buffer ??= new byte[64]; ; buffer = new byte[4 * buffer.Length])
            {
                var w = new WireWriter(buffer) { Identifies = true };
                bytes = write(ref w, in key) ? buffer.AsSpan(0, w.Finish("")) : default;
                if (w.Fault.Kind != ErrorKind.BufferTooSmall) return w.Ok;
            }
        }
    }

    /// <summary>It touches no byte past the value's last.</summary>
    internal ref struct WireWriter
    {
        private readonly Span<byte> bytes;
        public long Bit;
        public WireFault Fault;

        /// <summary>Its bytes only tell keys apart, so it takes a variant whose fields were skipped.</summary>
        public bool Identifies;

        /// <summary>1 if what was last written runs to the end of the input.</summary>
        public int Ended;

        public WireWriter(Span<byte> bytes)
        {
            this = default;
            this.bytes = bytes;
            // Most protocols never set it, and the compiler would warn of that.
            Ended = 0;
            Fault.Explains = true;
        }

        public readonly bool Ok => Fault.Kind == 0;

        public static byte[] ToArray<T>(string name, in T value, long maxSize, Writes<T> write)
        {
            for (long size = Math.Min(maxSize, 256); ; size = Math.Min(maxSize, 8 * size))
            {
                var buffer = new byte[size];
                var w = new WireWriter(buffer);
                if (!write(ref w, in value) && w.Fault.Kind == ErrorKind.BufferTooSmall && size < maxSize) continue;
                Array.Resize(ref buffer, w.Finish(name));
                return buffer;
            }
        }

        public int Finish(string name)
        {
            if ((Bit & 7) != 0) Zeros("", -Bit & 7);
            return Ok ? (int)(Bit >> 3) : throw Fault.ToException(name);
        }

        [MethodImpl(WireMath.Inline)]
        public bool Check(bool condition, ErrorKind kind, string at)
        {
            if (!condition) Fault.Note(kind, at);
            return condition;
        }

        /// <summary>Adds to the path of a refusal that has just come from a part.</summary>
        public void Within(string at, int index = -1) => Fault.Within(at, index);

        /// <summary>The low bits of <c>value</c>. The bits around them stay.</summary>
        [MethodImpl(WireMath.Inline)]
        public void Bits(string at, ulong value, int width)
        {
            long start = Bit;
            if ((width == 8 || width == 16 || width == 32 || width == 64) && (start & 7) == 0 && (start + width) >> 3 <= bytes.Length && start >= 0)
            {
                Bit = start + width;
                if (width == 8) bytes[(int)(start >> 3)] = unchecked((byte)value);
                else if (width == 16) BinaryPrimitives.WriteUInt16BigEndian(bytes.Slice((int)(start >> 3), 2), unchecked((ushort)value));
                else if (width == 32) BinaryPrimitives.WriteUInt32BigEndian(bytes.Slice((int)(start >> 3), 4), unchecked((uint)value));
                else BinaryPrimitives.WriteUInt64BigEndian(bytes.Slice((int)(start >> 3), 8), value);
                return;
            }
            AnyBits(at, value, width);
        }

        private void AnyBits(string at, ulong value, int width)
        {
            if (!Check(width <= 8L * bytes.Length - Bit, ErrorKind.BufferTooSmall, at) || !Ok) return;
            while (width > 0)
            {
                int room = 8 - (int)(Bit & 7), count = Math.Min(width, room), mask = ((1 << count) - 1) << (room - count);
                ref byte target = ref bytes[(int)(Bit >> 3)];
                width -= count;
                target = (byte)(target & ~mask | (int)(value >> width & 0xFF) << (room - count) & mask);
                Bit += count;
            }
        }

        [MethodImpl(WireMath.Inline)]
        public void Put(long value, int width) => Bits("", unchecked((ulong)value), width);

        public void Flag(string at, bool value) => Bits(at, value ? 1ul : 0ul, 1);

        [MethodImpl(WireMath.Inline)]
        public void Length(string at, long value, int width, Use use) => Word(at, unchecked((ulong)value), width, use);

        /// <summary>A reader of what has been written.</summary>
        private readonly WireReader Written => new WireReader(bytes, false);

        /// <summary>Replaces bits that have been written. The cursor stays.</summary>
        private void Replace(long bit, ulong value, int width)
        {
            long end = Bit;
            Bit = bit;
            Bits("", value, width);
            Bit = end;
        }

        /// <summary>Reverses the bytes of the bits that were just written.</summary>
        public void ReverseLast(long bits)
        {
            for (long low = Bit - bits, high = Bit - 8; Ok && low < high; low += 8, high -= 8)
            {
                ulong first = Written.Recall(low, 8);
                Replace(low, Written.Recall(high, 8), 8);
                Replace(high, first, 8);
            }
        }

        /// <summary>Moves what was written from bit <c>from</c> on back to bit <c>to</c>, and what lay between them after it.</summary>
        public void MoveLast(long from, long to)
        {
            for (int width; Ok && from < Bit; from += width, to += width)
            {
                width = (int)Math.Min(Bit - from, 64);
                ulong moved = Written.Recall(from, width);
                for (long left = from - to; left > 0; left -= 64)
                {
                    int step = (int)Math.Min(left, 64);
                    Replace(to + left - step + width, Written.Recall(to + left - step, step), step);
                }
                Replace(to, moved, width);
            }
        }

        /// <summary>As <c>WireReader.Sum</c>.</summary>
        public readonly ulong Sum(long from, long to, long hole, int holeWidth, string salt, int width, ulong poly, ulong crc, bool refin, bool refout, ulong xorout) =>
            Ok ? Written.Sum(from, to, hole, holeWidth, salt, width, poly, crc, refin, refout, xorout) : 0;

        public void Checksum(string at, ulong sum, long bit, int width, Use use)
        {
            if (Ok) Replace(bit, WireMath.InWireOrder(sum, width, use), width);
        }

        [MethodImpl(WireMath.Inline)]
        public void Word(string at, ulong value, int width, Use use = Use.None) => Bits(at, WireMath.InWireOrder(value, width, use), width);

        [MethodImpl(WireMath.Inline)]
        public void Int(string at, long value, int width, long low, long high, Use use = Use.None)
        {
            if (!WireMath.IsValue(value, low, high, use)) value = Outside(at, value, low, high, use);
            if ((use & Use.Varint) != 0) Varint(at, (use & Use.SignedBits) != 0 ? value << 1 ^ value >> 63 : value);
            else Word(at, unchecked((ulong)((use & Use.Offset) != 0 ? value - low : value)), width, use);
        }

        private long Outside(string at, long value, long low, long high, Use use)
        {
            bool below = (use & Use.SignedType) != 0 ? value < low : unchecked((ulong)value < (ulong)low);
            Check((use & Use.Clamp) != 0 && !WireMath.IsValue(value, low, high, Use.None), ErrorKind.OutOfRange, at);
            return below ? low : high;
        }

        public void Varint(string at, long value)
        {
            ulong rest = unchecked((ulong)value);
            for (; rest > 0x7F; rest >>= 7) Bits(at, rest | 0x80, 8);
            Bits(at, rest, 8);
        }

        /// <summary>All 128 bits, or fewer in a range whose start has the halves <c>top</c> and <c>low</c>.</summary>
        public void Int128(string at, Wide value, int width, long top, long low, long high, Use use = Use.None)
        {
            Check((use & Use.NonZero) == 0 || (value.High | value.Low) != 0, ErrorKind.OutOfRange, at);
            if (width == 128)
            {
                Word(at, (use & Use.LittleEndian) != 0 ? value.Low : value.High, 64, use);
                Word(at, (use & Use.LittleEndian) != 0 ? value.High : value.Low, 64, use);
                return;
            }
            unchecked
            {
                long upper = (long)value.High, lower = (long)value.Low;
                if (upper - top != (value.Low < (ulong)low ? 1 : 0) || !WireMath.IsValue(lower, low, high, Use.None))
                {
                    bool topBelow = (use & Use.SignedType) != 0 ? upper < top : value.High < (ulong)top;
                    Check((use & Use.Clamp) != 0, ErrorKind.OutOfRange, at);
                    lower = topBelow || upper == top && value.Low < (ulong)low ? low : high;
                }
                Int(at, lower, width, low, high, use & ~Use.NonZero);
            }
        }

        public void Float(string at, double number, int fraction, double low, double high, Use use)
        {
            double value = fraction < 23 ? WireMath.RoundShort(number, fraction) : number, kept = value < low ? low : value > high ? high : value;
            Check(double.IsFinite(value) || (use & Use.NonFinite) != 0, ErrorKind.NotFinite, at);
            Check(!(value < low || value > high) || (use & Use.Clamp) != 0, ErrorKind.OutOfRange, at);
            if (fraction == 52) Word(at, unchecked((ulong)BitConverter.DoubleToInt64Bits(kept)), 64, use);
            else if (fraction == 23) Word(at, unchecked((uint)BitConverter.SingleToInt32Bits((float)kept)), 32, use);
            else Word(at, WireMath.ShortBits(kept, fraction), 16, use);
        }

        /// <summary>A value below <c>openEnd</c> that rounds to one past the last index takes the last.</summary>
        [MethodImpl(WireMath.Inline)]
        public void Steps(string at, double value, double mul, double div, int width, long low, long high, Use use, double openEnd)
        {
            double steps = WireMath.Round(value * mul / div);
            long index = steps >= low && steps <= high ? (long)steps : StepsOutside(at, value, steps, low, high, use, openEnd);
            Word(at, unchecked((ulong)((use & Use.Offset) != 0 ? index - low : index)), width, use);
        }

        private long StepsOutside(string at, double value, double steps, long low, long high, Use use, double openEnd)
        {
            if (!Check(double.IsFinite(value), ErrorKind.NotFinite, at)) return low;
            if ((use & Use.Wrap) != 0 && Math.Abs(steps) <= 1L << 50) return (long)steps;
            Check((use & Use.Clamp) != 0 || steps == high + 1 && value < openEnd, ErrorKind.OutOfRange, at);
            return steps < low ? low : high;
        }

        /// <summary>Returns the length of the components.</summary>
        private double Unit(string at, double x, double y, double z, double w)
        {
            double squares = x * x + y * y + z * z + w * w;
            Check(double.IsFinite(squares), ErrorKind.NotFinite, at);
            Check(squares >= 0.99 && squares <= 1.01, ErrorKind.OutOfRange, at);
            return Math.Sqrt(squares);
        }

        public void Quaternion(string at, Array4<float> parts, int width)
        {
            double length = Unit(at, parts[0], parts[1], parts[2], parts[3]);
            if (!Ok) return;
            int omitted = 0;
            for (int i = 1; i < 4; i++) omitted = Math.Abs(parts[i]) > Math.Abs(parts[omitted]) ? i : omitted;
            bool exact = Encode(parts, omitted, parts[omitted] < 0 ? -length : length, width, out var indexes);
            // Decoding can make another component the largest. Such a value goes back as it came, or it would never settle.
            for (int other = 0; !exact && other < 4; other++)
            {
                exact = Encode(parts, other, 1, width, out var others);
                if (exact) (omitted, indexes) = (other, others);
            }
            Bits(at, (ulong)omitted, 2);
            for (int i = 0; i < 4; i++)
            {
                if (i != omitted) Bits(at, unchecked((ulong)indexes[i]), width);
            }
        }

        /// <summary>Returns whether the indexes decode to exactly the same parts.</summary>
        private static bool Encode(Array4<float> parts, int omitted, double length, int width, out Array4<long> indexes)
        {
            indexes = default;
            for (int i = 0; i < 4; i++) indexes[i] = i == omitted ? 0 : WireMath.Index(parts[i] / length * WireMath.Scale(width));
            bool same = WireMath.Rotation(indexes, omitted, width, out var decoded);
            for (int i = 0; i < 4; i++) same &= decoded[i] == parts[i];
            return same;
        }

        public void Direction(string at, Array3<float> parts, int width)
        {
            double x = parts[0], y = parts[1], z = parts[2], sum = Math.Abs(x) + Math.Abs(y) + Math.Abs(z);
            Unit(at, x, y, z, 0);
            if (!Ok) return;
            long limit = (1L << (width - 1)) - 1, a = WireMath.Index(x / sum * limit), b = WireMath.Index(y / sum * limit);
            if (z < 0) (a, b) = WireMath.Fold(a, b, limit);
            Bits(at, unchecked((ulong)a), width);
            Bits(at, unchecked((ulong)b), width);
        }

        public void Zeros(string at, long bits)
        {
            for (; bits > 0 && Ok; bits -= 64) Bits(at, 0, (int)Math.Min(bits, 64));
        }

        /// <summary>Each character is a byte.</summary>
        public void Magic(string at, string magic)
        {
            foreach (char unit in magic) Bits(at, unit, 8);
        }

        public long Amount(string at, long governor, long times, long plus)
        {
            long amount = WireMath.Amount(governor, times, plus);
            return Check(amount >= 0, ErrorKind.OutOfRange, at) ? amount : 0;
        }

        public void RefuseZero(string at, ReadOnlySpan<byte> source) => Check(source.IndexOf((byte)0) < 0, ErrorKind.Invalid, at);

        public void RefuseZero(string at, string text) => Check(text.AsSpan().IndexOf('\0') < 0, ErrorKind.Invalid, at);

        /// <summary>The length in UTF-8. A lone surrogate has none.</summary>
        public long Measure(string at, string text)
        {
            text ??= "";
            for (int i = 0; i < text.Length; i++) Check(!char.IsSurrogate(text[i]) || char.IsSurrogatePair(text, i++), ErrorKind.InvalidUtf8, at);
            return Ok ? Encoding.UTF8.GetByteCount(text) : 0;
        }

        public void Text(string at, string text)
        {
            for (int i = 0; Ok && i < text?.Length; i++)
            {
                uint code = char.IsSurrogate(text[i]) ? (uint)char.ConvertToUtf32(text, i++) : text[i];
                int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
                Bits(at, more == 0 ? code : 0xFF80u >> more | code >> 6 * more, 8);
                while (more-- > 0) Bits(at, 0x80 | code >> 6 * more & 0x3F, 8);
            }
        }
    }
