//! The same checks, in safe Rust.

#[inline(always)]
fn put_padded(text: &str, out: &mut [u8]) -> Option<()> {
    let (head, tail) =
        out.split_at_mut_checked(text.len()).filter(|_| !text.as_bytes().contains(&0))?;
    head.copy_from_slice(text.as_bytes());
    tail.fill(0);
    Some(())
}

#[cfg(feature = "peers")]
#[inline(always)]
pub fn pad<const N: usize>(text: &str) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    put_padded(text, &mut bytes).map(|()| bytes)
}

#[inline(always)]
pub fn unpad(bytes: &[u8]) -> Option<String> {
    let (text, filling) =
        bytes.split_at(bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len()));
    (filling.iter().fold(0, |any, byte| any | byte) == 0)
        .then(|| String::from_utf8(text.to_vec()).ok())?
}

/// Packs and unpacks the `Dhcp` that is in scope, with the `length_to_send` that is.
macro_rules! codec {
    () => {
        use super::{put_padded, unpad};
        use crate::by_hand::ByHand;
        use crate::contender::contender;
        use crate::dhcp::{COOKIE, MOST_OPTIONS};
        use crate::quantize::{Refused, require};

        contender!(
            ByHand,
            "by hand",
            Dhcp,
            |_, packet, buffer| pack(packet, buffer),
            |_, bytes| unpack(bytes),
        );

        #[inline(always)]
        fn pack(packet: &Dhcp, buffer: &mut [u8]) -> Result<usize, Refused> {
            let capacity = buffer.len();
            let (fixed, mut rest) = buffer.split_first_chunk_mut::<240>().ok_or(Refused)?;
            fixed[0] = packet.operation;
            fixed[1..4].copy_from_slice(&packet.hardware);
            fixed[4..8].copy_from_slice(&packet.transaction.to_be_bytes());
            fixed[8..10].copy_from_slice(&packet.seconds.to_be_bytes());
            fixed[10..12].copy_from_slice(&packet.flags.to_be_bytes());
            fixed[12..28].copy_from_slice(packet.addresses.map(u32::to_be_bytes).as_flattened());
            fixed[28..44].copy_from_slice(&packet.hardware_address);
            put_padded(&packet.server_name, &mut fixed[44..108]).ok_or(Refused)?;
            put_padded(&packet.boot_file, &mut fixed[108..236]).ok_or(Refused)?;
            fixed[236..].copy_from_slice(&COOKIE);
            require(packet.options.0.len() <= MOST_OPTIONS)?;
            for option in &packet.options.0 {
                if let DhcpOption::Other { code, length, data } = option {
                    require(!matches!(code, 0 | 255))?;
                    let length = length_to_send(*length, data).ok_or(Refused)?;
                    let out = rest.split_off_mut(..2 + data.len()).ok_or(Refused)?;
                    (out[0], out[1]) = (*code, length);
                    out[2..].copy_from_slice(data);
                } else {
                    *rest.split_off_first_mut().ok_or(Refused)? =
                        if matches!(option, DhcpOption::Pad) { 0 } else { 255 };
                }
            }
            Ok(capacity - rest.len())
        }

        #[inline(always)]
        fn unpack(bytes: &[u8]) -> Result<Dhcp, Refused> {
            let (fixed, mut rest) = bytes.split_first_chunk::<240>().ok_or(Refused)?;
            let word = |at: usize| {
                u32::from_be_bytes([fixed[at], fixed[at + 1], fixed[at + 2], fixed[at + 3]])
            };
            let (server_name, boot_file) =
                (unpad(&fixed[44..108]).ok_or(Refused)?, unpad(&fixed[108..236]).ok_or(Refused)?);
            require(fixed[236..] == COOKIE)?;
            let mut options = Vec::new();
            while let Some(&code) = rest.split_off_first() {
                require(options.len() < MOST_OPTIONS)?;
                options.push(match code {
                    0 => DhcpOption::Pad,
                    255 => DhcpOption::End,
                    _ => {
                        let length = *rest.split_off_first().ok_or(Refused)?;
                        DhcpOption::Other {
                            code,
                            length,
                            data: rest.split_off(..usize::from(length)).ok_or(Refused)?.to_vec(),
                        }
                    }
                });
            }
            Ok(Dhcp {
                operation: fixed[0],
                hardware: [fixed[1], fixed[2], fixed[3]],
                transaction: word(4),
                seconds: (word(8) >> 16) as u16,
                flags: word(8) as u16,
                addresses: [12, 16, 20, 24].map(word),
                hardware_address: std::array::from_fn(|at| fixed[28 + at]),
                server_name,
                boot_file,
                options: Options(options),
            })
        }
    };
}

mod checked_lengths {
    use crate::dhcp::{Dhcp, DhcpOption, Options};

    #[inline(always)]
    fn length_to_send(stored: u8, data: &[u8]) -> Option<u8> {
        (data.len() == usize::from(stored)).then_some(stored)
    }

    codec!();
}

mod computed_lengths {
    use crate::dhcp::computed::{Dhcp, DhcpOption, Options};

    #[inline(always)]
    fn length_to_send(_stored: u8, data: &[u8]) -> Option<u8> {
        data.len().try_into().ok()
    }

    codec!();
}
