;; Dot products of one query with many rows of signed bytes, in WebAssembly's 128-bit SIMD.
;; `npm run build` assembles this file, and dot-products.ts is its only caller.
(module
  (memory (export "memory") 1)

  ;; The query starts at address 0. Its values are widened to 16 bits, and padded with zeros to a
  ;; multiple of 16 values. So the last step over a row may read past the row's end, to no effect.
  ;; Writes one 32-bit sum for each row, from $out on. $count and $dimensions are at least 1.
  (func (export "dotProducts")
    (param $row i32) (param $count i32) (param $dimensions i32) (param $out i32)
    (local $at i32) (local $rowEnd i32) (local $query i32) (local $sums v128)

    (loop $eachRow
      (local.set $at (local.get $row))
      (local.set $rowEnd (i32.add (local.get $row) (local.get $dimensions)))
      (local.set $query (i32.const 0))
      (local.set $sums (v128.const i32x4 0 0 0 0))

      (loop $each16Dimensions
        (local.set $sums
          (i32x4.add
            (local.get $sums)
            (i32x4.add
              (i32x4.dot_i16x8_s
                (v128.load8x8_s (local.get $at))
                (v128.load (local.get $query)))
              (i32x4.dot_i16x8_s
                (v128.load8x8_s offset=8 (local.get $at))
                (v128.load offset=16 (local.get $query))))))
        (local.set $query (i32.add (local.get $query) (i32.const 32)))
        (local.set $at (i32.add (local.get $at) (i32.const 16)))
        (br_if $each16Dimensions (i32.lt_u (local.get $at) (local.get $rowEnd))))

      (i32.store
        (local.get $out)
        (i32.add
          (i32.add (i32x4.extract_lane 0 (local.get $sums)) (i32x4.extract_lane 1 (local.get $sums)))
          (i32.add (i32x4.extract_lane 2 (local.get $sums)) (i32x4.extract_lane 3 (local.get $sums)))))

      (local.set $out (i32.add (local.get $out) (i32.const 4)))
      (local.set $row (local.get $rowEnd))
      (local.set $count (i32.sub (local.get $count) (i32.const 1)))
      (br_if $eachRow (local.get $count)))))
