# Dart Sass, on the Dart runtime.
## large: it needs npm
## timeout: 300
mac=$("$ROOT/tests/real/fetch" sass)

echo '$side: 2px; a { b { width: $side * 3 } }' > style.scss
objrun run "$mac/dart-sass/src/dart" "$mac/dart-sass/src/sass.snapshot" --style compressed style.scss #> a b{width:6px}
