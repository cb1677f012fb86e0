; title: Far fields share a base
; passes: require<profile-summary>,function(codegenprepare)
; RISC-V's loads reach 2 kB. One new base, 40,000 bytes on, brings both fields within reach.
; Pick x86-64, whose offsets have 32 bits, and nothing needs doing.
target triple = "riscv64-unknown-linux-gnu"

define i32 @area(ptr %image) {
entry:
  %width.at = getelementptr inbounds i8, ptr %image, i64 40000
  %height.at = getelementptr inbounds i8, ptr %image, i64 40004
  %width = load i32, ptr %width.at, align 4
  %height = load i32, ptr %height.at, align 4
  %area = mul i32 %width, %height
  ret i32 %area
}
