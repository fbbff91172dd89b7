# gatec lists its own commands, options and choices. Where it lists none, bash offers files.
_gatec() {
  mapfile -t COMPREPLY < <("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o bashdefault -o default -F _gatec gatec
