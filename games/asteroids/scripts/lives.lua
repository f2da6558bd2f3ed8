-- Counts the ships, launches each in turn, and ends the game after the last.
local fx = require("lib.fx")

---@class Lives: Entity
---@field lives integer Including the one in flight.
local Lives = { lives = 3, safe_radius = 120, patience_seconds = 4 }

local WIDTH, HEIGHT = view.size()
local DANGERS = { layers = { "rock", "saucer", "bolt" }, triggers = true }

function Lives:start()
  self:launch()
  self:on("ship_lost", function()
    self.lives = self.lives - 1
    self:coroutine(self.respawn)
  end)
  self:on("extra_life", function()
    self.lives = self.lives + 1
    fx.sound("extra_life")
  end)
end

function Lives.launch()
  world.spawn("prefabs/ship.json", { transform = { x = WIDTH / 2, y = HEIGHT / 2 } })
end

function Lives:respawn()
  -- A shot still in flight may yet earn a life, so the count is read after this.
  wait(1.6)
  if self.lives == 0 then return events.emit("game_over") end
  -- A crowded field may never clear the whole circle. It shrinks to the ship, whose shield does the rest.
  local began, radius = game.time, self.safe_radius
  while physics.overlap_circle(WIDTH / 2, HEIGHT / 2, radius, DANGERS)[1] do
    wait()
    radius = math.max(26, self.safe_radius * (1 - (game.time - began) / self.patience_seconds))
  end
  self:launch()
  fx.sound("blip")
end

return Lives
