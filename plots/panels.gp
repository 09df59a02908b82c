# A grid of panels over one key. Each block of the data is a curve, and `curve_key` gives its entry in the key.
# Inks: 0 a GPU, 1 a variant, 2 the hardware's limit, 3 a faint copy of another panel's curve.
# Looks: 0 plain, 1 with a caveat, 2 not ok, 3 estimated, 4 published. All but the first have hollow markers.

array dashes[5] = [1, 1, 2, 3, 4]
colour(k) = key_ink[k] == 0 ? gpu_colour(key_number[k]) : key_ink[k] == 1 ? variant_colour(key_number[k]) : \
            key_ink[k] == 2 ? 0x222222 : 0xd0d0d0
dash(k) = key_ink[k] == 2 ? 2 : dashes[key_look[k] + 1]
marker(k) = key_ink[k] > 1 ? -1 : 4 + 2 * ((key_number[k] - 1) % 5) + (key_look[k] == 0)

# Earlier curves are drawn larger, so that one shows from under another that has the same figures.
weight(k) = key_ink[k] > 1 ? 1.2 : key_number[k] == 1 ? 3 : key_number[k] == 2 ? 2 : 1.5
marker_size(k) = (format eq "png" ? 1 : 0.7) * (key_number[k] == 1 ? 1.7 : key_number[k] == 2 ? 1.35 : 1.15)

set label measure at screen px(16), py(8) left textcolor rgb ink
set label along at screen 0.5, py(along_y) center textcolor rgb ink
do for [k = 1:|keys|] {
    x = 16 + key_width * (key_place[k] % key_columns)
    y = py(key_top + 20 * (key_place[k] / key_columns) + 8)
    set arrow from screen px(x), y to screen px(x + 40), y nohead dashtype dash(k) linewidth weight(k) linecolor rgb colour(k)
    set label "" at screen px(x + 20), y front point pointtype marker(k) pointsize marker_size(k) linecolor rgb colour(k)
    set label keys[k] at screen px(x + 48), y left textcolor rgb ink
}

set multiplot
do for [p = 1:|y_scale|] {
    left = plot_left + column_pitch * ((p - 1) % columns)
    upper = plot_top + row_pitch * ((p - 1) / columns)
    set margins at screen px(left), at screen px(left + plot_width), at screen py(upper + plot_height), at screen py(upper)
    set xrange [scaled(x_scale[p], x_low[p]):scaled(x_scale[p], x_high[p])]
    set yrange [scaled(y_scale[p], y_low[p]):scaled(y_scale[p], y_high[p])]
    do for [i = 1:title_lines] {
        set label titles[title_lines * (p - 1) + i] at screen px(left), py(upper - 18 * (title_lines - i) - 13) left textcolor rgb ink
    }
    do for [i = x_first[p]:x_first[p + 1] - 1] {
        x = scaled(x_scale[p], x_tics[i])
        set arrow from x, graph 0 to x, graph 1 nohead back linecolor rgb "#efefef"
        set label x_texts[i] at x, screen py(upper + plot_height + 12) center font ",9" textcolor rgb soft
    }
    do for [i = y_first[p]:y_first[p + 1] - 1] {
        y = scaled(y_scale[p], y_tics[i])
        set arrow from graph 0, first y to graph 1, first y nohead back linecolor rgb "#efefef"
        set label y_texts[i] at screen px(left - 6), first y right font ",9" textcolor rgb soft
    }
    plot for [c = first_curve[p]:first_curve[p + 1] - 1] data index c - 1 \
             using (scaled(x_scale[p], $1)):(scaled(y_scale[p], $2)) with linespoints pointinterval marker_every \
             pointtype marker(curve_key[c]) pointsize marker_size(curve_key[c]) * (marker_every > 1 ? 0.6 : 1) \
             dashtype dash(curve_key[c]) linewidth weight(curve_key[c]) linecolor rgb colour(curve_key[c]), \
         data index first_curve[p] - 1:first_curve[p + 1] - 2 \
             using ($4 > $3 ? scaled(x_scale[p], $1) : NaN):(scaled(y_scale[p], $3)):(0):(scaled(y_scale[p], $4) - scaled(y_scale[p], $3)) \
             with vectors nohead linecolor rgb ink
    unset label
    unset arrow
}
unset multiplot
