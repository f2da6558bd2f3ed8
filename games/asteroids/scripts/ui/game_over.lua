-- Spawned into the game's own scene, so that the rocks drift on behind it.
local fx = require("lib.fx")

---@class GameOver: Entity
---@field child fun(self: GameOver, name: string): Label
local GameOver = { record = false, ready = false }

function GameOver:start()
  fx.sound("game_over")
  self:tween(self:child("veil").sprite, { alpha = 0.65 }, 0.6)
  if self.record then self:child("record").words = "NEW HIGH SCORE" end
  -- Fire also confirms, and a player who is still hammering it should get to read this.
  self:after(1, function()
    self.ready = true
    self:child("prompt").words = "PRESS FIRE"
  end)
end

function GameOver:update()
  if self.ready and input.pressed("confirm") then scene.change("scenes/title.json") end
end

return GameOver
