    // The codes and cells of the delta format, which replicas use too. No user's type is spelled like `Wire_Cell`.

    /// <summary>It reads zeros past the end, where <c>Left</c> is negative.</summary>
    internal ref struct Wire_Codes
    {
        private readonly ReadOnlySpan<byte> bytes;
        private long bit;

        public Wire_Codes(ReadOnlySpan<byte> bytes, long start)
        {
            this.bytes = bytes;
            bit = start;
        }

        public readonly long Left => 8L * bytes.Length - bit;

        /// <summary>Whether only the zeros that fill the last byte are left, or less than nothing.</summary>
        public readonly bool IsFinished => Left < 8 && Peek() == 0;

        /// <summary>The number from −2^(width−1) up that equals <c>value</c> modulo 2^width.</summary>
        public static int Wrap(long value, int width) => (int)(value << (64 - width) >> (64 - width));

        public static long Unzigzag(long value) => value >> 1 ^ -(value & 1);

        /// <summary>Of a number below 2^53.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int BitLength(long value) => (int)(BitConverter.DoubleToInt64Bits(2 * value + 1) >> 52) - 1023;

        public static int ZigzagLength(long value) => BitLength(value << 1 ^ value >> 63);

        /// <summary>The next 57 bits or more, from the top.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private readonly ulong Peek() =>
            (Left >= 64 ? BinaryPrimitives.ReadUInt64BigEndian(bytes.Slice((int)(bit >> 3))) : LastBytes()) << (int)(bit & 7);

        private readonly ulong LastBytes()
        {
            ulong word = 0;
            for (long at = bit >> 3, shift = 56; at < bytes.Length && shift >= 0; at++, shift -= 8) word |= (ulong)bytes[(int)at] << (int)shift;
            return word;
        }

        /// <summary>Up to 56 bits.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public long Take(int width)
        {
            ulong word = Peek();
            bit += width;
            return (long)(word >> 1 >> (63 - width));
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Flag()
        {
            long at = bit++;
            return at >> 3 < bytes.Length && (bytes[(int)(at >> 3)] & 0x80 >> (int)(at & 7)) != 0;
        }

        public long Count()
        {
            if (!Flag()) return 0;
            int width = (int)Take(5);
            return (1L << width) + Take(width);
        }

        public long Scaled(int order, int width)
        {
            if (order + 1 >= width) return Take(width);
            int zeros = Math.Min(32 - BitLength((long)(Peek() >> 32)), width - order);
            bit += Math.Max(zeros, 1);
            return Take(order + zeros);
        }
    }

    /// <summary>A run of an image's bits that has changed lately.</summary>
    internal struct Wire_Cell
    {
        public int At, Change;
        public byte Width, Level, Idle;
        public bool Reversed;

        public readonly int End => At + Width;
    }

    /// <summary>A value's plain bytes, and their cells. Its buffers are used again, so that a warm stream allocates nothing.</summary>
    internal class Wire_Image
    {
        /// <summary>Zeros follow the bytes, so that any cell can be moved within one word.</summary>
        private const int Padding = 8;

        private byte[] buffer = Array.Empty<byte>();
        private Wire_Cell[] cells = Array.Empty<Wire_Cell>();

        public int Size { get; private set; }

        public int CellCount { get; private set; }

        public Span<byte> Bytes => new Span<byte>(buffer, 0, Size);

        public ReadOnlySpan<Wire_Cell> Cells => new ReadOnlySpan<Wire_Cell>(cells, 0, CellCount);

        /// <summary>Makes it zeros, with no cells.</summary>
        public void Reset(int size)
        {
            if (buffer.Length - Padding < size) buffer = new byte[Math.Min(size + size / 4L + 2 * Padding, int.MaxValue)];
            else Array.Clear(buffer, 0, size + Padding);
            Size = size;
            CellCount = 0;
        }

        public void CopyFrom(Wire_Image other)
        {
            Reset(other.Size);
            other.Bytes.CopyTo(buffer);
            if (cells.Length < other.CellCount) cells = new Wire_Cell[other.CellCount + other.CellCount / 4 + 4];
            other.Cells.CopyTo(cells);
            CellCount = other.CellCount;
        }

        /// <summary>Gives back the room that is far beyond its needs, and <c>slack</c> bytes more.</summary>
        public void Trim(int slack)
        {
            if (buffer.Length > 4L * Size + slack) Array.Resize(ref buffer, Size + Padding);
            if (cells.Length > 4L * CellCount + slack / 8) Array.Resize(ref cells, CellCount);
        }

        public void Add(Wire_Cell cell)
        {
            if (CellCount == cells.Length) Array.Resize(ref cells, 2 * CellCount + 4);
            cells[CellCount++] = cell;
        }

        /// <summary>Copies bits from the reader.</summary>
        public void Fill(ref Wire_Codes from, long at, long length)
        {
            for (long done = 0; done < length; done += 56)
            {
                int width = (int)Math.Min(length - done, 56);
                Put(at + done, width, (ulong)from.Take(width));
            }
        }

        /// <summary>Reads a miss for each cell, and moves it. It drops those that have come to rest.</summary>
        public void Track(ref Wire_Codes r, int distance, int span)
        {
            long pace = (256 * distance + span / 2) / span;
            int surprise = 0, tracked = 0;
            for (int i = 0; i < CellCount; i++)
            {
                ref Wire_Cell cell = ref cells[i];
                long miss = r.Scaled(Math.Max(0, 8 * cell.Level + 3 * surprise) >> 5, cell.Width);
                int length = Wire_Codes.BitLength(miss);
                cell.Change = Wire_Codes.Wrap(((cell.Change * pace + 128) >> 8) + Wire_Codes.Unzigzag(miss), cell.Width);
                surprise = 4 * length - cell.Level;
                cell.Level = (byte)(cell.Level / 4 + 2 * length + Math.Min(Wire_Codes.ZigzagLength(cell.Change), 2 * length));
                cell.Idle = (byte)(cell.Change == 0 ? cell.Idle + 1 : 0);
                if (cell.Change != 0) Move(in cell);
                if (cell.Idle != 16 && tracked++ != i) cells[tracked - 1] = cell;
            }
            CellCount = tracked;
        }

        /// <summary>Reads the cells that wake, and moves them. Returns whether they keep to the rules.</summary>
        public bool Wake(ref Wire_Codes r, ref Wire_Cell[] spare)
        {
            if (!r.Flag()) return true;
            if (spare.Length < CellCount || spare.Length > 4L * CellCount + 256) spare = new Wire_Cell[2 * CellCount + 4];
            Cells.CopyTo(spare);
            int next = 0, tracked = CellCount;
            CellCount = 0;
            Wire_Cell cell = default;
            do
            {
                long at = cell.End + r.Count();
                if (r.Flag())
                {
                    cell.Width = (byte)(r.Take(5) + 1);
                    cell.Reversed = cell.Width >= 16 && cell.Width % 8 == 0 && r.Flag();
                }
                if (cell.Width == 0 || at + cell.Width > 8L * Size) return false;
                cell.At = (int)at;
                cell.Change = (int)Wire_Codes.Unzigzag(r.Scaled(cell.Width / 2, cell.Width));
                cell.Level = (byte)(4 * Wire_Codes.ZigzagLength(cell.Change));
                Move(in cell);
                for (; next < tracked && spare[next].At < cell.End; next++)
                {
                    if (spare[next].End <= cell.At) Add(spare[next]);
                }
                Add(cell);
            }
            while (r.Flag());
            for (; next < tracked; next++) Add(spare[next]);
            return true;
        }

        private void Move(in Wire_Cell cell)
        {
            ulong word = BinaryPrimitives.ReadUInt64BigEndian(new ReadOnlySpan<byte>(buffer, cell.At >> 3, 8)) << (cell.At & 7);
            ulong value = unchecked((cell.Reversed ? BinaryPrimitives.ReverseEndianness(word) : word >> (64 - cell.Width)) + (ulong)cell.Change);
            Put(cell.At, cell.Width, cell.Reversed ? BinaryPrimitives.ReverseEndianness(value) >> (64 - cell.Width) : value);
        }

        /// <summary>Puts the low bits of <c>value</c>, which are 1 to 56.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void Put(long at, int width, ulong value)
        {
            var word = new Span<byte>(buffer, (int)(at >> 3), 8);
            int shift = 64 - width - (int)(at & 7);
            ulong mask = ((1ul << width) - 1) << shift;
            BinaryPrimitives.WriteUInt64BigEndian(word, BinaryPrimitives.ReadUInt64BigEndian(word) & ~mask | value << shift & mask);
        }
    }
