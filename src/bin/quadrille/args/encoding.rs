//! The argument that names the encoding of the input.

use quadrille::Encoding;

#[derive(clap::Args)]
pub struct EncodingArgs {
    /// The encoding of text that is neither UTF-8 nor marked UTF-16, such as windows-1252
    #[arg(long, value_name = "LABEL", help_heading = "Input")]
    encoding: Option<Encoding>,
}

impl EncodingArgs {
    pub fn get(&self) -> Encoding {
        self.encoding.unwrap_or_default()
    }
}
