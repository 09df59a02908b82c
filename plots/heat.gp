# A cell for each of `labels` and `heads` that has a figure, darker where it is higher.

set margins at screen px(plot_left), at screen px(plot_left + plot_width), \
            at screen py(plot_top + plot_height), at screen py(plot_top)
level(value) = log(value > 1e-15 ? value : 1e-15)
stats data using (level($3)) nooutput
shade(value) = (level(value) - STATS_min) / (STATS_max - STATS_min > 0.7 ? STATS_max - STATS_min : 0.7)

# The darkest cell is still pale enough for dark text.
set palette defined (0 "#f6f6f6", 1 sprintf("#%06x", gpu_colour(colour)))
set cbrange [-0.1:1.8]
set xrange [0.5:|heads| + 0.5]
set yrange [|labels| + 0.5:0.5]
unset colorbox
unset border
set label measure at screen px(16), py(8) left textcolor rgb ink
do for [i = 1:|labels|] { set label labels[i] at screen px(plot_left - 12), first i right textcolor rgb ink }
do for [i = 1:|heads|] { set label heads[i] at first i, screen py(plot_top - 12) center textcolor rgb ink }

plot data using 1:2:(0.49):(0.47):(shade($3)) with boxxyerror fillstyle solid noborder linecolor palette, \
     data using 1:2:(texts[int($0) + 1]) with labels font ",9" textcolor rgb "#000000"
