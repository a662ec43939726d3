// The exported types as a Unity script uses them.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.CompilerServices;
using Deep;
using UnityEngine;
using Input = Deep.Input;

static class Values
{
    static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) Console.WriteLine($"wrong: line {line}");
    }

    static void Prints(object value, string text)
    {
        if (value.ToString() != text) Console.WriteLine($"{value} is not {text}");
    }

    static Kite NewKite() => new() { Id = 5, X = 41.5f, Y = 22.5f, Heading = 90, Tension = 200, Flags = { Pulling = true } };

    static Bag NewBag() => new()
    {
        Weights = new[] { 1.5f, -2 },
        Rows = new[] { new byte[] { 1 }, new byte[] { 2, 3 } },
        Label = "bag",
        Prices = new() { [1] = 0.5, [2] = -2.5 },
        Seen = new() { 1, 2 },
        Spare = (-0.5f, new(1, 2)),
        Total = new Wide { High = 1, Low = 2 },
        Order = { Kind = Order.Variant.Walk, Walk = { Pace = 2.5f } },
    };

    static void AnAliasSettlesAClash()
    {
        var input = new Input { Button = UnityEngine.Input.IsPressed ? Button.Jump : Button.Duck };
        Check(Wire.UnpackInput(Wire.Pack(input)).Button == Button.Jump);
    }

    static void VectorsHaveParts()
    {
        var transform = new Deep.Transform { Scale = new(1, 2), Position = new(3, 4, 5), Rotation = new(6, 7, 8, 9) };
        Check((transform.Scale.X, transform.Scale.Y) == (1, 2));
        Check((transform.Position.X, transform.Position.Y, transform.Position.Z) == (3, 4, 5));
        Check((transform.Rotation.X, transform.Rotation.Y, transform.Rotation.Z, transform.Rotation.W) == (6, 7, 8, 9));
        transform.Position.Y = 10;
        transform.Rotation.W = 11;
        var ((width, height), (x, y, z), (_, _, _, w)) = (transform.Scale, transform.Position, transform.Rotation);
        Check((width, height, x, y, z, w) == (1, 2, 3, 10, 5, 11) && transform.Position[1] == 10);
        Check(transform.Position == new Array3<float>(3, 10, 5) && transform.Position != new Array3<float>(3, 10, 6));
    }

    delegate void Edit(ref Bag bag);

    static bool AreSame(Bag a, Bag b) => a == b && !(a != b) && a.Equals(b) && a.Equals((object)b) && a.GetHashCode() == b.GetHashCode();

    static Bag Edited(Edit edit)
    {
        Bag bag = NewBag();
        edit(ref bag);
        return bag;
    }

    static void StructsCompareByContent()
    {
        Kite kite = NewKite(), other = NewKite();
        Check(kite == other && new HashSet<Kite> { kite }.Contains(other) && ((IEquatable<Kite>)kite).Equals(other));
        other.Flags.Cut = true;
        Check(kite != other && !kite.Equals(other) && !kite.Equals("kite") && !kite.Equals(null));

        Check(AreSame(NewBag(), NewBag()) && AreSame(NewBag(), Wire.UnpackBag(Wire.Pack(NewBag()))));
        // These are one value on the wire.
        Check(AreSame(default, Wire.UnpackBag(Wire.Pack(default(Bag)))));
        Check(AreSame(NewBag(), Edited((ref Bag bag) => bag.Order.Say = "not the variant")));
        // Rust's maps and sets are equal in any order.
        Check(AreSame(NewBag(), Edited((ref Bag bag) => bag.Seen = new() { 2, 1 })));
        Check(AreSame(NewBag(), Edited((ref Bag bag) => bag.Prices = new() { [2] = -2.5, [1] = 0.5 })));
        Edit[] edits =
        {
            (ref Bag bag) => bag.Weights[1] = 3,
            (ref Bag bag) => bag.Weights = new[] { 1.5f },
            (ref Bag bag) => bag.Weights = null,
            (ref Bag bag) => bag.Rows[1][1] = 4,
            (ref Bag bag) => bag.Label = "Bag",
            (ref Bag bag) => bag.Prices[2] = 0,
            (ref Bag bag) => bag.Seen = new() { 1, 3 },
            (ref Bag bag) => bag.Spare = null,
            (ref Bag bag) => bag.Spare = (-0.5f, new(1, 3)),
            (ref Bag bag) => bag.Note = "",
            (ref Bag bag) => bag.Total.High = 0,
            (ref Bag bag) => bag.Order.Walk.Pace = 1,
            (ref Bag bag) => bag.Order.Kind = Order.Variant.Rest,
        };
        foreach (Edit edit in edits) Check(Edited(edit) != NewBag() && !(NewBag() == Edited(edit)) && !NewBag().Equals(Edited(edit)));
    }

    static void TheyPrintAlikeInAnyCulture()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        string bag = NewBag().ToString();
        foreach (string part in new[] { "1.5", "-2.5", "-0.5", "bag", "Pace = 2.5" }) Check(bag.Contains(part));

        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        (culture.NumberFormat.NumberDecimalSeparator, culture.NumberFormat.NegativeSign) = (",", "~");
        CultureInfo.CurrentCulture = culture;
        Prints(-1.5, "~1,5");
        Prints(NewBag(), bag);
        Prints(NewKite(), "Kite { Id = 5, X = 41.5, Y = 22.5, Heading = 90, Tension = 200, Flags = KiteFlags { Pulling = True, Cut = False, Boosting = False } }");
    }

    static void LargeStructsStayValues()
    {
        var original = new Slab();
        original.Heights[4095] = 1;
        Slab copy = original;
        Array4096<ushort> heights = original.Heights;
        original.Heights[4095] = 2;
        copy.Kinds[0] = 3;
        heights[0] = 4;
        Check((copy.Heights[4095], heights[4095], original.Heights[4095]) == (1, 1, 2));
        Check((original.Kinds[0], original.Heights[0], copy.Heights[0]) == (0, 0, 0));
        Check(copy != original && original == Wire.UnpackSlab(Wire.Pack(original)));
        Check(original.GetHashCode() == Wire.UnpackSlab(Wire.Pack(original)).GetHashCode() && original.ToString().StartsWith("Slab {"));

        var filed = new Filed { Values = new() { [1] = original }, Keys = new() { original, copy }, List = new[] { copy } };
        var stacked = new Stacked { Slab = original, Bytes = new Array10000<byte>(new byte[10000]) };
        stacked.Elements[0] = copy;
        original.Heights[4095] = 5;
        Check(Wire.TryUnpackFiled(Wire.Pack(filed), out Filed back) && back == filed && back.Keys.Contains(copy));
        Check(back.Values[1].Heights[4095] == 2);
        Check(Wire.TryUnpackStacked(Wire.Pack(stacked), out Stacked again) && again == stacked);
        Check(again.Slab.Value.Heights[4095] == 2 && again.Elements[0].Kinds[0] == 3);
    }

    static void Main()
    {
        AnAliasSettlesAClash();
        VectorsHaveParts();
        StructsCompareByContent();
        TheyPrintAlikeInAnyCulture();
        LargeStructsStayValues();
        Console.WriteLine("done");
    }
}

namespace UnityEngine
{
    static class Input
    {
        public static bool IsPressed => true;
    }

    class Transform { }
}
