-- Keeps its distance, and fires on the first beat of each bar if no wall is in the way.
local fx = require("lib.fx")

---@class Sniper: Entity
local Sniper = {}

function Sniper:start()
  self:on("bar", function()
    local from, target = self.transform, self.agent.target
    if not target or not target.alive then return end
    local to = target.transform
    if physics.raycast(from.x, from.y, to.x, to.y, { layers = { "default" } }) then return end
    from.rotation = math.atan(to.y - from.y, to.x - from.x)
    world.spawn("prefabs/orb.json", { transform = { x = from.x, y = from.y, rotation = from.rotation } })
    fx.sound("shot", self)
  end)
end

return Sniper
