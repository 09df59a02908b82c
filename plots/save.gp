# Draws `drawing` as PNG and SVG, at `width` by `height`. Labels are plain text: add_rz has no subscript.

set label 1 heading at screen 16.0 / width, screen 1 - 22.0 / height left font ",12" textcolor rgb ink
set label 4 conditions at screen 16.0 / width, screen 1 - 44.0 / height left font ",9" textcolor rgb "#666666"
set label 2 footer at screen 16.0 / width, screen 14.0 / height left font ",9" textcolor rgb "#666666"

set terminal pngcairo noenhanced size width, height font "DejaVu Sans,11"
set output "./" . name . ".png"
evaluate drawing

set terminal svg noenhanced size width, height font "DejaVu Sans,11" fontscale 1.3 background "white"
set output "./" . name . ".svg"
evaluate drawing
unset output
