//! What surrounds a save's contents: a mark, a version, and a checksum of all before it.

use alloc::vec::Vec;

use super::decode::whole;
use super::format::Save;
use super::{SaveError, v1};
use crate::hash::StableHash;

const MARK: &[u8; 8] = b"GOAPSAVE";
pub(super) const VERSION: u32 = 2;

fn checksum(bytes: &[u8]) -> [u8; 8] {
    StableHash::new().bytes(bytes).finish().to_le_bytes()
}

pub(super) fn seal(save: &Save) -> Result<Vec<u8>, SaveError> {
    let header = [MARK.as_slice(), &VERSION.to_le_bytes()].concat();
    let mut bytes = postcard::to_extend(save, header).map_err(|_| SaveError::Corrupt)?;
    bytes.extend(checksum(&bytes));
    Ok(bytes)
}

pub(super) fn open(bytes: &[u8]) -> Result<Save, SaveError> {
    if !bytes.starts_with(MARK) {
        let cut_short = !bytes.is_empty() && MARK.starts_with(bytes);
        return Err(if cut_short { SaveError::Corrupt } else { SaveError::NotASave });
    }
    let (sealed, sum) = bytes.split_last_chunk().ok_or(SaveError::Corrupt)?;
    let intact = sealed.get(MARK.len()..).filter(|_| *sum == checksum(sealed));
    let (&version, contents) = intact.and_then(<[u8]>::split_first_chunk).ok_or(SaveError::Corrupt)?;
    match u32::from_le_bytes(version) {
        1 => whole(contents).map(v1::Save::migrate).ok_or(SaveError::Corrupt),
        VERSION => whole(contents).ok_or(SaveError::Corrupt),
        other => Err(SaveError::UnsupportedVersion(other)),
    }
}
