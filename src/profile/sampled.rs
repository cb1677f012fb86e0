//! Sample profiles count lines of source, and only a compiler can apply them. We just know one when we see it.

use crate::error::Error;

/// `SPROF42` as a number in LEB128, after the two bytes that hold the variant of the format.
const MAGIC: &[u8] = b"\xd0\xb1\xf4\xc9\x94\xa8\x53";

/// The text form starts with `name:total:head`, and then ` offset: samples`.
pub fn is_sampled(file: &[u8]) -> bool {
    let is_number = |digits: &[u8]| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    let lines = file.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with(b"#"));
    let fields = lines.next().unwrap_or_default().rsplitn(3, |&byte| byte == b':');
    let has_header = fields.map(is_number).eq([true, true, false]);
    has_header && lines.next().is_none_or(|line| line.starts_with(b" "))
        || file.get(2..).is_some_and(|rest| rest.starts_with(MAGIC))
}

pub fn refusal() -> Error {
    Error::new(
        "this is a sample profile, which counts lines of source and not edges of IR. Let clang apply it, \
         and open the IR alone: clang -O2 -g -fprofile-sample-use=PROFILE -S -emit-llvm FILE.c",
    )
}
