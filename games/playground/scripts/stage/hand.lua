-- Drags bodies with the mouse, by a drag joint that lasts while the button is down.
local bodies = require("lib.bodies")

---@class Hand: Entity
local Hand = { reach = 5, strength = 12000 }

---@param entities Entity[]
---@return Entity?
local function newest_dynamic(entities)
  for i = #entities, 1, -1 do
    local owner = bodies.owner(entities[i])
    if owner and owner.body.type == "dynamic" then return owner end
  end
end

---@param x number
---@param y number
function Hand:grab(x, y)
  -- A near miss counts, or thin and small things would be hard to catch.
  local held = newest_dynamic(physics.overlap_point(x, y)) or newest_dynamic(physics.overlap_circle(x, y, self.reach))
  if not held then return end
  local anchor_x, anchor_y = held.transform:to_local(x, y)
  -- The force is limited so that walls still win, but a light limb must be able to lift its ragdoll.
  local max_force = self.strength * math.max(held.body.mass, 2)
  self.grip = world.spawn("prefabs/joint.json", {
    name = "grip",
    joint = { type = "drag", body = held, anchor_x = anchor_x, anchor_y = anchor_y, max_force = max_force },
  })
end

function Hand:update()
  local x, y = input.mouse()
  if input.pressed("grab") and not self.grip then self:grab(x, y) end
  if not self.grip then return end
  if input.down("grab") and not self.grip.joint.broken then
    self.grip.joint.to_x, self.grip.joint.to_y = x, y
  else
    self.grip:destroy()
    self.grip = nil
  end
end

return Hand
