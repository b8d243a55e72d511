//! The arguments that give the shape of the grid.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};
use quadrille::sudoku::{Shape, ShapeError};

use super::shared::EncodingArgs;

/// The longest file with a map of regions, in KiB.
const LONGEST_MAP: u64 = 64;

#[derive(clap::Args)]
#[command(next_help_heading = "Shape of the grid")]
pub struct ShapeArgs {
    /// The side, from 4 to 25; boxes are as square as it allows, and wider than tall
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(4..=25))]
    pub size: Option<u8>,

    /// The height and width of a box, such as 3x2
    #[arg(long, value_name = "RxC", value_parser = boxes, conflicts_with = "regions")]
    boxes: Option<Shape>,

    /// Jigsaw regions, as a string or a file with a symbol for the region of each cell; to generate, also `random`
    #[arg(long, value_name = "MAP", allow_hyphen_values = true)]
    regions: Option<std::ffi::OsString>,

    /// The two long diagonals hold each value once
    #[arg(long)]
    pub diagonal: bool,

    /// The windows of Windoku hold each value once
    #[arg(long)]
    pub windoku: bool,

    // It is here because a map of regions is a file too.
    #[command(flatten)]
    pub text: EncodingArgs,
}

impl ShapeArgs {
    pub fn has_random_regions(&self) -> bool {
        (self.regions.as_ref()).is_some_and(|map| map.eq_ignore_ascii_case("random"))
    }

    /// The boxes or regions that were named, if any. Call it once, as it may read a pipe.
    pub fn layout(&self) -> Result<Option<Shape>> {
        if self.has_random_regions() {
            bail!("only generate takes --regions random");
        }
        let read = |map: &Path| (self.map(map)).context(format!("--regions {}", map.display()));
        let regions = self.regions.as_ref().map(Path::new).map(read).transpose()?;
        let layout = regions.or(self.boxes.clone());
        if let (Some(side), Some(size)) = (layout.as_ref().map(Shape::side), self.size)
            && side != usize::from(size)
        {
            bail!("--size is {size}, but the boxes or regions make a side of {side}");
        }
        Ok(layout)
    }

    /// The whole shape, for a command that reads no puzzle to take the side from. If the command
    /// `draws_regions` at random, the shape has none yet.
    pub fn shape(&self, draws_regions: bool) -> Result<Shape> {
        let side = self.size.unwrap_or(9).into();
        let mut shape = match draws_regions {
            true => Shape::latin_square(side)?,
            false => self.layout()?.map_or_else(|| Shape::with_side(side), Ok)?,
        };
        if self.diagonal {
            shape = shape.diagonal();
        }
        if self.windoku {
            shape = shape.windoku()?;
        }
        Ok(shape)
    }

    /// Jigsaw regions from the file that `argument` names, or else from the argument itself.
    fn map(&self, argument: &Path) -> Result<Shape> {
        let text = argument.to_string_lossy();
        let mut file = match File::open(argument) {
            Ok(file) => file.take((LONGEST_MAP << 10) + 1),
            // It looks more like the name of a file than like a map.
            Err(error) if text.contains('.') || text.len() < 16 => bail!(error),
            Err(_) => return Ok(Shape::with_region_map(&text)?),
        };
        let map = self.text.read(&mut file);
        if file.limit() == 0 {
            bail!("the file is longer than the limit of {LONGEST_MAP} KiB");
        }
        Ok(Shape::with_region_map(&map?)?)
    }
}

fn boxes(text: &str) -> Result<Shape, String> {
    text.parse().map_err(|error| match error {
        ShapeError::Syntax => "expected the height and width of a box, such as 2x3".into(),
        error => error.to_string(),
    })
}
