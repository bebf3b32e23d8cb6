# The one reader of the labs' tasks.txt. It checks them, and prints what they say in tidy lines:
#
#   title TEXT, order N, demo ARGUMENTS, given FILE, libraries NAME    a line for each file or name
#   elective yes
#   question NUMBER POINTS
#   task|challenge FILE POINTS PLAIN AWKWARD CLEAN RULES FUNCTION...   with the shares that apply
#   speed FILE FLOOR FULL MICROSECONDS                                 after its task; 0 if not given
#
# With -v key=PATTERN it prints only those lines, less their first word. With -v key=make it prints
# words such as task:lab02-matmul/naive.cu, function:lab02-matmul/naive.cu/matmul_naive,
# given:lab02-matmul/matmul.h and elective:lab21-transpose.

BEGIN {
    PARTS = split("plain awkward clean rules", PART)
    CONVFMT = "%.10g"
    RS = "\r\n?|\n"
}

function refuse(place, reason) {
    printf "%s: error: %s\n", place, reason >"/dev/stderr"
    has_failed = 1
    exit 1
}

function is_number(word) {
    return word ~ /^([0-9]+\.?[0-9]*|\.[0-9]+)$/
}

function say(word, rest) {
    if (key == "")
        print word, rest
    else if (word ~ "^(" key ")$")
        print rest
}

function read_task(    stem, i) {
    if ($2 !~ /^[A-Za-z0-9_-]+\.(c|cu|cuh)$/)
        refuse(here, "a task's file is named like scan.cu, scan.c or scan.cuh, not '" $2 "'")
    if (!is_number($3) || $3 <= 0)
        refuse(here, "the points must be a number above 0, such as 50 or 37.5, not '" $3 "'")
    if (NF < 4)
        refuse(here, "after the points come the functions that " $2 " must define")
    stem = substr($2, 1, index($2, ".") - 1)
    if ((lab, stem) in is_listed)
        refuse(here, "the task " stem " is listed twice")
    is_listed[lab, stem]
    number[lab, $2] = ++count
    labs[count] = lab; kinds[count] = $1; files[count] = $2; points[count] = $3
    if (key == "make")
        print $1 ":" lab "/" $2
    for (i = 4; i <= NF; i++) {
        if ($i !~ /^[A-Za-z_][A-Za-z0-9_]*$/)
            refuse(here, "'" $i "' is not the name of a function")
        functions[count] = functions[count] " " $i
        if (key == "make")
            print "function:" lab "/" $2 "/" $i
    }
}

function read_shares(    file, at, given, i, sum, list) {
    file = $2 ~ /\./ ? $2 : ""
    for (at = file == "" ? 2 : 3; at < NF; at += 2)
        given[$at] = $(at + 1)
    for (i = 1; i <= PARTS; i++) {
        if (!is_number(given[PART[i]]) || NF != 1 + (file != "") + 2 * PARTS)
            refuse(here, "write it as: shares [FILE] plain 40 awkward 20 clean 20 rules 20")
        sum += given[PART[i]]
        list = list " " given[PART[i]]
    }
    if (sum < 99.999 || sum > 100.001)
        refuse(here, "the shares are in per cent, and these add up to " sum)
    if ((lab, file) in shares_line)
        refuse(here, "these shares are given already, at " shares_line[lab, file])
    shares[lab, file] = list
    shares_line[lab, file] = here
}

function read_speed(    at, given, is_sound) {
    is_sound = NF % 2 == 0
    for (at = 3; at < NF; at += 2) {
        is_sound = is_sound && $at ~ /^(floor|full|solution)$/ && !($at in given) && is_number($(at + 1))
        given[$at] = $(at + 1) + 0
    }
    if (!is_sound || !("floor" in given))
        refuse(here, "write it as: speed FILE floor 25 [full 90], in per cent of the solution's speed")
    if (given["floor"] >= 100 || "full" in given && (given["full"] <= given["floor"] || given["full"] > 100))
        refuse(here, "the floor must be below full, and the solution's own 100 must reach both")
    if (!((lab, $2) in number) || number[lab, $2] in speeds)
        refuse(here, "a task has one such line, after its own")
    speeds[number[lab, $2]] = $2 " " given["floor"] " " given["full"] + 0 " " given["solution"] + 0
    if (key == "make")
        print "speed:" lab "/" $2
}

FNR == 1 {
    depth = split(FILENAME, path, "/")
    lab = path[depth - 1]
    shares[lab, ""] = " 40 20 20 20"
    sub(/^\357\273\277/, "")
}

{
    here = FILENAME ":" FNR
    gsub(/\302\240/, " ")
    if ($1 != "title" && $1 != "demo")
        sub(/#.*/, "")
}

NF == 0 { next }
$1 == "task" || $1 == "challenge" { read_task(); next }
$1 == "shares" { read_shares(); next }
$1 == "speed" { read_speed(); next }

$1 == "question" {
    if (NF != 3 || $2 !~ /^[1-9][0-9]?$/ || !is_number($3) || $3 <= 0 || is_set[lab, $2]++)
        refuse(here, "set each of the handout's questions once, by its number and points, as: question 4 10")
    say($1, $2 " " $3)
    next
}

$1 == "given" || $1 == "libraries" {
    for (word = 2; word <= NF; word++)
        if (key == "make")
            print $1 ":" lab "/" $word
        else
            say($1, $word)
    next
}

$1 == "elective" {
    if (NF != 1)
        refuse(here, "the word elective stands alone; delete the line to require the lab")
    if (key == "make")
        print $1 ":" lab
    else
        say($1, "yes")
    next
}

$1 == "order" && (NF != 2 || !is_number($2)) { refuse(here, "write it as: order 6") }

$1 == "title" || $1 == "order" || $1 == "demo" {
    text = $0
    gsub(/^[ \t]*[a-z]+[ \t]*|[ \t]+$/, "", text)
    say($1, text)
    next
}

# Said once for each command, by the first make.
warns { printf "%s: warning: this line is ignored, as '%s' means nothing here\n", here, $1 >"/dev/stderr" }

END {
    if (has_failed)
        exit 1
    for (named in shares_line)
        if (!(named in number) && named !~ SUBSEP "$")
            refuse(shares_line[named], "no task has this file")
    for (task = 1; task <= count; task++) {
        own = (labs[task], files[task]) in shares ? files[task] : ""
        say(kinds[task], files[task] " " points[task] shares[labs[task], own] functions[task])
        if (task in speeds)
            say("speed", speeds[task])
    }
}
