# For record.sh: joins Nsight Compute's CSV files to the program's list of launches, which is last.

BEGIN {
    FS = "\",\""
    OFS = "\t"
    words = split(ENVIRON["COUNTERS"], counters, /[=\n]/)
    heading = "job\tversion\tset\tkernel\tgrid\tblock\tns\tleast_ns\tmost_ns\tsm_cycles"
    for (i = 1; i < words; i += 2)
        heading = heading OFS counters[i]
    print heading
}

# The launch's value of a metric: the least at 0, the median at 0.5 and the greatest at 1.
function value(metric, rank,    key) {
    key = FNR - 1 SUBSEP metric
    if (!count[key]) {
        print "error: Nsight Compute gave no " metric " for " $0 >"/dev/stderr"
        exit 1
    }
    return sorted[key, 1 + int(rank * (count[key] - 1))]
}

function shape(text) {
    gsub(/[() ]/, "", text)
    gsub(/,/, "x", text)
    return text
}

$1 == "\"ID" {
    for (i = 1; i <= NF; i++)
        column[$i] = i
}

# A row holds the launch's number first, and a metric's name, unit and value last.
FILENAME ~ /csv$/ {
    number = $NF
    gsub(/[",]/, "", number)
    if ($1 !~ /^"[0-9]+$/ || number !~ /^[0-9.]+$/)
        next
    launch = substr($1, 2)
    kernel = $column["Kernel Name"]
    gsub(/^void |[<(].*/, "", kernel)
    launched[launch] = kernel OFS shape($column["Grid Size"]) OFS shape($column["Block Size"])
    key = launch SUBSEP $(NF - 2)
    for (i = ++count[key]; i > 1 && sorted[key, i - 1] + 0 > number + 0; i--)
        sorted[key, i] = sorted[key, i - 1]
    sorted[key, i] = number
    next
}

{
    time = "gpu__time_duration.sum"
    row = $0 OFS launched[FNR - 1] OFS value(time, 0.5) OFS value(time, 0) OFS value(time, 1)
    row = row OFS value("sm__cycles_elapsed.max", 0.5)
    for (i = 2; i <= words; i += 2)
        row = row OFS value(counters[i], 0.5)
    print row
}
