//! Checks `computed` and `checksum`, and finds the fields that each checksum sums.

use std::ops::Range;

use syn::Member;

use super::{Field, member_name};
use crate::attr::{Attrs, Over, RULES, Value};
use crate::errors::Errors;

/// `fields` are those of a struct or variant of a type with these `attrs`, without the tag that `other` keeps.
pub fn check(fields: &mut [Field], attrs: &Attrs, follow_tag: bool, errors: &mut Errors) {
    let is_sound = !fields.iter().any(|field| field.attrs.broken);
    for at in 0..fields.len() {
        if fields[at].attrs.broken || !fields[at].is_sent() {
            continue;
        }
        let outcome = if fields[at].attrs.has("checksum") {
            checksum(fields, at, attrs, follow_tag).map(|over| fields[at].over = over)
        } else {
            without_checksum(&fields[at]).and_then(|()| computed(fields, at, is_sound))
        };
        if let Err(error) = outcome {
            errors.push(error);
            fields[at].attrs.broken = true;
        }
    }
    let sent: Vec<_> = fields.iter().filter(|field| field.is_sent()).collect();
    if let Err(stuck) = summing_order(&sent) {
        let message = "this checksum and another each sum the other, so neither can be written first; leave one out of the other's `over`";
        errors.push(refusal(sent[stuck], "over", message));
    }
}

/// The positions of the checksums among the `sent` fields, each after those that it sums. An error holds one that has no such place.
pub fn summing_order(sent: &[&Field]) -> Result<Vec<usize>, usize> {
    let mut waiting: Vec<_> = (0..sent.len()).filter(|&at| sent[at].is_checksum()).collect();
    let mut order = Vec::new();
    while let Some(&first) = waiting.first() {
        let is_ready = |&at: &usize| {
            let summed = sent[at].over.clone().unwrap_or(0..at);
            !waiting.iter().any(|other| *other != at && summed.contains(other))
        };
        let stuck = waiting.iter().copied().find(|&at| sent[at].over.is_some()).unwrap_or(first);
        order.push(waiting.remove(waiting.iter().position(is_ready).ok_or(stuck)?));
    }
    Ok(order)
}

fn refusal(field: &Field, name: &str, message: impl std::fmt::Display) -> syn::Error {
    syn::Error::new(field.attrs.get(name).map_or(field.span, |attr| attr.name.span()), message)
}

fn without_checksum(field: &Field) -> syn::Result<()> {
    match ["over", "salt"].into_iter().find(|name| field.attrs.has(name)) {
        Some(name) => Err(refusal(
            field,
            name,
            format!(
                "`{name}` says what a checksum sums; add `checksum = ALGORITHM`, or remove `{name}`"
            ),
        )),
        None => Ok(()),
    }
}

fn check_key(field: &Field, name: &str) -> syn::Result<()> {
    if field.attrs.has("key") {
        return Err(refusal(
            field,
            "key",
            format!(
                "packing ignores the value of a `{name}` field, so it cannot be a `key`; remove one of them"
            ),
        ));
    }
    Ok(())
}

/// A mistake in a neighbour may hide a rule, so only if all `are_sound` is one missed.
fn computed(fields: &[Field], at: usize, are_sound: bool) -> syn::Result<()> {
    let field = &fields[at];
    if !field.attrs.has("computed") {
        return Ok(());
    }
    let name = member_name(&field.member);
    let rules = fields.iter().flat_map(|other| RULES.map(|kind| other.attrs.rule(kind))).flatten();
    let own: Vec<_> = rules.filter(|rule| member_name(&rule.field) == name).collect();
    if own.iter().any(|rule| rule.implies_governor()) {
        return check_key(field, "computed");
    }
    match (own.is_empty(), are_sound) {
        (_, false) => Ok(()),
        (true, _) => Err(refusal(
            field,
            "computed",
            format!(
                "`computed` writes what this field's `count`, `byte_len` or `when` fields imply, but no field here names `{name}`; \
             add `count = {name}` or `byte_len = {name}` to a later one, or, if an outer type has `count = header.{name}`, move `computed` to its `header`"
            ),
        )),
        (false, _) => Err(refusal(
            field,
            "computed",
            format!(
                "`{name}` is only compared, and a comparison implies no one number; remove `computed`, or use an enum whose tag is `{name}`"
            ),
        )),
    }
}

/// The positions among the sent fields that `over` names, if it is there.
fn checksum(
    fields: &[Field],
    at: usize,
    attrs: &Attrs,
    follow_tag: bool,
) -> syn::Result<Option<Range<usize>>> {
    let field = &fields[at];
    check_key(field, "checksum")?;
    let unsuited = ["computed", "default", "with", "bitflags"].into_iter().chain(RULES);
    if let Some(name) = unsuited.into_iter().find(|name| field.attrs.has(name)) {
        return Err(refusal(
            field,
            name,
            format!(
                "a `checksum` is always sent, as a plain number that fills itself in; remove `{name}`"
            ),
        ));
    }
    if field.governs {
        return Err(refusal(
            field,
            "checksum",
            "a `checksum` is known only after the other fields, so none can depend on it; name another field in their rules",
        ));
    }
    if attrs.has("flags") {
        return Err(refusal(
            field,
            "checksum",
            "a flag word is built in one go, so it cannot hold a `checksum`; put the word in a struct, beside the checksum",
        ));
    }
    let sent: Vec<_> = fields.iter().filter(|field| field.is_sent()).collect();
    let Some(Value::Over(over)) = field.attrs.value("over") else {
        let is_first = std::ptr::eq(sent[0], field)
            && !(attrs.has("magic") || attrs.has("extensible") || follow_tag);
        if is_first && !field.attrs.has("salt") {
            return Err(refusal(
                field,
                "checksum",
                "with no `over`, a checksum sums what comes before it, and nothing does; add `over = ..` to sum the fields after it too",
            ));
        }
        return Ok(None);
    };
    let summed = positions(over, &sent)?;
    if summed.is_empty() || summed.len() == 1 && std::ptr::eq(sent[summed.start], field) {
        return Err(refusal(
            field,
            "over",
            "this range holds no other field; name the first that is summed, and then the last, as in `over = first..=last`",
        ));
    }
    let may_vary =
        over.last.is_none() || sent[..summed.end].iter().any(|field| field.attrs.has("default"));
    if attrs.has("extensible") && may_vary {
        return Err(refusal(
            field,
            "over",
            "other versions of an `extensible` type have other fields here, and so would sum other bytes; \
            end the range at a field that has no `default`, or put this type in a struct that holds the checksum",
        ));
    }
    Ok(Some(summed))
}

fn positions(over: &Over, sent: &[&Field]) -> syn::Result<Range<usize>> {
    let position = |member: &Member| {
        let names: Vec<_> = sent.iter().map(|field| member_name(&field.member)).collect();
        names.iter().position(|name| *name == member_name(member)).ok_or_else(|| {
            let message = format!(
                "`over` takes the fields that this struct or variant sends, and `{}` is none; name one of `{}`",
                member_name(member),
                names.join("`, `")
            );
            syn::Error::new_spanned(member, message)
        })
    };
    let first = over.first.as_ref().map_or(Ok(0), position)?;
    let last = over.last.as_ref().map(position).transpose()?;
    Ok(first..last.map_or(sent.len(), |last| last + usize::from(over.includes_last)))
}
