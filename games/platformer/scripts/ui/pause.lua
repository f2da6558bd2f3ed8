-- This scene is pushed over a level, which the engine then draws but does not tick.
local fx = require("lib.fx")
local journey = require("lib.journey")
local options = require("lib.options")

---@class Pause: Entity
local Pause = {}

function Pause:start()
  fx.sound("pause")
  self:hush()
  self:on("chose", function(item)
    if item == "Resume" then
      scene.pop()
    elseif item == "Options" then
      audio.volume(self.volume) -- The player must hear, and set, the true volume.
      options.open()
    else
      journey.go(item == "Restart level" and game.state.level or "scenes/title.json")
    end
  end)
end

function Pause:hush()
  self.volume = audio.volume()
  audio.volume(self.volume / 2)
end

Pause.on_resume = Pause.hush

function Pause.update()
  if ui.took_input() then return end -- A button may have left this scene already.
  -- The press that paused the game is over by now, so this is a new one.
  if input.pressed("pause") or ui.cancelled() then scene.pop() end
end

function Pause:on_unload()
  audio.volume(self.volume)
end

return Pause
