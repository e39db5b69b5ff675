# Draws the table of docs/performance.md. Run it from the repository's root.
set terminal svg size 900,480 font "sans,13" background "white"
set output "docs/relaxation.svg"
set datafile separator "|"
set logscale x 4
set logscale y 10
set xrange [48:5500]
set xtics (64, 256, 1024, 4096)
set xlabel "n"
set ylabel "microseconds a launch"
set grid ytics
set yrange [1:1e7]
set format y "10^{%L}"
set key top left reverse Left font ",11"
names = "webcl-host 'C as written' 'C by hand' PyOpenCL JavaScript 'bandwidth floor'"
colors = "#d55e00 #0072b2 #56b4e9 #009e73 #cc79a7 #777777"

set multiplot layout 1,2
do for [device in "H100 PoCL"] {
  set title device
  rows = sprintf("< grep -E '^[|] %s +[|] +[0-9]+ +[|]' docs/performance.md | tr -d ,", device)
  plot for [i = 1:6] rows using 3:(column(3 + i)) title word(names, i) with linespoints \
    linewidth (i == 1 ? 3 : 1.5) dashtype 1 + i / 6 pointtype 2 * i + 3 pointsize 0.6 \
    linecolor rgb word(colors, i)
}
unset multiplot
