# Pandoc: Haskell, with its threaded runtime.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" pandoc)

pandoc() { objrun run "$(find "$mac" -type f -name pandoc)" "$@"; }
echo 'Some *stressed* words' | pandoc -o words.docx
pandoc words.docx -t html #> <p>Some <em>stressed</em> words</p>
