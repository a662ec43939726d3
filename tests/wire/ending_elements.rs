//! An element that runs to the end of the input, and so ends its list.

use manja_wire::{ErrorKind::*, WireFormat, delta};

use crate::common::filled::Choice::{self, End, Pad, Sized};
use crate::common::*;

wire!(Options(#[wire(until_end, max_len = 4)] Vec<Choice>));

#[test]
fn what_follows_it_is_its_own() {
    both_ways(Options(vec![Pad, End(vec![1, 9, 0])]), "00 02 01 09 00");
    both_ways(Options(vec![Sized(1, vec![2]), Pad]), "01 01 02 00");
    unpack_refused::<Options>("02 00 00 00 00", TooLong);
}

#[test]
fn no_element_may_follow_it() {
    let options = Options(vec![Pad, End(vec![]), Pad]);
    assert_eq!(delta::Encoder::new().pack_to_vec(&options).unwrap_err().kind(), Invalid);
    assert_eq!(
        pack_refused(options, Invalid).to_string(),
        "Options.0[2]: the element before it runs to the end, and so must be the last (byte 2)"
    );
}

#[test]
fn it_may_lie_deeper_and_a_length_closes_it() {
    wire!(Wrapped(u8, #[wire(reserved_before = 7)] Option<Choice>));
    wire!(Deep(#[wire(until_end, max_len = 3)] Vec<Wrapped>));
    both_ways(Deep(vec![Wrapped(1, None), Wrapped(2, Some(End(vec![3])))]), "01 00 02 01 02 03");
    pack_refused(Deep(vec![Wrapped(2, Some(End(vec![]))), Wrapped(1, None)]), Invalid);

    #[derive(WireFormat, Clone, Debug, PartialEq)]
    #[repr(u8)]
    enum Group {
        Closed(u8, #[wire(byte_len = 0)] Options) = 0,
        Open(Options) = 1,
    }
    wire!(Groups(#[wire(until_end, max_len = 3)] Vec<Group>));
    let ended = || Options(vec![End(vec![7])]);
    both_ways(
        Groups(vec![Group::Closed(2, ended()), Group::Open(ended())]),
        "00 02 02 07 01 02 07",
    );
    pack_refused(Groups(vec![Group::Open(Options(vec![])), Group::Closed(2, ended())]), Invalid);
}
