# Completion for cuport. It asks the program for its commands and options, so it is never behind.
# shellcheck shell=bash
_cuport() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=''
  if [ "$COMP_CWORD" = 1 ]; then
    choices="--help --version $("$1" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')"
  elif [[ $word == -* ]]; then
    choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null |
      sed -n 's/^  \(\(-[A-Za-z]\), \)\{0,1\}\(-[-a-z]*\).*/\2 \3/p')
  else
    # The value of an option whose help lists them, as in --launch=keep|macro.
    local at=$((COMP_CWORD - 1))
    [ "${COMP_WORDS[at]}" = = ] && at=$((at - 1))
    [ "$word" = = ] && word=''
    [[ ${COMP_WORDS[at]} =~ ^--[-a-z]+$ ]] &&
      choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null |
        sed -n "s/^  ${COMP_WORDS[at]}=\([a-z0-9]*|[a-z0-9|]*\).*/\1/p" | tr '|' ' ')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _cuport cuport
