-- Leads the camera. It looks ahead of the hero, and holds its height through an ordinary jump.
local maths = require("lib.maths")

---@class Follow: Entity
local Follow = { lead = 28, above = 18 }

function Follow:start()
  local map = world.find("map").tilemap
  self.whole_map = map.bounds
  self.hero = world.find("hero") --[[@as Life]]
  self:snap()
  self:on("hero_revived", function() self:snap() end)
  self:on("boss_fight", function(boss) self.arena = boss and boss.gate.transform.x - 8 or self.arena end)
end

function Follow:snap()
  self.arena = nil
  self.ahead, self.height = self.lead, self.hero.transform.y
  self.camera.bounds = self.whole_map
  self:teleport(self.hero.transform.x + self.ahead, self.height - self.above)
end

---@param dt number
function Follow:late_update(dt)
  local hero = self.hero
  local y = hero.transform.y
  local settled = hero.character.on_floor or hero.fsm:is("climbing")
  self.height = settled and y or maths.clamp(self.height, y - 4, y + 54)
  self.ahead = maths.approach(self.ahead, hero.facing * self.lead, 60 * dt)
  -- The boss's hall is exactly as wide as the view.
  self.transform.x = self.arena and self.arena + view.size() / 2 or hero.transform.x + self.ahead
  self.transform.y = self.height - self.above
end

return Follow
