    /// <summary>Rebuilds the plain bytes of one stream's values from its packets: version 1 of the delta format.</summary>
    internal sealed class DeltaStream
    {
        private sealed class Snapshot : Wire_Image
        {
            public int Sequence = -1, Span;
            public uint Name;
        }

        private readonly uint fingerprint;
        private readonly long maxSize;
        private readonly Snapshot[] slots = new Snapshot[64];
        private Snapshot newest, draft = new Snapshot();
        private Wire_Cell[] spare = Array.Empty<Wire_Cell>();

        public DeltaStream(uint fingerprint, long maxSize)
        {
            this.fingerprint = fingerprint;
            this.maxSize = maxSize;
        }

        /// <summary>What <c>Decode</c> made of the last packet.</summary>
        public ReadOnlySpan<byte> Plain => draft.Bytes;

        public byte[] Ack()
        {
            var bytes = new byte[4];
            BinaryPrimitives.WriteUInt32BigEndian(bytes, newest?.Name ?? 0);
            return bytes;
        }

        /// <summary>Returns 0, or why the packet is refused. Nothing is kept until <c>Accept</c>.</summary>
        public ErrorKind Decode(ReadOnlySpan<byte> packet) =>
            packet.Length < 4 ? ErrorKind.BadChecksum : packet[0] >= 0x80 ? Keyframe(packet) : Delta(packet);

        public void Accept()
        {
            if (newest != null && Wire_Codes.Wrap(draft.Sequence - newest.Sequence, 24) <= 0) Array.Clear(slots, 0, slots.Length);
            draft.Trim(2048);
            if (spare.Length > 4L * draft.CellCount + 256) spare = Array.Empty<Wire_Cell>();
            newest = draft;
            draft = slots[newest.Sequence % 64] ?? new Snapshot();
            slots[newest.Sequence % 64] = newest;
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
            var r = new Wire_Codes(packet, 8);
            if (r.Take(32) != fingerprint) return ErrorKind.WrongFingerprint;
            (draft.Sequence, draft.Span) = ((int)r.Take(24), 1);
            if (newest != null && Wire_Codes.Wrap(draft.Sequence - newest.Sequence, 24) <= 0 && r.Take(16) != (newest.Name & 0xFFFF)) return ErrorKind.Stale;
            if (packet.Length - 12 > maxSize) return ErrorKind.Invalid;
            draft.Reset(packet.Length - 12);
            packet.Slice(10, draft.Size).CopyTo(draft.Bytes);
            return 0;
        }

        private ErrorKind Delta(ReadOnlySpan<byte> packet)
        {
            if (newest == null) return ErrorKind.MissingBaseline;
            var r = new Wire_Codes(packet.Slice(0, packet.Length - 2), 8);
            int ahead = Wire_Codes.Wrap(packet[0] - newest.Sequence, 7), distance = (int)r.Scaled(0, 6) + 1;
            draft.Sequence = (newest.Sequence + ahead) & 0xFFFFFF;
            Snapshot baseline = slots[(draft.Sequence - distance) & 63];
            if (baseline?.Sequence != ((draft.Sequence - distance) & 0xFFFFFF)) return ahead > 0 ? ErrorKind.MissingBaseline : ErrorKind.Stale;
            if (!Open(packet, (int)(baseline.Name >> 16), baseline.Name)) return ErrorKind.BadChecksum;
            if (ahead <= 0) return ErrorKind.Stale;
            return baseline.Size < 1 << 28 && Body(ref r, baseline, distance, packet.Length - 2) && r.Left >= 0 ? 0 : ErrorKind.Invalid;
        }

        private bool Body(ref Wire_Codes r, Snapshot baseline, int distance, int contents)
        {
            bool changed = r.Flag();
            draft.Span = changed ? distance : baseline.Span;
            if (changed && r.Flag())
            {
                if (!Splice(ref r, baseline, contents)) return false;
            }
            else
            {
                draft.CopyFrom(baseline);
            }
            if (!changed) return r.IsFinished;
            draft.Track(ref r, distance, baseline.Span);
            if (!draft.Wake(ref r, ref spare) || r.Left < 0 || r.Take((int)(r.Left & 7)) != 0 || r.Left > 8L * draft.Size) return false;
            draft.Fill(ref r, 8L * draft.Size - r.Left, r.Left);
            return true;
        }

        private bool Splice(ref Wire_Codes r, Snapshot baseline, int contents)
        {
            long growth = Wire_Codes.Unzigzag(r.Count()), size = baseline.Size + growth, oldEnd = 8L * baseline.Size;
            if (growth > contents || size < 0 || size > maxSize || size >= 1 << 28) return false;
            draft.Reset((int)size);
            for (long at = 0, shift = 0, length; at < 8 * size; at += length)
            {
                bool copies = r.Flag();
                long count = r.Count();
                length = count == 0 ? 8 * size - at : count;
                if (at + length > 8 * size) return false;
                if (!copies)
                {
                    draft.Fill(ref r, at, length);
                    continue;
                }
                shift = Wire_Codes.Wrap(shift + Wire_Codes.Unzigzag(r.Count()), 32);
                long from = at + shift, to = Math.Min(from + length, oldEnd);
                if (from < 0 || from + count > oldEnd) return false;
                var old = new Wire_Codes(baseline.Bytes, from);
                draft.Fill(ref old, at, to - from);
                for (int i = FirstFrom(baseline.Cells, from); i < baseline.CellCount && baseline.Cells[i].End <= to; i++)
                {
                    Wire_Cell cell = baseline.Cells[i];
                    cell.At = (int)(cell.At - shift);
                    draft.Add(cell);
                }
                // Each cell's miss takes a bit or more, so a short packet cannot make many cells.
                if (draft.CellCount > r.Left) return false;
            }
            return true;
        }

        /// <summary>The index of the first cell that starts at <c>bit</c> or later.</summary>
        private static int FirstFrom(ReadOnlySpan<Wire_Cell> cells, long bit)
        {
            int low = 0, high = cells.Length;
            while (low < high)
            {
                int middle = (low + high) / 2;
                if (cells[middle].At < bit) low = middle + 1;
                else high = middle;
            }
            return low;
        }
    }
