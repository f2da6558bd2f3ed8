-- Plays the start of a level behind the title, again and again. It is the camera too.
local tape = require("lib.tape")

---@class Demo: Entity
---@field hero Life
---@field tape Tape?
local Demo = { level = "scenes/meadow.json", actions = "assets/demo.json", lead = 88 }

function Demo:start()
  self:set_up()
end

-- Only the level's map is wanted, and all that its tiles stand for.
function Demo:set_up()
  for _, entity in ipairs(data.json(self.level).entities) do
    if entity.name == "map" then self.map = world.spawn(entity) end
  end
  local map = self.map.tilemap
  self.camera.bounds = map.bounds
  self.hero = world.find("hero") --[[@as Life]]
  self.tape = tape.play(data.json(self.actions))
  self.hero.tape = self.tape
  self:teleport(0, map.height * map.tile_size)
end

function Demo:clear_away()
  for entity in world.each("transform") do
    if entity.id >= self.map.id then entity:destroy() end
  end
end

-- This entity is older than the hero, and so gets its turn first.
function Demo:update()
  if self.tape and not self.tape.advance() then
    self.tape = nil
    local curtain = self:child("demo curtain") --[[@as Curtain]]
    curtain:close(function()
      self:clear_away()
      self:set_up()
      curtain:open()
    end)
  end
end

function Demo:late_update()
  self.transform.x = self.hero.transform.x + self.lead
end

return Demo
