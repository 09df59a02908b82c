# A line for each label, against the parameter `along`. An axis that spans a wide range is logarithmic.
load "style.gp"

stats $data using 1:2 nooutput
width = int(larger(larger(900, text_width), label_width + 220))
key_height = 22 * |labels| + 16
height = 558 + key_height
set lmargin at screen 100.0 / width
set rmargin at screen 1 - 50.0 / width
set tmargin at screen 1 - 68.0 / height
set bmargin at screen (90.0 + key_height) / height

if (!exists("marks") && STATS_min_x > 0 && STATS_max_x >= 4 * STATS_min_x) {
    set logscale x 2
    set format x "%.0f"
    set xtics ()
    do for [power = 0:30:(STATS_max_x > 512 * STATS_min_x ? 2 : 1)] { set xtics add (2**power) }
}
set xrange [STATS_min_x * 0.999:STATS_max_x * 1.001]
if (exists("marks")) {
    set xrange [0.8:|marks| + 0.2]
    set xtics ()
    do for [i = 1:|marks|] { set xtics add (marks[i] i) }
}
if (STATS_max_y >= 15 * STATS_min_y) {
    set logscale y
    set format y "%g"
} else {
    set yrange [0:1.08 * STATS_max_y]
}
set xlabel along textcolor rgb ink
set ylabel measure textcolor rgb ink font ",10"
set grid linetype 1 linecolor rgb faint
set key at screen 100.0 / width, screen (24.0 + key_height) / height left top Left reverse vertical maxcolumns 1

drawing = 'plot for [i = 1:|labels|] $data index i - 1 using 1:2 with linespoints linewidth 2 \
    pointtype 5 + 2 * ((i - 1) % 5) dashtype 1 + (i - 1) / 7 linecolor rgb palette[1 + (i - 1) % 7] title labels[i]'
load "save.gp"
