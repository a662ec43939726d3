    /// <summary>Rebuilds the plain bytes of one stream's values from its packets: version 1 of the delta format.</summary>
    internal sealed class DeltaStream
    {
        /// <summary>A run of an image's bits that has changed lately.</summary>
        private struct Cell
        {
            public long At;
            public int Width, Change, Level, Idle;
            public bool Reversed;

            public readonly long End => At + Width;
        }

        /// <summary>Its buffers are used again, so that a warm stream allocates nothing.</summary>
        private sealed class Snapshot
        {
            public int Sequence = -1, Span, Size;
            public uint Name;
            public byte[] Buffer = Array.Empty<byte>();
            public readonly List<Cell> Cells = new List<Cell>();

            public Span<byte> Image => Buffer.AsSpan(0, Size);

            public void Reset(int size)
            {
                if (Buffer.Length < size) Buffer = new byte[size + size / 4];
                Size = size;
                Image.Clear();
                Cells.Clear();
            }

            /// <summary>Gives back what an earlier packet, accepted or not, has needed far beyond this one.</summary>
            public void Trim()
            {
                if (Buffer.Length > 4L * Size + 2048) Array.Resize(ref Buffer, Size);
                TrimCells(Cells);
            }
        }

        private readonly uint fingerprint;
        private readonly long maxSize;
        private readonly Snapshot[] slots = new Snapshot[64];
        private Snapshot newest, draft = new Snapshot();
        private readonly List<Cell> spare = new List<Cell>();

        public DeltaStream(uint fingerprint, long maxSize)
        {
            this.fingerprint = fingerprint;
            this.maxSize = maxSize;
        }

        /// <summary>What <c>Decode</c> made of the last packet.</summary>
        public ReadOnlySpan<byte> Plain => draft.Image;

        public byte[] Ack()
        {
            var bytes = new byte[4];
            BinaryPrimitives.WriteUInt32BigEndian(bytes, newest?.Name ?? 0);
            return bytes;
        }

        /// <summary>Returns 0, or why the packet is refused. Nothing is kept until <c>Accept</c>.</summary>
        public ErrorKind Decode(ReadOnlySpan<byte> packet) =>
            packet.Length < 4 ? ErrorKind.BadChecksum : packet[0] >= 0x80 ? Keyframe(packet) : Delta(packet);

        private static void TrimCells(List<Cell> cells)
        {
            if (cells.Capacity > 4L * cells.Count + 256) cells.Capacity = cells.Count;
        }

        public void Accept()
        {
            if (newest != null && Wrap(draft.Sequence - newest.Sequence, 24) <= 0) Array.Clear(slots, 0, slots.Length);
            draft.Trim();
            TrimCells(spare);
            newest = draft;
            draft = slots[newest.Sequence % 64] ?? new Snapshot();
            slots[newest.Sequence % 64] = newest;
        }

        /// <summary>The number from −2^(width−1) up that equals <c>value</c> modulo 2^width.</summary>
        private static int Wrap(long value, int width) => (int)(value << (64 - width) >> (64 - width));

        private static long Unzigzag(long value) => value >> 1 ^ -(value & 1);

        private static int BitLength(long value) => value == 0 ? 0 : (int)(BitConverter.DoubleToInt64Bits(value) >> 52) - 1022;

        private static int ZigzagLength(long value) => BitLength(value << 1 ^ value >> 63);

        private static long Take(ref WireReader r, int width) => (long)r.Bits("", width);

        private static bool Bit(ref WireReader r) => Take(ref r, 1) == 1;

        private static long Count(ref WireReader r)
        {
            if (!Bit(ref r)) return 0;
            int width = (int)Take(ref r, 5);
            return (1L << width) + Take(ref r, width);
        }

        private static long Scaled(ref WireReader r, int order, int width)
        {
            if (order + 1 >= width) return Take(ref r, width);
            int zeros = 0;
            while (zeros < width - order && !Bit(ref r)) zeros++;
            if (zeros > 0 && zeros < width - order) r.Bit--;
            return Take(ref r, order + zeros);
        }

        private static void Put(Span<byte> image, long at, int width, ulong value)
        {
            while (width > 0)
            {
                int room = 8 - (int)(at & 7), count = Math.Min(width, room), mask = ((1 << count) - 1) << (room - count);
                ref byte target = ref image[(int)(at >> 3)];
                width -= count;
                target = (byte)(target & ~mask | (int)(value >> width & 0xFF) << (room - count) & mask);
                at += count;
            }
        }

        private void Copy(ref WireReader from, long at, long length)
        {
            for (long done = 0; done < length && from.Ok; done += 56)
            {
                int width = (int)Math.Min(length - done, 56);
                Put(draft.Image, at + done, width, from.Bits("", width));
            }
        }

        /// <summary>Verifies the checksum, and names the draft.</summary>
        private bool Open(ReadOnlySpan<byte> packet, int crc, uint name)
        {
            var contents = packet.Slice(0, packet.Length - 2);
            foreach (byte value in contents)
            {
                int top = crc >> 8 ^ value, folded = top ^ top >> 4;
                crc = (crc << 8 ^ folded << 12 ^ folded << 5 ^ folded) & 0xFFFF;
            }
            int at = 0;
            for (; at + 4 <= contents.Length; at += 4) name = Mix(name, BinaryPrimitives.ReadUInt32BigEndian(contents.Slice(at)));
            for (; at < contents.Length; at++) name = Mix(name, contents[at]);
            draft.Name = Mix(name, (uint)at) | 1;
            return (crc ^ 0xFFFF) == BinaryPrimitives.ReadUInt16BigEndian(packet.Slice(at));
        }

        private static uint Mix(uint hash, uint word)
        {
            uint product = unchecked((hash ^ word) * 0x9E3779B1);
            return product << 15 | product >> 17;
        }

        private ErrorKind Keyframe(ReadOnlySpan<byte> packet)
        {
            if (!Open(packet, 0xFFFF, 0)) return ErrorKind.BadChecksum;
            if (packet[0] != 0x81) return ErrorKind.WrongFingerprint;
            if (packet.Length < 12) return ErrorKind.Invalid;
            var r = new WireReader(packet.Slice(1), false);
            if (Take(ref r, 32) != fingerprint) return ErrorKind.WrongFingerprint;
            (draft.Sequence, draft.Span) = ((int)Take(ref r, 24), 1);
            if (newest != null && Wrap(draft.Sequence - newest.Sequence, 24) <= 0 && Take(ref r, 16) != (newest.Name & 0xFFFF)) return ErrorKind.Stale;
            if (packet.Length - 12 > maxSize) return ErrorKind.Invalid;
            draft.Reset(packet.Length - 12);
            packet.Slice(10, draft.Size).CopyTo(draft.Image);
            return 0;
        }

        private ErrorKind Delta(ReadOnlySpan<byte> packet)
        {
            if (newest == null) return ErrorKind.MissingBaseline;
            // The distance is read as if zeros followed the contents.
            var r = new WireReader(default, false);
            r.Flag((ulong)packet[1] << 56 | (packet.Length > 4 ? (ulong)packet[2] << 48 : 0), 0, 64);
            int ahead = Wrap(packet[0] - newest.Sequence, 7), distance = (int)Scaled(ref r, 0, 6) + 1;
            draft.Sequence = (newest.Sequence + ahead) & 0xFFFFFF;
            Snapshot baseline = slots[(draft.Sequence - distance) & 63];
            if (baseline?.Sequence != ((draft.Sequence - distance) & 0xFFFFFF)) return ahead > 0 ? ErrorKind.MissingBaseline : ErrorKind.Stale;
            if (!Open(packet, (int)(baseline.Name >> 16), baseline.Name)) return ErrorKind.BadChecksum;
            if (ahead <= 0) return ErrorKind.Stale;
            r = new WireReader(packet.Slice(1, packet.Length - 3), false);
            Scaled(ref r, 0, 6);
            return baseline.Size < 1 << 28 && Body(ref r, baseline, distance, packet.Length - 2) && r.Ok ? 0 : ErrorKind.Invalid;
        }

        private bool Body(ref WireReader r, Snapshot baseline, int distance, int contents)
        {
            bool changed = Bit(ref r);
            draft.Span = changed ? distance : baseline.Span;
            if (changed && Bit(ref r))
            {
                if (!Splice(ref r, baseline, contents)) return false;
            }
            else
            {
                draft.Reset(baseline.Size);
                baseline.Image.CopyTo(draft.Image);
                draft.Cells.AddRange(baseline.Cells);
            }
            if (!changed) return r.Finish();
            Track(ref r, (256 * distance + baseline.Span / 2) / baseline.Span);
            if (!Wake(ref r) || Take(ref r, (int)(r.Left & 7)) != 0 || r.Left > 8L * draft.Size) return false;
            Copy(ref r, 8L * draft.Size - r.Left, r.Left);
            return true;
        }

        private bool Splice(ref WireReader r, Snapshot baseline, int contents)
        {
            long growth = Unzigzag(Count(ref r)), size = baseline.Size + growth, oldEnd = 8L * baseline.Size;
            if (growth > contents || size < 0 || size > maxSize || size >= 1 << 28) return false;
            draft.Reset((int)size);
            for (long at = 0, shift = 0, length; at < 8 * size; at += length)
            {
                bool copies = Bit(ref r);
                long count = Count(ref r);
                length = count == 0 ? 8 * size - at : count;
                if (at + length > 8 * size) return false;
                if (!copies)
                {
                    Copy(ref r, at, length);
                    continue;
                }
                shift = Wrap(shift + Unzigzag(Count(ref r)), 32);
                long from = at + shift, to = Math.Min(from + length, oldEnd);
                if (from < 0 || from + count > oldEnd) return false;
                var old = new WireReader(baseline.Image, false) { Bit = from };
                Copy(ref old, at, to - from);
                for (int i = FirstFrom(baseline.Cells, from); i < baseline.Cells.Count && baseline.Cells[i].End <= to; i++)
                {
                    Cell cell = baseline.Cells[i];
                    cell.At -= shift;
                    draft.Cells.Add(cell);
                }
                // Each cell's miss takes a bit or more, so a short packet cannot make many cells.
                if (draft.Cells.Count > r.Left) return false;
            }
            return true;
        }

        /// <summary>The index of the first cell that starts at <c>bit</c> or later.</summary>
        private static int FirstFrom(List<Cell> cells, long bit)
        {
            int low = 0, high = cells.Count;
            while (low < high)
            {
                int middle = (low + high) / 2;
                if (cells[middle].At < bit) low = middle + 1;
                else high = middle;
            }
            return low;
        }

        private void Move(Cell cell)
        {
            Use order = cell.Reversed ? Use.LittleEndian : Use.None;
            var r = new WireReader(draft.Image, false) { Bit = cell.At };
            ulong value = unchecked(r.Word("", cell.Width, order) + (ulong)cell.Change);
            Put(draft.Image, cell.At, cell.Width, WireMath.InWireOrder(value, cell.Width, order));
        }

        private void Track(ref WireReader r, long pace)
        {
            int surprise = 0;
            spare.Clear();
            foreach (Cell old in draft.Cells)
            {
                Cell cell = old;
                long miss = Scaled(ref r, Math.Max(0, 8 * cell.Level + 3 * surprise) / 32, cell.Width);
                int length = BitLength(miss);
                cell.Change = Wrap(((cell.Change * pace + 128) >> 8) + Unzigzag(miss), cell.Width);
                Move(cell);
                surprise = 4 * length - cell.Level;
                cell.Level = cell.Level / 4 + 2 * length + Math.Min(ZigzagLength(cell.Change), 2 * length);
                cell.Idle = cell.Change == 0 ? cell.Idle + 1 : 0;
                if (cell.Idle != 16) spare.Add(cell);
            }
        }

        /// <summary>Merges the cells that wake with those that <c>Track</c> has kept.</summary>
        private bool Wake(ref WireReader r)
        {
            Cell cell = default;
            int next = 0;
            draft.Cells.Clear();
            while (Bit(ref r))
            {
                cell.At = cell.End + Count(ref r);
                if (Bit(ref r))
                {
                    cell.Width = (int)Take(ref r, 5) + 1;
                    cell.Reversed = cell.Width >= 16 && cell.Width % 8 == 0 && Bit(ref r);
                }
                if (cell.Width == 0 || cell.End > 8L * draft.Size) return false;
                cell.Change = (int)Unzigzag(Scaled(ref r, cell.Width / 2, cell.Width));
                cell.Level = 4 * ZigzagLength(cell.Change);
                Move(cell);
                for (; next < spare.Count && spare[next].At < cell.End; next++)
                {
                    if (spare[next].End <= cell.At) draft.Cells.Add(spare[next]);
                }
                draft.Cells.Add(cell);
            }
            for (; next < spare.Count; next++) draft.Cells.Add(spare[next]);
            return true;
        }
    }
