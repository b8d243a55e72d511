//! The arguments that give the shape of the grid.

use std::fs::File;
use std::io::Read;

use quadrille::sudoku::{Shape, ShapeError, read};

use super::EncodingArgs;
use crate::io::input::advice;
use crate::status::Failure;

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
    #[arg(long, value_name = "MAP", value_parser = regions, allow_hyphen_values = true)]
    regions: Option<Regions>,

    /// The two long diagonals hold each value once
    #[arg(long)]
    pub diagonal: bool,

    /// The windows of Windoku hold each value once
    #[arg(long)]
    pub windoku: bool,

    // It is here because a map of regions is a file too.
    #[command(flatten)]
    pub encoding: EncodingArgs,
}

#[derive(Clone)]
enum Regions {
    Map(Shape),
    /// The name and bytes of a file. They become text once the encoding is known.
    File(String, Vec<u8>),
    Random,
}

impl ShapeArgs {
    /// The boxes or regions that were named, if any.
    pub fn layout(&self) -> Result<Option<Shape>, Failure> {
        let layout = match &self.regions {
            None => self.boxes.clone(),
            Some(Regions::Map(shape)) => Some(shape.clone()),
            Some(Regions::File(name, bytes)) => {
                let refusal = |cause| Failure::usage(format_args!("--regions {name}: {cause}"));
                Some(self.map_in(bytes).map_err(refusal)?)
            }
            Some(Regions::Random) => {
                return Err(Failure::usage("only generate takes --regions random"));
            }
        };
        match (layout.as_ref().map(Shape::side), self.size) {
            (Some(side), Some(size)) if side != usize::from(size) => Err(Failure::usage(
                format_args!("--size is {size}, but the boxes or regions make a side of {side}"),
            )),
            _ => Ok(layout),
        }
    }

    /// The whole shape, for a command that reads no puzzle to take the side from.
    pub fn shape(&self) -> Result<Shape, Failure> {
        self.with_extras(match self.layout()? {
            Some(layout) => layout,
            None => Shape::with_side(self.side()).map_err(Failure::usage)?,
        })
    }

    /// The side, diagonals and windows that random regions are to go with, if they were asked for.
    pub fn random_regions(&self) -> Result<Option<Shape>, Failure> {
        let Some(Regions::Random) = self.regions else {
            return Ok(None);
        };
        self.with_extras(Shape::latin_square(self.side()).map_err(Failure::usage)?)
            .map(Some)
    }

    fn map_in(&self, bytes: &[u8]) -> Result<Shape, String> {
        let lines: Result<Vec<_>, _> = read::lines(bytes, self.encoding.get()).collect();
        let lines = lines.map_err(|error| format!("line {}: {}", error.line(), advice(&error)))?;
        Shape::with_region_map(&lines.join("\n")).map_err(|error| error.to_string())
    }

    fn side(&self) -> usize {
        self.size.unwrap_or(9).into()
    }

    fn with_extras(&self, mut shape: Shape) -> Result<Shape, Failure> {
        if self.diagonal {
            shape = shape.diagonal();
        }
        if self.windoku {
            shape = shape.windoku().map_err(Failure::usage)?;
        }
        Ok(shape)
    }
}

fn boxes(text: &str) -> Result<Shape, String> {
    text.parse().map_err(|error| match error {
        ShapeError::Syntax => "expected the height and width of a box, such as 2x3".into(),
        error => error.to_string(),
    })
}

/// Jigsaw regions from a map, or from the file that holds one.
fn regions(argument: &str) -> Result<Regions, String> {
    match File::open(argument) {
        Ok(file) => Ok(Regions::File(argument.into(), bytes_of(file)?)),
        Err(_) if argument.eq_ignore_ascii_case("random") => Ok(Regions::Random),
        // It looks more like the name of a file than like a map.
        Err(error) if argument.contains('.') || argument.len() < 16 => Err(error.to_string()),
        Err(_) => Shape::with_region_map(argument)
            .map(Regions::Map)
            .map_err(|error| error.to_string()),
    }
}

fn bytes_of(file: File) -> Result<Vec<u8>, String> {
    const MOST_KIB: u64 = 64;
    let (mut file, mut bytes) = (file.take((MOST_KIB << 10) + 1), Vec::new());
    file.read_to_end(&mut bytes)
        .map_err(|error| error.to_string())?;
    if file.limit() == 0 {
        return Err(format!(
            "the file is longer than the limit of {MOST_KIB} KiB"
        ));
    }
    Ok(bytes)
}
