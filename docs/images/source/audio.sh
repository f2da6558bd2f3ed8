#!/bin/sh
# Makes docs/images/audio.png. Run it from the project's root, after building.
set -eu
game=$(mktemp -d)
trap 'rm -r "$game"' EXIT
cp games/neon/assets/audio/drums.ogg games/neon/assets/audio/bass.ogg docs/images/source/audio.lua "$game"
echo '{ "start": "s.json", "view": { "width": 640, "height": 150 } }' >"$game/game.json"
echo '{ "background": "#10121c", "entities": [{ "scripts": ["audio.lua"] }] }' >"$game/s.json"
build/engine-run "$game" --headless --ticks 240 --audio-out "$game/take"
mv "$game/take" "$game/heard"
build/engine-run "$game" --headless --ticks 240 --screenshot docs/images/audio.png
