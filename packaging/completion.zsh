#compdef gatec
compadd -- ${(f)"$($words[1] --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"} || _files
