//! Turning bytes into text.

use alloc::string::String;
use alloc::vec::Vec;
use core::str::FromStr;
use std::io::{BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The character encoding of an input.
///
/// The default is UTF-8. Any other is named by its label in the
/// [Encoding Standard](https://encoding.spec.whatwg.org/#names-and-labels). A byte-order mark at
/// the start of the input overrides either, so UTF-16 that has one needs no label.
///
/// ```
/// use std::io::read_to_string;
///
/// let latin: quadrille::Encoding = "windows-1252".parse()?;
/// assert_eq!(read_to_string(latin.decode(&b"caf\xe9"[..]))?, "café");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

impl Encoding {
    /// The text of `input` as UTF-8, without a byte-order mark.
    ///
    /// Under the default encoding, bytes that are not UTF-8 come through unchanged, so that whatever
    /// parses the text can say on which line they are.
    pub fn decode<R: Read>(self, input: R) -> impl Read + use<R> {
        // Asked for only a byte or two at the end of the input, the decoder cuts its last character short.
        BufReader::new(self.decoder(input))
    }

    pub(crate) fn decoder<R: Read>(self, input: R) -> Decoder<R> {
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(self.0).bom_override(true);
        builder.utf8_passthru(true).strip_bom(true).build(input)
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, UnknownEncoding> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        let encoding = encoding.ok_or_else(|| UnknownEncoding(label.into()))?;
        // Decoding UTF-8 would hide its bad bytes behind replacement characters.
        Ok(Self(Some(encoding).filter(|&it| it != encoding_rs::UTF_8)))
    }
}

/// A label that names no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not the label of an encoding, such as windows-1252, shift_jis or utf-16le")]
pub struct UnknownEncoding(String);

pub(crate) type Decoder<R> = DecodeReaderBytes<R, Vec<u8>>;
