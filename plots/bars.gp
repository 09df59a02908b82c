# A horizontal bar for each label, with its text at the end. A bar with a caveat is hollow.
# `goal`, unless it is 0, is drawn as a line.
load "style.gp"

stats $data using 2 nooutput
most = larger(STATS_max, goal)
note_width = 0
do for [i = 1:|texts|] { note_width = larger(note_width, letter * strlen(texts[i])) }

left = label_width + 30
width = int(larger(left + 560 + note_width + 30, text_width))
height = 34 * |labels| + 158
set lmargin at screen 1.0 * left / width
set rmargin at screen 1 - (note_width + 30.0) / width
set tmargin at screen 1 - 68.0 / height
set bmargin at screen 90.0 / height

set xrange [0:most * 1.001]
set yrange [|labels| + 0.6:0.4]
set xlabel measure textcolor rgb ink
set grid xtics linetype 1 linecolor rgb faint
unset ytics
unset key
do for [i = 1:|labels|] { set label 10 + i labels[i] at graph 0, first i right offset -1, 0 textcolor rgb ink }
if (goal > 0) {
    set arrow from goal, graph 0 to goal, graph 1 nohead front dashtype 2 linecolor rgb ink
    set label 3 goal_name at goal, graph 1 center offset 0, 0.5 font ",9" textcolor rgb ink
}

drawing = 'plot \
    $data using ($3 > 0 ? NaN : $2):1:(0):2:($1 - 0.32):($1 + 0.32) with boxxyerror fillstyle solid noborder linecolor rgb palette[1], \
    $data using ($3 > 0 ? $2 : NaN):1:(0):2:($1 - 0.32):($1 + 0.32) with boxxyerror fillstyle empty linewidth 2 linecolor rgb palette[2], \
    $data using (larger($2, goal)):1:(texts[int($1)]) with labels left offset 0.7, 0 textcolor rgb ink'
load "save.gp"
