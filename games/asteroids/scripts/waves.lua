-- Sends each wave of rocks once the last is gone, and a saucer now and then.
local chance = require("lib.chance")
local fx = require("lib.fx")
local rocks = require("lib.rocks")

---@class Waves: Entity
local Waves = { wave = 0, most_rocks = 9, saucer_seconds = 18 }

local WIDTH, HEIGHT = view.size()

function Waves:start()
  self:coroutine(function()
    while true do
      self.wave = self.wave + 1
      fx.sound("wave")
      wait(1)
      self:send_rocks()
      self:see_wave_out()
      wait(1)
    end
  end)
end

---They drift in from out of sight, spaced along the top and the bottom so that none overlap.
function Waves:send_rocks()
  local count = math.min(3 + self.wave, self.most_rocks)
  local pace = math.min(1 + (self.wave - 1) * 0.07, 1.6)
  for i = 1, count do
    local x, side = (i - chance.between(0.2, 0.8)) / count * WIDTH, i % 2 * 2 - 1
    local y = HEIGHT / 2 - side * (HEIGHT / 2 + rocks.SIZES[3].radius + 10)
    rocks.spawn(3, x, y, side * math.pi / 2 + chance.between(-0.8, 0.8), pace)
  end
end

---Returns once the rocks are gone. Meanwhile a heartbeat quickens, and saucers come.
function Waves:see_wave_out()
  local began, last_saucer, beats = game.time, game.time, 0
  while world.tagged("rock")[1] do
    beats = beats + 1
    fx.sound("beat", nil, beats % 2 == 0 and 0.89 or 1)
    if game.time - last_saucer > math.max(12, self.saucer_seconds - self.wave) then
      last_saucer = game.time
      self:send_saucer()
    end
    wait(math.max(0.3, 0.9 - (game.time - began) / 90))
  end
end

---Its aim improves with each wave.
function Waves:send_saucer()
  world.spawn("prefabs/saucer.json", {
    properties = { direction = math.random(2) * 2 - 3, spread = math.max(0.06, 0.46 - self.wave * 0.06) },
  })
end

return Waves
