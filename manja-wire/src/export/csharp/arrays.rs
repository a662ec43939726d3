//! Arrays as structs, since one of C#'s own would be an allocation.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::comparisons;
use super::types::Types;

/// A longer one is made of two shorter, so that its text stays short.
pub(super) const MOST_FIELDS: u64 = 16;

pub(super) fn structs(Types { arrays, indirect, .. }: Types<'_>) -> Vec<String> {
    let (mut all, mut lengths) = (Vec::new(), arrays.into_inner());
    while let Some(len) = lengths.pop_last() {
        let mut filling = format!("for (int i = 0; i < {len}; i++) this[i] = items[i];");
        let members = if indirect.contains(&len) {
            filling = "elements = items.ToArray();".into();
            on_the_heap(len)
        } else if len > MOST_FIELDS {
            let front = len.next_power_of_two() / 2;
            lengths.extend([front, len - front]);
            halves(front, len - front)
        } else {
            fields(len) + &axes(len)
        };
        let comparisons = comparisons::of_array(len);
        all.push(format!(
            "/// <summary>An array of {len} that is a value.</summary>
public struct Array{len}<T> : IReadOnlyList<T>, IEquatable<Array{len}<T>>
{{
{members}

public Array{len}(ReadOnlySpan<T> items) : this()
{{
if (items.Length != {len}) throw new ArgumentException(\"There must be {len}.\", nameof(items));
{filling}
}}

public readonly int Length => {len};

public readonly int Count => {len};

public readonly IEnumerator<T> GetEnumerator()
{{
for (int i = 0; i < {len}; i++) yield return this[i];
}}

readonly IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

{comparisons}
}}"
        ));
    }
    all.reverse();
    all
}

fn on_the_heap(len: u64) -> String {
    format!(
        "private T[] elements;

/// <summary>Copies share their elements, so setting one copies them all. The constructor sets all at once.</summary>
public T this[int index]
{{
readonly get => (uint)index >= {len} ? throw new IndexOutOfRangeException() : elements == null ? default : elements[index];
set => (elements = elements?.AsSpan().ToArray() ?? new T[{len}])[index] = value;
}}"
    )
}

/// The members of a vector or a quaternion.
fn axes(len: u64) -> String {
    let Some(names) = ["X", "Y", "Z", "W"].get(..len as usize).filter(|_| len > 1) else {
        return String::new();
    };
    let each = |text: fn(usize, &str) -> String| {
        Vec::from_iter(names.iter().enumerate().map(|(at, name)| text(at, name)))
    };
    format!(
        "\n\n{}\n\npublic readonly void Deconstruct({}) => ({}) = ({});",
        each(|at, name| format!(
            "public T {name} {{ readonly get => e{at}; set => e{at} = value; }}"
        ))
        .join("\n"),
        each(|_, name| format!("out T {}", name.to_ascii_lowercase())).join(", "),
        names.join(", ").to_ascii_lowercase(),
        names.join(", "),
    )
}

fn halves(front: u64, back: u64) -> String {
    format!(
        "#pragma warning disable CS0649 // Their indexers set them.
private Array{front}<T> front;
private Array{back}<T> back;
#pragma warning restore CS0649

public T this[int index]
{{
readonly get => index < {front} ? front[index] : back[index - {front}];
set
{{
if (index < {front}) front[index] = value;
else back[index - {front}] = value;
}}
}}"
    )
}

fn fields(len: u64) -> String {
    const BEYOND: &str = "throw new IndexOutOfRangeException()";
    if len == 0 {
        return format!(
            "public readonly T this[int index]\n{{\nget => {BEYOND};\nset => {BEYOND};\n}}"
        );
    }
    let each = |text: &dyn Fn(u64) -> String, joint: &str| {
        (0..len).map(text).collect::<Vec<_>>().join(joint)
    };
    format!(
        "private T {};

public Array{len}({})
{{
{}
}}

public T this[int index]
{{
readonly get => index switch {{ {}, _ => {BEYOND} }};
set
{{
switch (index)
{{
{}
default: {BEYOND};
}}
}}
}}",
        each(&|at| format!("e{at}"), ", "),
        each(&|at| format!("T item{at}"), ", "),
        each(&|at| format!("e{at} = item{at};"), " "),
        each(&|at| format!("{at} => e{at}"), ", "),
        each(&|at| format!("case {at}: e{at} = value; break;"), "\n"),
    )
}
