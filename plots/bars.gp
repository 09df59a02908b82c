# A horizontal bar for each line of the data, with its text at the end and a remark in the margin.
# Looks: 0 solid, 1 pale (it has a caveat), 2 hollow (not ok), 3 hatched (estimated), 4 cross-hatched (published).

set margins at screen px(plot_left), at screen px(plot_left + plot_width), at screen py(plot_height), at screen py(0)
set xrange [x_low[1]:x_high[1]]
set yrange [plot_height:0]

do for [i = 1:|x_tics|] {
    set arrow from x_tics[i], graph 0 to x_tics[i], graph 1 nohead back linecolor rgb faint
    set label x_texts[i] at x_tics[i], screen py(plot_height + 12) center font ",9" textcolor rgb ink
}
set label measure at screen px(plot_left + plot_width / 2), py(plot_height + 34) center textcolor rgb ink
do for [i = 1:|labels|] { set label labels[i] at screen px(label_end), py(label_y[i]) right textcolor rgb ink }

bar(look) = column(8) == look ? column(2) : NaN
row(line) = int(line) + 1
box = '1:(0):2:($1 - 8):($1 + 8):(gpu_colour($7)) with boxxyerror linecolor rgb variable'

plot data using (bar(0)):@box fillstyle solid noborder, \
     data using (bar(1)):@box fillstyle solid 0.4 border, \
     data using (bar(2)):@box linewidth 2 fillstyle empty, \
     data using (bar(3)):@box fillstyle pattern 4 border, \
     data using (bar(4)):@box fillstyle pattern 1 border, \
     data using ($4 > $3 ? $2 : NaN):1:3:4 with xerrorbars pointtype 0 linecolor rgb ink, \
     data using 5:($1 - 10):(0):(20) with vectors nohead dashtype (2, 2) linewidth 1.5 linecolor rgb ink, \
     data using 6:1:(texts[row($0)]) with labels left offset 0.6, 0 textcolor rgb ink, \
     data using (0):1:(names[row($0)]) with labels right offset -0.8, 0 font ",9" textcolor rgb soft, \
     data using (0):1:(remarks[row($0)]) with labels left offset screen px(remark_start - plot_left), 0 font ",9" textcolor rgb soft
