---@class Sign: Entity
local Sign = { words = "" } -- The field of this name in LDtk sets it.

---@param other Entity
function Sign:on_trigger_enter(other)
  if other.name == "hero" then events.emit("say", self.words) end
end

---@param _ Sign
---@param other Entity
function Sign.on_trigger_exit(_, other)
  if other.name == "hero" then events.emit("say", nil) end
end

return Sign
