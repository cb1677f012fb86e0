//! What a profile knows a function by: a name, and a hash of its shape.

use crc32fast::Hasher;

use super::network::Network;
use crate::ir::{Function, Module};
use crate::passes::Settings;

pub struct ProfileName {
    /// For a static function, whose name other files may use too.
    pub file: Option<Vec<u8>>,
    pub function: Vec<u8>,
}

impl ProfileName {
    pub fn of(module: &Module, function: &Function, settings: &Settings) -> Self {
        let file = || match module.source_file.as_ref().map(|file| file.bytes()) {
            None => settings.input_name.as_bytes().to_vec(),
            Some(file) if file.is_empty() => b"<unknown>".to_vec(),
            Some(file) => file.into_owned(),
        };
        let name = function.name.bytes();
        // A leading 1 tells the code generator to add no prefix.
        let bare = name.strip_prefix(b"\x01").unwrap_or(&name).to_vec();
        Self { file: function.is_static().then(file), function: bare }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.joined_by(b';')
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes()).into_owned()
    }

    /// As LLVM wrote it before release 18.
    pub fn old_text(&self) -> String {
        String::from_utf8_lossy(&self.joined_by(b':')).into_owned()
    }

    fn joined_by(&self, separator: u8) -> Vec<u8> {
        match &self.file {
            Some(file) => [file, &[separator][..], &self.function].concat(),
            None => self.function.clone(),
        }
    }
}

/// A checksum of where every edge goes, overlapped by one of how many things there are to count.
pub fn cfg_hash(function: &Function, network: &Network, selects: usize, sites: [usize; 2]) -> u64 {
    let successors = function.blocks().flat_map(|block| function.successors(block));
    let edges = checksum(successors.filter_map(|to| network.number(Some(to))).map(u32::to_le_bytes));
    let totals = [selects, sites[0], sites[1], network.links.len()];
    let totals = checksum(totals.into_iter().map(|total| (total as u64).to_le_bytes()));
    // The top four bits are kept for flags.
    ((totals << 28) + edges) & (u64::MAX >> 4)
}

/// CRC-32 without the final inversion.
fn checksum<const N: usize>(numbers: impl Iterator<Item = [u8; N]>) -> u64 {
    let mut crc = Hasher::new();
    for bytes in numbers {
        crc.update(&bytes);
    }
    (!crc.finalize()).into()
}
