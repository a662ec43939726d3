//! What packing and unpacking ask of the heap.

mod common;

use std::alloc::{GlobalAlloc, Layout, System};
use std::borrow::Cow;
use std::cell::Cell;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::num::NonZeroU64;
use std::rc::Rc;
use std::sync::Arc;

use arrayvec::{ArrayString, ArrayVec};
use common::kite::*;
use common::library_types::{self, LibraryType};
use common::wire;
use manja_wire::{ErrorKind, WireFormat, delta};
use smallvec::SmallVec;

thread_local! {
    /// The sizes asked for on this thread: their sum, and the largest.
    static ASKED: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

struct Counting;

// SAFETY: both calls go to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (total, largest) = ASKED.get();
        ASKED.set((total + layout.size(), largest.max(layout.size())));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn asked_by(work: impl FnOnce()) -> (usize, usize) {
    ASKED.set((0, 0));
    work();
    ASKED.get()
}

#[test]
fn a_message_on_arrayvec_never_allocates() {
    wire!(Message(Header, ArrayVec<Kite, 16>, ArrayString<8>));
    let asked = asked_by(|| {
        let message = Message(HEADER, [KITE; 16].into(), "hello".parse().unwrap());
        let bytes = message.pack().unwrap();
        assert_eq!(Message::unpack(&bytes).unwrap(), message);
        assert_eq!(Kite::unpack(&KITE.pack().unwrap()).unwrap(), KITE);

        let error = Message::unpack(&bytes[..100]).unwrap_err();
        std::fmt::write(&mut ArrayString::<200>::new(), format_args!("{error}")).unwrap();
    });
    assert_eq!(asked, (0, 0));
}

#[test]
fn a_hostile_count_allocates_nothing() {
    wire!(Huge(#[wire(max_len = u32::MAX)] Vec<u64>));
    wire!(Text(
        #[wire(max_len = u32::MAX)]
        String
    ));
    wire!(Small(#[wire(max_len = 2)] Vec<u8>));
    wire!(Counted(u32, #[wire(count = 0 * 9, max_len = 1 << 40)] Vec<u64>));
    wire!(Measured(
        u32,
        #[wire(byte_len = 0, max_len = 1 << 40)]
        String
    ));
    let asked = asked_by(|| {
        assert_eq!(Counted::unpack(&[0xFF; 20]).unwrap_err().kind(), ErrorKind::UnexpectedEnd);
        assert_eq!(Measured::unpack(&[0xFF; 20]).unwrap_err().kind(), ErrorKind::UnexpectedEnd);
        assert_eq!(Huge::unpack(&[0xFF; 4]).unwrap_err().kind(), ErrorKind::UnexpectedEnd);
        assert_eq!(
            Huge::unpack(&[0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0]).unwrap_err().kind(),
            ErrorKind::UnexpectedEnd
        );
        assert_eq!(Text::unpack(&[0xFF; 9]).unwrap_err().kind(), ErrorKind::UnexpectedEnd);
        assert_eq!(Small::unpack(&[3; 4]).unwrap_err().kind(), ErrorKind::TooLong);
    });
    assert_eq!(asked, (0, 0));
}

#[test]
fn memory_grows_with_the_list_and_stays_within_the_declaration() {
    wire!(Counted(#[wire(max_len = 1000)] Vec<u64>));
    wire!(Open(#[wire(max_len = 1000, until_end, varint)] Vec<u64>));
    wire!(Rest(#[wire(max_len = 1000, until_end)] Vec<u64>));
    for len in [100, 1000] {
        let (counted, open) =
            (Counted(vec![1; len]).pack().unwrap(), Open(vec![1; len]).pack().unwrap());
        assert_eq!(asked_by(|| drop(Counted::unpack(&counted))), (8 * len, 8 * len));
        assert_eq!(asked_by(|| drop(Rest::unpack(&counted[2..]))), (8 * len, 8 * len));
        let (total, largest) = asked_by(|| drop(Open::unpack(&open)));
        assert!(
            total <= 3 * 8 * len && largest <= 8 * 1000,
            "{total} bytes in all, {largest} at once"
        );
    }
}

#[test]
fn a_count_reserves_about_a_mebibyte_ahead_of_the_elements_read() {
    const BLOCK: usize = size_of::<Option<[u8; 65536]>>();
    wire!(Blocks(#[wire(max_len = 65535)] Vec<Option<[u8; 65536]>>));
    for absent in [0, 8, 80] {
        let mut bytes = vec![0xFF; 1200];
        bytes[..2].copy_from_slice(&[0x25, 0x70]);
        bytes[2..2 + absent / 8].fill(0);
        let (_, largest) = asked_by(|| {
            assert_eq!(Blocks::unpack(&bytes).unwrap_err().kind(), ErrorKind::UnexpectedEnd);
        });
        assert!(largest <= absent * BLOCK + (1 << 20), "{largest} bytes after {absent} elements");
    }
    let blocks = Blocks::unpack(&[0, 40, 0, 0, 0, 0, 0]).unwrap().0;
    assert_eq!((blocks.len(), blocks.capacity()), (40, 40));
}

#[test]
fn a_count_is_taken_at_its_word_up_to_the_size_of_the_input() {
    wire!(Words(#[wire(max_len = u32::MAX)] Vec<u128>));
    for len in [1000, 70_000] {
        let bytes = Words(vec![0; len]).pack_to_vec().unwrap();
        assert_eq!(asked_by(|| drop(Words::unpack(&bytes))), (16 * len, 16 * len));
    }
    wire!(Sparse(#[wire(max_len = u32::MAX)] Vec<Option<NonZeroU64>>));
    wire!(Table(#[wire(max_len = u32::MAX)] HashMap<u8, Option<[u8; 14]>>));
    let mut bytes = vec![0; 300_000];
    bytes[..5].copy_from_slice(&[0, 3, 0, 0, 0x80]);
    let (_, largest) = asked_by(|| {
        assert_eq!(Sparse::unpack(&bytes).unwrap_err().kind(), ErrorKind::OutOfRange);
        assert_eq!(Table::unpack(&bytes).unwrap_err().kind(), ErrorKind::Invalid);
    });
    assert!(largest <= 1 << 20, "{largest} bytes");
}

#[test]
fn a_long_list_grows_by_an_eighth() {
    const BLOCK: usize = size_of::<Option<[u8; 65536]>>();
    wire!(Blocks(#[wire(max_len = 65535, until_end)] Vec<(Option<[u8; 65536]>, u8, [bool; 7])>));
    let (total, largest) = asked_by(|| drop(Blocks::unpack(&[0; 2 * 600]).unwrap()));
    assert!(largest <= 600 * BLOCK / 8 * 9 && total <= 10 * largest, "{total}, {largest} at once");
}

#[test]
fn a_list_of_unknown_length_never_has_room_for_more_than_its_limit() {
    wire!(Shifted(bool, #[wire(zero_terminated, max_len = 300)] Vec<u8>));
    let bytes = Shifted(true, vec![1; 300]).pack().unwrap();
    assert_eq!(Shifted::unpack(&bytes).unwrap().1.capacity(), 300);
    wire!(Small(#[wire(max_len = 20, until_end, varint)] SmallVec<[u16; 4]>));
    assert_eq!(Small::unpack(&[1; 20]).unwrap().0.capacity(), 20);
}

#[test]
fn an_encoder_whose_client_keeps_up_holds_few_snapshots() {
    wire!(Terrain(#[wire(max_len = 60_000)] Vec<u8>));
    for (len, most) in [(60_000, 14 * 60_000), (100, 64 * 1024)] {
        let (mut encoder, mut decoder) = (delta::Encoder::new(), delta::Decoder::<Terrain>::new());
        let (terrain, mut buffer, mut total) = (Terrain(vec![7; len]), vec![0; len + 14], 0);
        for _ in 0..70 {
            let mut sent = 0;
            total += asked_by(|| sent = encoder.pack_into(&terrain, &mut buffer).unwrap()).0;
            decoder.unpack(&buffer[..sent]).unwrap();
            encoder.acknowledge(decoder.ack());
        }
        assert!(total <= most, "{total} bytes for a value of {len}");
    }
}

#[test]
fn a_warm_stream_allocates_nothing() {
    wire!(Body(
        #[wire(key)]
        u8,
        [i16; 3]
    ));
    wire!(World(ArrayVec<Body, 16>, ArrayString<8>));
    for ack_every in [1, 3, usize::MAX] {
        let (mut encoder, mut decoder) = (delta::Encoder::new(), delta::Decoder::<World>::new());
        let (mut rng, mut buffer) = (fastrand::Rng::with_seed(1), [0; 200]);
        let mut world = World((0..9).map(|id| Body(id, [0; 3])).collect(), ArrayString::new());
        let mut send = |tick: usize| {
            world.0.iter_mut().for_each(|body| body.1[tick / 99 % 3] += rng.i16(-9..9));
            match rng.u8(..20) {
                0 => drop(world.0.try_push(Body(rng.u8(..), [7; 3]))),
                1 => drop(world.0.pop_at(0)),
                2 => world.0.reverse(),
                3 => world.1 = "12345678"[tick % 8..].parse().unwrap(),
                _ => {}
            }
            let len = encoder.pack_into(&world, &mut buffer).unwrap();
            if rng.u8(..10) > 0 {
                assert_eq!(decoder.unpack(&buffer[..len]).unwrap(), world);
            }
            if tick % ack_every == ack_every - 1 {
                encoder.acknowledge(decoder.ack());
            }
        };
        (0..400).for_each(&mut send);
        assert_eq!(asked_by(|| (400..3000).for_each(send)), (0, 0));
    }
}

#[test]
fn a_warm_stream_allocates_nothing_when_its_shape_first_changes() {
    wire!(Scores(ArrayVec<u32, 9>));
    let (mut encoder, mut buffer) = (delta::Encoder::new(), [0; 60]);
    let mut decoder = delta::Decoder::<Scores>::new();
    let mut send = |len| {
        let sent = encoder.pack_into(&Scores((0..len).collect()), &mut buffer).unwrap();
        decoder.unpack(&buffer[..sent]).unwrap();
        encoder.acknowledge(decoder.ack());
    };
    (0..200).for_each(|_| send(8));
    assert_eq!(asked_by(|| send(9)), (0, 0));
}

#[test]
fn packing_allocates_only_to_order_a_hash_table() {
    for value in library_types::values() {
        let (total, _) = asked_by(|| _ = value.pack_into(&mut [0; 200]).unwrap());
        let owners = if let LibraryType::Tables { owners, .. } = &value { owners.len() } else { 0 };
        assert!(
            total <= owners.next_multiple_of(4) * size_of::<[&u8; 2]>(),
            "{total} for {value:?}"
        );
    }
}

#[test]
fn unpacking_allocates_what_a_copy_of_the_value_would() {
    fn check<T: WireFormat>(make: impl Fn() -> T) {
        let bytes = make().pack_to_vec().unwrap();
        assert_eq!(
            asked_by(|| drop(T::unpack(&bytes).unwrap())),
            asked_by(|| drop(make())),
            "{}",
            T::LAYOUT
        );
        let mut hostile = bytes.clone();
        hostile[0] = 0x7F;
        assert_eq!(asked_by(|| assert!(T::unpack(&hostile).is_err())), (0, 0), "{}", T::LAYOUT);
    }
    macro_rules! check {
        ($type:ty, $value:expr) => {{
            wire!(Field(
                #[wire(max_len = 200)]
                $type
            ));
            check(|| Field($value.into()));
        }};
    }
    check!(VecDeque<u16>, [1, 2, 3]);
    check!(Box<[Kite]>, [KITE; 3]);
    check!(Rc<[Kite]>, [KITE; 3]);
    check!(Arc<[u8]>, [1, 2, 3]);
    check!(Box<str>, "kite");
    check!(Arc<str>, "kite");
    check!(Cow<'static, str>, String::from("kite"));
    check!(bytes::Bytes, vec![1, 2, 3]);
    check!(SmallVec<[u8; 4]>, [1, 2, 3, 4]);
    check!(SmallVec<[Kite; 2]>, vec![KITE; 9]);
    check!(BTreeSet<u8>, [1, 2, 3]);
    check!(HashMap<u8, u8>, [(1, 2), (3, 4)]);
    check!(HashMap<u8, u8>, std::array::from_fn::<_, 100, _>(|key| (key as u8, 0)));
}
