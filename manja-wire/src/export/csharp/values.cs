    /// <summary>Compares and prints options, tuples and collections by what they hold.</summary>
    internal static class Wire_Values
    {
        /// <summary>For a list, table or text that is no option. <c>null</c> packs as an empty one.</summary>
        public static bool SameItems(IEnumerable a, IEnumerable b) => a == null || b == null ? Items(a ?? b ?? "").Count == 0 : Same(a, b);

        public static bool Same(object a, object b)
        {
            if (a is Any_Tuple tuple) return b != null && Same(Items(tuple), Items((Any_Tuple)b));
            if (b == null || a is string || !(a is IEnumerable items)) return Equals(a, b);
            var others = Items((IEnumerable)b);
            // A table's order means nothing, and its own comparer may go by addresses.
            if (!IsOrdered(a)) return SameInAnyOrder(Items(items), others);
            int at = 0;
            foreach (object item in items)
            {
                if (at == others.Count || !Same(item, others[at++])) return false;
            }
            return at == others.Count;
        }

        /// <summary>The items of a table all differ, so it is enough that each has a match.</summary>
        private static bool SameInAnyOrder(List<object> items, List<object> others)
        {
            var unmatched = new Dictionary<int, List<object>>();
            foreach (object other in others)
            {
                if (!unmatched.TryGetValue(Hash(other), out var alike)) unmatched[Hash(other)] = alike = new List<object>();
                alike.Add(other);
            }
            return items.Count == others.Count
                && items.TrueForAll(item => unmatched.TryGetValue(Hash(item), out var alike) && alike.Exists(other => Same(item, other)));
        }

        public static int Hash(object value)
        {
            if (value is Any_Tuple tuple) return Hash(Items(tuple));
            if (value is string || !(value is IEnumerable items)) return value == null || "".Equals(value) ? 0 : value.GetHashCode();
            int hash = 0, factor = IsOrdered(value) ? 31 : 1;
            foreach (object item in Items(items)) hash = unchecked(factor * hash + Hash(item));
            return hash;
        }

        public static string Show(object value) => value switch
        {
            null => "null",
            string text => "\"" + text + "\"",
            Any_Tuple tuple => "(" + string.Join(", ", Items(tuple).ConvertAll(Show)) + ")",
            IEnumerable items => "[" + string.Join(", ", Items(items).ConvertAll(Show)) + "]",
            _ => Convert.ToString(value, global::System.Globalization.CultureInfo.InvariantCulture),
        };

        private static bool IsOrdered(object items) => items is global::System.Collections.IList || items is global::System.ValueType;

        private static List<object> Items(Any_Tuple tuple)
        {
            var all = new List<object>();
            for (int i = 0; i < tuple.Length; i++) all.Add(tuple[i]);
            return all;
        }

        /// <summary>Those of a map are pairs.</summary>
        private static List<object> Items(IEnumerable items)
        {
            var all = new List<object>();
            if (items is global::System.Collections.IDictionary map)
            {
                for (var entry = map.GetEnumerator(); entry.MoveNext();) all.Add((entry.Key, entry.Value));
            }
            else foreach (object item in items) all.Add(item);
            return all;
        }
    }
