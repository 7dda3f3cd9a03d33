# trash: an Objective-C tool from 2014.
## large: it needs npm
mac=$("$ROOT/tests/real/fetch" trash)

touch 'old file'
XDG_DATA_HOME=$PWD/data objrun run "$mac/trash" 'old file'
find . -name 'old file' #> ./data/Trash/files/old file
