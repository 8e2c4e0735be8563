# shellcheck shell=bash
# What the tests of PROOF share. A REQUEST is one word, without PROOF.
# shellcheck source=tests/support/tap.sh
. "$SOURCE/tests/support/tap.sh"

# capped CHECKER ARGUMENT...: runs lean or coqc for at most $most_seconds of CPU time, in 4 GiB.
# Lean reserves far more address space than it uses, so it takes the cap on memory as an option.
most_seconds=120
capped() (
    ulimit -t "$most_seconds"
    if [[ $1 == lean ]]; then set -- "$@" --memory=4096; else ulimit -v $((4 << 20)); fi
    exec timeout $((10 * most_seconds)) "$@"
)

# lean_says REQUEST TEXT: Lean says this of the theorem's axioms, and gives no warning.
lean_says() {
    { new21 proof "$1" && echo '#print axioms answer'; } >A.lean && prints "'answer' $2" capped lean A.lean
}

# lean_accepts REQUEST: with Lean's own three axioms.
lean_accepts() {
    lean_says "$1" 'depends on axioms: [propext, Classical.choice, Quot.sound]'
}

# coq_accepts REQUEST: with no warning, and no axiom.
coq_accepts() {
    { new21 proof "$1" as=coq && echo 'Print Assumptions answer.'; } >A.v &&
        prints 'Closed under the global context' capped coqc -w +default A.v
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

# rejects CHECKER FILE LANGUAGE REQUEST SCRIPT: sed's script changes the proof, and the checker finds
# an error in it. To run out of time or memory does not count.
rejects() {
    new21 proof "$4" "as=$3" >sound && sed -E "$5" sound >"$2" && ! cmp -s sound "$2" || return
    capped "$1" "$2" &>verdict
    local status=$?
    cat verdict
    ((status == 1)) && ! grep -qi memory verdict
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

# Random games. Each capital stands for a number of its own: K for a threshold, T for a total, M for a
# number of draws and S for a small number. A test may change these lists.
thresholds=({7..11}) totals=({0..9}) draws=({1..4})
questions=('prob T K' 'bust T K' 'hit K' 'hit T k=K' 'within M K' 'dist K of=draws upto=M'
    {dist,mean,var}' K of='{total,overshoot,last} {mean,var}' K of=draws'
    'prob 4..T K' 'within 0..M K' 'hit 8..K' 'hit 1..T k=K' 'mean 7..K' 'var K start=0..T')
dice=(S 2dS 'd{0,1:S,S}' 'd{1..S,T:2}' 'max(d3,d2)+S')
rules=(finish={past,exact,bounce,restart,wrap} 'jump={T:T,S:T}' 'jump={2..S:T}' 'stop={S,5..T}' 'floor=S'
    'die=d{-S,1..S} floor=-S' 'die=d{-1:S,S} ruin=-1' 'die=d{1..S,lose}' 'die=d{1..S,reset}' 'ruin=1 start=T')

# invent_game INDEX: sets $request to a game that has an answer. The index picks its question and one
# of its two rules. That rule is dropped if a hundred tries show that it does not suit the question.
invent_game() {
    local tries
    for ((tries = 0; tries < 200; tries++)); do
        pattern="${questions[$1 % ${#questions[@]}]} R"
        ((tries > 100)) || pattern+=" ${rules[$1 % ${#rules[@]}]}"
        replace_each R "${rules[@]}"
        [[ $pattern == *die=* ]] || pattern+=' die=D'
        replace_each D "${dice[@]}"
        replace_each K "${thresholds[@]}"
        replace_each T "${totals[@]}"
        replace_each M "${draws[@]}"
        replace_each S {1..4}
        request=$pattern
        new21 exact "$request" &>/dev/null && return
    done
}

# Random dice. X stands for a part, R for a relation and N for a number.
operations=('(X+X)' '(X-X)' '(X*X)' '(X/d{-2,1,3})' '(-X)' 'min(X,X)' 'max(X,X)' '(XRX)' '2d(X)'
    '3d(X)kh2' '3d(X)kl1' 'd(X)roRN' 'd{X,-9,9}rrRN' 'd{X:N,-1..N:2,X}' '(X+min(d3!,N))')
leaves=(dN dF 'd{-N,0:N}' 'd{1..N:2,N}' '(d2+N)')
relations=('<' '<=' '==' '>=' '>')

# invent_dice: sets $random_dice to a die for each operation, with other operations as its operands.
invent_dice() {
    random_dice=()
    for pattern in "${operations[@]}"; do
        replace_each X "${operations[@]}"
        replace_each X "${leaves[@]}"
        replace_each R "${relations[@]}"
        replace_each N 2 3 4
        random_dice+=("$pattern")
    done
}

# Games that people cite.
chutes='100 6 finish=exact of=draws jump={1:38,4:14,9:31,21:42,28:84,36:44,51:67,71:91,80:100,16:6,47:26,49:11,56:53,62:19,64:60,87:24,93:73,95:75,98:78}'
ruin='hit 40 d{-1:20,1:18} start=20 ruin=0'
pig='dist 20 d{2..6,lose}'
# shellcheck disable=SC2034 # for the tests
cited_games=("mean $chutes" "var $chutes" "$ruin" "$pig" 'within 10 35 6' 'hit 1..30 6')

# shellcheck disable=SC2034 # for the tests
{
    # This script changes the last digit of each numerator in the theorem.
    digit='/^[Tt]heorem answer/,$ { s/[1-9]( [/#] [0-9])/0\1/; t; s/0( [/#] [0-9])/1\1/; }'

    # Written games that people cite.
    craps='game{p=2d6; if p in {2,3,7,11,12} {return p in {7,11}} loop {r=2d6; if r==p or r==7 {return r==p}}}'
    coupons='game{while seen<6 {seen+=d6>seen; n+=1}; n}'
    death_saves='game{while s<3 and f<3 {r=d20; s+=(r>=10)+2*(r==20); f+=(r<10)+(r==1)}; s>=3}'
    mossel='game{loop {r=d6; n+=1; given r in {2,4,6}; if r==6 {return n}}}'
    best_of_three='game{for i in 1..3 {r=d6; keep=argmax(0..1); if keep {break}}; r}'
    red_and_black='game{r,b=26,26; while r+b>0 {quit=argmax(0..1); if quit {break} if d{1:r,0:b} {r-=1} else {b-=1}}; b-r}'
    pig_for_two='game{loop {t=0; loop {r=d6; if r==1 {t=0; break} t+=r; if me+t>=10 {return side==0} if side==0 {hold=argmax(0..1)} else {hold=argmin(0..1)} if hold {break}} me,you=you,me+t; side=1-side}}'

    # These three have all the words of the proofs' language between them.
    most_words='game{c=[2,0,1]; p=1/3; for i in 1..sum(c)-1 {a=draw(c); x+=c[a]; p*=p/2; n-=2} a,b=3d2kl2; given a!=b or x>0;'
    most_words+=' if chance(p) {return 2d{-1..0:2,3}dl1+mod(-7,a)+3*n} else if x in {2..3,p} {return [abs(-3),(-x)//2][b-1]+3*n}'
    most_words+=' d{min(a,x):p, if(a<=1 and b>=1,max(x,5),2d2kh1):rest}+3*n}'
    other_words='game{while t<3 {a,b=2d2; t+=a; s=argmin(0..1); if s {break}} loop {u=argmax(1..2); c=[0,0]; c[u-1]=2d2dh1;'
    other_words+=' if d2==1 {return c[0]-t+2d2+d3ro1}}}'
    modified_dice='game{n=d{-2..-1,1..3}rr<-1max2; a,b=3d3ro<=1min2dh1; c,e=2d(min(d2!,a)); x=(b)d3cs > 2; n*c+e+x+(d2!>a+abs(d2-2)*n)}'
}
