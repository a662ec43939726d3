    /// <summary>What a packet has done to one entity of a replica.</summary>
    public enum ReplicaChangeKind
    {
        /// <summary>The receiver did not hold it before.</summary>
        Added,
        /// <summary>It has a new value.</summary>
        Changed,
        /// <summary>It has left the store or the view.</summary>
        Removed,
    }

    /// <summary>What a packet has done to one entity of a replica, by its id.</summary>
    public readonly struct ReplicaChange<T> where T : struct
    {
        public readonly ReplicaChangeKind Kind;
        public readonly ulong Id;

        /// <summary>Its new value, or <c>default</c> if it was removed.</summary>
        public readonly T Entity;

        // Mono refuses an argument of 10,000 bytes, so no entity is ever passed by value.
        internal ReplicaChange(ReplicaChangeKind kind, ulong id, in T entity)
        {
            Kind = kind;
            Id = id;
            Entity = entity;
        }
    }

    // Version 1 of the replica format.

    /// <summary>A packet whose header and checksum hold.</summary>
    internal struct Wire_Packet
    {
        public ulong Session;
        public uint Start, Sequence, Tick, Tally, Proof;

        /// <summary>Which of the 32 packets before it were accepted.</summary>
        public uint Earlier;

        /// <summary>It grows as the sequence does, but never wraps or starts again. No packet has 0.</summary>
        public long Position;

        /// <summary>The position of its epoch's first accepted packet.</summary>
        public long EpochPosition;

        /// <summary>The first of its records, which are in order of id.</summary>
        public Wire_Record Records;
    }

    /// <summary>How a packet stands to those accepted before it.</summary>
    internal struct Wire_Admission
    {
        public Wire_Packet Packet, Anchor;

        /// <summary>A packet that takes over also starts an epoch.</summary>
        public bool TakesOver, StartsEpoch;

        /// <summary>How many of the pending packets the anchor has reached.</summary>
        public int Reached;

        public readonly bool IsAnchored => Anchor.Position != 0;
    }

    internal enum Wire_Said { Value, Removal, Keep }

    /// <summary>What one packet said of one entity. Only a value has an image.</summary>
    internal sealed class Wire_Record : Wire_Image
    {
        public ulong Id;

        /// <summary>A newcomer has none until its packet is known to be within the limit.</summary>
        public Wire_Entry Entry;
        public Wire_Said Said;
        public long Position;
        public uint Sequence, Tick;
        public int Span;

        /// <summary>Of a Replace. Any other record has the highest, which replaces nothing.</summary>
        public uint Age;

        /// <summary>The next of its packet, until an anchor has reached that.</summary>
        public Wire_Record Next;

        /// <summary>The entity's record before it, for as long as that may be a baseline.</summary>
        public Wire_Record Previous;

        public bool IsLively(in Wire_Packet anchor) => CellCount > 0 && unchecked(anchor.Sequence - Sequence) < 32;
    }

    /// <summary>An id that is held, or that a packet may still build on.</summary>
    internal class Wire_Entry
    {
        public ulong Id;

        /// <summary>A value or a removal. Without one, the entry is spent.</summary>
        public Wire_Record Latest;
        public bool IsUnconfirmed;

        public bool IsHeld => Latest != null && Latest.Said == Wire_Said.Value;

        public Wire_Record BaselineAt(in Wire_Packet anchor)
        {
            Wire_Record record = Latest;
            while (record != null && record.Position > anchor.Position) record = record.Previous;
            return record != null && record.Said == Wire_Said.Value && record.Position >= anchor.EpochPosition ? record : null;
        }
    }

    /// <summary>Which sender a receiver follows, and which of its packets it has accepted.</summary>
    internal sealed class Wire_Session
    {
        private static readonly uint[] crcTable = CrcTable();

        private readonly uint fingerprint;
        private readonly List<ulong> left = new List<ulong>();
        private Wire_Packet anchor, newest;

        /// <summary>The accepted packets after the anchor, the oldest first.</summary>
        public readonly List<Wire_Packet> Pending = new List<Wire_Packet>(32);

        public Wire_Session(uint fingerprint) => this.fingerprint = fingerprint;

        public byte[] Ack()
        {
            var ack = new byte[12];
            if (newest.Position != 0) WriteAck(ack);
            return ack;
        }

        /// <summary>Checks all but the records, at which it leaves the reader. Returns 0, or why the packet is refused.</summary>
        public ErrorKind Admit(ReadOnlySpan<byte> packet, out Wire_Admission admission, out Wire_Codes r)
        {
            admission = default;
            r = default;
            if (packet.Length < 6) return ErrorKind.BadChecksum;
            ReadOnlySpan<byte> contents = packet.Slice(0, packet.Length - 4);
            uint checksum = BinaryPrimitives.ReadUInt32BigEndian(packet.Slice(contents.Length));
            r = new Wire_Codes(contents, 0);
            return r.Flag() ? Opening(ref r, contents, checksum, ref admission) : Anchored(ref r, contents, checksum, ref admission);
        }

        public void Accept(in Wire_Admission admission)
        {
            if (newest.Position != 0 && newest.Session != admission.Packet.Session) left.Add(newest.Session);
            if (left.Count > 16) left.RemoveAt(0);
            if (admission.StartsEpoch || admission.IsAnchored) anchor = admission.Anchor;
            anchor.Records = null;
            Pending.RemoveRange(0, admission.StartsEpoch ? Pending.Count : admission.Reached);
            Pending.Add(admission.Packet);
            newest = admission.Packet;
        }

        private ErrorKind Opening(ref Wire_Codes r, ReadOnlySpan<byte> contents, uint checksum, ref Wire_Admission admission)
        {
            if (Crc(0, contents) != checksum) return ErrorKind.BadChecksum;
            if (r.Take(7) != 1) return ErrorKind.WrongFingerprint;
            long theirs = r.Take(32);
            ulong session = (ulong)r.Take(32) << 32 | (ulong)r.Take(32);
            uint sequence = (uint)r.Take(32), tick = (uint)r.Take(32), start = unchecked(sequence - (uint)r.Take(9));
            long echo = r.Flag() ? r.Take(32) : -1;
            if (r.Left < 0) return ErrorKind.Invalid;
            if (theirs != fingerprint) return ErrorKind.WrongFingerprint;
            bool isFirst = newest.Position == 0, follows = !isFirst && session == newest.Session && unchecked((int)(sequence - newest.Sequence)) > 0;
            if (!isFirst && !follows && (echo != Echo() || left.Contains(session))) return ErrorKind.Stale;
            admission.TakesOver = !follows;
            admission.StartsEpoch = !follows || start != newest.Start;
            admission.Packet = !admission.StartsEpoch ? AfterNewest(sequence, tick, checksum) : new Wire_Packet
            {
                Session = session, Start = start, Sequence = sequence, Tick = tick, Tally = Mix(checksum), Proof = Mix(Mix(checksum)),
                Position = newest.Position + 1, EpochPosition = newest.Position + 1,
            };
            return 0;
        }

        private ErrorKind Anchored(ref Wire_Codes r, ReadOnlySpan<byte> contents, uint checksum, ref Wire_Admission admission)
        {
            if (newest.Position == 0) return ErrorKind.MissingBaseline;
            uint ahead = (uint)((r.Take(10) - newest.Sequence) & 1023), sequence = unchecked(newest.Sequence + ahead);
            uint distance = (uint)r.Take(r.Flag() ? 9 : 3) + 1, ticks = r.Flag() ? (uint)r.Take(r.Flag() ? 32 : 8) : distance;
            if (ahead < 1 || ahead > 512) return ErrorKind.Stale;
            long position = newest.Position + ahead - distance;
            while (admission.Reached < Pending.Count && Pending[admission.Reached].Position <= position) admission.Reached++;
            admission.Anchor = admission.Reached > 0 ? Pending[admission.Reached - 1] : anchor;
            if (!admission.IsAnchored || admission.Anchor.Position != position) return ErrorKind.MissingBaseline;
            if (Crc(unchecked(admission.Anchor.Proof + sequence), contents) != checksum) return ErrorKind.BadChecksum;
            admission.Packet = AfterNewest(sequence, unchecked(admission.Anchor.Tick + ticks), checksum);
            return 0;
        }

        private Wire_Packet AfterNewest(uint sequence, uint tick, uint checksum)
        {
            uint ahead = unchecked(sequence - newest.Sequence);
            return new Wire_Packet
            {
                Session = newest.Session, Start = newest.Start, Sequence = sequence, Tick = tick,
                Tally = unchecked(newest.Tally + Mix(checksum)), Proof = unchecked(newest.Proof + Mix(Mix(checksum))),
                Earlier = ahead > 32 ? 0 : (newest.Earlier << 1 | 1) << (int)(ahead - 1),
                Position = newest.Position + ahead, EpochPosition = newest.EpochPosition,
            };
        }

        private void WriteAck(Span<byte> ack)
        {
            Span<byte> epoch = stackalloc byte[12];
            BinaryPrimitives.WriteUInt64BigEndian(epoch, newest.Session);
            BinaryPrimitives.WriteUInt32BigEndian(epoch.Slice(8), newest.Start);
            BinaryPrimitives.WriteUInt16BigEndian(ack, (ushort)(newest.Sequence & 0xFFFF));
            BinaryPrimitives.WriteUInt32BigEndian(ack.Slice(2), newest.Earlier);
            BinaryPrimitives.WriteUInt32BigEndian(ack.Slice(6), newest.Tally);
            BinaryPrimitives.WriteUInt16BigEndian(ack.Slice(10), (ushort)(Crc(Crc(0, epoch), ack.Slice(0, 10)) & 0xFFFF));
        }

        private uint Echo()
        {
            Span<byte> ack = stackalloc byte[12];
            WriteAck(ack);
            return Crc(0, ack);
        }

        private static uint[] CrcTable()
        {
            var table = new uint[256];
            for (uint value = 0; value < 256; value++)
            {
                uint crc = value;
                for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1) * 0xEDB88320;
                table[value] = crc;
            }
            return table;
        }

        private static uint Crc(uint seed, ReadOnlySpan<byte> bytes)
        {
            uint crc = ~seed;
            uint[] table = crcTable;
            foreach (byte value in bytes) crc = crc >> 8 ^ table[(crc ^ value) & 0xFF];
            return ~crc;
        }

        private static uint Mix(uint value)
        {
            for (int round = 0; round < 3; round++) value = unchecked((value ^ value >> 16) * 0x9E3779B1);
            return value;
        }
    }

    /// <summary>The entries, in order of id. A hash table would let a sender choose ids that collide.</summary>
    internal sealed class Wire_Roster
    {
        public readonly List<Wire_Entry> Entries = new List<Wire_Entry>();

        /// <summary>Records to use again, so that a warm receiver allocates none.</summary>
        private Wire_Record unused;
        private int unusedCount;

        /// <summary>No more of the entries than this are spent.</summary>
        private int spent;

        public Wire_Entry Find(ulong id)
        {
            int index = FirstFrom(id, Entries.Count);
            return index < Entries.Count && Entries[index].Id == id ? Entries[index] : null;
        }

        /// <summary>Merges from the back, so that the entries before the first newcomer stay where they are.</summary>
        public void Enrol(List<Wire_Entry> newcomers)
        {
            int from = Entries.Count;
            foreach (Wire_Entry entry in newcomers) Entries.Add(entry);
            for (int i = newcomers.Count - 1; i >= 0; i--)
            {
                for (int place = FirstFrom(newcomers[i].Id, from); from > place; from--) Entries[from + i] = Entries[from - 1];
                Entries[from + i] = newcomers[i];
            }
        }

        public Wire_Record NewRecord()
        {
            if (unused == null) return new Wire_Record();
            Wire_Record record = unused;
            (unused, record.Next) = (record.Next, null);
            unusedCount--;
            return record;
        }

        /// <summary>Takes back the record, if there is one, and those before it.</summary>
        public void Release(Wire_Record record)
        {
            while (record != null)
            {
                Wire_Record previous = record.Previous;
                (record.Previous, record.Entry, record.Next) = (null, null, unused);
                unused = record;
                unusedCount++;
                record = previous;
            }
        }

        public void ReleaseBefore(Wire_Record record)
        {
            Release(record.Previous);
            record.Previous = null;
        }

        public void Spend(Wire_Entry entry)
        {
            Release(entry.Latest);
            entry.Latest = null;
            spent++;
        }

        public void Prune()
        {
            Entries.RemoveAll(entry => entry.Latest == null);
            spent = 0;
        }

        /// <summary>Gives back what is far beyond the needs of the entries.</summary>
        public void Trim()
        {
            if (2L * spent > Entries.Count) Prune();
            Trim(Entries);
            while (unusedCount > 8L * Entries.Count + 64) NewRecord();
        }

        public void Trim<TItem>(List<TItem> list)
        {
            if (list.Capacity > 4L * (Entries.Count + list.Count) + 256) list.Capacity = list.Count;
        }

        /// <summary>The index of the first entry before <c>end</c> that has this id or a higher one, or else <c>end</c>.</summary>
        private int FirstFrom(ulong id, int end)
        {
            int low = 0;
            while (low < end)
            {
                int middle = low + (end - low) / 2;
                if (Entries[middle].Id < id) low = middle + 1;
                else end = middle;
            }
            return low;
        }
    }

    /// <summary>Reads the records of one packet after another. It changes no entry.</summary>
    internal sealed class Wire_RecordReader
    {
        private readonly Wire_Roster roster;
        private readonly long maxSize;

        /// <summary>The lively baselines in order of id: at the last anchor, and at that of the packet in hand.</summary>
        private List<Wire_Record> settled = new List<Wire_Record>(), lively;
        private List<Wire_Record> draft = new List<Wire_Record>(), spare = new List<Wire_Record>();
        private Wire_Cell[] spareCells = Array.Empty<Wire_Cell>();

        private Wire_Record last;
        private int nextLively;
        private ulong? lastId;
        private long lastLength;

        public Wire_RecordReader(Wire_Roster roster, long maxSize)
        {
            this.roster = roster;
            this.maxSize = Math.Min(maxSize, (1 << 28) - 1);
        }

        public bool Sweeps { get; private set; }

        /// <summary>Gives the packet its records. Returns whether they keep to the rules.</summary>
        public bool Read(ref Wire_Codes r, ref Wire_Admission admission, List<Wire_Packet> pending)
        {
            FindLively(in admission, pending);
            (last, nextLively, lastId, lastLength, Sweeps) = (null, 0, null, 0, false);
            while (!r.IsFinished)
            {
                if (!ReadRecord(ref r, ref admission)) return false;
            }
            return r.Left >= 0;
        }

        public void Accept(in Wire_Admission admission)
        {
            if (admission.StartsEpoch) settled.Clear();
            else if (admission.IsAnchored && lively == draft) (settled, draft) = (draft, settled);
            draft.Clear();
            spare.Clear();
            roster.Trim(settled);
            roster.Trim(draft);
            roster.Trim(spare);
        }

        /// <summary>A refused packet leaves nothing behind, not even room.</summary>
        public void Refuse()
        {
            draft.Clear();
            spare.Clear();
            (draft.Capacity, spare.Capacity, spareCells, last) = (0, 0, Array.Empty<Wire_Cell>(), null);
        }

        private void FindLively(in Wire_Admission admission, List<Wire_Packet> pending)
        {
            lively = admission.IsAnchored ? settled : draft;
            // Once the sequence has come full circle, a baseline that has long rested can be lively again.
            if (admission.Anchor.Position - admission.Anchor.EpochPosition >= 1L << 32)
            {
                lively = draft;
                foreach (Wire_Entry entry in roster.Entries)
                {
                    Wire_Record baseline = entry.BaselineAt(in admission.Anchor);
                    if (baseline != null && baseline.IsLively(in admission.Anchor)) lively.Add(baseline);
                }
                return;
            }
            for (int i = 0; i < admission.Reached; i++) Merge(pending[i].Records, in admission.Anchor);
        }

        private void Merge(Wire_Record fresh, in Wire_Packet anchor)
        {
            spare.Clear();
            for (int at = 0; at < lively.Count || fresh != null;)
            {
                Wire_Record old = at < lively.Count ? lively[at] : null, next = fresh == null || old != null && old.Id < fresh.Id ? old : fresh;
                if (old != null && old.Id == next.Id) at++;
                if (next == fresh) fresh = fresh.Next;
                if (next.IsLively(in anchor)) spare.Add(next);
            }
            (draft, spare) = (spare, draft);
            lively = draft;
        }

        private bool ReadRecord(ref Wire_Codes r, ref Wire_Admission admission)
        {
            if (r.Flag()) return Update(ref r, ref admission, PassLively(0), false);
            if (r.Flag()) return r.Flag() ? Update(ref r, ref admission, PassLively(0), true) : PassLively(r.Scaled(0, 32)) != null;
            if (r.Flag())
            {
                bool isWhole = r.Flag();
                if (!PassNamed(ref r)) return false;
                if (isWhole) return Whole(ref r, ref admission, uint.MaxValue);
                return admission.IsAnchored && Update(ref r, ref admission, Named(in admission)?.BaselineAt(in admission.Anchor), true);
            }
            if (r.Flag()) return Mention(ref r, ref admission, Wire_Said.Removal);
            if (r.Flag()) return PassNamed(ref r) && Whole(ref r, ref admission, (uint)r.Scaled(0, 32));
            if (r.Flag()) return Mention(ref r, ref admission, Wire_Said.Keep);
            Sweeps = true;
            return r.Flag();
        }

        /// <summary>Steps past so many lively entities and one more, whose baseline it returns if it is there.</summary>
        private Wire_Record PassLively(long skipped)
        {
            if (nextLively + skipped >= lively.Count) return null;
            nextLively += (int)skipped;
            lastId = lively[nextLively].Id;
            return lively[nextLively++];
        }

        /// <summary>Reads an id, and steps past it. Returns whether it fits 64 bits.</summary>
        private bool PassNamed(ref Wire_Codes r)
        {
            if (lastId == ulong.MaxValue) return false;
            ulong id = lastId + 1 ?? 0, group = 32;
            for (int shift = 0; group >= 32; shift += 5)
            {
                group = (ulong)r.Take(6);
                if (shift > 60 || (group & 31) > (ulong.MaxValue - id) >> shift) return false;
                id += (group & 31) << shift;
            }
            while (nextLively < lively.Count && lively[nextLively].Id <= id) nextLively++;
            lastId = id;
            return true;
        }

        /// <summary>The entry of the id that was last stepped past.</summary>
        private Wire_Entry Named(in Wire_Admission admission) => admission.TakesOver ? null : roster.Find(lastId.Value);

        private bool Update(ref Wire_Codes r, ref Wire_Admission admission, Wire_Record baseline, bool wakes)
        {
            if (baseline == null) return false;
            Wire_Record record = Add(ref admission.Packet, baseline.Entry, Wire_Said.Value);
            record.Span = (int)Math.Min(Math.Max(unchecked(record.Tick - baseline.Tick), 1), 4095);
            record.CopyFrom(baseline);
            record.Track(ref r, record.Span, baseline.Span);
            return !wakes || record.Wake(ref r, ref spareCells);
        }

        private bool Whole(ref Wire_Codes r, ref Wire_Admission admission, uint age)
        {
            if (r.Flag()) lastLength = r.Scaled(7, 32);
            if (lastLength > 8 * maxSize || lastLength > r.Left) return false;
            Wire_Record record = Add(ref admission.Packet, Named(in admission), Wire_Said.Value);
            record.Age = age;
            record.Reset((int)((lastLength + 7) / 8));
            record.Fill(ref r, 0, lastLength);
            return true;
        }

        /// <summary>Reads a Remove or a Keep, which do nothing unless the entity is held.</summary>
        private bool Mention(ref Wire_Codes r, ref Wire_Admission admission, Wire_Said said)
        {
            if (!PassNamed(ref r)) return false;
            Wire_Entry entry = Named(in admission);
            if (entry != null && entry.IsHeld) Add(ref admission.Packet, entry, said).Reset(0);
            return true;
        }

        private Wire_Record Add(ref Wire_Packet packet, Wire_Entry entry, Wire_Said said)
        {
            Wire_Record record = roster.NewRecord();
            (record.Id, record.Entry, record.Said, record.Span, record.Age) = (lastId.Value, entry, said, 1, uint.MaxValue);
            (record.Position, record.Sequence, record.Tick) = (packet.Position, packet.Sequence, packet.Tick);
            if (last == null) packet.Records = record;
            else last.Next = record;
            return last = record;
        }
    }

    /// <summary>A copy of the entities in one sender's view, which its packets keep fresh. It lists the last packet's changes.</summary>
    internal sealed class Wire_Replica<T> : IReadOnlyList<ReplicaChange<T>> where T : struct
    {
        public delegate bool TryUnpacker(ReadOnlySpan<byte> bytes, out T entity);

        public delegate T Unpacker(ReadOnlySpan<byte> bytes);

        private sealed class Holding : Wire_Entry
        {
            /// <summary>The draft is what the packet in hand says, until all of that has been checked.</summary>
            public T Entity, Draft;
        }

        private struct Report
        {
            public ReplicaChangeKind Kind;
            public Holding Holding;
        }

        private static readonly T none = default;

        private readonly Wire_Session session;
        private readonly Wire_Roster roster = new Wire_Roster();
        private readonly Wire_RecordReader reader;
        private readonly List<Wire_Entry> newcomers = new List<Wire_Entry>();
        private readonly List<Report> reports = new List<Report>();
        private readonly string root;
        private readonly TryUnpacker tryUnpackPlain;
        private readonly Unpacker unpackPlain;
        private readonly int limit;
        private int unconfirmed;

        public Wire_Replica(string root, uint fingerprint, long maxSize, TryUnpacker tryUnpackPlain, Unpacker unpackPlain, int limit)
        {
            if (limit < 0) throw new global::System.ArgumentOutOfRangeException(nameof(limit));
            session = new Wire_Session(fingerprint);
            reader = new Wire_RecordReader(roster, maxSize);
            (this.root, this.tryUnpackPlain, this.unpackPlain, this.limit) = (root, tryUnpackPlain, unpackPlain, limit);
        }

        public int Held { get; private set; }

        public int Count => reports.Count;

        public ReplicaChange<T> this[int index]
        {
            get
            {
                Report report = reports[index];
                return new ReplicaChange<T>(report.Kind, report.Holding.Id, in report.Kind == ReplicaChangeKind.Removed ? ref none : ref report.Holding.Entity);
            }
        }

        public IEnumerator<ReplicaChange<T>> GetEnumerator()
        {
            for (int i = 0; i < Count; i++) yield return this[i];
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public IEnumerable<ulong> Ids()
        {
            foreach (Wire_Entry entry in roster.Entries)
            {
                if (entry.IsHeld) yield return entry.Id;
            }
        }

        public bool TryGet(ulong id, out T entity)
        {
            Holding holding = FindHeld(id);
            entity = holding == null ? default : holding.Entity;
            return holding != null;
        }

        public uint? TickOf(ulong id) => FindHeld(id)?.Latest.Tick;

        public byte[] Ack() => session.Ack();

        public bool TryUnpack(ReadOnlySpan<byte> packet, out uint tick) => Receive(packet, out tick, out _) == 0;

        public uint Unpack(ReadOnlySpan<byte> packet)
        {
            ErrorKind refusal = Receive(packet, out uint tick, out Wire_Record unreadable);
            // This throws the exception that names the field.
            if (unreadable != null) unpackPlain(unreadable.Bytes);
            return refusal == 0 ? tick : throw new WireException(refusal, root);
        }

        private Holding FindHeld(ulong id) => roster.Find(id) is Holding holding && holding.IsHeld ? holding : null;

        /// <summary>Returns 0, or why the packet is refused.</summary>
        private ErrorKind Receive(ReadOnlySpan<byte> packet, out uint tick, out Wire_Record unreadable)
        {
            (tick, unreadable) = (0, null);
            ErrorKind refusal = session.Admit(packet, out Wire_Admission admission, out Wire_Codes r);
            if (refusal != 0) return refusal;
            if (!reader.Read(ref r, ref admission, session.Pending)) return Refuse(in admission, ErrorKind.Invalid);
            CountAfter(in admission, out long unswept, out long swept);
            if (swept > limit) return Refuse(in admission, ErrorKind.TooLong);
            unreadable = Draft(admission.Packet.Records);
            if (unreadable != null) return Refuse(in admission, ErrorKind.Invalid);
            Accept(ref admission, reader.Sweeps || unswept > limit);
            tick = admission.Packet.Tick;
            return 0;
        }

        /// <summary>How many entities would be held after the packet, without a sweep and with one.</summary>
        private void CountAfter(in Wire_Admission admission, out long unswept, out long swept)
        {
            unswept = admission.TakesOver ? 0 : Held;
            long unnamed = admission.StartsEpoch ? unswept : unconfirmed;
            for (Wire_Record record = admission.Packet.Records; record != null; record = record.Next)
            {
                bool isHeld = record.Entry != null && record.Entry.IsHeld;
                unswept += !isHeld ? 1 : record.Said == Wire_Said.Removal ? -1 : 0;
                if (isHeld && (admission.StartsEpoch || record.Entry.IsUnconfirmed)) unnamed--;
            }
            swept = unswept - unnamed;
        }

        /// <summary>Unpacks each value. Returns the first record that a plain unpack refuses, if any.</summary>
        private Wire_Record Draft(Wire_Record record)
        {
            for (; record != null; record = record.Next)
            {
                if (record.Said != Wire_Said.Value) continue;
                if (record.Entry == null) newcomers.Add(record.Entry = new Holding { Id = record.Id });
                if (!tryUnpackPlain(record.Bytes, out ((Holding)record.Entry).Draft)) return record;
            }
            return null;
        }

        /// <summary>The records are not used again, since the packet may have made them large.</summary>
        private ErrorKind Refuse(in Wire_Admission admission, ErrorKind refusal)
        {
            for (Wire_Record record = admission.Packet.Records; record != null; record = record.Next)
            {
                if (record.Entry is Holding holding) holding.Draft = default;
            }
            reader.Refuse();
            newcomers.Clear();
            newcomers.Capacity = 0;
            return refusal;
        }

        private void Accept(ref Wire_Admission admission, bool sweeps)
        {
            reports.Clear();
            int settled = admission.StartsEpoch ? session.Pending.Count : admission.Reached;
            for (int i = 0; i < settled; i++) Settle(session.Pending[i].Records);
            if (admission.StartsEpoch) StartEpoch();
            if (admission.TakesOver) Sweep();
            for (ref Wire_Record link = ref admission.Packet.Records; link != null;)
            {
                Wire_Record record = link;
                Apply(record, (Holding)record.Entry);
                // A Keep changes no baseline, so it leaves its packet.
                if (record.Said != Wire_Said.Keep) link = ref record.Next;
                else link = record.Next;
            }
            roster.Enrol(newcomers);
            newcomers.Clear();
            if (sweeps && unconfirmed > 0) Sweep();
            session.Accept(in admission);
            roster.Trim();
            roster.Trim(newcomers);
            roster.Trim(reports);
            reader.Accept(in admission);
        }

        /// <summary>Lets go of what no packet can build on, once an anchor has reached these records.</summary>
        private void Settle(Wire_Record record)
        {
            for (Wire_Record next; record != null; record = next)
            {
                (next, record.Next) = (record.Next, null);
                if (record.Said == Wire_Said.Removal && record.Entry.Latest == record) roster.Spend(record.Entry);
                else roster.ReleaseBefore(record);
            }
        }

        private void StartEpoch()
        {
            foreach (Wire_Entry entry in roster.Entries) entry.IsUnconfirmed = entry.IsHeld;
            unconfirmed = Held;
        }

        private void Apply(Wire_Record record, Holding holding)
        {
            if (holding.IsUnconfirmed) unconfirmed--;
            holding.IsUnconfirmed = false;
            if (record.Said == Wire_Said.Keep) return;
            Wire_Record old = holding.IsHeld ? holding.Latest : null;
            bool leaves = old != null && (record.Said == Wire_Said.Removal || record.Age < unchecked(record.Sequence - old.Sequence));
            if (leaves) Note(ReplicaChangeKind.Removed, holding);
            if (record.Said == Wire_Said.Value && (old == null || leaves)) Note(ReplicaChangeKind.Added, holding);
            else if (!leaves && !old.Bytes.SequenceEqual(record.Bytes)) Note(ReplicaChangeKind.Changed, holding);
            record.Trim(256);
            (record.Previous, holding.Latest) = (holding.Latest, record);
            holding.Entity = holding.Draft;
            holding.Draft = default;
        }

        private void Sweep()
        {
            foreach (Wire_Entry entry in roster.Entries)
            {
                if (!entry.IsUnconfirmed) continue;
                Note(ReplicaChangeKind.Removed, (Holding)entry);
                roster.Spend(entry);
            }
            unconfirmed = 0;
            roster.Prune();
        }

        private void Note(ReplicaChangeKind kind, Holding holding)
        {
            reports.Add(new Report { Kind = kind, Holding = holding });
            Held += kind == ReplicaChangeKind.Added ? 1 : kind == ReplicaChangeKind.Removed ? -1 : 0;
        }
    }
