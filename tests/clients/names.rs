//! Names that are keywords, that the exports use themselves, or that meet.

use std::collections::{BTreeMap, BTreeSet};

use manja_wire::WireFormat;
use manja_wire::export::Protocol;

use crate::common::corpus::corpus;
use crate::common::deep::Envelope;
use crate::common::wire;
use crate::driver::assert_agree;
use crate::hosts::{LANGUAGES, Language, assert_passes};

#[derive(WireFormat)]
#[wire(magic = b"*/\"\n${`\\")]
pub struct Names {
    class: u8,
    event: u8,
    constructor: u8,
    __proto__: u8,
    names: u8,
    to_string: u8,
    r#type: u8,
    #[wire(rename = "hit \"points\" */ ${1} <b>\n")]
    health: u8,
    #[wire(rename = "3d")]
    depth: u8,
    #[wire(when = class == 1)]
    r: Option<u8>,
    #[wire(when = event == 0)]
    some: Option<Error>,
    kind: Kind,
    types: (Array, Array3, Wire, Math, System, Object, Span, List, Int32, Symbol, RangeError),
}

#[derive(WireFormat)]
#[repr(u8)]
#[expect(clippy::enum_variant_names, reason = "names that meet are the point")]
enum Kind {
    Kind {
        kind: u8,
        r#type: u8,
        variant: u8,
    } = 0,
    Variant(Error) = 1,
    Equals {
        equals: u8,
    } = 2,
    #[wire(rename = "a \"b\"")]
    Quoted(u8) = 3,
}

#[derive(WireFormat)]
#[repr(u8)]
#[expect(clippy::enum_variant_names, reason = "names that meet are the point")]
enum Error {
    Error = 0,
    Constructor = 1,
    Infinity = 2,
    NaN = 3,
}

macro_rules! types {
    ($($name:ident)*) => { $(#[derive(WireFormat)] struct $name([u8; 1]);)* };
}
types!(Array Array3 Wire Math System Object Span List Int32 Symbol RangeError HashCode);

#[derive(WireFormat)]
pub struct Delta(HashCode);

#[test]
#[ignore = "needs .ci/install"]
fn awkward_names_load_and_keep_their_values() {
    let good =
        [&b"*/\"\n${`\\"[..], &[1, 0, 3, 4, 5, 6, 7, 8, 9, 10, 1, 0, 1, 2, 3], &[7; 11]].concat();
    assert!(Names::unpack(&good).is_ok());
    assert_agree::<Names>(&corpus::<Names>(15, &[good], 3000));
}

/// Python's own names, each before a field whose type or code needs that name.
#[derive(WireFormat)]
#[wire(magic = b"'''\"\"\"{}\\N")]
pub struct Builtins {
    list: u8,
    int: u8,
    bytes: u8,
    set: u8,
    dict: u8,
    tuple: u8,
    str: u8,
    float: u8,
    bool: u8,
    len: u8,
    data: u8,
    lambda: u8,
    from: u8,
    #[wire(rename = "self")]
    this: u8,
    #[wire(rename = "None")]
    nothing: u8,
    __class__: u8,
    __slots__: u8,
    #[wire(rename = "it's ''' \"\"\" {0} %s \\ #\n")]
    quoted: u8,
    #[wire(count = len, max_len = 3)]
    range: Vec<i8>,
    #[wire(byte_len = data, max_len = 3)]
    value: Vec<u8>,
    #[wire(when = lambda == 0, max_len = 3)]
    at: Option<String>,
    #[wire(max_len = 1)]
    keys: BTreeSet<u8>,
    #[wire(max_len = 1)]
    items: BTreeMap<u8, (u8, f32)>,
    #[wire(reserved_before = 7)]
    flag: bool,
    constant: Constant,
    statement: Statement,
    constants: (None, True, Int, Bytes, Set, Type, Optional, Any, Final, ClassVar, Generic, Struct),
    errors:
        (Exception, TypeError, ValueError, OverflowError, IndexError, KeyError, IntEnum, Callable),
    buffer: ArrayBufferLike,
    newer: (Readonly, Dictionary, ReturnType, ArrayBufferView, StringBuilder, CultureInfo),
}

#[derive(WireFormat)]
#[repr(u8)]
enum Constant {
    None = 0,
    True = 1,
    #[wire(rename = "name")]
    Name = 2,
    #[wire(rename = "value")]
    Value = 3,
    #[wire(rename = "mro")]
    Mro = 4,
    #[wire(rename = "self")]
    This = 5,
    #[wire(rename = "_missing_")]
    Missing = 6,
    #[wire(rename = "1 'a'\n")]
    Quoted = 7,
}

#[derive(WireFormat)]
#[repr(u8)]
enum Statement {
    None = 0,
    List {
        list: u8,
        #[wire(max_len = 1)]
        more: Vec<i8>,
    } = 1,
    Int {
        int: u8,
        tag: u8,
        r#type: u8,
    } = 2,
    #[wire(rename = "self \"\"\"\n")]
    This(u8) = 3,
    #[wire(other)]
    Else {
        class: u8,
        import: u8,
    },
}

#[derive(WireFormat)]
struct None {
    none: u8,
}

types!(True Int Bytes Set Type Optional Any Final ClassVar Generic Struct);
types!(Exception TypeError ValueError OverflowError IndexError KeyError IntEnum Callable);
types!(ArrayBufferLike Readonly Dictionary ReturnType ArrayBufferView StringBuilder CultureInfo);

#[test]
#[ignore = "needs .ci/install"]
fn pythons_own_names_load_and_keep_their_values() {
    let numbers = [1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 0, 13, 14, 15, 16, 17, 18];
    let lists = [21, 22, 23, 1, b'a', 1, 24, 1, 25, 26, 0x3F, 0x80, 0, 0, 1];
    let good = |constant, statement: &[u8]| {
        [&b"'''\"\"\"{}\\N"[..], &numbers, &lists, &[constant], statement, &[7; 27]].concat()
    };
    let statements: [&[u8]; 5] = [&[0], &[1, 1, 1, 2], &[2, 1, 2, 3], &[3, 1], &[9, 1]];
    let good: Vec<_> = (0..8).map(|at| good(at, statements[usize::from(at) % 5])).collect();
    assert!(good.iter().all(|bytes| Builtins::unpack(bytes).is_ok()));
    assert_agree::<Builtins>(&corpus::<Builtins>(15, &good, 2000));
}

#[track_caller]
fn all_refuse(protocol: Protocol, expected: &str) {
    for error in LANGUAGES.map(|language| language.export(&protocol).unwrap_err()) {
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn what_cannot_be_exported_is_named() {
    #[derive(WireFormat)]
    #[allow(non_snake_case)]
    struct Twins {
        a_b: u8,
        aB: u8,
    }
    wire!(World(u8));
    wire!(WorldDecoder(u8));
    wire!(Größe(u8));
    let new = || Protocol::new("manja");
    all_refuse(new().with::<Twins>(), "`Twins.a_b` and `Twins.aB` would both be named");
    all_refuse(
        new().with::<WorldDecoder>().with_delta::<World>(),
        "`WorldDecoder` and `the decoder of World`",
    );
    wire!(WorldReceiver(u8));
    all_refuse(
        new().with::<WorldReceiver>().with_replica::<World>(),
        "`WorldReceiver` and `the receiver of World`",
    );
    all_refuse(new().with::<Envelope>(), "`Envelope.sender` is a `with` field");
    all_refuse(new().with::<Größe>(), "`Größe`");
    all_refuse(new(), "no types");
    #[derive(WireFormat)]
    #[repr(u8)]
    enum WorldFingerprint {
        Any = 0,
    }
    wire!(Vast([u64; 2048], [u64; 2048], [u64; 2048], [u64; 2048]));
    let csharp = |protocol: Protocol| protocol.csharp().unwrap_err().to_string();
    assert!(
        csharp(new().with::<World>().with::<WorldFingerprint>())
            .contains("`the fingerprint of World` and `WorldFingerprint`")
    );
    type Thrice<T> = [[[T; 1]; 1]; 1];
    wire!(Nine(Thrice<Thrice<Thrice<u16>>>));
    wire!(Ten(Thrice<Thrice<Thrice<[u16; 1]>>>));
    assert!(new().with::<Nine>().python().is_ok());
    let too_deep = new().with::<Ten>().python().unwrap_err().to_string();
    assert!(too_deep.contains("`Ten.0` has more than 9 levels"), "{too_deep}");
    assert!(csharp(new().with::<Vast>()).contains("`Vast` would be a C# struct of 65536 bytes"));
    assert!(
        Protocol::new("system").with::<World>().csharp().unwrap_err().to_string().contains(".NET")
    );
}

#[test]
#[ignore = "needs .ci/install"]
fn a_protocol_may_be_named_as_a_class_of_the_library() {
    let protocol = Protocol::new("encoding").with::<Delta>();
    assert_passes(Language::CSharp, &protocol, "programs/Encoding.cs", "");
}
