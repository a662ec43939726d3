// Frozen. The input has Rust's bytes for this world, a keyframe of a tally, and that type's fingerprint.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Deep;

static class User
{
    static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) Console.WriteLine($"wrong: line {line}");
    }

    static byte[] Bytes(string hex) => Enumerable.Range(0, hex.Length / 2).Select(at => Convert.ToByte(hex.Substring(2 * at, 2), 16)).ToArray();

    static World NewWorld() => new World
    {
        TickCount = 1ul << 60,
        Wide = new Wide { High = 1, Low = 2 },
        Title = "é",
        Events = new Event[]
        {
            new Event { Kind = Event.Variant.Ping },
            new Event { Kind = Event.Variant.Move, Move = new Event.MoveFields { X = -1, Type = 2 } },
            new Event { Kind = Event.Variant.Say, Say = "hi" },
            new Event { Kind = Event.Variant.Hit, Hit = new Event.HitFields { Item1 = 3, Item2 = 4 } },
        },
        Raw = new byte[] { 5 },
        Scores = new Dictionary<byte, short> { [6] = -7 },
        Seen = new HashSet<byte> { 8 },
        Position = new Array3<float>(1, 2, 3),
        Row = new Array40<ushort>(new ushort[40]),
        Host = new Array4<byte>(127, 0, 0, 1),
        Maybe = new ValueTuple<byte?>(null),
        Pair = (9, true),
        Slot = new SlotU8 { Item = 10 },
        Outcome = new Result { Kind = Result.Variant.Ok, Ok = 11 },
        Lights = new Lights { IsLit = true },
        Mode = Mode.HighWind,
    };

    static void Main()
    {
        string[] input = Console.ReadLine().Split(' ');
        byte[] packet = Bytes(input[0]), keyframe = Bytes(input[1]);
        World world = NewWorld();
        Span<byte> buffer = stackalloc byte[Wire.WorldMaxSize];
        Check(Wire.Pack(in world).SequenceEqual(packet) && buffer.Slice(0, Wire.PackInto(world, buffer)).SequenceEqual(packet));
        const ulong fingerprint = Wire.TallyFingerprint;
        Check(fingerprint == ulong.Parse(input[2]));

        Check(Wire.TryUnpackWorld(packet, out World back) && Wire.UnpackWorld(packet).Events[1].Move.X == -1);
        back.Row[39] = 7;
        IReadOnlyList<ushort> row = back.Row;
        Check(row[39] == 7 && back.Row.Length == 40 && back.Position.Count == 3 && back.Position.Sum() == 6);
        ref Lights lights = ref back.Lights;
        Check(lights.IsLit && (byte)back.Mode == 2 && back.Maybe.Value.Item1 == null && back.Pair.Item2);
        Check(Wire.UnpackEvent(Bytes("0900")).Kind == (Event.Variant)9);
        try
        {
            Wire.UnpackTally(new byte[1]);
            Check(false);
        }
        catch (WireException error)
        {
            Check(error.Kind == ErrorKind.UnexpectedEnd && error.Path == "Tally.0");
        }
        Check(new WireException(ErrorKind.Stale, "Tally").Message == "Tally: Stale");

        var decoder = new TallyDecoder();
        Check(decoder.Unpack(keyframe).Value == 258 && !decoder.TryUnpack(new byte[3], out Tally _) && decoder.Ack().Length == 4);

        var spelling = new Spelling
        {
            ToString_ = new Math_ { Value = 1 },
            Deconstruct = new TypeError { Value = 2 },
            AppendTo = new ReturnType { Value = 3 },
            Print = new StringBuilder { Value = 4 },
            Hash = new CultureInfo { Value = 5 },
            Same = new ReplicaChange { Value = 6 },
            View = new ArrayBufferView { Value = 7 },
        };
        Check(Wire.Pack(spelling).SequenceEqual(Bytes("01020304050607")) && Wire.UnpackMath(new byte[] { 1 }).Value == Wire.MathMaxSize);
        Console.WriteLine("done");
    }
}
