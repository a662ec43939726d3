//! A decoder written from `docs/schema.md` and `docs/wire-format.md`. It knows a type only by its JSON.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

#[derive(Clone)]
struct Bits<'a> {
    bits: &'a [bool],
    at: usize,
    /// Where the fields of the `lsb_first` struct that it is in begin.
    low: Option<usize>,
}

impl<'a> Bits<'a> {
    fn new(bits: &'a [bool], at: usize) -> Self {
        Self { bits, at, low: None }
    }

    /// Steps over some bits, and returns just those.
    fn part(&mut self, len: usize) -> Option<Self> {
        let part = Self::new(self.bits.get(..self.at.checked_add(len)?)?, self.at);
        self.at += len;
        Some(part)
    }

    fn take(&mut self, width: usize) -> Option<u128> {
        let places = self.part(width)?.at..self.at;
        let append = |number, at: usize| Some(number << 1 | u128::from(*self.bits.get(at)?));
        match self.low {
            Some(start) => places.rev().map(|at| start + ((at - start) ^ 7)).try_fold(0, append),
            None => places.into_iter().try_fold(0, append),
        }
    }

    /// For anything with a `width` and perhaps `little_endian`.
    fn word(&mut self, word: &Value) -> Option<u128> {
        let width = size(&word["width"]);
        let number = self.take(width)?;
        Some(if word["little_endian"] == true && self.low.is_none() {
            number.swap_bytes() >> (128 - width)
        } else {
            number
        })
    }

    fn zeros(&mut self, count: usize, lenient: &Value) -> Option<()> {
        (0..count).try_for_each(|_| require(self.take(1)? == 0 || *lenient == true))
    }

    fn left(&self) -> usize {
        self.bits.len() - self.at
    }
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

fn number(value: &Value) -> i128 {
    value.as_str().map_or(value.as_i64().unwrap_or(0).into(), |digits| digits.parse().unwrap())
}

fn size(value: &Value) -> usize {
    number(value) as usize
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn kind(value: &Value) -> (&str, &Value) {
    value.as_object().unwrap().iter().map(|(kind, settings)| (&**kind, settings)).next().unwrap()
}

fn to_bits(bytes: impl IntoIterator<Item = u8>) -> Vec<bool> {
    bytes.into_iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1)).collect()
}

fn hex_bits(value: &Value) -> Vec<bool> {
    let text = value.as_str().unwrap();
    to_bits((0..text.len()).step_by(2).map(|at| u8::from_str_radix(&text[at..at + 2], 16).unwrap()))
}

#[derive(Clone, Debug)]
pub enum Leaf {
    Integer(i128),
    /// Its 128 bits, and whether they are signed.
    Wide(u128, bool),
    Real(f64),
    Text(String),
    /// `variant` is given if the enum has fields or a tag of over 53 bits, with whether it is listed.
    Tag {
        number: i128,
        variant: Option<(String, bool)>,
    },
}

/// Each leaf of the first root as text, or `None` if the packet is refused.
pub fn decode(schema: &Value, bytes: &[u8]) -> Option<Vec<String>> {
    let text = |leaf| match leaf {
        Leaf::Integer(number) | Leaf::Tag { number, .. } => number.to_string(),
        Leaf::Wide(bits, _) => bits.to_string(),
        Leaf::Real(number) => number.to_string(),
        Leaf::Text(text) => text,
    };
    Some(leaves(schema, bytes)?.into_iter().map(text).collect())
}

pub fn leaves(schema: &Value, bytes: &[u8]) -> Option<Vec<Leaf>> {
    let (bits, mut decoder) = (
        to_bits(bytes.iter().copied()),
        Decoder { schema, leaves: Vec::new(), path: Vec::new(), owner: 0, numbers: HashMap::new() },
    );
    let input = &mut Bits::new(&bits, 0);
    decoder.named(&schema["roots"][0], input)?;
    require(input.left() < 8)?;
    input.zeros(input.left(), &Value::Null)?;
    Some(decoder.leaves)
}

struct Decoder<'a> {
    schema: &'a Value,
    leaves: Vec<Leaf>,
    /// The names of the fields that it is inside, of which `owner` lead to the struct or variant in hand.
    path: Vec<String>,
    owner: usize,
    /// The last integer or tag at each path.
    numbers: HashMap<Vec<String>, i128>,
}

impl Decoder<'_> {
    fn named(&mut self, id: &Value, input: &mut Bits<'_>) -> Option<()> {
        let id_of = |ty: &Value| {
            ty["name"].as_str().unwrap().to_owned()
                + &ty["instance"].as_str().map_or(String::new(), |instance| format!("<{instance}>"))
        };
        let (ty, start) =
            (items(&self.schema["types"]).iter().find(|ty| *id == id_of(ty)).unwrap(), input.at);
        let outer = input.low;
        if ty["lsb_first"] == true {
            input.low = None;
        }
        let read = items(&ty["parts"]).iter().try_for_each(|part| match kind(part) {
            ("magic", magic) => hex_bits(magic)
                .into_iter()
                .try_for_each(|bit| require(input.take(1)? == bit.into())),
            ("fields", fields) => {
                input.low = (ty["lsb_first"] == true).then_some(input.at).or(outer);
                self.body(&ty["extensible"], fields, start, input)
            }
            ("flags", flags) => {
                let word = input.word(&flags["word"])?;
                require(
                    word & number(&flags["reserved"]) as u128 == 0 || flags["lenient"] == true,
                )?;
                items(&flags["flags"]).iter().try_for_each(|flag| {
                    let (bits, at) = (
                        to_bits(word.to_be_bytes()),
                        128 - size(&flag["bit"]) - size(&flag["width"]),
                    );
                    self.field(&flag["field"], &mut Bits::new(&bits, at))
                })
            }
            ("enum", body) => {
                let word = input.word(&body["tag"])?;
                let tag = if body["signed"] == true {
                    signed(word, size(&body["tag"]["width"]))
                } else {
                    word as i128
                };
                self.numbers.insert(self.path.clone(), tag);
                let (variants, other) = (items(&body["variants"]), &body["other"]);
                let listed = variants.iter().find(|variant| number(&variant["tag"]) == tag);
                let has_fields =
                    variants.iter().chain([other]).any(|variant| !variant["fields"].is_null());
                let name = listed.unwrap_or(other)["name"]
                    .as_str()
                    .filter(|_| has_fields || size(&body["tag"]["width"]) > 53);
                self.leaves.push(Leaf::Tag {
                    number: tag,
                    variant: name.map(|name| (name.into(), listed.is_some())),
                });
                match listed {
                    Some(variant) => self.body(&ty["extensible"], &variant["fields"], start, input),
                    None => require(!body["other"].is_null()).and_then(|()| {
                        self.body(&ty["extensible"], &body["other"]["fields"], start, input)
                    }),
                }
            }
            ("padding", padding) => {
                let (taken, unit) = (input.at - start, 8 * size(&padding["bytes"]).max(1));
                input.zeros(taken.next_multiple_of(unit) - taken, &padding["lenient"])
            }
            (other, _) => panic!("the part {other}"),
        });
        input.low = outer;
        read
    }

    fn body(
        &mut self,
        extensible: &Value,
        fields: &Value,
        start: usize,
        input: &mut Bits<'_>,
    ) -> Option<()> {
        if extensible.is_null() {
            return self.fields(fields, start, input);
        }
        let length = input.word(&extensible["length"])? as usize;
        require(
            length <= size(&extensible["max_bits"])
                && (length.is_multiple_of(8) || extensible["whole_bytes"] != true),
        )?;
        self.fields(fields, start, &mut input.part(length)?)
    }

    /// `start` is that of the type.
    fn fields(&mut self, fields: &Value, start: usize, input: &mut Bits<'_>) -> Option<()> {
        let (outer, mut offsets) =
            (std::mem::replace(&mut self.owner, self.path.len()), vec![input.at]);
        for field in items(fields) {
            match &field["default"]["bytes"] {
                packed @ Value::String(_) if input.left() == 0 => {
                    self.field(field, &mut Bits::new(&hex_bits(packed), 0))
                }
                _ => self.field(field, input),
            }?;
            offsets.push(input.at);
        }
        for (own, field) in
            items(fields).iter().enumerate().filter(|(_, field)| !field["checksum"].is_null())
        {
            let (checksum, value) = (&field["checksum"], &field["value"]);
            let summed = match &checksum["over"] {
                Value::Null => start..offsets[own],
                over => offsets[size(&over["first"])]..offsets[size(&over["end"])],
            };
            let holder =
                &value.get("reserved").map_or(value, |zeros| &zeros["inner"])["leaf"]["integer"];
            let at = offsets[own] + size(&value["reserved"]["before"]);
            let salt =
                if checksum["salt"].is_null() { Vec::new() } else { hex_bits(&checksum["salt"]) };
            let bits = summed
                .map(|bit| input.bits[bit] && !(at..at + size(&holder["width"])).contains(&bit));
            let bits = Vec::from_iter(salt.into_iter().chain(bits));
            let little_endian = holder["little_endian"] == true || input.low.is_some();
            let sum = sum(&checksum["algorithm"], &bits, little_endian);
            require(Bits { at, ..input.clone() }.word(holder)? == sum)?;
        }
        self.owner = outer;
        Some(())
    }

    fn field(&mut self, field: &Value, input: &mut Bits<'_>) -> Option<()> {
        self.path.push(field["name"].as_str().unwrap().into());
        self.value(&field["value"], input)?;
        self.path.pop().map(drop)
    }

    fn governor(&self, rule: &Value) -> i128 {
        let inner = items(&rule["of"]["path"]).iter().map(|name| name.as_str().unwrap().to_owned());
        self.numbers[&self.path[..self.owner].iter().cloned().chain(inner).collect::<Vec<_>>()]
    }

    fn amount(&self, rule: &Value) -> Option<usize> {
        (self.governor(rule) * number(&rule["times"]) + number(&rule["plus"])).try_into().ok()
    }

    /// The count that an earlier field gives, or 0.
    fn given(&self, length: &Value) -> Option<usize> {
        length["ends"].get("given").map_or(Some(0), |rule| self.amount(rule))
    }

    fn value(&mut self, value: &Value, input: &mut Bits<'_>) -> Option<()> {
        match kind(value) {
            ("leaf", leaf) => self.leaf(leaf, input).map(|leaves| self.leaves.extend(leaves)),
            ("named", id) => self.named(id, input),
            ("tuple", fields) => self.fields(fields, input.at, input),
            ("array", array) => {
                (0..size(&array["len"])).try_for_each(|_| self.value(&array["element"], input))
            }
            ("list", list) => {
                let (mut keys, entry) = (BTreeSet::new(), &list["element"]["tuple"]);
                each(&list["length"], self.given(&list["length"])?, input, |input| {
                    let (start, is_map) = (input.at, list["contents"] == "map");
                    self.value(if is_map { &entry[0]["value"] } else { &list["element"] }, input)?;
                    require(
                        keys.insert(input.bits[start..input.at].to_vec())
                            || list["contents"].is_null(),
                    )?;
                    if is_map { self.value(&entry[1]["value"], input) } else { Some(()) }
                })
            }
            ("option", inner) if input.take(1)? == 1 => self.value(inner, input),
            ("option", _) => Some(()),
            ("when", when) => {
                let (condition, inner) = (&when["condition"], &when["inner"]);
                let sign =
                    ["<", "=", ">"][(self.governor(condition).cmp(&number(&condition["constant"]))
                        as i8
                        + 1) as usize];
                let operator = condition["is"].as_str().unwrap();
                if operator.contains(sign) != (operator == "!=") {
                    self.value(inner, input)
                } else {
                    Some(())
                }
            }
            ("sized", sized) => {
                let part = &mut input.part(self.amount(&sized["bytes"])?.checked_mul(8)?)?;
                self.value(&sized["inner"], part).and_then(|()| require(part.left() == 0))
            }
            ("reserved", zeros) => {
                input.zeros(size(&zeros["before"]), &zeros["lenient"])?;
                self.value(&zeros["inner"], input)?;
                input.zeros(size(&zeros["after"]), &zeros["lenient"])
            }
            (other, _) => panic!("the value {other}"),
        }
    }

    fn leaf(&mut self, leaf: &Value, input: &mut Bits<'_>) -> Option<Vec<Leaf>> {
        let reals = |parts: &[f32]| parts.iter().map(|&part| Leaf::Real(part.into())).collect();
        Some(match kind(leaf) {
            ("integer", settings) => {
                let number = integer(settings, input)?;
                self.numbers.insert(self.path.clone(), number);
                match settings["native"].as_str()? {
                    native @ ("u128" | "i128") => {
                        vec![Leaf::Wide(number as u128, native == "i128")]
                    }
                    _ => vec![Leaf::Integer(number)],
                }
            }
            ("float", float) => {
                let precision = float["precision"].as_str().unwrap();
                let width: u32 = precision[precision.len() - 2..].parse().unwrap();
                let bits = input
                    .word(&json!({ "width": width, "little_endian": float["little_endian"] }))?;
                let value = match precision {
                    "f16" => half::f16::from_bits(bits as u16).into(),
                    "bf16" => half::bf16::from_bits(bits as u16).into(),
                    "f32" => f32::from_bits(bits as u32).into(),
                    _ => f64::from_bits(bits as u64),
                };
                let outside = float["low"].as_f64().is_some_and(|low| value < low)
                    || float["high"].as_f64().is_some_and(|high| value > high);
                require(!outside && (value.is_finite() || float["non_finite"] == true))?;
                vec![Leaf::Real(value)]
            }
            ("quantized", grid) => {
                let exact = integer(&grid["index"], input)? as f64 / grid["mul"].as_f64()?
                    * grid["div"].as_f64()?;
                vec![Leaf::Real(match grid["precision"].as_str()? {
                    "f16" => half::f16::from_f64(exact).into(),
                    "bf16" => half::bf16::from_f64(exact).into(),
                    "f32" => (exact as f32).into(),
                    _ => exact,
                })]
            }
            ("quaternion", settings) => {
                let width = size(&settings["width"]);
                let code = to_bits(input.take(2 + 3 * width)?.to_be_bytes());
                let input = &mut Bits::new(&code, 126 - 3 * width);
                let largest = input.take(2)? as usize;
                let [a, b, c] =
                    [(); 3].map(|()| input.take(width).map(|bits| signed(bits, width) as i64));
                reals(&super::model::quaternion_value(largest, [a?, b?, c?], width as u32)?)
            }
            ("unit_vector", settings) => {
                let width = size(&settings["width"]);
                let code = to_bits(input.take(2 * width)?.to_be_bytes());
                let input = &mut Bits::new(&code, 128 - 2 * width);
                let [a, b] =
                    [(); 2].map(|()| input.take(width).map(|bits| signed(bits, width) as i64));
                reals(&super::model::direction_value([a?, b?], width as u32)?)
            }
            ("address", address) => (0..size(&address["octets"]))
                .map(|_| Some(Leaf::Integer(input.take(8)? as i128)))
                .collect::<Option<_>>()?,
            ("text", length) => {
                let mut bytes = Vec::new();
                each(length, self.given(length)?, input, |input| {
                    input.take(8).map(|byte| bytes.push(byte as u8))
                })?;
                vec![Leaf::Text(String::from_utf8(bytes).ok()?)]
            }
            (other, _) => panic!("the leaf {other}"),
        })
    }
}

fn each(
    length: &Value,
    given: usize,
    input: &mut Bits<'_>,
    mut element: impl FnMut(&mut Bits<'_>) -> Option<()>,
) -> Option<()> {
    let (ends, max, mut ahead) = (&length["ends"], size(&length["max"]), input.clone());
    let before_zero = std::iter::from_fn(|| ahead.take(8)).take_while(|&byte| byte != 0).count();
    let (count, zeros) = match ends.as_str().unwrap_or_else(|| kind(ends).0) {
        "count" => (Some(input.word(&ends["count"])? as usize), 0),
        "given" => (Some(given), 0),
        "zero" => (Some(before_zero), 1),
        "padded" => (Some(before_zero.min(max)), max.saturating_sub(before_zero)),
        _ => (None, 0),
    };
    let mut done = 0;
    while count.map_or(input.left() >= 8, |count| done < count) {
        done += 1;
        require(done <= max).and_then(|()| element(input))?;
    }
    input.zeros(8 * zeros, &ends["padded"]["lenient"])
}

/// Bit by bit, as the definitions have it.
fn sum(algorithm: &Value, bits: &[bool], little_endian: bool) -> u128 {
    let Some(crc) = algorithm.get("crc") else {
        let total = bits.iter().enumerate().fold(0, |total, (at, &bit)| {
            let at = if little_endian { at ^ 8 } else { at };
            let total = total + (u128::from(bit) << (15 - at % 16));
            (total & 0xFFFF) + (total >> 16)
        });
        return total ^ 0xFFFF;
    };
    let (width, mut register) = (size(&crc["width"]), number(&crc["init"]) as u128);
    for at in 0..bits.len() {
        let bit = bits[if crc["refin"] == true { at ^ 7 } else { at }];
        let divides = (register >> (width - 1) == 1) != bit;
        register =
            register << 1 & !(1 << width) ^ if divides { number(&crc["poly"]) as u128 } else { 0 };
    }
    let result =
        if crc["refout"] == true { register.reverse_bits() >> (128 - width) } else { register };
    result ^ number(&crc["xorout"]) as u128
}

fn signed(bits: u128, width: usize) -> i128 {
    (bits << (128 - width)) as i128 >> (128 - width)
}

fn integer(settings: &Value, input: &mut Bits<'_>) -> Option<i128> {
    let (width, is_signed) = (size(&settings["width"]), settings["signed"] == true);
    let mut value = if settings["varint"] == true {
        let (mut sum, mut shift) = (0, 0);
        loop {
            let group = input.take(8)? as i128;
            sum += (group & 127) << shift;
            require(shift < width && sum >> width == 0 && (group != 0 || shift == 0))?;
            shift += 7;
            if group < 128 {
                break if is_signed { sum >> 1 ^ -(sum & 1) } else { sum };
            }
        }
    } else if is_signed {
        signed(input.word(settings)?, width)
    } else {
        input.word(settings)? as i128 + number(&settings["base"])
    };
    require(
        width == 128 || (number(&settings["low"])..=number(&settings["high"])).contains(&value),
    )?;
    let (meaning, known) = (&settings["meaning"], number(&settings["meaning"]["flags"]["known"]));
    require(!(*meaning == "non_zero" && value == 0 || *meaning == "char" && value >> 11 == 27))?;
    if meaning.is_object() {
        require(value & !known == 0 || meaning["flags"]["lenient"] == true)?;
        value &= known;
    }
    Some(value)
}
