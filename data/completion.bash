# shellcheck shell=bash
# Bash completion for roomsort and roomsort-cli. Commands and options come from their --help.

_roomsort_offer() {
  mapfile -t COMPREPLY < <(compgen -W "$1" -- "$cur")
}

_roomsort() {
  # shellcheck disable=SC2034 # _init_completion sets them all
  local cur prev words cword split help program=("$1") value=
  _init_completion -s || return
  __expand_tilde_by_ref 'program[0]'

  if [[ $1 == *-cli ]]; then
    if ((cword == 1)); then
      _roomsort_offer "--help --version $(LC_ALL=C "${program[@]}" --help | awk '/^  /{print $1}')"
      return
    fi
    program+=("${words[1]}")
  fi
  help=$(LC_ALL=C "${program[@]}" --help 2>/dev/null)

  local described=$'\n'"  (-., )?($prev|$prev, --[a-z-]+)=([^ ]+)"
  [[ $prev =~ ^--?[a-z-]+$ && $help =~ $described ]] && value=${BASH_REMATCH[3]}
  case $value in
  '')
    if [[ $cur == -* ]]; then
      _roomsort_offer "$(sed -En 's/^  (-., )?(--[a-z-]+).*/\2/p' <<<"$help")"
    else
      _filedir
    fi
    ;;
  OUT | FILE) _filedir ;;
  DIR) _filedir -d ;;
  *'|'*) _roomsort_offer "${value//|/ }" ;;
  esac
}

complete -F _roomsort roomsort roomsort-cli
