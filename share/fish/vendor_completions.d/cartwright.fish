# Fish completion for cartwright. The commands, options and choices come from the tool's --help.

# Prints the words that may come next, and fails if a file name may.
function __cartwright_words
    set -l words (commandline --current-process --cut-at-cursor --tokenize)
    set -l tool (string replace -r '^~' $HOME -- $words[1])
    if test (count $words) = 1; or test "$words[2]" = help
        test (count $words) = 1; and printf '%s\n' help --help --version
        $tool --help 2>/dev/null | string replace -rf '^  ([a-z]+) +' '$1'\t
        return
    end
    set -l pattern '^  (-\S+).*'
    if not string match -q -- '-*' (commandline --current-token)
        set pattern '^  '(string escape --style=regex -- $words[-1])' [A-Z]*:\{([^}]*)\}.*'
    end
    set -l found ($tool $words[2] --help 2>/dev/null | string replace -rf -- $pattern '$1')
    set -q found[1]; and string join \n -- (string split , -- $found)
    set -q found[1]
end

complete -c cartwright -n '__cartwright_words >/dev/null' --no-files -a '(__cartwright_words)'
