; title: A shift becomes part of a bit field
; passes: require<profile-summary>,function(codegenprepare)
; AArch64 shifts and masks in one `ubfx`, if both are in one block. Pick x86-64, and the shift stays.
target triple = "aarch64-unknown-linux-gnu"

define i64 @field(i64 %word, i1 %is_short) {
entry:
  %upper = lshr i64 %word, 20
  br i1 %is_short, label %short, label %long

short:
  %six = and i64 %upper, 63
  ret i64 %six

long:
  %twelve = and i64 %upper, 4095
  ret i64 %twelve
}
