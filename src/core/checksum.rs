//! The checksum of links, stored work and seeds.

/// The CRC-32 of zip and PNG. `crc32fast` is quicker, but its tables add 16 KB to the first view.
pub(crate) static CRC32: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
