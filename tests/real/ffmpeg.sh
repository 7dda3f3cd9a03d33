# FFmpeg, which links many frameworks that it does not need here.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" ffmpeg)

ffmpeg() { objrun run "$(find "$mac" -type f -name 'ffmpeg-*')" -nostdin -loglevel error "$@"; }
ffmpeg -f lavfi -i testsrc=duration=1:rate=10 -c:v libx264 clip.mp4
ffmpeg -i clip.mp4 -f framecrc - | grep -c '^0,' #> 10
