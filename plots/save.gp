# Draws a chart in each of its `formats`, at `width` by `height` pixels. The chart's own script has set its words
# and sizes, and `body` names the script that draws it. Labels are plain text: add_rz has no subscript.

do for [n = 1:words(formats)] {
    reset
    format = word(formats, n)
    if (format eq "png") { set terminal pngcairo noenhanced size width, height font "DejaVu Sans,10" }
    if (format eq "svg") { set terminal svg noenhanced size width, height font "sans-serif,10" fontscale 1.333 background "white" }
    if (format eq "pdf") { set terminal pdfcairo noenhanced size width / 96.0, height / 96.0 font "DejaVu Sans,10" fontscale 0.75 linewidth 1.5 }
    set output "./" . name . "." . format
    load "style.gp"
    load body
    unset output
}
