//! The real code that `bench` and `conform` compile, as a compiler's arguments in the repository's root.

pub const IMAGE: &str = "-xc -DSTB_IMAGE_IMPLEMENTATION /usr/include/stb/stb_image.h";
pub const SPRINTF: &str = "-xc -DSTB_SPRINTF_IMPLEMENTATION /usr/include/stb/stb_sprintf.h";
pub const EXCEPTIONS: &str = "xtask/sources/exceptions.cpp";
pub const WORDS: &str = "xtask/sources/words.rs";

pub const NEEDS_STB: &str = "the inputs need the stb headers, as in Debian's libstb-dev";
