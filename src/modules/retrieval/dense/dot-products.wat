;; Dot products of one query with many rows of signed bytes, in WebAssembly's 128-bit SIMD.
;; `npm run build` assembles this file, and byte-matrix.ts is its only caller.
(module
  (memory (export "memory") 0)

  ;; The query starts at address 0. Its values are widened to 16 bits, and of each 16 the even ones
  ;; come first. It is padded with zeros to a multiple of 32 values, so the last turn over a row may
  ;; read past the row's end, to no effect.
  ;; Writes one 32-bit sum for each row, from $out on. $count and $dimensions are at least 1.
  (func (export "dotProducts")
    (param $row i32) (param $count i32) (param $dimensions i32) (param $out i32)
    (local $at i32) (local $rowEnd i32) (local $query i32) (local $bytes v128) (local $sums v128)

    (loop $eachRow
      (local.set $at (local.get $row))
      (local.set $rowEnd (i32.add (local.get $row) (local.get $dimensions)))
      (local.set $query (i32.const 0))
      (local.set $sums (v128.const i32x4 0 0 0 0))

      ;; Shifts widen the even and the odd bytes. Two steps to a turn leave less of the time to the loop.
      (loop $each32Dimensions
        (local.set $bytes (v128.load (local.get $at)))
        (i32x4.add
          (i32x4.dot_i16x8_s
            (i16x8.shr_s (i16x8.shl (local.get $bytes) (i32.const 8)) (i32.const 8))
            (v128.load (local.get $query)))
          (i32x4.dot_i16x8_s
            (i16x8.shr_s (local.get $bytes) (i32.const 8))
            (v128.load offset=16 (local.get $query))))
        (local.set $bytes (v128.load offset=16 (local.get $at)))
        (i32x4.add
          (i32x4.dot_i16x8_s
            (i16x8.shr_s (i16x8.shl (local.get $bytes) (i32.const 8)) (i32.const 8))
            (v128.load offset=32 (local.get $query)))
          (i32x4.dot_i16x8_s
            (i16x8.shr_s (local.get $bytes) (i32.const 8))
            (v128.load offset=48 (local.get $query))))
        (local.set $sums (i32x4.add (i32x4.add) (local.get $sums)))
        (local.set $query (i32.add (local.get $query) (i32.const 64)))
        (local.set $at (i32.add (local.get $at) (i32.const 32)))
        (br_if $each32Dimensions (i32.lt_u (local.get $at) (local.get $rowEnd))))

      (i32.store
        (local.get $out)
        (i32.add
          (i32.add (i32x4.extract_lane 0 (local.get $sums)) (i32x4.extract_lane 1 (local.get $sums)))
          (i32.add (i32x4.extract_lane 2 (local.get $sums)) (i32x4.extract_lane 3 (local.get $sums)))))

      (local.set $out (i32.add (local.get $out) (i32.const 4)))
      (local.set $row (local.get $rowEnd))
      (local.set $count (i32.sub (local.get $count) (i32.const 1)))
      (br_if $eachRow (local.get $count)))))
