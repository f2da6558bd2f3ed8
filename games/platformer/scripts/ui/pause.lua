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
      self:resume()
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

function Pause:update()
  -- The press that paused the game is over by now, so this is a new one.
  if input.pressed("pause") or ui.cancelled() then self:resume() end
end

function Pause:resume()
  if not self.resumed then scene.pop() end
  self.resumed = true
end

function Pause:on_unload()
  audio.volume(self.volume)
end

return Pause
