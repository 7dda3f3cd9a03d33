# OpenJDK's virtual machine.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" java)

java=$(dirname "$(find "$mac" -type f -path '*/bin/java')")
objrun run "$java/java" -XshowSettings:properties -version 2>&1 | grep os.name #>     os.name = Mac OS X
objrun run "$java/keytool" -genkeypair -keyalg RSA -dname CN=example -keystore keys -storepass example 2> /dev/null
objrun run "$java/keytool" -list -keystore keys -storepass example | grep contains #> Your keystore contains 1 entry
