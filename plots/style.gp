# What every chart shares. A chart's own script sets name, heading, conditions, footer, measure, labels and $data.

ink = "#222222"
faint = "#dddddd"

# The palette of Okabe and Ito, which stays distinct under colour blindness.
array palette[7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]

# Sizes are in pixels. A character of the 11-point font is at most about this wide.
letter = 8.6
larger(a, b) = a > b ? a : b
label_width = 0
do for [i = 1:|labels|] { label_width = larger(label_width, letter * strlen(labels[i])) }
text_width = larger(1.15 * letter * strlen(heading), 0.85 * letter * larger(strlen(footer), strlen(conditions))) + 40

set border 3 linecolor rgb "#888888"
set tics nomirror textcolor rgb ink
set key noenhanced
