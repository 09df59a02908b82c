# A cell for each label and each of `heads` that has a figure, darker where it is higher.
load "style.gp"

cell = 70
do for [i = 1:|texts|] { cell = larger(cell, letter * strlen(texts[i]) + 12) }
do for [i = 1:|heads|] { cell = larger(cell, letter * strlen(heads[i]) + 12) }
left = label_width + 30
width = int(larger(left + cell * |heads| + 30, larger(text_width, letter * strlen(measure) + 40)))
height = 32 * |labels| + 163
set lmargin at screen 1.0 * left / width
set rmargin at screen (1.0 * left + cell * |heads|) / width
set tmargin at screen 1 - 93.0 / height
set bmargin at screen 70.0 / height

stats $data using (log($3)) nooutput
shade(value) = (log(value) - STATS_min) / larger(STATS_max - STATS_min, 0.7)
set palette defined (0 "#eef5fa", 1 palette[1])
set cbrange [0:1]
set xrange [0.5:|heads| + 0.5]
set yrange [|labels| + 0.5:0.5]
unset colorbox
unset border
unset tics
unset key
set label 3 measure at screen 16.0 / width, screen 45.0 / height left textcolor rgb ink
do for [i = 1:|labels|] { set label 10 + i labels[i] at graph 0, first i right offset -1, 0 textcolor rgb ink }
do for [i = 1:|heads|] { set label 10 + |labels| + i heads[i] at first i, graph 1 center offset 0, 0.8 textcolor rgb ink }

drawing = 'plot \
    $data using 1:2:(0.49):(0.47):(shade($3)) with boxxyerror fillstyle solid noborder linecolor palette, \
    $data using 1:2:(texts[int($4)]):(shade($3) > 0.6 ? 0xffffff : 0x222222) with labels textcolor rgb variable'
load "save.gp"
