//! Hexadecimal bytes, as people paste them.

/// Reads either case, with or without `0x` or `\x`, between spaces, colons, commas, dashes or brackets.
pub fn parse(text: &str) -> Result<Vec<u8>, String> {
    let text = text.to_lowercase().replace("\\x", " 0x");
    let mut bytes = Vec::new();
    for word in text
        .split(|letter: char| letter.is_whitespace() || ":,-[]{}".contains(letter))
        .filter(|word| !word.is_empty())
    {
        let digits = word.strip_prefix("0x").unwrap_or(word);
        let values: Option<Vec<u8>> =
            digits.chars().map(|digit| digit.to_digit(16).map(|value| value as u8)).collect();
        match values.as_deref() {
            None | Some([]) => return Err(format!("`{word}` is not hexadecimal")),
            // `{:x?}` drops a leading zero.
            Some(&[digit]) => bytes.push(digit),
            Some(values) if values.len() % 2 == 1 => {
                return Err(format!("`{word}` has an odd number of digits"));
            }
            Some(values) => bytes.extend(values.chunks(2).map(|pair| pair[0] << 4 | pair[1])),
        }
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn pasted_bytes_read_alike() {
        for pasted in [
            "4d41040f",
            "4D 41 04 0F",
            "4d:41:04:0F",
            "0x4D41040F",
            "[0X4d, 0x41, 0x4, 0xf]",
            "\\x4d\\x41\\x04\\x0f",
            " 4d41\r\n040f\t",
            "4D-41-04-0F",
        ] {
            assert_eq!(parse(pasted), Ok(vec![0x4D, 0x41, 0x04, 0x0F]), "{pasted}");
        }
    }

    #[test]
    fn what_is_not_bytes_is_named() {
        assert_eq!(parse("4d 4g").unwrap_err(), "`4g` is not hexadecimal");
        assert_eq!(parse("4d 0x").unwrap_err(), "`0x` is not hexadecimal");
        assert_eq!(parse("4d4").unwrap_err(), "`4d4` has an odd number of digits");
    }
}
