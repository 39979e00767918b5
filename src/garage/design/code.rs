//! A design as one word, to paste or to put in a link: its file, deflated, in URL-safe base64.

use std::io::{Read, Write};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::Design;
use crate::files::{FileError, Source};

/// The format version is that of the file inside.
const PREFIX: &str = "car.";
/// In bytes, packed or unpacked. The largest stock design has under 2 KB.
const LARGEST: usize = 64 << 10;
const LABEL: &str = "The car's code";

impl Design {
    pub(crate) fn to_code(&self) -> String {
        let mut packed = ZlibEncoder::new(Vec::new(), Compression::best());
        let packed = packed.write_all(self.to_text().as_bytes()).and_then(|()| packed.finish());
        format!("{PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(packed.expect("it fits in memory")))
    }

    /// It may be part of a link or a message, and broken over lines.
    pub(crate) fn from_code(pasted: &str) -> Result<Self, FileError> {
        let fail = |cause: &str| FileError::new(LABEL, cause);
        let too_large = || fail(&format!("is over the limit of {} KB", LARGEST >> 10));
        if pasted.len() > LARGEST {
            return Err(too_large());
        }
        // Every zlib stream that is packed hardest begins with those two letters.
        let start = pasted.find(&format!("{PREFIX}eN")).ok_or_else(|| fail("should begin with `car.eN`"))?;
        let letters = pasted[start + PREFIX.len()..].bytes().filter(|it| !it.is_ascii_whitespace());
        let mut letters: Vec<u8> =
            letters.take_while(|it| it.is_ascii_alphanumeric() || b"-_".contains(it)).collect();
        // Words may follow it. Whole groups of four always decode, and the stream knows where it ends.
        letters.resize(letters.len().next_multiple_of(4), b'A');
        let packed = BASE64_URL_SAFE_NO_PAD.decode(letters).expect("they are whole groups of its letters");
        let mut text = String::new();
        let unpacked = ZlibDecoder::new(&packed[..]).take(LARGEST as u64 + 1).read_to_string(&mut text);
        match unpacked.map_err(|_| fail("is cut short or mistyped; copy it again, whole"))? {
            ..=LARGEST => Self::read_as_meant(&Source::new(LABEL, &text)),
            _ => Err(too_large()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Shelf;

    fn gadfly() -> Design {
        Design::read_as_meant(&Shelf::Cars.named("gadfly").unwrap()).unwrap()
    }

    #[test]
    fn every_stock_design_comes_back_from_a_code_that_fits_in_a_chat_message() {
        for (name, source) in Shelf::Cars.all() {
            let design = Design::read_as_meant(&source).unwrap();
            let code = design.to_code();
            assert!(code.len() < 1000, "{name}");
            assert_eq!(Design::from_code(&code).unwrap().to_text(), design.to_text());
        }
    }

    #[test]
    fn a_code_is_found_in_a_link_in_a_message_and_over_several_lines() {
        let design = Design { name: "<b>Zoë</b> & \"co\"".to_owned(), ..gadfly() };
        let code = design.to_code();
        let (first, rest) = code.split_at(70);
        for pasted in [
            format!("https://example.com/car.game/?car={code}&x=1"),
            format!("Try my car. `{code}`!"),
            format!("  {first}\r\n{rest} have fun"),
        ] {
            assert_eq!(Design::from_code(&pasted).unwrap().to_text(), design.to_text(), "{pasted}");
        }
    }

    #[test]
    fn a_code_that_is_cut_changed_or_huge_is_refused() {
        let (code, cause) = (gadfly().to_code(), |code: &str| Design::from_code(code).err().unwrap().cause);
        assert!((8..code.len() - 2).all(|end| cause(&code[..end]).contains("cut short")));
        let other = if &code[99..100] == "a" { "b" } else { "a" };
        assert!(cause(&[&code[..99], other, &code[100..]].concat()).contains("mistyped"));
        assert!(cause("hello").contains("should begin with"));
        assert!(
            cause(&Design { about: "a".repeat(1 << 20), ..gadfly() }.to_code()).contains("limit of 64 KB")
        );
    }
}
