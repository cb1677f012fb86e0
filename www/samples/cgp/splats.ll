; title: Splatting a float on MVE
; passes: require<profile-summary>,function(codegenprepare)
; MVE fills a vector from an integer register, so the splat is done in i32.
target triple = "thumbv8.1m.main-none-eabi"

define <4 x float> @broadcast(float %x) #0 {
entry:
  %one = insertelement <4 x float> poison, float %x, i64 0
  %all = shufflevector <4 x float> %one, <4 x float> poison, <4 x i32> zeroinitializer
  ret <4 x float> %all
}

attributes #0 = { "target-features"="+mve.fp" }
