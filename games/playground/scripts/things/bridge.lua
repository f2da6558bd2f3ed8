-- Hangs a chain of hinged planks to the right of the entity, with ropes up to two towers.
---@class Bridge: Entity
local Bridge = { planks = 20, span = 600, sag = 36, hinge_strength = 150000, rope_strength = 80000 }

---@param index integer from 0, the left bank, to `planks`
---@return number x
---@return number y
function Bridge:knot(index)
  local along = index / self.planks
  return self.transform.x + self.span * along, self.transform.y + 4 * self.sag * along * (1 - along)
end

---@param plank Entity
---@param x number along the plank
---@param joint table
local function join(plank, x, joint)
  world.spawn("prefabs/breakable.json", { transform = { x = x }, joint = joint }):set_parent(plank, false)
end

function Bridge:start()
  local previous -- nil at first, which joins to the world
  for index = 1, self.planks do
    local x1, y1 = self:knot(index - 1)
    local x2, y2 = self:knot(index)
    local half = math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2) / 2
    local plank = world.spawn("prefabs/plank.json", {
      transform = { x = (x1 + x2) / 2, y = (y1 + y2) / 2, rotation = math.atan(y2 - y1, x2 - x1) },
      collider = { width = 2 * half },
    })
    join(plank, -half, { to = previous, break_force = self.hinge_strength })
    if index == self.planks then join(plank, half, { break_force = self.hinge_strength }) end

    local from_bank = math.min(index, self.planks + 1 - index)
    if from_bank % 2 == 1 and from_bank > 1 and from_bank < 9 then
      local tower = world.find(from_bank == index and "left tower" or "right tower")
      join(plank, 0, { type = "rope", to = tower, break_force = self.rope_strength })
    end
    previous = plank
  end
end

return Bridge
