// Answers each line of its input. `driver.rs` describes them.
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Text;
using Wire = Deep.Wire;

static class Driver
{
    delegate T Unpacks<T>(ReadOnlySpan<byte> bytes);
    delegate bool Tries<T>(ReadOnlySpan<byte> bytes, out T value);

    static readonly Dictionary<string, Twins> decoders = new(), receivers = new();

    static Type Find(string name) => typeof(Wire).Assembly.GetType("Deep." + name);

    static string Hex(byte[] bytes) => BitConverter.ToString(bytes).Replace("-", "").ToLowerInvariant();

    static byte[] Bytes(string hex) => Enumerable.Range(0, hex.Length / 2).Select(at => Convert.ToByte(hex.Substring(2 * at, 2), 16)).ToArray();

    static T Bind<T>(MethodInfo method, object target) where T : Delegate => (T)method.CreateDelegate(typeof(T), target);

    static object Call(MethodInfo method, object target, params object[] arguments) =>
        method.Invoke(target, BindingFlags.DoNotWrapExceptions, null, arguments, null);

    // Reflection cannot pass a span.
    public static object Through<T>(MethodInfo unpack, MethodInfo attempt, Twins twins, byte[] bytes)
    {
        bool good = Bind<Tries<T>>(attempt, twins?.Trying)(bytes, out T tried);
        try
        {
            object value = Bind<Unpacks<T>>(unpack, twins?.Throwing)(bytes);
            Array.Fill(bytes, (byte)0xAA);
            if (!good) throw new Exception("TryUnpack refused a good packet");
            return Leaves(tried) == Leaves(value) ? value : throw new Exception("TryUnpack gave another value");
        }
        catch (Deep.WireException) when (good)
        {
            throw new Exception("TryUnpack took a bad packet");
        }
    }

    static object Unpack(MethodInfo unpack, MethodInfo attempt, Twins twins, byte[] bytes) =>
        Call(typeof(Driver).GetMethod("Through").MakeGenericMethod(unpack.ReturnType), null, unpack, attempt, twins, bytes);

    static object Unpack(string type, byte[] bytes) =>
        Unpack(typeof(Wire).GetMethod("Unpack" + type), typeof(Wire).GetMethod("TryUnpack" + type), null, bytes);

    // Two decoders or receivers. One gets each packet by `Unpack`, and the other by `TryUnpack`.
    public sealed class Twins(Type type, params object[] arguments)
    {
        public readonly object Throwing = Activator.CreateInstance(type, arguments), Trying = Activator.CreateInstance(type, arguments);

        public object Unpack(byte[] packet) => Driver.Unpack(type.GetMethod("Unpack"), type.GetMethod("TryUnpack"), this, packet);

        public string Both(Func<object, string> describe)
        {
            string text = describe(Throwing);
            return text == describe(Trying) ? text : throw new Exception("TryUnpack left another state");
        }

        public string Ack() => Both(each => Hex((byte[])Call(type.GetMethod("Ack"), each)));
    }

    static string Pack(object value) =>
        Attempt(() => Hex((byte[])Call(typeof(Wire).GetMethod("Pack", new[] { value.GetType().MakeByRefType() }), null, value)));

    static string Again(object value) => $"{Leaves(value)}= {Pack(value)}";

    static string Attempt(Func<string> action, bool withPath = true)
    {
        try
        {
            return action();
        }
        catch (Deep.WireException error)
        {
            return $"! {error.Kind} {(withPath ? error.Path.Replace('\n', ' ') : "")}";
        }
    }

    static string Leaves(object value) => value switch
    {
        null => "",
        string text => $"'{Hex(Encoding.UTF8.GetBytes(text))} ",
        bool flag => flag ? "1 " : "0 ",
        Enum tag => $"{tag:D} ",
        float number => Leaves((double)number),
        double.NaN => "NaN ",
        double number => number % 1 == 0 && Math.Abs(number) <= 1L << 53 ? $"{(long)number} " : $"#{BitConverter.DoubleToInt64Bits(number):x} ",
        Deep.Wide wide => $"{(new BigInteger(wide.High) << 64) + wide.Low} ",
        IDictionary map => string.Concat(map.Keys.Cast<object>().Select(key => Leaves(key) + Leaves(map[key]))),
        IEnumerable items => string.Concat(items.Cast<object>().Select(Leaves)),
        _ when value.GetType().IsPrimitive => $"{value} ",
        _ => string.Concat(Members(value).Select(field => Leaves(field.GetValue(value)))),
    };

    // Of a union, only `Kind` and the member that it names.
    static IEnumerable<FieldInfo> Members(object value)
    {
        FieldInfo[] fields = value.GetType().GetFields();
        if (value.GetType().GetNestedType("Variant") is not Type tags) return fields;
        string named = Enum.GetName(tags, fields[0].GetValue(value));
        string VariantOf(FieldInfo field) => Enum.GetNames(tags).FirstOrDefault(name => name == field.Name.TrimEnd('_'));
        return fields.Skip(1).Where(field => VariantOf(field) == named).Prepend(fields[0]);
    }

    static object As(string type, object loose)
    {
        object strict = Activator.CreateInstance(Find(type));
        foreach (var field in Find(type).GetFields()) field.SetValue(strict, loose.GetType().GetFields()[Array.IndexOf(Find(type).GetFields(), field)].GetValue(loose));
        return strict;
    }

    static long Allocated(Action action)
    {
        action();
        long before = GC.GetAllocatedBytesForCurrentThread();
        action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static IEnumerable<object> Case(string name)
    {
        var kite = new Deep.Kite { Id = 5, X = 41, Heading = 90, Flags = { Pulling = true } };
        var lists = new Deep.Lists { Names = new[] { "a", "é€🪁" }, Maybe = new byte?[] { 1, null }, Title = "kite" };
        var floats = new Deep.Floats { Velocity = new(1, 2, 3), Wind = 12 };
        Deep.IpAddr Peer(byte last) => new() { Kind = Deep.IpAddr.Variant.V4, V4 = new(new byte[] { 10, 0, 0, last }) };
        var keyed = new Deep.Keyed { Peers = new() { Peer(6), Peer(7) } };
        byte[] buffer = Enumerable.Repeat((byte)0xFF, 99).ToArray(), good = Wire.Pack(floats), turn = Wire.Pack(new Deep.Turn { Rotation = new(0, 0, 0, 1) });
        return name switch
        {
            "ties" => new[] { 0.25f, 0.75f }.Select(value => Pack(new Deep.Tenths { Value = value })),
            "halves" => new[] { (1 + 1 / 2048f, -3f), (1 + 3 / 2048f, 0.25f), (65520f, 0f) }.Select(pair => Pack(new Deep.Halves { Item1 = pair.Item1, Item2 = pair.Item2 })),
            "surrogates" => new[] { "\ud83e", "\ude81a", "\ud83e\ude81" }.Select(value => Pack(new Deep.Chat { Value = value })),
            "allocations" => new Action[]
            {
                () => _ = Wire.PackInto(kite, buffer) + Wire.PackInto(lists, buffer) + Wire.PackInto(floats, buffer),
                () => Wire.UnpackFloats(good),
                () => Wire.PackInto(Wire.UnpackTurn(turn), buffer),
                () => Wire.TryUnpackFloats(good.AsSpan(1), out _),
            }.Select(action => (object)Allocated(action)),
            "hostile-count" => new object[] { Allocated(() => Wire.TryUnpackSnapshot(stackalloc byte[] { 0x80, 0 }, out _)) < 100 },
            "keys" => new object[]
            {
                Wire.UnpackKeyed(Wire.Pack(keyed)).Peers.Contains(Peer(7)),
                Allocated(() => Wire.PackInto(keyed, buffer)),
                Pack(new Deep.Keyed { Users = new(new NeverEqual<Deep.User>()) { [new() { Name = null }] = 1, [new() { Name = "" }] = 2 } }),
            },
            "large" => new object[] { Allocated(() => Wire.TryUnpackLarge(stackalloc byte[] { 1, 1, 0 }, out _)) < 500, Pack(new Deep.Large { Map = new ushort[3] }) },
            "long" => new object[] { Wire.UnpackBlob(Wire.Pack(new Deep.Blob { Value = Enumerable.Repeat((byte)1, 5000).ToArray() })).Value.Sum(item => item) },
            "buffer" => new object[] { Attempt(() => $"{Wire.PackInto(kite, buffer.AsSpan(0, 7))}", false)[2..^1], Wire.PackInto(kite, buffer), Hex(buffer[8..9]) },
            _ => null,
        };
    }

    // A receiver's members, whatever its entities are.
    public sealed class Entities<T>(object receiver) where T : struct
    {
        object Ask(string name, params object[] arguments) => Call(receiver.GetType().GetMethod(name), receiver, arguments);

        string Show(ulong id, object entity) => $"{id}@{(uint?)Ask("TickOf", id)} {Leaves(entity)}";

        string Find(ulong id)
        {
            object[] arguments = { id, null };
            return (bool)Ask("TryGet", arguments) ? Show(id, arguments[1]) : $"none{Ask("TickOf", id)}";
        }

        string Change(Deep.ReplicaChange<T> change) => change.Kind switch
        {
            Deep.ReplicaChangeKind.Added => "+" + Show(change.Id, change.Entity),
            Deep.ReplicaChangeKind.Changed => "~" + Show(change.Id, change.Entity),
            Deep.ReplicaChangeKind.Removed => $"-{change.Id} ",
            _ => throw new Exception("a change is of no kind"),
        };

        public string Describe(string[] words) => words[0] switch
        {
            "find" => Find(ulong.Parse(words[2])),
            "held" => string.Concat(((IEnumerable<ulong>)Ask("Ids")).Select(Find)),
            "absorb" => $"{receiver.GetType().GetProperty("Count").GetValue(receiver)} ",
            _ => Describe(["absorb"]) + string.Concat(((IReadOnlyList<Deep.ReplicaChange<T>>)Ask("Changes")).Select(Change)),
        };
    }

    static string Receive(string[] words)
    {
        var (command, type) = (words[0], words[1]);
        if (command == "receiver")
        {
            Type receiver = Find(type + "Receiver");
            object usual = receiver.GetConstructors().Single().GetParameters().Single().DefaultValue;
            receivers[type] = new Twins(receiver, words.Length > 2 ? int.Parse(words[2]) : usual);
            return "";
        }
        var (twins, entities) = (receivers[type], typeof(Entities<>).MakeGenericType(Find(type)));
        string verdict = command is "find" or "held" ? "" : $"{Attempt(() => $"{twins.Unpack(Bytes(words[2]))} ", false)}{twins.Ack()} ";
        return verdict + twins.Both(each => (string)Call(entities.GetMethod("Describe"), Activator.CreateInstance(entities, each), [words]));
    }

    static string Answer(string[] words)
    {
        if (words[0] is "receiver" or "absorb" or "replica" or "held" or "find") return Receive(words);
        if (words[0] == "memory") return $"{GC.GetTotalMemory(true)}";
        var (command, type, bytes) = (words[0], words[1], Bytes(words.ElementAtOrDefault(2) ?? ""));
        if (command == "case") return string.Join(" ", Case(type));
        if (command == "convert") return Pack(As(words[3], Unpack(type, bytes)));
        if (command == "unpack") return Attempt(() => Again(Unpack(type, bytes)));
        if (command == "restart" || !decoders.ContainsKey(type)) decoders[type] = new Twins(Find(type + "Decoder"));
        Func<object, string> show = command == "feed" ? _ => "" : Leaves;
        return command == "restart" ? "" : Attempt(() => show(decoders[type].Unpack(bytes)), false) + decoders[type].Ack();
    }

    static void Main()
    {
        using var output = new StreamWriter(Console.OpenStandardOutput());
        while (Console.ReadLine() is string line) output.WriteLine(Answer(line.Split(' ')));
    }
}

/// <summary>Lets a dictionary hold keys that pack alike.</summary>
internal sealed class NeverEqual<T> : System.Collections.Generic.IEqualityComparer<T>
{
    public bool Equals(T a, T b) => false;

    public int GetHashCode(T key) => 0;
}
