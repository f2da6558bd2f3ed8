-- Keeps a crowd of charms in the air. Their bodies move them, and every flight takes the same number of ticks, so
-- the script never looks for those that have landed: it throws each one again when its turn comes round.
local palette = require("lib.palette")

---@class Fountains: Entity
local Fountains = { count = 20000, step = 10000, most = 200000, spinning = false, tinted = false }

local FLIGHT_TICKS, TICK = 241, 1 / 60 -- A prime, so that every nozzle has a charm in every turn.
local FLIGHT = FLIGHT_TICKS * TICK
local GRAVITY, FLOOR, WIDTH, SIZE = 900, 516, 960, 12
local JETS = 4
local PEAKS = { 290, 365, 420, 365, 290 }

local HUES = {}
for turn = 0, FLIGHT_TICKS - 1 do
  local function channel(third)
    return math.floor(175 + 80 * math.cos(2 * math.pi * (turn / FLIGHT_TICKS - third / 3)))
  end
  HUES[turn] = ("#%02x%02x%02x"):format(channel(0), channel(1), channel(2))
end

---@param index integer
---@param age integer how many ticks ago it is to have left its nozzle
function Fountains:throw(index, age)
  local charm, which = self.charms[index], index % #PEAKS + 1
  local from = self.nozzles[which].transform
  local jet = index // #PEAKS % JETS / (JETS - 1) * 2 - 1
  local sway = math.sin((game.tick - age) * TICK * 1.3 + which)
  local landing = from.x + jet * 150 + sway * 20 + (math.random() - math.random()) ^ 3 * 70
  local peak = PEAKS[which] * (1 - 0.5 * jet * jet) * (1 + 0.1 * (math.random() - math.random()) ^ 3)

  -- Each has the gravity that brings it down from its own peak on time.
  local gravity, time = 8 * peak / FLIGHT ^ 2, age * TICK
  local vx = (math.min(math.max(landing, SIZE), WIDTH - SIZE) - from.x) / FLIGHT
  local vy = (FLOOR - from.y) / FLIGHT - gravity * FLIGHT / 2
  local body = charm.body
  body.vx, body.vy, body.gravity_scale = vx, vy + gravity * time, gravity / GRAVITY
  charm:teleport(from.x + vx * time, from.y + (vy + gravity * time / 2) * time)
end

---@param index integer
function Fountains:spin(index)
  local charm = self.charms[index]
  charm.body.angular_velocity = self.spinning and index % 8 - 3.5 or 0
  charm.transform.rotation = self.spinning and index % 11 or 0
end

---@param index integer
function Fountains:tint(index)
  local sprite = self.charms[index].sprite
  sprite.source = { index % #PEAKS * SIZE, self.tinted and SIZE or 0, SIZE, SIZE }
  sprite.color = self.tinted and HUES[index % FLIGHT_TICKS] or "#ffffff"
end

---@param count integer
function Fountains:resize(count)
  self.count = math.min(math.max(count, 0), self.most)
  for index = #self.charms, self.count + 1, -1 do table.remove(self.charms, index):destroy() end
  for index = #self.charms + 1, self.count do
    self.charms[index] = world.spawn("prefabs/charm.json")
    self:throw(index, (self.turn - index) % FLIGHT_TICKS)
    self:spin(index)
    self:tint(index)
  end
end

function Fountains:start()
  self.charms, self.nozzles, self.turn = {}, world.tagged("nozzle"), 1
  self:resize(self.count)
end

function Fountains:update()
  if input.pressed("more") then self:resize(self.count + self.step) end
  if input.pressed("fewer") then self:resize(self.count - self.step) end
  if input.pressed("act") then
    self.spinning = not self.spinning
    for index = 1, self.count do self:spin(index) end
  end
  if input.pressed("tint") then
    self.tinted = not self.tinted
    for index = 1, self.count do self:tint(index) end
  end
  for index = self.turn, self.count, FLIGHT_TICKS do self:throw(index, 0) end
  self.turn = self.turn % FLIGHT_TICKS + 1
end

---@return string
function Fountains:caption()
  local count = tostring(self.count):gsub("(%d)(%d%d%d)$", "%1,%2")
  return count .. " sprites" .. (self.spinning and ", spinning" or "") .. (self.tinted and ", tinted" or "")
end

function Fountains:draw()
  draw.text(self:caption(), 20, 74, { color = palette.paper, scale = 2 })
end

return Fountains
