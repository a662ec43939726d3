//! `zero_terminated` and `padded`. The layout has made sure that the elements are plain bytes.

use super::growth::{Storage, from_byte, grow};
use super::reserved::{put_zeros, take_zeros};
use crate::bits::{Form, Marked, Outcome, Report, Silent, Sink, Source, Stop, WordSink};
use crate::error::Cause;
use crate::layout::{self, Ending, List};

/// The bytes that are reserved at first, where the end cannot be seen ahead.
const FIRST: usize = 256;

/// The bytes come in two runs.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write<T, F: Form<T>, S: Sink>(
    list: &List,
    first: &[T],
    second: &[T],
    sink: &mut S,
) -> Outcome {
    let len = first.len() + second.len();
    list.write_len(len, sink)?;
    if holds_zero::<T, F>(first) || holds_zero::<T, F>(second) {
        return Err(sink.report().refuse(
            sink.position(),
            Cause::Invalid("it holds a zero byte, which would end it early"),
        ));
    }
    let mark = sink.open(if list.is_text() { Marked::Text } else { Marked::FixedElements(8) });
    sink.write_all::<T, F>(first)?;
    if !second.is_empty() {
        sink.write_all::<T, F>(second)?;
    }
    sink.close(mark);
    let (zeros, _) = list.zeros_after(len);
    match sink.room(layout::bytes(zeros)) {
        Some(room) => room.map(|room| room.fill(0)),
        None => put_zeros(zeros, sink),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn holds_zero<T, F: Form<T>>(items: &[T]) -> bool {
    // With no early exit, this goes many bytes at a time.
    items.iter().fold(false, |found, item| {
        let mut byte = WordSink { word: 0, position: 0, report: Silent };
        found | (F::write(item, &mut byte).is_ok() && byte.word == 0)
    })
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn read<L: Storage, F: Form<L::Item>, S: Source>(
    list: &List,
    source: &mut S,
) -> Outcome<L> {
    if !S::Report::DETAILED
        && let Some(rest) = source.peek()
    {
        let (len, taken) = measure(list, rest).ok_or(Stop)?;
        return Ok(L::copied(&source.take_bytes(taken).ok_or(Stop)?[..len], from_byte::<_, F>));
    }
    let (mut items, mut reserved) = (L::with_capacity(0), 0);
    let len = list.scan(source, |index, byte| {
        if index == reserved {
            reserved = grow(&mut items, index, FIRST, list.max_len);
        }
        items.push(from_byte::<_, F>(byte));
    })?;
    let (zeros, lenient) = list.zeros_after(len);
    take_zeros(zeros.saturating_sub(8), lenient, source)?;
    Ok(items)
}

/// The length of the list at the start of `rest`, and the bytes that it takes, if it is sound.
#[cfg_attr(not(debug_assertions), inline(always))]
fn measure(list: &List, rest: &[u8]) -> Option<(usize, usize)> {
    let max_len = usize::try_from(list.max_len).unwrap_or(usize::MAX);
    let Ending::Padded { lenient } = list.ending else {
        let len = rest.iter().take(max_len.saturating_add(1)).position(|&byte| byte == 0)?;
        return Some((len, len + 1));
    };
    let room = rest.get(..max_len)?;
    let len = room.iter().position(|&byte| byte == 0).unwrap_or(max_len);
    (lenient || room[len..].iter().fold(0, |any, byte| any | byte) == 0).then_some((len, max_len))
}
