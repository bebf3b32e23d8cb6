# For accuracy.sh: reads a recording, and then rows of a job, a version, a set and an estimate.

BEGIN { FS = "\t" }

function factor(a, b) {
    return a > b ? a / b : b / a
}

NR == FNR {
    recorded[$1, $2] = $7 / 1000
    next
}

($1, $2) in recorded {
    job[++count] = $1
    measured[count] = recorded[$1, $2]
    estimated[count] = $4
    printf "%s/%s\t%.2f\t%.2f\n", $1, $2, measured[count], $4

    error = $4 / measured[count] - 1
    error = error < 0 ? -error : error
    for (i = count; i > 1 && errors[i - 1] > error; i--)
        errors[i] = errors[i - 1]
    errors[i] = error
    near += factor($4, measured[count]) <= 1.5
    for (i = 1; i < count; i++) {
        if (job[i] == $1 && factor(measured[i], measured[count]) >= 1.3) {
            pairs++
            ordered += (measured[i] - measured[count]) * (estimated[i] - $4) > 0
        }
    }
}

END {
    median = (errors[int((count + 1) / 2)] + errors[int(count / 2) + 1]) / 2
    printf "# median error %.1f%%; %d of %d within a factor of 1.5; %d of %d pairs in order\n",
        100 * median, near, count, ordered, pairs
}
