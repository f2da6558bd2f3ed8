-- This scene is pushed over a level, which the engine then draws but does not tick.
local fx = require("lib.fx")
local journey = require("lib.journey")

---@class Pause: Entity
local Pause = {}

function Pause:start()
  fx.sound("pause")
  audio.volume(0.5)
  self:on("chose", function(item)
    if item == "Resume" then
      self:resume()
    else
      journey.go(item == "Restart level" and game.state.level or "scenes/title.json")
    end
  end)
end

function Pause:update()
  -- The press that paused the game is over by now, so this is a new one.
  if input.pressed("pause") then self:resume() end
end

function Pause:resume()
  if not self.resumed then scene.pop() end
  self.resumed = true
end

function Pause.on_unload()
  audio.volume(1)
end

return Pause
