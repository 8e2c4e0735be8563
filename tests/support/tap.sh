# shellcheck shell=bash
# What the tests of whole programs share. Each runs in a new folder, with the built programs on its
# PATH, and reports in TAP. `make check` sets SOURCE and BUILD.
set -u -o pipefail
: "${SOURCE:?}" "${BUILD:?}"
PATH=$BUILD:$PATH
folder=$(mktemp -d)
cd "$folder" || exit
count=0
started=()

finish() {
    if ((${#started[@]})); then
        kill "${started[@]}" 2>/dev/null
        wait "${started[@]}"
    fi
    cd / && rm -rf "$folder"
}
trap finish EXIT

# The last line of every test, so that one that ends early has no plan and fails.
done_testing() {
    echo "1..$count"
}

# check NAME COMMAND...: passes if the command succeeds.
check() {
    local name=$1
    shift
    if "$@" >check.log 2>&1; then
        echo "ok $((++count)) - $name"
    else
        echo "not ok $((++count)) - $name"
        head -c 3000 check.log | awk '{ print "# " $0 }'
    fi
}

# skip NAME WHY
skip() {
    echo "ok $((++count)) - $1 # SKIP $2"
}

# check_with 'PROGRAM...' NAME COMMAND...: the same, or skipped for want of a program.
check_with() {
    local program
    for program in $1; do
        if [[ ${NEW21_SKIP_CHECKERS-} && $program == @(lean|coqc) ]]; then
            skip "$2" 'NEW21_SKIP_CHECKERS is set'
            return
        elif ! command -v "$program" >/dev/null; then
            skip "$2" "$program is not installed"
            return
        fi
    done
    check "${@:2}"
}

# prints TEXT COMMAND...: the command succeeds, and this is its output.
prints() {
    "${@:2}" >printed && diff <(printf '%s\n' "$1") printed
}

# exits STATUS PATTERN COMMAND...: it ends with this status, and its standard error matches.
exits() {
    "${@:3}" >printed 2>complaint
    local status=$?
    cat complaint
    [[ $status == "$1" ]] && grep -Eq -- "$2" complaint
}

# typesets COMMAND...: pdflatex takes its output as the body of a document.
typesets() {
    { printf '%s\n' '\documentclass{article}' '\begin{document}' && "$@"; printf '%s\n' '\end{document}'; } >body.tex
    grep -q tabular body.tex && pdflatex -halt-on-error -interaction=nonstopmode body.tex | tail -n 20
}

# eventually COMMAND...: tries for a minute.
eventually() {
    local tries
    for ((tries = 0; tries < 1200; tries++)); do
        "$@" && return
        sleep 0.05
    done
    return 1
}

# start_daemon FLAG...: on a free port. Sets $address, $port and $daemon, its process.
# shellcheck disable=SC2120 # the flags are optional
start_daemon() {
    local log
    log=$(mktemp -p "$folder")
    new21d --listen 127.0.0.1:0 "$@" 2>"$log" &
    daemon=$!
    started+=("$daemon")
    eventually grep -q '^listening on' "$log"
    address=$(sed -n 's/^listening on //p' "$log" | head -n 1)
    # shellcheck disable=SC2034 # for the tests
    port=${address##*:}
}
