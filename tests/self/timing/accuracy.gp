# usage: gnuplot -c tests/self/timing/accuracy.gp H100_ROWS H200_ROWS >handouts/guide/plots/estimates.svg
# Draws what accuracy.sh printed for each card.
set encoding utf8
set terminal svg size 440, 410 font "Arial,15" background "white"
set datafile separator tab
set logscale xy
set xrange [1:10000]
set yrange [1:10000]
set size square
set border 3
set tics nomirror out scale 0.5, 0
set grid linecolor rgb "#dddddd" dashtype solid linewidth 1
set key top left Left reverse samplen 2
set xlabel "measured time, µs"
set ylabel "estimated time, µs" offset 1.5, 0
plot 1.5 * x linecolor rgb "#555555" dashtype (2, 4) title "a factor of 1.5", \
    x / 1.5 linecolor rgb "#555555" dashtype (2, 4) notitle, \
    ARG1 using 2:3 pointtype 6 pointsize 0.7 linewidth 1.5 linecolor rgb "#0072b2" title "H100", \
    ARG2 using 2:3 pointtype 2 pointsize 0.7 linewidth 1.5 linecolor rgb "#d55e00" title "H200"
