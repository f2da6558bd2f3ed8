-- The end of the level. For a second level, copy the scene and give its path to `next_scene`.
---@class Flag: Entity
local Flag = { next_scene = "scenes/level.json" }

---@param other Entity
function Flag:on_trigger_enter(other)
  if other.name ~= "hero" then return end
  self:remove("collider")
  -- A table in the shape of a prefab works in place of a path.
  world.spawn({
    name = "banner",
    screen = { anchor_x = 0.5, anchor_y = 0.25 },
    text = { text = "You made it!", align = "center", scale = 2, color = "#ffd45e", outline = "#2b2447" },
  })
  self:after(2, function() scene.change(self.next_scene) end)
end

return Flag
