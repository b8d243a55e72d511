//! The characters of the one typeface, which every viewer has or can match, and their widths.

use alloc::format;
use alloc::string::String;

/// The width of each code of Windows-1252 from the space on, in thousandths of the size. Bold digits
/// are as wide, and bold capitals nearly.
const WIDTHS: [u16; 224] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
    0, 556, 0, 222, 556, 333, 1000, 556, 556, 333, 1000, 667, 333, 1000, 0, 611, 0, 0, 222, 222,
    333, 333, 350, 556, 1000, 333, 1000, 500, 333, 944, 0, 500, 667, 278, 333, 556, 556, 556, 556,
    260, 556, 333, 737, 370, 556, 584, 333, 737, 333, 400, 584, 333, 333, 333, 556, 537, 278, 333,
    333, 365, 556, 834, 834, 834, 611, 667, 667, 667, 667, 667, 667, 1000, 722, 667, 667, 667, 667,
    278, 278, 278, 278, 722, 722, 778, 778, 778, 778, 778, 584, 778, 722, 722, 722, 722, 667, 667,
    611, 556, 556, 556, 556, 556, 556, 889, 500, 556, 556, 556, 556, 278, 278, 278, 278, 556, 556,
    556, 556, 556, 556, 556, 584, 611, 556, 556, 556, 556, 500, 556, 500,
];

/// The names in the Adobe Glyph List from U+0100 on, and from U+0386 on.
const LATIN: &str = "\
    Amacron amacron Abreve abreve Aogonek aogonek Cacute cacute Ccircumflex ccircumflex \
    Cdotaccent cdotaccent Ccaron ccaron Dcaron dcaron Dcroat dcroat Emacron emacron Ebreve \
    ebreve Edotaccent edotaccent Eogonek eogonek Ecaron ecaron Gcircumflex gcircumflex Gbreve \
    gbreve Gdotaccent gdotaccent Gcommaaccent gcommaaccent Hcircumflex hcircumflex Hbar hbar \
    Itilde itilde Imacron imacron Ibreve ibreve Iogonek iogonek Idotaccent dotlessi IJ ij \
    Jcircumflex jcircumflex Kcommaaccent kcommaaccent kgreenlandic Lacute lacute Lcommaaccent \
    lcommaaccent Lcaron lcaron Ldot ldot Lslash lslash Nacute nacute Ncommaaccent ncommaaccent \
    Ncaron ncaron napostrophe Eng eng Omacron omacron Obreve obreve Ohungarumlaut ohungarumlaut \
    OE oe Racute racute Rcommaaccent rcommaaccent Rcaron rcaron Sacute sacute Scircumflex \
    scircumflex Scedilla scedilla Scaron scaron Tcommaaccent tcommaaccent Tcaron tcaron Tbar \
    tbar Utilde utilde Umacron umacron Ubreve ubreve Uring uring Uhungarumlaut uhungarumlaut \
    Uogonek uogonek Wcircumflex wcircumflex Ycircumflex ycircumflex Ydieresis Zacute zacute \
    Zdotaccent zdotaccent Zcaron zcaron";
const GREEK: &str = "\
    Alphatonos anoteleia Epsilontonos Etatonos Iotatonos - Omicrontonos - Upsilontonos \
    Omegatonos iotadieresistonos Alpha Beta Gamma uni0394 Epsilon Zeta Eta Theta Iota Kappa Lambda \
    Mu Nu Xi Omicron Pi Rho - Sigma Tau Upsilon Phi Chi Psi uni03A9 Iotadieresis Upsilondieresis \
    alphatonos epsilontonos etatonos iotatonos upsilondieresistonos alpha beta gamma delta \
    epsilon zeta eta theta iota kappa lambda uni03BC nu xi omicron pi rho uni03C2 sigma tau upsilon \
    phi chi psi omega iotadieresis upsilondieresis omicrontonos upsilontonos omegatonos";

/// The code of `c` in Windows-1252, whose characters every Helvetica has.
pub(super) fn code(c: char) -> Option<u8> {
    let mut utf8 = [0; 4];
    let (codes, _, is_lacking) = encoding_rs::WINDOWS_1252.encode(c.encode_utf8(&mut utf8));
    (!is_lacking).then(|| codes[0])
}

/// The name by which a font knows `c`, which has no [`code`].
pub(super) fn glyph_name(c: char) -> String {
    let point = u32::from(c);
    let listed = |names: &str, first| {
        names
            .split(' ')
            .nth((point - first) as usize)
            .unwrap_or_default()
            .into()
    };
    let cyrillic = |first: char, number| format!("afii{}", number + point - u32::from(first));
    match c {
        'Ā'..='ž' => listed(LATIN, 0x100),
        'Ά'..='ώ' if c.is_alphabetic() => listed(GREEK, 0x386),
        'А'..='Е' => cyrillic('А', 10017),
        'Ё' => cyrillic('Ё', 10023),
        'Ж'..='Я' => cyrillic('Ж', 10024),
        'Ґ' => cyrillic('Ґ', 10050),
        'Ђ'..='Ќ' => cyrillic('Ђ', 10051),
        'Ў' => cyrillic('Ў', 10062),
        'а'..='е' => cyrillic('а', 10065),
        'ё' => cyrillic('ё', 10071),
        'ж'..='я' => cyrillic('ж', 10072),
        'ґ' => cyrillic('ґ', 10098),
        'ђ'..='ќ' => cyrillic('ђ', 10099),
        'ў' => cyrillic('ў', 10110),
        ..='\u{ffff}' => format!("uni{point:04X}"),
        _ => format!("u{point:X}"),
    }
}

/// The width of `c` in thousandths of the size. It is a guess for one that has no [`code`].
pub(super) fn width(c: char) -> u16 {
    match code(c) {
        Some(code) => WIDTHS[usize::from(code).saturating_sub(32)],
        None if "ıΙιίІіЇїј".contains(c) => 278,
        // The name of an accented letter begins with the plain one.
        None if ('Ā'..='ž').contains(&c) => width(glyph_name(c).as_bytes()[0].into()),
        None if "ЖМФШЩЫЮжмфшщыюΜΦΨφψω".contains(c) => 850,
        None if c.is_lowercase() => 550,
        None if c.is_uppercase() => 700,
        None => 1000,
    }
}

/// The width of `text` in type of size 1.
pub(super) fn ems(text: &str) -> f64 {
    text.chars().map(|c| f64::from(width(c))).sum::<f64>() / 1000.0
}

/// The room to leave for `text` in type of size 1, as a viewer may set it in a wider face.
pub(super) fn room(text: &str) -> f64 {
    let rough = text.chars().map(|c| if c.is_ascii() { 0.6 } else { 1.0 });
    ems(text).max(rough.sum())
}
