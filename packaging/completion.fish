function __gatec_words
    set -l typed (commandline -ct)
    gatec --complete (commandline -opc)[2..] "$typed"
end
complete -c gatec -a '(__gatec_words)'
