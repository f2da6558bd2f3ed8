-- The engine's options menu, in this game's colours.
local palette = require("lib.palette")

local options = {}

function options.open()
  ui.options({
    actions = { "left", "right", "up", "down", "jump", "shoot", "pause" },
    labels = { up = "Climb up", down = "Climb down" },
    background = palette.shade,
    theme = {
      text_color = palette.paper,
      accent_color = palette.gold,
      panel_color = palette.ink,
      control_color = "#372c52",
      border_color = "#62578a",
      move_sound = "assets/sounds/menu_move.wav",
      press_sound = "assets/sounds/menu_select.wav",
    },
  })
end

return options
