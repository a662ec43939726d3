//! `checksum`, with `over` and `salt`.

use manja_wire::checksum::*;
use manja_wire::{ErrorKind::*, WireFormat};

use crate::common::*;

const DIGITS: [u8; 9] = *b"123456789";

/// The catalogue gives each CRC's value for the nine digits as `check`.
macro_rules! check_values {
    ($($crc:ident)*) => {$({
        #[derive(WireFormat)]
        struct Checked([u8; 9], #[wire(checksum = $crc)] u64);

        let bytes = Checked(DIGITS, 0).pack().unwrap();
        assert_eq!(bytes[9..], u64::from($crc.check).to_be_bytes(), stringify!($crc));
        assert_eq!(Checked::unpack(&bytes).unwrap().1, u64::from($crc.check));
    })*};
}

#[test]
fn every_crc_of_the_catalogue_gives_its_check_value() {
    check_values! {
        CRC_3_GSM CRC_3_ROHC CRC_4_G_704 CRC_4_INTERLAKEN CRC_5_EPC_C1G2 CRC_5_G_704 CRC_5_USB
        CRC_6_CDMA2000_A CRC_6_CDMA2000_B CRC_6_DARC CRC_6_G_704 CRC_6_GSM CRC_7_MMC CRC_7_ROHC
        CRC_7_UMTS CRC_8_AUTOSAR CRC_8_BLUETOOTH CRC_8_CDMA2000 CRC_8_DARC CRC_8_DVB_S2 CRC_8_GSM_A
        CRC_8_GSM_B CRC_8_HITAG CRC_8_I_432_1 CRC_8_I_CODE CRC_8_LTE CRC_8_MAXIM_DOW
        CRC_8_MIFARE_MAD CRC_8_NRSC_5 CRC_8_OPENSAFETY CRC_8_ROHC CRC_8_SAE_J1850 CRC_8_SMBUS
        CRC_8_TECH_3250 CRC_8_WCDMA CRC_10_ATM CRC_10_CDMA2000 CRC_10_GSM CRC_11_FLEXRAY CRC_11_UMTS
        CRC_12_CDMA2000 CRC_12_DECT CRC_12_GSM CRC_12_UMTS CRC_13_BBC CRC_14_DARC CRC_14_GSM
        CRC_15_CAN CRC_15_MPT1327 CRC_16_ARC CRC_16_CDMA2000 CRC_16_CMS CRC_16_DDS_110 CRC_16_DECT_R
        CRC_16_DECT_X CRC_16_DNP CRC_16_EN_13757 CRC_16_GENIBUS CRC_16_GSM CRC_16_IBM_3740
        CRC_16_IBM_SDLC CRC_16_ISO_IEC_14443_3_A CRC_16_KERMIT CRC_16_LJ1200 CRC_16_M17
        CRC_16_MAXIM_DOW CRC_16_MCRF4XX CRC_16_MODBUS CRC_16_NRSC_5 CRC_16_OPENSAFETY_A
        CRC_16_OPENSAFETY_B CRC_16_PROFIBUS CRC_16_RIELLO CRC_16_SPI_FUJITSU CRC_16_T10_DIF
        CRC_16_TELEDISK CRC_16_TMS37157 CRC_16_UMTS CRC_16_USB CRC_16_XMODEM CRC_17_CAN_FD
        CRC_21_CAN_FD CRC_24_BLE CRC_24_FLEXRAY_A CRC_24_FLEXRAY_B CRC_24_INTERLAKEN CRC_24_LTE_A
        CRC_24_LTE_B CRC_24_OPENPGP CRC_24_OS_9 CRC_30_CDMA CRC_31_PHILIPS CRC_32_AIXM
        CRC_32_AUTOSAR CRC_32_BASE91_D CRC_32_BZIP2 CRC_32_CD_ROM_EDC CRC_32_CKSUM CRC_32_ISCSI
        CRC_32_ISO_HDLC CRC_32_JAMCRC CRC_32_MEF CRC_32_MPEG_2 CRC_32_XFER CRC_40_GSM
        CRC_64_ECMA_182 CRC_64_GO_ISO CRC_64_MS CRC_64_NVME CRC_64_REDIS CRC_64_WE CRC_64_XZ
    }
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
struct Frame {
    #[wire(computed)]
    len: u8,
    #[wire(count = len, max_len = 200)]
    data: Vec<u8>,
    #[wire(checksum = CRC_16_IBM_3740, over = data)]
    crc: u16,
}

#[test]
fn packing_writes_the_sum_and_unpacking_checks_it() {
    let bytes = "09 31 32 33 34 35 36 37 38 39 29 B1";
    packs_to(Frame { len: 200, data: DIGITS.into(), crc: 7 }, bytes);
    both_ways(Frame { len: 9, data: DIGITS.into(), crc: 0x29B1 }, bytes);
    assert_eq!(
        unpack_refused::<Frame>("09 31 32 33 34 35 36 37 38 39 29 B0", BadChecksum).to_string(),
        "Frame.crc: the checksum is 0x29b0, but the bytes sum to 0x29b1 (byte 10)"
    );
    assert_eq!(
        unpack_refused::<Frame>("09 31 32 33 34 35 36 37 38 39 29", UnexpectedEnd).needed(),
        Some(1)
    );
    assert!(Frame::LAYOUT.to_string().contains("refout false, xorout 0x0) of data"));
}

#[test]
fn the_magic_the_tag_and_the_salt_are_summed_first() {
    wire!(Magic([u8; 7], #[wire(checksum = CRC_16_IBM_3740)] u16) magic = b"12");
    packs_to(Magic(*b"3456789", 0), "31 32 33 34 35 36 37 38 39 29 B1");

    #[derive(WireFormat)]
    #[wire(magic = b"2", tag_bits = 8)]
    enum Tagged {
        #[wire(tag = 0x33)]
        Only([u8; 6], #[wire(checksum = CRC_16_IBM_3740, salt = b"1")] u16),
    }
    packs_to(Tagged::Only(*b"456789", 0), "32 33 34 35 36 37 38 39 29 B1");

    const SALT: [u8; 4] = *b"1234";
    wire!(Salted(#[wire(checksum = &CRC_16_IBM_3740, over = 1.., salt = SALT)] u16, [u8; 5]) magic = b"M");
    packs_to(Salted(0, *b"56789"), "4D 29 B1 35 36 37 38 39");

    const ID: u32 = 0x3132_3334;
    wire!(ById(
        [u8; 5],
        #[wire(checksum = CRC_16_IBM_3740, salt = ID.to_be_bytes())]
        u16
    ));
    packs_to(ById(*b"56789", 0), "35 36 37 38 39 29 B1");
}

#[test]
fn a_range_may_be_written_in_any_way() {
    macro_rules! ranges {
        ($($range:expr),*) => {$({
            #[derive(WireFormat)]
            struct Ranged {
                a: [u8; 4],
                #[wire(skip)]
                _unsent: u8,
                b: [u8; 5],
                _c: u8,
                #[wire(checksum = CRC_16_IBM_3740, over = $range)]
                crc: u16,
            }
            let value = Ranged { a: *b"1234", _unsent: 1, b: *b"56789", _c: 2, crc: 0 };
            assert_eq!(value.pack().unwrap()[10..], [0x29, 0xB1]);
        })*};
    }
    ranges!(a..=b, ..=b, a.._c, .._c, self.a..=self.b, (a..=b));
}

#[test]
fn the_internet_checksum_counts_itself_as_zeros() {
    // The example of RFC 1071, section 3, whose sum is DDF2.
    wire!(Header(
        u32,
        #[wire(checksum = INTERNET, over = ..)]
        u16,
        u32
    ));
    both_ways(Header(0x0001_F203, 0x220D, 0xF4F5_F6F7), "00 01 F2 03 22 0D F4 F5 F6 F7");
    // A sum of FFFF gives 0000, and only zeros give FFFF.
    both_ways(Header(0xFFFE_0000, 0, 1), "FF FE 00 00 00 00 00 00 00 01");
    both_ways(Header(0, 0xFFFF, 0), "00 00 00 00 FF FF 00 00 00 00");

    wire!(Odd(
        u8,
        #[wire(checksum = INTERNET, over = .., salt = b"\x01\x02\x03")]
        u16,
        u8
    ));
    both_ways(Odd(4, !0x0906, 5), "04 F6 F9 05");
}

#[test]
fn a_sum_is_written_after_those_that_it_covers() {
    wire!(Image(
        #[wire(checksum = INTERNET, over = 1)]
        u16,
        #[wire(checksum = CRC_16_IBM_3740, over = 2)]
        u16,
        [u8; 9],
    ));
    packs_to(Image(0, 0, DIGITS), "D6 4E 29 B1 31 32 33 34 35 36 37 38 39");
}

#[test]
fn a_header_sum_is_checked_before_its_length_is_believed() {
    wire!(Guarded(
        #[wire(computed)] u8,
        #[wire(checksum = INTERNET)] u16,
        #[wire(count = 0, max_len = 200)] Vec<u8>,
    ));
    packs_to(Guarded(0, 0, vec![7]), "01 FE FF 07");
    assert_eq!(unpack_refused::<Guarded>("81 FE FF 07", BadChecksum).needed(), None);
}

#[test]
fn a_wrong_sum_comes_before_validate() {
    wire!(Picky(u8, #[wire(checksum = INTERNET)] u16) validate = never);
    fn never(_: &Picky) -> Result<(), &'static str> {
        Err("never")
    }
    unpack_refused::<Picky>("01 FE FE", BadChecksum);
    unpack_refused::<Picky>("01 FE FF", Invalid);
}

#[test]
fn a_crc_of_ones_own_and_arrays_of_small_frames() {
    const OWN: Algorithm<u32> = Algorithm {
        width: 16,
        poly: 0x1_1021,
        init: 0xFFFF,
        refin: false,
        refout: false,
        xorout: 0,
        check: 0,
        residue: 0,
    };
    wire!(Own(
        [u8; 9],
        #[wire(checksum = OWN)]
        u16
    ));
    packs_to(Own(DIGITS, 0), "31 32 33 34 35 36 37 38 39 29 B1");

    // These would fit a register, and start off the bytes.
    #[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
    struct Small(u8, #[wire(checksum = INTERNET)] u16);
    wire!(Several(
        #[wire(bits = 4)]
        u8,
        [Small; 2]
    ));
    both_ways(Several(0xA, [Small(1, 0xFEFF), Small(0, 0xFFFF)]), "A0 1F EF F0 0F FF F0");
    assert_eq!(
        unpack_refused::<Several>("A0 1F EF F0 0F FF E0", BadChecksum).path().to_string(),
        "Several.1[1].1"
    );
}
