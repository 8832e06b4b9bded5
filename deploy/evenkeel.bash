# shellcheck shell=bash
# Completion for bash, and for zsh after bashcompinit. The words come from --help, so they cannot go stale.

_evenkeel() {
    local program=$1 word=$2 before=$3 words
    COMPREPLY=()
    if [ "$COMP_CWORD" -eq 1 ]; then
        words="$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p') --help --version"
    elif [ "$before" = --simd ]; then
        words="auto off"
    elif [ "$before" = --compile ]; then
        words="auto always off"
    elif [[ $word == -* ]]; then
        words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
    elif [ "$before" = games ] || [[ $before == = && ${COMP_WORDS[COMP_CWORD - 2]} == game ]] ||
        [[ $before == game && ${COMP_WORDS[COMP_CWORD]} == = ]]; then
        words=$("$program" games | grep -o '{"name":"[a-z-]*","title"' | cut -d '"' -f 4)
        word=${word#=}
    else
        return
    fi
    # shellcheck disable=SC2207 # the words hold no spaces, and zsh has no mapfile
    COMPREPLY=($(compgen -W "$words" -- "$word"))
}

complete -o default -F _evenkeel evenkeel
