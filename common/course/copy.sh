# shellcheck shell=sh
# Making a copy of the workbook that may leave the instructor's hands.

# The labs that the words $1 name, each as LAB may be spelled; all of them if there is no word.
labs_named() {
    for word in $(echo "${1:-all}" | tr , ' '); do
        found=''
        for list in labs/lab*/tasks.txt; do
            lab=$(basename "$(dirname "$list")")
            case $word in all) ;; *) case $lab in "lab$word"-* | "lab0$word"-* | "$word"-* | "lab0${word#lab}"-* | "$word") ;; *) continue ;; esac ;; esac
            found=yes
            echo "$lab"
        done
        [ -n "$found" ] || die "there is no lab '$word'"
    done
}

# copy_files DESTINATION PATH...: all but links, hidden files, editors' backups and what was built.
copy_files() {
    destination=$1
    shift
    find "$@" \( -name '.?*' -o -name '*~' -o -name '#*' -o -name '*.orig' -o -name '*.rej' -o -name '*.bak' \
        -o -name '*.o' -o -name '*.mine*' -o -name '*.new' -o -path handouts/html \) -prune \
        -o -type f -exec cp -p --parents -t "$destination" {} +
}

# copy_lab DESTINATION LAB: the tasks come from the skeletons, since labs/ may hold the instructor's
# own answers, and of the other code there only what the task list gives.
copy_lab() {
    copy_files "$1" "tests/$2" "labs/$2/tasks.txt"
    for name in program hints.txt README.md $(listed "$2" given); do
        [ ! -e "labs/$2/$name" ] || copy_files "$1" "labs/$2/$name"
    done
    cp -p "tests/$2/skeleton/"* "$1/labs/$2"
    echo 'include ../../common/make/in_lab.mk' >"$1/labs/$2/Makefile"
}

# The questions that are set in the lab $1, each quoted from its handout, with room for an answer.
answer_sheet() {
    printf '# %s: written answers\n\nWrite each answer below its question, and keep the headings.\n' "$(listed "$1" title)"
    listed "$1" question | while read -r number points; do
        printf '\n## Question %s (%s points)\n\n' "$number" "$points"
        awk -v label="$number." '/^## / { is_inside = $2 == "Questions" } /^[^ ]/ { is_wanted = is_inside && $1 == label }
            is_wanted && NF { sub(/^[0-9]+\. /, ""); sub(/^ +/, ""); print "> " $0; is_found = 1 }
            END { exit !is_found }' "handouts/labs/$1.md" || die "labs/$1/tasks.txt sets question $number, which its handout lacks"
        echo
    done
}

# Stops if a file in the folder $1 has most of the lines that a solution adds to its skeleton.
refuse_solutions_in() {
    for solution in solutions/lab*/*.c solutions/lab*/*.cu solutions/lab*/*.cuh; do
        [ -f "$solution" ] || continue
        skeleton=tests/$(echo "$solution" | cut -d / -f 2)/skeleton/${solution##*/}
        lines=$(sed 's/^[[:space:]]*//; s/[[:space:]]*$//' "$solution" | grep '^[^/*#].\{19\}' | sort -u |
            GIVEN=$(cat "$skeleton" 2>/dev/null || :) awk '!index(ENVIRON["GIVEN"], $0)')
        count=$(printf '%s\n' "$lines" | wc -l)
        [ "$count" -ge 3 ] || continue
        leak=$(cd "$1" && grep -roIF -e "$lines" . | sort -u | cut -d : -f 1 | uniq -c |
            awk -v count="$count" '$1 > 0.8 * count { sub(/^ *[0-9]+ \.\//, ""); print }')
        [ -z "$leak" ] || die "nothing was written, since $solution would be given away by: $leak"
    done
}
