# usage: gnuplot -c plots.gp FOLDER
# Draws each contest against size, some errors, and a roofline.

# plot_data.c fills these arrays for the n steps that were right. Step s has block s - 1 of $Points.
arrays_of(size) = sprintf("array Step[%d]; array Contest[|Step|]; array Title[|Step|]; \
    array SizeName[|Step|]; array Unit[|Step|]; array PlotsError[|Step|]; \
    array IsLibrary[|Step|]; array OnHost[|Step|]", size)
SIZE = 1; MS = 2; FLOPS = 3; BYTES = 4; ERROR = 5
set encoding utf8
n = 0
load ARG1 . "/plots.dat"

min(a, b) = a < b ? a : b
max(a, b) = a > b ? a : b

# The colours can be told apart with any common colour blindness, and the marks differ too. Hollow ones
# come first, since steps often coincide.
COLOURS = "#0072b2 #e69f00 #009e73 #d55e00 #cc79a7 #56b4e9 #000000"
MARKS = "6 4 8 12 10 2 1 7 5 9 13 11 3 14 15"
do for [k = 1:n] {
    set linetype k linecolor rgb word(COLOURS, (k - 1) % 7 + 1) linewidth 2 \
        pointtype int(word(MARKS, (k - 1) % 15 + 1)) pointsize 1.1
}
set style line 1 linecolor rgb "#555555" linewidth 2 dashtype (1, 3)
set grid linecolor rgb "#dddddd" dashtype solid linewidth 1
set border 3
set tics nomirror out scale 0.5, 0
set xtics offset 0, 0.3
set ytics offset 0.5, 0
set key Left reverse samplen 3

# Starts the picture `name`, with a `heading`, a `unit` and so many `entries` in its key. It is
# narrow, with the key below, so that a phone shrinks it little.
BEGIN = 'height = 370.0 + 21 * entries; down(pixels) = 1 - pixels / height; \
    set terminal svg size 440, height font "Arial,15" background "white"; \
    set output ARG1 . "/" . name . ".svg"; \
    set margins at screen 78 / 440.0, at screen 418 / 440.0, at screen down(304), at screen down(66); \
    set label 1 heading at screen 0.02, screen down(20) noenhanced \
        font sprintf("Arial,%d", min(17, 760 / (strlen(heading) + 1))); \
    set label 2 device . ", " . toolkit at screen 0.02, screen down(43) textcolor rgb "#555555" noenhanced; \
    set label 3 unit at screen 0.035, graph 0.5 center rotate'
key_row(k) = down(351 + 21 * k)

do for [first = 1:n] {
    if (first > 1 && Contest[first] eq Contest[first - 1]) { continue }
    last = first - 1 + (sum [s = first:n] Contest[s] eq Contest[first])
    do for [of_error = 0:PlotsError[first]] {
        unit = of_error ? "relative error" : Unit[first]
        shown = of_error ? ERROR : unit eq "ms" ? MS : unit eq "GB/s" ? BYTES : FLOPS
        ceiling = shown == FLOPS ? flops_ceiling : shown == BYTES ? bytes_ceiling : 0
        # A logarithmic axis has no 0, so an exact result is drawn just below a double's last bit.
        visible(value) = max(value, 1e-17)

        unset logscale; set xrange [*:*]; set yrange [*:*]
        stats $Points index first - 1:last - 1 using SIZE name "X" nooutput
        stats $Points index first - 1:last - 1 using (visible(column(shown))) name "Y" nooutput
        is_rate = ceiling > 0
        # A ceiling that is far above every step would flatten them, as when they all cross the bus.
        if (ceiling > 20 * Y_max) { ceiling = 0 }
        high = max(Y_max, ceiling)
        if (is_rate) {
            set yrange [0:1.05 * high]
        } else {
            set yrange [10.0 ** floor(log10(Y_min)):10.0 ** floor(log10(high) + 1)]
            set logscale y
        }
        set format y (of_error ? "10^{%L}" : "%g")

        set xrange [X_min / 1.5:X_max * 1.5]
        set logscale x 2
        octave(size) = floor(log(size) / log(2) + 0.5)
        set xtics 2.0 ** octave(X_min), 2 ** (1 + octave(X_max / X_min) / 7)
        set format x (X_max <= 16384 ? "%.0f" : "2^{%L}")
        set xlabel SizeName[first] noenhanced offset 0, 0.7

        name = Contest[first] . (of_error ? "-error" : ""); heading = Title[first]
        entries = last - first + 1 + (ceiling > 0)
        eval BEGIN
        plot for [s = first:last] $Points index s - 1 using SIZE:(visible(column(shown))) \
                with linespoints linetype s - first + 1 dashtype IsLibrary[s] + 1 \
                title Step[s] at screen 0.18, screen key_row(s - first + 1) noenhanced, \
            for [once = 1:(ceiling > 0)] ceiling linestyle 1 \
                title (shown == BYTES ? "memory" : "float") . " ceiling" at screen 0.18, screen key_row(entries)
    }
}

# The roofline has each task that works on the device, at the largest size that it reached.
unset logscale; set xrange [*:*]; set yrange [*:*]
array Last[n + 1]
tasks = ""
do for [s = 1:n] {
    stats $Points index s - 1 using (column(FLOPS) * column(BYTES)) nooutput
    Last[s] = STATS_records - 1
    if (Unit[s] ne "ms" && !IsLibrary[s] && !OnHost[s] && STATS_min > 0) {
        tasks = tasks . " " . s
    }
}
if (words(tasks) == 0) { exit }
task(k) = int(word(tasks, k))

set xrange [1.0 / 16:4096]; set logscale x 2; set xtics 1.0 / 16, 16
set logscale y
set format "%g"
set samples 400
set xlabel "flops for each byte that must move"
unit = "TFLOP/s"
name = "roofline"; heading = "Roofline: each task at its largest size"; entries = words(tasks) + 1
eval BEGIN
plot for [k = 1:words(tasks)] $Points index task(k) - 1 every ::Last[task(k)] \
        using (1000 * column(FLOPS) / column(BYTES)):FLOPS with points linetype k \
        title Step[task(k)] at screen 0.18, screen key_row(k) noenhanced, \
    min(x * bytes_ceiling / 1000, flops_ceiling) linestyle 1 \
        title "memory and float ceilings" at screen 0.18, screen key_row(entries)
