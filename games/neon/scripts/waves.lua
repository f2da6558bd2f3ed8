-- Sends the waves in through the gates, in time with the music. After the last, that one returns larger.
local fx = require("lib.fx")

---@class Waves: Entity
local Waves = { wave = 0, queue = {}, arriving = 0 }

function Waves:start()
  self:on("bar", function()
    if not self:is_clear() or #world.tagged("ship") == 0 then return end
    self:begin(self.wave + 1)
  end)
  self:on("beat", function()
    for _ = 1, math.min(#self.queue, 1 + self.wave // 2) do self:send(table.remove(self.queue)) end
  end)
end

---@return boolean
function Waves:is_clear()
  return #self.queue + self.arriving + #world.tagged("enemy") == 0
end

---@param wave integer
function Waves:begin(wave)
  local plans = data.json("assets/waves.json")
  local growth = 1 + 0.25 * math.max(0, wave - #plans)
  self.wave = wave
  for kind, count in pairs(plans[math.min(wave, #plans)]) do
    for _ = 1, math.floor(count * growth) do table.insert(self.queue, math.random(#self.queue + 1), kind) end
  end
  audio.play("assets/audio/wave.ogg")
  events.emit("wave", wave)
end

---@param gate Entity
---@return boolean
local function is_far_from_ships(gate)
  return #physics.overlap_circle(gate.transform.x, gate.transform.y, 150, { layers = { "ship" } }) == 0
end

---A ring closes on a gate, and the enemy is there a beat later.
---@param kind string
function Waves:send(kind)
  local gates = {}
  for _, gate in ipairs(world.tagged("gate")) do
    if is_far_from_ships(gate) then gates[#gates + 1] = gate end
  end
  local gate = gates[math.random(#gates)]
  fx.halo(gate, "#ffffff", true)
  self.arriving = self.arriving + 1
  self:after(0.5, function()
    self.arriving = self.arriving - 1
    fx.sound("spawn", gate)
    world.spawn("prefabs/enemies/" .. kind .. ".json", { transform = { x = gate.transform.x, y = gate.transform.y } })
  end)
end

return Waves
