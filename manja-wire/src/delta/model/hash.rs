//! A hash that is no part of any format.

/// Every bit of it depends on every bit of `bytes`.
#[inline]
pub(crate) fn strong_hash(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    };
    let (words, rest) = bytes.as_chunks();
    let words = words.iter().map(|word| u64::from_be_bytes(*word));
    let all = words.chain(rest.iter().map(|&byte| byte.into())).chain([bytes.len() as u64]);
    all.fold(u64::from_be_bytes(*b"sequence"), mix)
}
