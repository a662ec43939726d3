// Times the exported receiver. It reads packets in hex, and prints what `compare/clients/town.rs` describes.
// It uses only .NET Standard 2.1, so that Mono can run it.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using Game;

static class Benchmark
{
    const double Seconds = 5;

    static (EntityReceiver Receiver, int Changes) Replay(byte[][] packets)
    {
        var receiver = new EntityReceiver();
        int changes = 0;
        foreach (byte[] packet in packets)
        {
            receiver.Unpack(packet);
            foreach (var change in receiver.Changes()) changes++;
            GC.KeepAlive(receiver.Ack());
        }
        return (receiver, changes);
    }

    static byte[] FromHex(string line) => Enumerable.Range(0, line.Length / 2).Select(at => Convert.ToByte(line.Substring(2 * at, 2), 16)).ToArray();

    static string Hex(byte[] bytes) => string.Concat(bytes.Select(value => value.ToString("x2")));

    static void Main()
    {
        byte[][] packets = Console.In.ReadToEnd().Split('\n').Select(FromHex).ToArray();
        var times = new List<double>();
        for (var whole = Stopwatch.StartNew(); whole.Elapsed.TotalSeconds < Seconds;)
        {
            var watch = Stopwatch.StartNew();
            Replay(packets);
            times.Add(1e9 * watch.Elapsed.TotalSeconds / packets.Length);
        }
        times.Sort();
        Console.WriteLine(times[times.Count / 10].ToString(CultureInfo.InvariantCulture));

        var (receiver, changes) = Replay(packets);
        Console.WriteLine($"{changes} {Hex(receiver.Ack())}");
        foreach (ulong id in receiver.Ids())
        {
            if (receiver.TryGet(id, out Entity entity)) Console.WriteLine($"{id} {receiver.TickOf(id)} {Hex(Wire.Pack(entity))}");
        }
    }
}
