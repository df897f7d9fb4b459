//! The words that a fuzzer tries in an input.

use std::collections::BTreeSet;

/// What a fuzzer is slow to come upon, in text or in binary.
const EDGES: [&[u8]; 18] = [
    b"1e308",
    b"5e-324",
    b"-0.0",
    b"2147483648",
    b"-9223372036854775808",
    b"18446744073709551615",
    b"null",
    b"True",
    b" /* */",
    b" // ",
    b"\r\n",
    br"\ud83d",
    "\u{feff}".as_bytes(),
    "\u{202e}".as_bytes(),
    "🐺".as_bytes(),
    b"\xff\xff\xff\xff\x0f",
    b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01",
    b"\0\0\0\0\0\0\xf8\x7f",
];

/// The edges and the seeds' quoted words, in libFuzzer's notation.
pub(crate) fn dictionary(seeds: &[Vec<u8>]) -> String {
    let is_word =
        |it: &&[u8]| (2..24).contains(&it.len()) && it.iter().all(|it| matches!(it, b'a'..=b'z' | b'_' | b'$'));
    let words = seeds.iter().flat_map(|seed| seed.split(|&byte| byte == b'"')).filter(is_word);
    let line = |word: &[u8]| format!("\"{}\"\n", String::from_iter(word.iter().map(|byte| format!("\\x{byte:02x}"))));
    BTreeSet::from_iter(words.chain(EDGES)).into_iter().map(line).collect()
}
