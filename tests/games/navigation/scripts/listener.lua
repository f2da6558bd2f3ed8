-- Notes the name of each thing that it runs into.
---@class Listener: Entity
local Listener = { met = {} }

---@param other Entity
function Listener:on_trigger_enter(other)
  self.met[#self.met + 1] = other.name
end

return Listener
