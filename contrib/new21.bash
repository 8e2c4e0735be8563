# shellcheck shell=bash
# Bash completion for new21(1).

# Prints the words that may follow this verb. Given no verb, it prints those that begin a request.
_new21_after() {
    local verb questions='prob bust hit within dist mean var sd beat quantile median race
        cdf atleast percentile policy'
    local common='w= die= maxPts= start= digits= sig= as= timeout=' game='k= over='
    local topics='dice d dF operators compare faces weights keep drop kh kl dh dl reroll ro rr
        explode xo pool cs successes throw range inf rules board lose reset game written
        examples verbs crit critical advantage disadvantage pity cards deck name'
    local rules='finish= jump= floor=' ends='stop= ruin=' aces='ace= soft='
    case $1 in
    '') echo "$questions max min exact proof help ping version stats quit" ;;
    exact) echo "${questions/ sd/} max min" ;;
    max | min) echo "$questions exact" ;;
    proof) echo 'prob bust hit within dist mean var' ;;
    prob | bust) echo "$common $game $rules $ends $aces n= mod= method=" ;;
    hit) echo "$common $game $rules $ends x= mod=" ;;
    within) echo "$common $game $rules $ends $aces m= mod=" ;;
    dist | cdf | atleast) echo "$common $game $rules $ends $aces of= upto= mod=" ;;
    mean | var) echo "$common $game $rules $ends $aces of= mod=" ;;
    sd) echo "${common/ as=/} $game $rules $ends $aces of=" ;;
    beat) echo "$common $game n=" ;;
    quantile | percentile) echo "$common $game $rules $ends $aces of= q=" ;;
    median) echo "$common $game $rules $ends $aces of=" ;;
    race) echo "$common $game $rules $aces w2= k2= start2= mod=" ;;
    policy) echo 'digits= sig= as= timeout=' ;;
    help)
        echo "$(_new21_after '') $topics words"
        for verb in $questions; do _new21_after "$verb"; done | tr -d =
        ;;
    [0-9-]* | *=*) _new21_after prob ;;
    esac
}

_new21() {
    local typed=${COMP_LINE:0:COMP_POINT} word verb='' previous='' choices
    local current=${typed##*[[:space:]]}
    local -a words
    read -ra words <<<"${typed%"$current"}"
    for word in "${words[@]:1}"; do
        [[ $word == --* || $previous == --@(connect|each|for|pivot|time-limit|max-*) ||
            $verb != @(|exact|proof|max|min) ]] || verb=${word,,}
        previous=$word
    done

    case $previous:${current,,} in
    --each:*)
        compopt -o default 2>/dev/null # the names of files
        choices=''
        ;;
    --connect:*) choices='127.0.0.1:8370 /run/new21d.sock' ;;
    --pivot:*) choices=$(grep -Eo -- '--for[ =]+[[:alnum:]_]+' <<<"$COMP_LINE" | sed -E 's/.*[ =]//') ;;
    --for:* | --time-limit:* | --max-*:*) choices='' ;;
    *:-*) choices='--connect --each --for --pivot --plot --svg --log --csv --json --latex --markdown
        --raw --time-limit --max-reply --max-memory --help --version' ;;
    *:of=*) choices='of=total of=overshoot of=draws of=last' ;;
    *:as=*) choices='as=latex as=hex as=lean as=coq' ;;
    *:finish=*) choices='finish=past finish=exact finish=bounce finish=restart finish=wrap' ;;
    *:ace=*) choices='ace=11' ;;
    *:method=*) choices='method=auto method=window' ;;
    *) choices=$(_new21_after "$verb") ;;
    esac

    # A word that was begun in capitals is completed in capitals.
    [[ $current == +([[:upper:]])* ]] && choices=${choices^^}
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current" | awk '!seen[$0]++')
    [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null
    # Bash replaces only what follows the last = or colon.
    COMPREPLY=("${COMPREPLY[@]#"${current%"${current##*[=:]}"}"}")
}

complete -F _new21 new21
