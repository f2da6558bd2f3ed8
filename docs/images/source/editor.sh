#!/bin/sh
# Builds the level of docs/level-editor.md with the mouse and keys, and takes the pictures of the editor and the
# inspector. Run it from the project's root, after building:
#   xvfb-run -s '-screen 0 1440x900x24' docs/images/source/editor.sh
set -eu
folder=$(mktemp -d)
cp -r games/platformer "$folder/game"
SDL_AUDIODRIVER=dummy build/engine-run edit "$folder/game" --save-dir "$folder/saves" &
editor=$!
trap 'kill -9 $editor; rm -r "$folder"' EXIT
sleep 2
window=$(xdotool search --pid $editor | tail -1)
xdotool windowmove "$window" 0 0 windowfocus "$window"

click() { xdotool mousemove "$1" "$2" sleep .1 click 1 sleep .4; }
drag() { xdotool mousemove "$1" "$2" sleep .1 mousedown 1 sleep .1 mousemove "$3" "$4" sleep .1 mouseup 1 sleep .4; }
press() { xdotool key --delay 80 "$@" sleep .3; }
write() { xdotool type -- "$1"; }
enter() { click "$1" "$2" && press ctrl+a && write "$3" && press Return; }
picture() { sleep .3 && import -window "$window" -strip "docs/images/$1.png"; }
# A place in the palette, and then the cells at each end of a stroke.
paint() {
  click $((228 + 46 * ($1 % 16))) $((626 + 44 * ($1 / 16)))
  drag $((240 + 32 * $2)) $((138 + 32 * $3)) $((240 + 32 * ${4:-$2})) $((138 + 32 * ${5:-$3}))
}

press ctrl+n && write hill && press Return
click 296 570 && click 250 593 && click 340 674
press u
paint 0 0 10 11 11 && paint 0 15 10 22 11 && paint 0 7 9 11 9 && paint 0 9 8 11 8
press b
paint 1 6 9 && paint 1 8 8 && paint 7 13 6 15 6 && paint 14 12 10 14 10 && paint 15 12 11 14 11
paint 24 1 9 && paint 17 4 9 && paint 23 10 7 && paint 22 10 6 && paint 36 21 9 && paint 32 18 9
paint 25 13 5 15 5 && paint 25 3 6 5 6
click 558 593 && enter 575 400 -17
xdotool mousemove 620 200
picture editor-tiles

click 238 570 && click 738 640 && click 620 593
enter 300 593 level && click 245 640 && click 620 593 && enter 1160 388 'Pond Hill'
enter 300 593 sign && drag 245 640 330 426 && enter 1160 388 'Mind the pond!'
click 300 593 && press ctrl+a Delete Return ctrl+s
xdotool mousemove 620 200
picture editor
cat "$folder/game/scenes/hill.json"

press c f
drag 699 238 730 238
click 1100 411 && click 1100 434
xdotool mousemove 620 100
picture editor-collider

press F9 F12
xdotool keydown Right sleep .9 keyup Right sleep 1.5
click 16 70 && click 108 70 && click 16 165 && click 60 284
enter 500 786 'self.jump_speed, self.character.on_floor'
enter 500 786 'self.jump_speed = 400'
picture inspector
