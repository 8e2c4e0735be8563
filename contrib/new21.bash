# shellcheck shell=bash
# Bash completion for new21(1).

_new21() {
    local typed=${COMP_LINE:0:COMP_POINT} word verb='' previous='' choices
    local current=${typed##*[[:space:]]} verbs='prob bust hit within dist mean var sd beat'
    local -a words
    read -ra words <<<"${typed%"$current"}"
    for word in "${words[@]:1}"; do
        [[ $word == -* || $previous == --@(connect|time-limit|max-*) || $verb != @(|exact|proof) ]] ||
            verb=${word,,}
        previous=$word
    done

    case $previous:$current in
    --connect:*) choices='127.0.0.1:8370 /run/new21d.sock' ;;
    --time-limit:* | --max-*:*) choices='' ;;
    *:-*) choices='--connect --each --plot --csv --json --latex --raw --time-limit --max-reply --max-memory --help --version' ;;
    *:of=*) choices='of=total of=overshoot of=draws of=last' ;;
    *:as=*) choices='as=latex as=lean as=coq' ;;
    *:method=*) choices='method=auto method=window' ;;
    *)
        case $verb in
        '') choices="$verbs exact proof help ping version stats" ;;
        exact) choices=${verbs/ sd/} ;;
        proof) choices='prob bust hit' ;;
        help) choices="$verbs exact proof dice" ;;
        ping | version | stats) choices='' ;;
        dist | mean | var | sd) choices='of= over= start= digits= mod= as= timeout=' ;;
        hit) choices='start= digits= mod= as= timeout=' ;;
        *) choices='over= start= digits= mod= as= method= timeout=' ;;
        esac
        ;;
    esac

    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
    [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null
    # Bash replaces only what follows the last = or colon.
    COMPREPLY=("${COMPREPLY[@]#"${current%"${current##*[=:]}"}"}")
}

complete -F _new21 new21
