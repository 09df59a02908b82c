# What every chart shares: colours, the title and the footer. Sizes are in pixels.

data = "./" . name . ".dat"
ink = "#222222"
soft = "#5f5f5f"
faint = "#e2e2e2"

# GPUs begin with the palette of Okabe and Ito, and variants have Paul Tol's muted one. Both stay distinct under
# colour blindness; and a bar is named, and a line has a marker, so that nothing rests on colour alone.
array gpu_colours[12] = [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, \
                         0x555555, 0x661100, 0x6f4c9b, 0x8c8c00, 0x004949, 0xa0a0a0]
array variant_colours[9] = [0x332288, 0xcc6677, 0x117733, 0xc9a227, 0x882255, 0x44aa99, 0xaa4499, 0x66aadd, 0x000000]
gpu_colour(i) = gpu_colours[1 + (int(i) - 1) % |gpu_colours|]
variant_colour(i) = variant_colours[1 + (int(i) - 1) % |variant_colours|]

# Screen positions, from the left edge and from the top of the body.
px(x) = 1.0 * x / width
py(y) = 1 - 1.0 * (top + y) / height

# Scale 0 is linear, 1 logarithmic, 2 logarithmic with room for zero, and 3 stretched near zero.
scaled(scale, x) = scale == 0 ? x : scale == 3 ? asinh(x / 4.0) : log10(scale == 1 ? x : 1 + x)

do for [i = 1:|heading|] {
    set label heading[i] at screen px(16), py(23 * i - top) left font ",12" textcolor rgb ink
}
do for [i = 1:|conditions|] {
    set label conditions[i] at screen px(16), py(23 * |heading| + 18 * i + 3 - top) left textcolor rgb soft
}
do for [i = 1:|footer|] {
    set label footer[i] at screen px(16), (16.0 * (|footer| - i) + 17) / height left font ",9" textcolor rgb soft
}

set border 3 linecolor rgb "#888888"
unset key
unset tics
