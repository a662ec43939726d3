// Answers each line of its input. `driver.rs` describes them.
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using Wire = Deep.Wire;

static class Driver
{
    delegate T Unpacks<T>(ReadOnlySpan<byte> bytes);
    delegate bool Tries<T>(ReadOnlySpan<byte> bytes, out T value);

    static readonly Dictionary<string, object> decoders = new();

    static Type Find(string name) => typeof(Wire).Assembly.GetType("Deep." + name);

    static string Hex(byte[] bytes) => Convert.ToHexString(bytes).ToLowerInvariant();

    static object Call(MethodInfo method, object target, params object[] arguments) =>
        method.Invoke(target, BindingFlags.DoNotWrapExceptions, null, arguments, null);

    // Reflection cannot pass a span.
    public static object Through<T>(MethodInfo unpack, MethodInfo attempt, object target, byte[] bytes)
    {
        bool good = attempt?.CreateDelegate<Tries<T>>()(bytes, out _) ?? false;
        try
        {
            object value = unpack.CreateDelegate<Unpacks<T>>(target)(bytes);
            return good || attempt == null ? value : throw new Exception("TryUnpack refused a good packet");
        }
        catch (Deep.WireException) when (good)
        {
            throw new Exception("TryUnpack took a bad packet");
        }
    }

    static object Unpack(string type, byte[] bytes, object decoder = null) => Call(
        typeof(Driver).GetMethod("Through").MakeGenericMethod(Find(type)),
        null,
        decoder?.GetType().GetMethod("Unpack") ?? typeof(Wire).GetMethod("Unpack" + type),
        decoder == null ? typeof(Wire).GetMethod("TryUnpack" + type) : null,
        decoder,
        bytes);

    static string Pack(object value) =>
        Attempt(() => Hex((byte[])Call(typeof(Wire).GetMethod("Pack", new[] { value.GetType().MakeByRefType() }), null, value)));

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
        Deep.Wide wide => $"{new UInt128(wide.High, wide.Low)} ",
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
            "modest-memory" => new object[] { GC.GetTotalMemory(true) < 60_000_000 ? "yes" : "no" },
            "hostile-count" => new object[] { Allocated(() => Wire.TryUnpackSnapshot(stackalloc byte[] { 0x80, 0 }, out _)) < 100 },
            "keys" => new object[]
            {
                Wire.UnpackKeyed(Wire.Pack(keyed)).Peers.Contains(Peer(7)),
                Allocated(() => Wire.PackInto(keyed, buffer)),
                Pack(new Deep.Keyed { Users = new() { [new() { Name = null }] = 1, [new() { Name = "" }] = 2 } }),
            },
            "large" => new object[] { Allocated(() => Wire.TryUnpackLarge(stackalloc byte[] { 1, 1, 0 }, out _)) < 500, Pack(new Deep.Large { Map = new ushort[3] }) },
            "long" => new object[] { Wire.UnpackBlob(Wire.Pack(new Deep.Blob { Value = Enumerable.Repeat((byte)1, 5000).ToArray() })).Value.Sum(item => item) },
            "buffer" => new object[] { Attempt(() => $"{Wire.PackInto(kite, buffer.AsSpan(0, 7))}", false)[2..^1], Wire.PackInto(kite, buffer), Hex(buffer[8..9]) },
            _ => null,
        };
    }

    static string Answer(string[] words)
    {
        var (command, type, bytes) = (words[0], words[1], Convert.FromHexString(words.ElementAtOrDefault(2) ?? ""));
        if (command == "case") return string.Join(" ", Case(type));
        if (command == "convert") return Pack(As(words[3], Unpack(type, bytes)));
        if (command == "unpack") return Attempt(() => $"{Leaves(Unpack(type, bytes))}= {Pack(Unpack(type, bytes))}");
        if (command == "restart" || !decoders.ContainsKey(type)) decoders[type] = Activator.CreateInstance(Find(type + "Decoder"));
        object decoder = decoders[type];
        Func<object, string> show = command == "feed" ? _ => "" : Leaves;
        return command == "restart" ? "" : Attempt(() => show(Unpack(type, bytes, decoder)), false) + Hex((byte[])Call(decoder.GetType().GetMethod("Ack"), decoder));
    }

    static void Main()
    {
        using var output = new StreamWriter(Console.OpenStandardOutput());
        while (Console.ReadLine() is string line) output.WriteLine(Answer(line.Split(' ')));
    }
}
