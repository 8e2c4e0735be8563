# shellcheck shell=bash
# What the tests of PROOF share. A REQUEST is one word, without PROOF.
# shellcheck source=tests/support/tap.sh
. "$SOURCE/tests/support/tap.sh"

# lean_says REQUEST TEXT: that of the theorem's axioms, and no warning.
lean_says() {
    { new21 proof "$1" && echo '#print axioms answer'; } >A.lean && prints "'answer' $2" lean A.lean
}

# lean_accepts REQUEST: with Lean's own three axioms.
lean_accepts() {
    lean_says "$1" 'depends on axioms: [propext, Classical.choice, Quot.sound]'
}

# coq_accepts REQUEST: with no warning, and no axiom.
coq_accepts() {
    { new21 proof "$1" as=coq && echo 'Print Assumptions answer.'; } >A.v &&
        prints 'Closed under the global context' coqc -w +default A.v
}

# latex_accepts REQUEST: and no line is too long.
latex_accepts() {
    new21 proof "$1" as=latex >fragment.tex &&
        pdflatex -halt-on-error -draftmode -jobname page \
            '\documentclass{article}\usepackage{amsmath}\begin{document}\input{fragment}\end{document}' </dev/null &&
        ! grep Overfull page.log
}

# all_accept REQUEST: a test for each of the three.
all_accept() {
    check_with lean "Lean checks $1" lean_accepts "$1"
    check_with coqc "Coq checks $1" coq_accepts "$1"
    check_with pdflatex "LaTeX sets $1" latex_accepts "$1"
}

# stated REQUEST LANGUAGE: the fractions of the last theorem as EXACT writes them, each after its
# value if it is listed with one.
stated() {
    new21 proof "$1" "as=$2" | sed -En '/^(theorem|Theorem) answer/,$p' | tr -d '()\n' |
        grep -Eo -- '(-?[0-9]+, )?-?[0-9]+ [/#] [0-9]+' | sed -E 's| [/#] |/|; s|,||; s|/1$||'
}

# states_exact REQUEST: in both languages. A DIST has one more fraction, for the sum.
states_exact() {
    local language extra=0
    [[ $1 != dist* ]] || extra=1
    new21 exact "$1" | awk '$NF ~ /^-?[0-9]/ { print $NF }' >fractions || return
    for language in lean coq; do
        stated "$1" "$language" | head -n "-$extra" | diff fractions - || return
    done
}

# rejects CHECKER FILE LANGUAGE REQUEST SCRIPT: sed's script changes the proof, and the checker fails.
rejects() {
    new21 proof "$4" "as=$3" >sound && sed -E "$5" sound >"$2" && ! cmp -s sound "$2" && ! "$1" "$2"
}

# both_reject CHANGE REQUEST SCRIPT: a test for each checker.
both_reject() {
    check_with lean "Lean rejects $1" rejects lean A.lean lean "$2" "$3"
    check_with coqc "Coq rejects $1" rejects coqc A.v coq "$2" "$3"
}

RANDOM=${NEW21_TEST_SEED:-1}

# replace_each LETTER CHOICE...: at random, in $pattern. What is put in is not looked at again.
replace_each() {
    local choices=("${@:2}") rest=$pattern
    pattern=
    while [[ $rest == *$1* ]]; do
        pattern+=${rest%%"$1"*}${choices[RANDOM % ${#choices[@]}]}
        rest=${rest#*"$1"}
    done
    pattern+=$rest
}
