# usage: gnuplot -c ladder.gp MEASURED.csv ESTIMATED.csv >ladder.svg
# Draws each rung's speed and gain at n = 4096, from the bench.csv of a GPU and that of the simulator.

RUNGS = "naive tiled column registers wide warps buffered fast"
count = words(RUNGS)
array Files[2] = [ARG1, ARG2]
array Rate[2 * count]
rate(file, rung) = Rate[(file - 1) * count + rung]

set datafile separator ","
do for [file = 1:2] {
    do for [rung = 1:count] {
        step = "matmul_" . word(RUNGS, rung)
        found = 0
        stats Files[file] using (strcol("step") eq step && column("size") == 4096 \
            ? (found = column("tflop_per_s"), device = strcol("device"), found) : 0) nooutput
        if (!(found > 0)) {
            print Files[file], " has no time for ", step, " at n = 4096"
            exit status 1
        }
        Rate[(file - 1) * count + rung] = found
    }
    if (file == 1) { card = device }
}

set encoding utf8
set terminal svg size 440, 520 font "Arial,15" background "white"
set margins at screen 0.19, at screen 0.97, at screen 0.19, at screen 0.88
set label "Each rung's gain over the one before" at screen 0.02, screen 0.96 font "Arial,17"
set label card . ", n = 4096" at screen 0.02, screen 0.915 textcolor rgb "#555555"
set border 3
set tics nomirror out scale 0.5, 0
set grid xtics linecolor rgb "#dddddd" dashtype solid
set for [rung = 1:count] ytics (word(RUNGS, rung) rung) scale 0
set xrange [0:1.25 * (rate(1, count) > rate(2, count) ? rate(1, count) : rate(2, count))]
set yrange [count + 0.6:0.4]
set xlabel "TFLOP/s" offset 0, 0.5
set key at screen 0.5, screen 0.06 center top horizontal Left reverse samplen 2

middle(file, rung) = rung + (file - 1.5) * 0.42
gain(file, rung) = rung > 1 ? sprintf("×%.2f", rate(file, rung) / rate(file, rung - 1)) : ""
BARS = "using (0):($0):(0):(rate(file, int($0) + 1)):(middle(file, $0 + 1) - 0.18):(middle(file, $0 + 1) + 0.18) with boxxyerror"
set samples count
plot for [file = 1:1] "+" @BARS linecolor rgb "#0072b2" fillstyle solid title "measured", \
    for [file = 2:2] "+" @BARS linecolor rgb "#e69f00" fillstyle solid 0.3 title "estimated", \
    for [file = 1:2] "+" using (rate(file, int($0) + 1)):(middle(file, $0 + 1)):(gain(file, int($0) + 1)) \
        with labels left offset 0.3, 0 font "Arial,14" notitle
